"""How a text file is written, by its first lines: its delimiter, and where its header stands."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from sqlmine.ground.errors import InputError, OptionError
from sqlmine.input import shapes
from sqlmine.input.files import SAMPLE_LINES, TextFile
from sqlmine.input.lines import InputOptions
from sqlmine.input.names import fold, names_an_id

_DELIMITERS = "\t;|,"
TITLE_ROWS = 30
_BASKETS_PERHAPS = ' If each line is a basket, pass layout="baskets".'
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n?', re.IGNORECASE)


class Record(NamedTuple):
    """A row of a file, trimmed, and the lines that it takes, counted from 0."""

    start: int
    end: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    names: list[str]
    """The header's cells. Empty if there is no header."""
    rows: list[list[str]]
    """The first rows of data."""
    lines_above: int
    header_lines: int


def table_dialect(text: TextFile, options: InputOptions, wanted: Sequence[str]) -> Dialect:
    """The dialect of a file with columns, among which are those named in `wanted`."""
    delimiter, top = stated_delimiter(text, options)
    readings = {mark: read_records(text, mark, top) for mark in delimiter or delimiters_in(text) or ","}
    if not delimiter and (spaced := _spaced(text, readings)):
        readings = {" ": spaced}
    delimiter = max(readings, key=lambda mark: _fit(readings[mark], wanted))
    records = readings[delimiter]
    if options.header is False or not records:
        return with_header(delimiter, records, None, top)
    named = row_naming(records, wanted) if wanted else _row_naming_roles(records)
    return with_header(delimiter, records, _header(text, records, options) if named is None else named, top)


def with_header(delimiter: str, records: list[Record], header: int | None, top: int) -> Dialect:
    """The dialect in which that record is the header. With none, the data begins at the line `top`."""
    if header is None:
        return Dialect(delimiter, [], [record.cells for record in records], top, 0)
    start, end, names = records[header]
    rows = [record.cells for record in records[header + 1 :]]
    return Dialect(delimiter, names, rows, start, end - start)


def stated_delimiter(text: TextFile, options: InputOptions) -> tuple[str | None, int]:
    """The delimiter that the user or Excel's `sep=` line states, and how many lines that takes."""
    line = _SEP_LINE.fullmatch(text.head[0]) if text.head else None
    stated = {r"\t": "\t", "tab": "\t"}.get(options.delimiter or "", options.delimiter)
    if stated is not None and (not isinstance(stated, str) or len(stated) != 1 or stated in '"\r\n'):
        raise OptionError(f'delimiter is one character, such as ";", or the word "tab", not {stated!r}.')
    return stated or (line[1] if line else None), int(bool(line))


def delimiters_in(text: TextFile) -> list[str]:
    head = "".join(text.head)
    return [mark for mark in _DELIMITERS if mark in head]


def read_records(text: TextFile, delimiter: str, top: int) -> list[Record]:
    """The first rows that hold anything."""
    reader = csv.reader(text.head[top:SAMPLE_LINES], delimiter=delimiter, skipinitialspace=True)
    records, start = [], top
    with suppress(csv.Error):  # The full reading will name the broken line.
        for cells in reader:
            records.append(
                Record(start, top + reader.line_num, [cell.lstrip("\ufeff").strip() for cell in cells])
            )
            start = top + reader.line_num
    return [record for record in records if record.filled]


def _spaced(text: TextFile, readings: dict[str, list[Record]]) -> list[Record] | None:
    """The rows of a table with spaces between its columns, if it is that."""
    if any(len(record.cells) > 1 for records in readings.values() for record in records):
        return None
    records = read_records(text, " ", 0)
    return records if len({record.filled for record in records}) == 1 and records[0].filled > 1 else None


def _usual_width(records: list[Record]) -> tuple[int, int]:
    """The commonest number of fields above one, and how many rows have it."""
    widths = Counter(len(record.cells) for record in records if len(record.cells) > 1)
    return widths.most_common(1)[0] if widths else (1, 0)


