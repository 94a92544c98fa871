"""Looking at how a model was found."""

from sqlmine.model.base import Handle


class Studying(Handle):
    pass
