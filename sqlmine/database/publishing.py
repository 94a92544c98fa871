"""Handing models to BI tools."""

from sqlmine.database.core import Core


class Publishing(Core):
    pass