def _fit(records: list[Record], wanted: Sequence[str]) -> tuple[bool, int, int]:
    """How well a delimiter does: it shows the wanted columns, gives rows of one width, and many fields."""
    width, rows = _usual_width(records)
    return row_naming(records, wanted) is not None, rows, width


def row_naming(records: list[Record], wanted: Sequence[str]) -> int | None:
    names = set(map(fold, wanted))
    found = (n for n, record in enumerate(records[:TITLE_ROWS]) if names <= set(map(fold, record.cells)))
    return next(found, None) if names else None


def _row_naming_roles(records: list[Record]) -> int | None:
    """The first row with such names as "order" and "product" in it."""
    for place, record in enumerate(records[:TITLE_ROWS]):
        if any(map(names_an_id, filter(None, record.cells))) and any(map(shapes.names_items, record.cells)):
            return place
    return None


def _header(text: TextFile, records: list[Record], options: InputOptions) -> int | None:
    """The header's place among the records, where no name gives it away. None if the data begins at once."""
    place = _first_full_row(records)
    cells, below = records[place].cells, [record.cells for record in records[place + 1 :]]
    below = [row for row in below if row != cells] or below  # Joined files repeat their header.
    if _is_like_data(cells, below, options.layout) and place and records[place - 1].filled > 1:
        return place - 1  # A header that leaves a column without a name.
    if options.header or not _is_like_data(cells, below, options.layout):
        return place
    if options.layout in (None, "long") and len(cells) == 2 and not place and cells != ["0", "1"]:
        keys = shapes.column(below, 0)
        if "0" in shapes.form(cells[0]) and shapes.form(cells[0]) in map(shapes.form, keys):
            return None
    rows = [record.cells for record in records]
    raise InputError(
        f"{text.name} seems to have no header: line {records[place].start + 1} is like the lines below it."
        + (shapes.advice("baskets" if shapes.is_ragged(rows) else None) or _BASKETS_PERHAPS)
        + " If it is a table, pass header=False, or header=True if that line does name the columns."
    )


def _first_full_row(records: list[Record]) -> int:
    """The first row that fills the table's width. Titles fill less, or stand apart above a blank line."""
    if shapes.is_ragged([record.cells for record in records]) and records[0].filled > 1:
        return 0
    width, _ = _usual_width(records)
    most = max(record.filled for record in records if len(record.cells) == width)
    # A saved index has no name, so a header may leave its first cell blank.
    full = [n for n, record in enumerate(records) if record.filled + (not record.cells[0]) >= most]
    if full[0] >= TITLE_ROWS:
        return 0
    for n in full[1:5]:
        below = [record.cells for record in records[n + 1 :]]
        if records[n].start > records[n - 1].end and _names_numbers(records[n].cells, below):
            return n if records[n].cells != records[full[0]].cells else full[0]
    return full[0]


def _names_numbers(cells: list[str], below: shapes.Rows) -> bool:
    """Whether a row has no digit, above a column in which every value has one."""
    columns = (shapes.column(below, n) for n in range(len(cells)))
    numbered = (values and all("0" in shapes.form(value) for value in values) for values in columns)
    return all(cells) and "0" not in shapes.form("".join(cells)) and any(numbered)


def _is_like_data(cells: list[str], below: shapes.Rows, layout: str | None) -> bool:
    """Whether most cells of a row come again in their columns, or are numbers like those below them."""
    if layout == "onehot" or shapes.is_onehot(cells, below):
        return shapes.are_flags(cells) and len(set(cells)) < len(cells)
    if _names_numbers(cells, below):
        return False
    alike = sum(
        shapes.form(cell) in map(shapes.form, shapes.column(below, n)) for n, cell in enumerate(cells)
    )
    return 2 * alike >= len(cells) + (layout == "attributes")
