"""How a text file is written: its delimiter, and where its header stands. Both are read from its first lines."""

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
_TITLE_ROWS = 30
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n?', re.IGNORECASE)
_NUMBERED_NAME = re.compile(r"(item|product|article|column|col|field|v|x|)[ _.]?(\d+)")
_LIST_NAMES = ("items", "products", "basket", "baskets", "transaction", "transactions", "itemset")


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
    delimiter, top = _stated_delimiter(text, options)
    readings = {mark: _records(text, mark, top) for mark in delimiter or _delimiters_in(text) or ","}
    if not delimiter and (spaced := _spaced(text, readings)):
        readings = {" ": spaced}
    delimiter = max(readings, key=lambda mark: _fit(readings[mark], wanted))
    records = readings[delimiter]
    if options.header is False or not records:
        return _dialect(delimiter, records, None, top)
    named = _row_naming(records, wanted or ("tid", "item"))
    return _dialect(delimiter, records, _header(text, records, options) if named is None else named, top)


def basket_dialect(text: TextFile, options: InputOptions, wanted: Sequence[str], *, spaced: bool) -> Dialect:
    """The dialect of a file with a basket on each line. `spaced` says that spaces are the usual delimiter."""
    delimiter, top = _stated_delimiter(text, options)
    delimiter = delimiter or _basket_delimiter(text, top, spaced=spaced)
    records = _records(text, delimiter, top)
    if options.header is False or not records:
        return _dialect(delimiter, records, None, top)
    if wanted:
        return _dialect(delimiter, records, _row_naming(records, wanted) or 0, top)
    if options.header:
        return _dialect(delimiter, records, 0, top)
    rows = [record.cells for record in records]
    starts = range(0 if delimiter == " " else min(len(rows), _TITLE_ROWS))
    header = next((n for n in starts if _heads_baskets(rows[n], rows[n + 1 :])), None)
    is_first = header is not None and all(record.filled == 1 for record in records[:header])
    return _dialect(delimiter, records, header if is_first else None, top)


def _dialect(delimiter: str, records: list[Record], header: int | None, top: int) -> Dialect:
    if header is None:
        return Dialect(delimiter, [], [record.cells for record in records], top, 0)
    start, end, names = records[header]
    rows = [record.cells for record in records[header + 1 :] if record.cells != names]
    return Dialect(delimiter, names, rows, start, end - start)


def _stated_delimiter(text: TextFile, options: InputOptions) -> tuple[str | None, int]:
    """The delimiter that the user or Excel's `sep=` line states, and how many lines that takes."""
    line = _SEP_LINE.fullmatch(text.head[0]) if text.head else None
    stated = {r"\t": "\t", "tab": "\t"}.get(options.delimiter or "", options.delimiter)
    if stated is not None and (not isinstance(stated, str) or len(stated) != 1 or stated in '"\r\n'):
        raise OptionError(f'delimiter is one character, such as ";", or the word "tab", not {stated!r}.')
    return stated or (line[1] if line else None), int(bool(line))


def _delimiters_in(text: TextFile) -> list[str]:
    head = "".join(text.head)
    return [mark for mark in _DELIMITERS if mark in head]


def _records(text: TextFile, delimiter: str, top: int) -> list[Record]:
    """The first rows that hold anything."""
    reader = csv.reader(text.head[top:SAMPLE_LINES], delimiter=delimiter, skipinitialspace=True)
    records, start = [], top
    with suppress(csv.Error):  # The full reading will name the broken line.
        for cells in reader:
            records.append(Record(start, top + reader.line_num, [cell.strip() for cell in cells]))
            start = top + reader.line_num
    return [record for record in records if record.filled]


def _spaced(text: TextFile, readings: dict[str, list[Record]]) -> list[Record] | None:
    """The rows of a table with spaces between its columns, if it is that."""
    if any(len(record.cells) > 1 for records in readings.values() for record in records):
        return None
    records = _records(text, " ", 0)
    return records if len({record.filled for record in records}) == 1 and records[0].filled > 1 else None


def _usual_width(records: list[Record]) -> tuple[int, int]:
    """The commonest number of fields above one, and how many rows have it."""
    widths = Counter(len(record.cells) for record in records if len(record.cells) > 1)
    return widths.most_common(1)[0] if widths else (1, 0)


