"""An analyst's questions about a model's rules."""

from sqlmine.model.base import Handle


class Asking(Handle):
    pass
