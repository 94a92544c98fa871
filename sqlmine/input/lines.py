"""What input takes from the user, and what it hands to mining."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class InputOptions:
    """How to read a source. Each is the argument of `mine()` of the same name."""

    basket: str | Sequence[str] | None = None
    item: str | None = None
    layout: str | None = None
    encoding: str | None = None
    date_format: str | None = None
    delimiter: str | None = None
    sheet: str | int | None = None
    bins: int | Mapping[str, int | Sequence[float]] | None = None
    first: int | None = None


@dataclass(frozen=True)
class Lines:
    """Order lines, as a working table or view that gives the same rows each time it is read.

    Its columns are `basket`, `item`, and each extra column that was asked for.

    - `basket` is the key: the column as it is, a struct of several columns, or the row's number. It is
      NULL where any part is missing or blank, and such a row belongs to no basket.
    - `item` is NULL where it is missing or blank. An empty basket is a row with a NULL item.
    - A basket's rows may stand anywhere, and may repeat.
    """

    name: str
    basket_type: str
    item_type: str
    basket_columns: tuple[str, ...]
    """The source's own names for the key. Empty where baskets are numbered by row, from 1."""
    description: str
    """The source in a few words: a table's or a file's name, or "DataFrame". Never a folder."""
    layout: str
    source_rows: int | None = None
    """The source's count of rows, where its rows are not the lines themselves."""
    empty_rows: int = 0
    """Rows of a file that held nothing, or stood above the header."""
    extra_types: Mapping[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.name
