"""Giving a pandas column a type that DuckDB reads as it is meant.

DuckDB types an object column from a sample, takes sets for text and refuses sparse columns.
"""

from uuid import UUID

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

_EXACT_FLOATS = 2**53
_CASTS = {"date": "DATE", "time": "TIME"}


def definite(column: pd.Series) -> pd.Series:
    """A column in a type that DuckDB reads in full and as it is meant."""
    if isinstance(column.dtype, pd.SparseDtype):
        column = pd.Series(np.asarray(column))
    if isinstance(column.dtype, pd.CategoricalDtype):
        return decoded(pd.Series(column.cat.categories), column.cat.codes.to_numpy())
    if isinstance(column.dtype, pd.PeriodDtype | pd.IntervalDtype) or column.dtype.kind == "c":
        return column.astype("str")
    if column.dtype == object:
        return _typed(column)
    if isinstance(column.dtype, pd.DatetimeTZDtype) and column.dt.nanosecond.any():
        column = column.dt.tz_convert(None)  # With a zone, DuckDB keeps only microseconds.
    if column.dtype == np.float16:
        column = column.astype(np.float32)
    # pandas turns whole numbers into floats to make room for a gap.
    has_gaps = isinstance(column.dtype, np.dtype) and column.dtype.kind == "f" and column.hasnans
    return _whole_if_possible(column) if has_gaps else column


def decoded(values: pd.Series, codes: np.ndarray) -> pd.Series:
    """The value at each code, in a type that has room for the gap that -1 stands for."""
    values = definite(values)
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
            return definite(column.astype(float))
        case "mixed-integer-float" if values.abs().max() <= _EXACT_FLOATS:
            return _whole_if_possible(column.astype(float))
        case "boolean":
            return column.astype("boolean")
        case "datetime" | "datetime64":
            return pd.to_datetime(column, utc=getattr(values.iloc[0], "tzinfo", None) is not None)
        case "string" | "empty":
            return column.astype("str")
    return values.map(as_text).reindex(column.index).astype("str")


def as_text(value: object) -> str:
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def sql_type(column: pd.Series) -> str | None:
    """The SQL type of an object column for which pandas has none, and which therefore travels as text."""
    if column.dtype != object:
        return None
    kind = infer_dtype(column)
    if kind == "decimal":
        return f"DECIMAL(38, {max(0, *(-value.as_tuple().exponent for value in column.dropna()))})"
    if kind == "mixed" and all(isinstance(value, UUID) for value in column.dropna()):
        return "UUID"
    return _CASTS.get(kind)
