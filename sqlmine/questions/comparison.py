"""Apriori beside FP-Growth on the same baskets: whether they agree, their times, and their work."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from sqlmine import mining
from sqlmine.ground.errors import Error, OptionError
from sqlmine.ground.workspace import Workspace
from sqlmine.mining.baskets import Baskets
from sqlmine.mining.options import Options
from sqlmine.questions.levels import levels

if TYPE_CHECKING:
    from plotly.graph_objects import Figure  # type: ignore[import-untyped]

NAMES = {"apriori": "Apriori", "fpgrowth": "FP-Growth"}
ENOUGH_SECONDS = 5
"""A case is not repeated once its timed runs add up to this."""


@dataclass(frozen=True, eq=False)
class Comparison:
    """What `compare()` found. The two algorithms gave the same itemsets and counts in every case."""

    times: pd.DataFrame
    """A row for each size and support: what was found, and the seconds that each search took."""
    levels: pd.DataFrame
    """A row for each size, support, algorithm and size of itemset: the work that was done."""

    @classmethod
    def of(cls, cases: Sequence[Comparison]) -> Comparison:
        return cls(
            pd.concat([case.times for case in cases], ignore_index=True),
            pd.concat([case.levels for case in cases], ignore_index=True),
        )

    def plot(self, path: str | PathLike[str] | None = None) -> Figure:
        """The times as a Plotly figure. With a path, also write it as an HTML file that works offline."""
        figure = _figure(self.times)
        if path is not None:
            try:
                figure.write_html(page_path(path), include_plotlyjs=True, config={"displaylogo": False})
            except OSError as error:
                raise OptionError(f"{path} cannot be written: {error.strerror}. Choose another.") from error
        return figure

    def __repr__(self) -> str:
        return self.times.to_string(index=False)

    def _repr_html_(self) -> str:
        return self.times.to_html(index=False, border=0)


def page_path(path: str | PathLike[str]) -> Path:
    page = Path(path).expanduser()
    if page.suffix.lower() not in (".html", ".htm"):
        raise OptionError(f"The plot is a web page. End its name in .html, not {page.name!r}.")
    return page


def compare(
    workspace: Workspace, baskets: Baskets, options: Options, repeats: int
) -> tuple[Comparison, list[str]]:
    """One case, and the notes on it. The checked runs are off the clock, and warm both algorithms."""
    searches = {name: replace(options, algorithm=name, min_confidence=None) for name in NAMES}
    with workspace.scope():
        one = mining.mine(workspace, baskets, searches["apriori"]).found.supports
        mined = mining.mine(workspace, baskets, replace(options, algorithm="fpgrowth"))
        other = mined.found.supports
        [differences] = workspace.row("questions/study/differences", one=one.itemsets, other=other.itemsets)
        if differences:
            raise Error(
                f"Apriori and FP-Growth disagree on {differences:,} itemsets. That is a fault in sqlmine: "
                "please report it."
            )
        total, min_count, itemsets = workspace.row(
            "questions/study/totals", model=other, min_length=options.min_length
        )
    best = _race(workspace, baskets, searches, repeats)

    case = {"baskets": total, "min_support": options.min_support or min_count / total}
    row = {**case, "min_count": min_count, "itemsets": itemsets}
    if mined.rules is not None:
        row["rules"] = mined.rules.rows
    row |= {f"{name}_seconds": seconds for name, (seconds, _) in best.items()}
    work = [
        frame.assign(**case, algorithm=name)[[*case, "algorithm", *frame]]
        for name, (_, frame) in best.items()
    ]
    return Comparison(pd.DataFrame([row]), pd.concat(work)), mined.notes


def _race(
    workspace: Workspace, baskets: Baskets, searches: dict[str, Options], repeats: int
) -> dict[str, tuple[float, pd.DataFrame]]:
    """The time and the levels of each algorithm's best run. They take turns at going first."""
    runs: dict[str, list[tuple[float, pd.DataFrame]]] = {name: [] for name in searches}
    begun = time.perf_counter()
    for turn in range(repeats):
        for name in sorted(searches, reverse=turn % 2 == 1):
            with workspace.scope():
                start = time.perf_counter()
                found = mining.mine(workspace, baskets, searches[name]).found
                seconds = time.perf_counter() - start
                work = [{"size": size, **asdict(done)} for size, done in found.work.items()]
                runs[name].append((seconds, levels(workspace, found.supports.itemsets, work)))
        if time.perf_counter() - begun > ENOUGH_SECONDS:
            break
    return {name: min(own, key=lambda run: run[0]) for name, own in runs.items()}


def _figure(times: pd.DataFrame) -> Figure:
    """Seconds against baskets, with a pair of lines for each support; or, at one size, against support."""
    from plotly.colors import qualitative  # type: ignore[import-untyped]
    from plotly.graph_objects import Figure

    by_size = times["baskets"].nunique() > 1
    x = "baskets" if by_size else "min_support"
    several = by_size and times["baskets"].duplicated().any() and times["min_support"].duplicated().any()
    series = [rows for _, rows in times.groupby("min_support")] if several else [times]
    figure = Figure()
    for symbol, rows in enumerate(rows.sort_values(x) for rows in series):
        for (name, title), colour in zip(NAMES.items(), qualitative.D3, strict=False):
            figure.add_scatter(
                x=rows[x].tolist(),
                y=rows[f"{name}_seconds"].tolist(),
                name=f"{title}, support {rows['min_support'].iloc[0]:g}" if several else title,
                text=[f"{count:,} itemsets" for count in rows["itemsets"]],
                mode="lines+markers",
                line_color=colour,
                marker={"symbol": symbol % 50, "size": 9},
            )
    figure.update_xaxes(title=x, type="log", tickvals=sorted(set(times[x])))
    figure.update_yaxes(title="seconds", rangemode="tozero")
    return figure.update_layout(title="Time to find the frequent itemsets", template="plotly_white")
