"""Showing a model: charts, the report and files for other tools."""

from sqlmine.model.base import Handle


class Showing(Handle):
    pass
