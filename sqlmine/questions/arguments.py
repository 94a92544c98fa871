"""Checking the arguments of a question, before any work starts."""

from collections.abc import Iterable, Sequence
from math import isnan
from numbers import Real
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from sqlmine.ground.errors import OptionError
from sqlmine.input.names import suggestion
from sqlmine.vocabulary import MEASURES


def check_known(given: Iterable[str], known: Sequence[str], problem: str = "There is no option") -> None:
    for name in sorted(set(given).difference(known)):
        raise OptionError(f"{problem} {name!r}.{suggestion(name, known)}")


def several(given: object) -> list[object]:
    """One value or several, as a list."""
    if isinstance(given, pd.DataFrame):  # It would give the names of its columns.
        raise OptionError("Give one column of the frame, such as frame['item'], and not all of it.")
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise OptionError(f"{name} must be True or False, not {value!r}.")
    return bool(value)


def number(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or isnan(value):
        raise OptionError(f"{name} must be a number, not {value!r}.")
    return float(value)


def local_path(given: object) -> Path:
    if not isinstance(given, str | PathLike) or given in ("", ":memory:"):
        raise OptionError(f"Give a path, not {given!r}.")
    return Path(given).expanduser()


def measure(option: str, name: str, known: Sequence[str] = MEASURES) -> str:
    if name not in known:
        raise OptionError(f"{option} must be a measure, not {name!r}. Choose: {', '.join(map(repr, known))}.")
    return name
