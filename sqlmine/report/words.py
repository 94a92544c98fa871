"""Items and numbers as the charts write them."""

import html
import re
import textwrap
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean

MOST_NAMED = 5


def clipped(text: str, length: int) -> str:
    """One line of at most this length. The end stays, as it often tells two products apart."""
    text = " ".join(text.split())
    tail = length // 4
    return text if len(text) <= length else f"{text[: length - tail - 1]}…{text[-tail:]}"


def fitting(text: str, width: int) -> int:
    """How many of this text's letters take the room of `width` small Latin ones."""
    widths = [
        1.8 if unicodedata.east_asian_width(letter) == "W" else 1.2 if letter.isupper() else 1
        for letter in text[:width]
    ]
    return int(width / fmean(widths or [1]))


@lru_cache(maxsize=4096)
def label(text: str, width: int = 60) -> str:
    """Text that Plotly shows as it is. It would read tags, entities, `%{variables}` and `$formulas$`."""
    return _escaped(clipped(text, fitting(text, width)))


def wrapped(text: str, width: int, lines: int) -> str:
    """A label of up to so many lines."""
    rows = textwrap.wrap(clipped(text, width * lines * 2), fitting(text, width))
    last = [label(" ".join(rows[lines - 1 :]), width)] if len(rows) >= lines else []
    return "<br>".join([*map(_escaped, rows[: lines - 1]), *last])


def _escaped(text: str) -> str:
    return re.sub("[%$]", lambda match: f"&#{ord(match[0])};", html.escape(text, quote=False))


def rule_label(antecedent: Sequence[str], consequent: Sequence[str]) -> str:
    return f"{_side(antecedent)}<br>→ {_side(consequent)}"


def _side(items: Sequence[str]) -> str:
    names = [label(item) for item in items[:MOST_NAMED]]
    more = [f"{len(items) - MOST_NAMED} more"] if len(items) > MOST_NAMED else []
    return (" + " if sum(map(len, names)) < 50 else "<br>+ ").join(names + more)


def rounded(number: float) -> float:
    """Few enough digits to keep the page small, and more than it shows."""
    return float(f"{number:.5g}")
