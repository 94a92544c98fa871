"""From a source, as people have it, to order lines."""

from sqlmine.input.lines import InputOptions, Lines, NamedTable
from sqlmine.input.ordering import Ordering, find_ordering
from sqlmine.input.reader import read, read_table

__all__ = [
    "InputOptions",
    "Lines",
    "NamedTable",
    "Ordering",
    "find_ordering",
    "read",
    "read_table",
]
