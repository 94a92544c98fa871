"""pandas DataFrames and Python collections as sources.

DuckDB types an object column from a sample, takes sets for text and refuses sparse columns, so each
column that is needed gets a definite type here first.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any
from uuid import UUID

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_bool_dtype, is_list_like, is_numeric_dtype

from sqlmine.ground.errors import InputError
from sqlmine.ground.workspace import Workspace
from sqlmine.input.lines import InputOptions
from sqlmine.input.names import fold
from sqlmine.input.shapes import advice
from sqlmine.input.source import SAMPLE_ROWS, Items, Scan, Source, alias, describe

_EXACT_FLOATS = 2**53
_CASTS = {"date": "DATE", "time": "TIME"}


class FrameSource(Source):
    """A DataFrame's columns, after those levels of its index that have names."""

    def __init__(self, workspace: Workspace, description: str, frame: pd.DataFrame) -> None:
        labels = _labels(frame.columns)
        taken = {fold(str(label)) for label in labels}
        levels = [
            n for n, name in enumerate(frame.index.names) if name is not None and fold(str(name)) not in taken
        ]
        self._frame = frame
        self._levels = levels
        self._labels = [*(frame.index.names[level] for level in levels), *labels]
        self.index = range(len(levels))
        super().__init__(workspace, description, [str(label) for label in self._labels])

    def row_key(self) -> Sequence[int]:
        return (
            self.index if len(self.index) == self._frame.index.nlevels and self._frame.index.is_unique else ()
        )

    def scan(self, positions: Sequence[int]) -> Scan:
        return self._register({alias(position): self._column(position) for position in positions})

    @cached_property
    def sample(self) -> list[list[str]]:
        head = self._frame.head(SAMPLE_ROWS)
        levels = [head.index.get_level_values(level).to_numpy(object) for level in self._levels]
        cells = np.column_stack([*levels, head.to_numpy(object)])
        return [list(map(_as_text, row)) for row in np.where(pd.isna(cells), "", cells)]

    def first_values(self, position: int) -> list[str]:
        return list(map(_as_text, self._column(position).head(SAMPLE_ROWS).dropna()))

    def holds_lists(self, position: int) -> bool:
        column = self._column(position)
        if isinstance(column.dtype, pd.ArrowDtype):
            return column.dtype.type is list
        if column.dtype != object or infer_dtype(column) not in ("mixed", "mixed-integer"):
            return False
        return any(map(is_list_like, column))

    def unnested(self, kept: Sequence[int], position: int) -> Items | None:
        lists = self._column(position)
        if lists.dtype == object:
            single = lists[~lists.map(is_list_like).astype(bool) & lists.notna()]
            if len(single):
                raise _not_a_basket(self.description, int(single.index[0]), single.iloc[0])
        items = lists.explode()
        if items.dtype == object and infer_dtype(items).startswith("mixed") and any(map(is_list_like, items)):
            raise InputError(
                f"The {self.description} has a list within a basket. A basket is a flat list of items."
            )
        return self._lines(kept, items.index.to_numpy(), items.reset_index(drop=True))

    def marked(self, kept: Sequence[int], positions: Sequence[int]) -> Items | None:
        columns = [self._column(position) for position in positions]
        if not all(is_bool_dtype(column.dtype) or is_numeric_dtype(column.dtype) for column in columns):
            return None
        rows = [_rows_above_zero(column) for column in columns]
        empty = np.flatnonzero(np.bincount(np.concatenate(rows), minlength=len(self._frame)) == 0)
        codes = np.repeat([*range(len(rows)), -1], [*map(len, rows), len(empty)])
        items = _decoded(pd.Series([self._labels[position] for position in positions], dtype=object), codes)
        return self._lines(kept, np.concatenate([*rows, empty]), items)

    def _lines(self, kept: Sequence[int], rows: np.ndarray, items: pd.Series) -> Items:
        columns = {
            alias(position): self._column(position).take(rows).reset_index(drop=True) for position in kept
        }
        scan = self._register({**columns, "number": pd.Series(rows + 1), "item": items})
        return Items(scan, scan["item"], len(self._frame))

    def _column(self, position: int) -> pd.Series:
        if position < len(self._levels):
            return pd.Series(self._frame.index.get_level_values(self._levels[position]))
        return self._frame.iloc[:, position - len(self._levels)].reset_index(drop=True)

    def _register(self, columns: Mapping[str, pd.Series]) -> Scan:
        frame = pd.DataFrame({name: _definite(column) for name, column in columns.items()}, copy=False)
        name = self.workspace.register(frame)
        casts = {key: cast for key, column in columns.items() if (cast := _cast(column))}
        if casts:
            name = self.workspace.view("input/cast", name=name, casts=casts)
        return Scan(
            name, dict(describe(self.workspace, name)), stable=all(map(is_numeric_dtype, frame.dtypes))
        )


