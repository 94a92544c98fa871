"""The results as a table for the terminal, as Markdown and as JSON."""

import json
import os
import platform
from contextlib import suppress
from dataclasses import asdict, dataclass
from importlib import metadata

import psutil
from rich import box
from rich.table import Table
from rich.text import Text

from .jobs import Job
from .runner import Outcome
from .targets import OURS, Verdict

HEADINGS = ("job", "rows", "sqlmine", "others", "answers", "ratios and targets")
LEGEND = (
    "`>` marks a lower bound: the contender was stopped, at the time limit or once another had beaten it."
)


@dataclass
class Result:
    job: Job
    outcomes: dict[str, Outcome]
    verdicts: list[Verdict]

    def cells(self):
        """The table's row, each cell a list of lines."""
        digests = [outcome.digest for outcome in self.outcomes.values() if outcome.digest]
        others = {name: outcome for name, outcome in self.outcomes.items() if name != "sqlmine"}
        return [
            [self.job.name],
            [f"{digest['rows']:,}" for digest in digests[:1]],
            [describe(self.outcomes["sqlmine"])] if "sqlmine" in self.outcomes else [],
            [f"{name} {describe(outcome)}" for name, outcome in others.items()],
            [self.answers()],
            [_verdict(verdict) for verdict in self.verdicts],
        ]

    def answers(self):
        """The strongest check that the answer passed."""
        if any(outcome.status == "wrong" for outcome in self.outcomes.values()):
            return "DIFFER"
        finished = [name for name, outcome in self.outcomes.items() if outcome.status == "ok"]
        if "sqlmine" in self.outcomes and "sqlmine" not in finished:
            return "unchecked"
        if len(finished) > 1 and not set(finished) <= set(OURS):
            return "equal"
        if any(self.job.contenders[name].check for name in finished):
            return "recounted"
        return "right size" if finished and self.job.rows is not None else "unchecked"


def describe(outcome):
    if outcome.status not in ("ok", "stopped"):
        return f"{outcome.status} ({outcome.note})" if outcome.note else outcome.status
    bound = ">" * (outcome.status == "stopped")
    return f"{bound}{outcome.seconds:.3g} s, {bound}{outcome.peak_bytes / 1e6:,.0f} MB"


def _verdict(verdict):
    word = {True: "met", False: "MISSED", None: "open"}[verdict.met]
    return f"{verdict.figure} ({verdict.target}: {word})" if verdict.target else verdict.figure


def machine():
    parts = [
        f"{os.cpu_count()} {platform.machine()} cores",
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB",
    ]
    parts += [platform.system(), f"Python {platform.python_version()}"]
    for package in ("duckdb", "pandas", "mlxtend", "pyfim", "rusket", "fastapriori"):
        with suppress(metadata.PackageNotFoundError):
            parts.append(f"{package} {metadata.version(package)}")
    return ", ".join(parts)


def as_table(results):
    table = Table(*HEADINGS, box=box.HORIZONTALS, show_lines=True, caption=f"{LEGEND}\n{machine()}")
    for result in results:
        cells = [Text("\n".join(lines)) for lines in result.cells()]
        for cell in cells:
            cell.highlight_words(["MISSED", "DIFFER"], "bold red")
        table.add_row(*cells)
    return table


def as_markdown(results):
    rows = [HEADINGS, ["---"] * len(HEADINGS), *(map("<br>".join, result.cells()) for result in results)]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows) + f"\n{LEGEND}\n\n{machine()}.\n"


def as_json(results):
    jobs = {
        result.job.name: {
            "options": dict(result.job.options),
            "answers": result.answers(),
            "contenders": {name: asdict(outcome) for name, outcome in result.outcomes.items()},
            "verdicts": list(map(asdict, result.verdicts)),
        }
        for result in results
    }
    return json.dumps({"machine": machine(), "jobs": jobs}, indent=2, default=str) + "\n"
