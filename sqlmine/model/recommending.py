"""Recommending from a model."""

from sqlmine.model.base import Handle


class Recommending(Handle):
    pass
