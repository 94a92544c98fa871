"""Judging recommendations on held-out baskets."""

from sqlmine.database.core import Core


class Evaluating(Core):
    pass
