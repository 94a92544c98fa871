"""Running both algorithms side by side."""

from sqlmine.database.core import Core


class Comparing(Core):
    pass