def _fit(records: list[Record], wanted: Sequence[str]) -> tuple[bool, int, int]:
    """How well a delimiter does: it shows the wanted columns, gives rows of one width, and many fields."""
    width, rows = _usual_width(records)
    return _row_naming(records, wanted) is not None, rows, width


def _row_naming(records: list[Record], wanted: Sequence[str]) -> int | None:
    names = set(map(fold, wanted))
    found = (n for n, record in enumerate(records[:_TITLE_ROWS]) if names <= set(map(fold, record.cells)))
    return next(found, None) if names else None


def _header(text: TextFile, records: list[Record], options: InputOptions) -> int | None:
    """The header's place among the records, where no name gives it away. None if the data begins at once."""
    place = _first_full_row(records)
    cells, below = records[place].cells, [record.cells for record in records[place + 1 :]]
    below = [row for row in below if row != cells] or below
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


_BASKETS_PERHAPS = ' If each line is a basket, pass layout="baskets".'


def _first_full_row(records: list[Record]) -> int:
    """The first row that fills the table's width. Titles fill less, or stand apart above a blank line."""
    if shapes.is_ragged([record.cells for record in records]) and records[0].filled > 1:
        return 0
    width, _ = _usual_width(records)
    most = max(record.filled for record in records if len(record.cells) == width)
    # A saved index has no name, so a header may leave its first cell blank.
    full = [n for n, record in enumerate(records) if record.filled + (not record.cells[0]) >= most]
    if full[0] >= _TITLE_ROWS:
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
    alike = sum(
        shapes.form(cell) in map(shapes.form, shapes.column(below, n)) for n, cell in enumerate(cells)
    )
    return 2 * alike >= len(cells) + (layout == "attributes")


def _basket_delimiter(text: TextFile, top: int, *, spaced: bool) -> str:
    """The mark that splits the most lines. With none, spaces split a `.dat` file or a file of numbers."""
    lines = [re.sub(r'"[^"]*"', "", line.strip()) for line in text.head[top:]]
    counts = Counter({mark: sum(mark in line for line in lines) for mark in _delimiters_in(text)})
    if (
        spaced
        and counts[","] + counts[";"] + counts["|"] <= sum(" " in line or "\t" in line for line in lines) / 2
    ):
        return " "
    if not any(re.search(r",(?![ \d])", line) for line in lines) and counts.total() > counts[","]:
        # Commas as prose and decimals have them, as in "nuts, salted" and "milk 1,5%", lie within items.
        counts[","] = counts[","] if counts[","] > 4 * (counts.total() - counts[","]) else 0
    (best, most), (second, next_most), *_ = [*counts.most_common(), (",", 0), (",", 0)]
    if not most:
        return (
            " " if all(re.fullmatch(r"[\d ]*", line) for line in lines) and '"' not in text.head[0] else ","
        )
    if 2 * next_most > most:
        raise InputError(
            f"Both {best!r} and {second!r} could be what parts the items of {text.name}. "
            f"Say which, as in delimiter={best!r}."
        )
    return best


def is_numbered_name(cell: str) -> bool:
    """Whether a cell is a name such as "Item 2"."""
    return bool(_NUMBERED_NAME.fullmatch(fold(cell)))


def _heads_baskets(cells: list[str], below: shapes.Rows) -> bool:
    """Whether a row is a header such as "Item 1, Item 2, ..." or "id, items", rather than a basket."""
    names = [fold(cell) for cell in cells[: max(n for n, cell in enumerate(cells) if cell) + 1]]
    is_list = names[-1] in _LIST_NAMES and (len(names) == 1 or (len(names) == 2 and names_an_id(names[0])))
    series = [_NUMBERED_NAME.fullmatch(name) for name in names[not is_numbered_name(names[0]) :]]
    numbers = [int(match[2]) for match in series if match]
    counts_up = len(series) > 1 and numbers in (list(range(len(series))), list(range(1, len(series) + 1)))
    if not below or not (is_list or (counts_up and max(map(len, below)) <= len(cells))):
        return False
    items = (shapes.form(fold(cell)) for row in below for cell in row[not is_numbered_name(names[0]) :])
    return shapes.form(names[-1]) not in items