def open_collection(workspace: Workspace, data: Any, options: InputOptions) -> Source:
    """A source from pandas, NumPy, SciPy or plain Python."""
    if isinstance(data, pd.DataFrame):
        if data.columns.empty:
            raise InputError("The DataFrame has no columns. Pass one with a basket and an item column.")
        return FrameSource(workspace, "DataFrame", data)
    if isinstance(data, pd.Series):
        return FrameSource(workspace, "Series", data.to_frame("item" if data.name is None else data.name))
    if hasattr(data, "tocsc"):
        return FrameSource(workspace, "sparse matrix", pd.DataFrame.sparse.from_spmatrix(data))  # type: ignore[attr-defined]
    if isinstance(data, Mapping):
        if (
            options.layout not in (None, "baskets")
            or options.item
            or options.basket
            or set(data) == {"tid", "item"}
        ):
            return FrameSource(workspace, "dict", _frame(dict(data)))
        return _baskets(
            workspace, "dict", data.values(), pd.Index(list(data), name="basket", tupleize_cols=False)
        )
    rows = data if isinstance(data, np.ndarray) else list(data)
    if not len(rows):
        raise InputError("The list is empty. Pass at least one basket.")
    if options.layout not in (None, "baskets") or options.item or isinstance(rows[0], Mapping):
        return FrameSource(workspace, "list", _frame(rows))
    if isinstance(rows, np.ndarray) and rows.dtype == bool:
        raise InputError(f"The array holds truth values.{advice('onehot')}")
    return _baskets(workspace, "list", rows, None)


def _not_a_basket(description: str, row: int, value: object) -> InputError:
    return InputError(
        f"Basket {row + 1:,} of the {description} is {value!r:.60}, not a list of items. "
        'Write each basket as a list, as in [["tea", "jam"], ["tea"]].'
    )


def _frame(data: Any) -> pd.DataFrame:
    try:
        return pd.DataFrame(data, dtype=None if isinstance(data, np.ndarray) else object)
    except (ValueError, TypeError) as error:
        raise InputError(
            f"The source is not a table ({error}). Pass a DataFrame, or a list of baskets."
        ) from None


def _baskets(
    workspace: Workspace, description: str, baskets: Iterable[Any], index: pd.Index | None
) -> Source:
    lists = []
    for row, basket in enumerate(baskets):
        if not is_list_like(basket) and not pd.isna(basket):
            raise _not_a_basket(description, row, basket)
        lists.append(basket if isinstance(basket, list) else list(basket) if is_list_like(basket) else [])
    source = FrameSource(workspace, description, pd.Series(lists, index, dtype=object).to_frame("item"))
    source.default_layout = "baskets"
    return source


def _labels(columns: Any) -> list[Any]:
    """Column labels, without the levels that a pivot leaves the same throughout."""
    while columns.nlevels > 1 and columns.get_level_values(0).nunique() == 1:
        columns = columns.droplevel(0)
    return [" ".join(map(str, label)).strip() if isinstance(label, tuple) else label for label in columns]


def _rows_above_zero(column: pd.Series) -> np.ndarray:
    cells: Any = column.array
    if isinstance(column.dtype, pd.SparseDtype) and (pd.isna(cells.fill_value) or not cells.fill_value > 0):
        return np.asarray(cells.sp_index.indices[cells.sp_values > 0], dtype=np.int64)
    return np.flatnonzero(
        column.to_numpy() if column.dtype == bool else column.to_numpy(float, na_value=0) > 0
    )


def _definite(column: pd.Series) -> pd.Series:
    """A column in a type that DuckDB reads in full and as it is meant."""
    if isinstance(column.dtype, pd.SparseDtype):
        column = pd.Series(np.asarray(column))
    if isinstance(column.dtype, pd.CategoricalDtype):
        return _decoded(pd.Series(column.cat.categories), column.cat.codes.to_numpy())
    if isinstance(column.dtype, pd.PeriodDtype | pd.IntervalDtype) or column.dtype.kind == "c":
        return column.astype("str")
    if column.dtype == object:
        return _typed(column)
    if column.dtype == np.float16:
        column = column.astype(np.float32)
    # pandas turns whole numbers into floats to make room for a gap.
    has_gaps = isinstance(column.dtype, np.dtype) and column.dtype.kind == "f" and column.hasnans
    return _whole_if_possible(column) if has_gaps else column


def _decoded(values: pd.Series, codes: np.ndarray) -> pd.Series:
    """The value at each code, in a type that has room for the gap that -1 stands for."""
    values = _definite(values)
    nullable = values.convert_dtypes() if values.dtype.kind in "iub" else values
    return pd.Series(nullable.array.take(codes, allow_fill=True))


def _whole_if_possible(column: pd.Series) -> pd.Series:
    values = column.dropna()
    whole = (values.abs() <= _EXACT_FLOATS).all() and (values == values.round()).all()
    return column.astype("Int64") if whole else column


def _typed(column: pd.Series) -> pd.Series:
    """An object column as the one type that all its values have, or else as text."""
    values = column.dropna()
    column = column.where(column.notna(), None)
    match infer_dtype(values):
        case "integer" if values.min() >= -(2**63) and values.max() < 2**63:
            return column.astype("Int64")
        case "floating":
            return _definite(column.astype(float))
        case "mixed-integer-float" if values.abs().max() <= _EXACT_FLOATS:
            return _whole_if_possible(column.astype(float))
        case "boolean":
            return column.astype("boolean")
        case "datetime" | "datetime64":
            return pd.to_datetime(column, utc=getattr(values.iloc[0], "tzinfo", None) is not None)
        case "string" | "empty":
            return column.astype("str")
    return values.map(_as_text).reindex(column.index).astype("str")


def _as_text(value: object) -> str:
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _cast(column: pd.Series) -> str | None:
    """The SQL type of an object column for which pandas has none, and which therefore travels as text."""
    if column.dtype != object:
        return None
    kind = infer_dtype(column)
    if kind == "decimal":
        return f"DECIMAL(38, {max(0, *(-value.as_tuple().exponent for value in column.dropna()))})"
    if kind == "mixed" and all(isinstance(value, UUID) for value in column.dropna()):
        return "UUID"
    return _CASTS.get(kind)
