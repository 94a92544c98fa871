"""The benchmark's command."""

import sys
from fnmatch import fnmatch
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import psutil
from rich.console import Console

from .digest import agree
from .inputs import Folders
from .jobs import find_groups
from .report import Result, as_json, as_markdown, as_table, describe
from .runner import measure, prepare
from .targets import OURS, Faster, fastest, fastest_peer

PATH = click.Path(path_type=Path, resolve_path=True)
LEAST_PATIENCE = 5
"""Seconds that even a beaten contender is given."""


@click.command(context_settings={"show_default": True})
@click.argument("names", nargs=-1)
@click.option("--list", "listing", is_flag=True, help="List the jobs and run nothing.")
@click.option("--all", "everything", is_flag=True, help="Also run the longest jobs, such as 300M lines.")
@click.option("--only", metavar="A,B", help="Run only these contenders, such as sqlmine.")
@click.option("--algorithms", is_flag=True, help="Also run apriori and fpgrowth, and compare auto with them.")
@click.option("--patient", is_flag=True, help="Let beaten contenders run on to the time limit.")
@click.option("--repeats", default=5, type=click.IntRange(1), help="The most runs of a short job.")
@click.option("--time-limit", type=float, help="Seconds for one run.  [default: the job's own, mostly 90]")
@click.option("--memory-limit", type=float, help="GB for a contender.  [default: 80% of what is free]")
@click.option(
    "--datasets", type=PATH, envvar="SQLMINE_DATASETS", show_envvar=True, help="The public data sets."
)
@click.option(
    "--make-shop", type=PATH, help="The path of make_shop.py.  [default: beside the data sets' folder]"
)
@click.option(
    "--cache",
    type=PATH,
    default="build/benchmark",
    envvar="SQLMINE_BENCHMARK_CACHE",
    show_envvar=True,
    help="Where prepared inputs are kept.",
)
@click.option("--markdown", type=PATH, help="Also write the table to this file.")
@click.option("--json", type=PATH, help="Also write all figures to this file.")
def main(names, listing, everything, datasets, make_shop, cache, markdown, json, **choices):
    """Time sqlmine beside its peers. NAMES are groups, jobs or patterns such as 'itemsets-*'.

    The exit status is 1 if an answer is wrong or a run fails. A missed target is only reported.
    """
    jobs = select(names, everything or listing)
    if listing:
        for job, group in jobs:
            click.echo(f"{group:10} {job.name:26} {', '.join(job.contenders)}")
        return
    known = {name for job, _ in jobs for name in job.contenders}
    choices["only"] = set(choices["only"].split(",")) if choices["only"] else set()
    if unknown := choices["only"] - known:
        raise click.UsageError(f"No contender {min(unknown)}. These jobs have: {', '.join(sorted(known))}.")

    cache.mkdir(parents=True, exist_ok=True)
    make_shop = make_shop or (datasets and datasets.parent / "make_shop.py")
    results, earlier = [], {}
    with TemporaryDirectory(dir=cache) as scratch:
        for job, _ in jobs:
            outcomes = earlier[job.name] = run(
                job, Folders(cache, Path(scratch), datasets, make_shop), **choices
            )
            results.append(Result(job, outcomes, judge(job, outcomes, earlier)))
            for path, form in ((markdown, as_markdown), (json, as_json)):
                if path:
                    path.write_text(form(results), encoding="utf-8")

    Console(width=None if sys.stdout.isatty() else 200).print(as_table(results))
    statuses = {outcome.status for outcomes in earlier.values() for outcome in outcomes.values()}
    sys.exit(1 if statuses & {"wrong", "failed"} else 0)


def select(names, everything):
    """The jobs that the names stand for, each with its group."""
    jobs = [(job, group) for group, members in find_groups().items() for job in members]

    def matches(name, job, group):
        usual = everything or not job.on_request
        return name == job.name or (usual and (name == group or fnmatch(job.name, name)))

    for name in names:
        if not any(matches(name, *entry) for entry in jobs):
            raise click.UsageError(f"No job or group {name}. See --list.")
    return [entry for entry in jobs if any(matches(name, *entry) for name in names or ["*"])]


def run(job, folders, *, only, algorithms, patient, repeats, time_limit, memory_limit):
    """What each chosen contender does on the job."""
    usual = {name for name, contender in job.contenders.items() if not contender.on_request}
    chosen = (only or usual) | (set(OURS) if algorithms else set())
    names = [name for name in job.contenders if name in chosen]
    if names and (ready := prepare(job, folders)).status != "ok":
        return {"sqlmine": ready}

    outcomes = {}
    for name in names:
        limit = time_limit or job.time_limit
        outcomes[name] = outcome = measure(
            job,
            name,
            folders,
            repeats=repeats,
            time_limit=limit if patient else min(limit, patience(job, name, outcomes)),
            memory_limit=memory_limit * 1e9 if memory_limit else 0.8 * psutil.virtual_memory().available,
        )
        compare(job, outcome, outcomes)
        click.echo(f"{job.name}: {name} {describe(outcome)}", err=True)
    return outcomes


def judge(job, outcomes, earlier):
    """The verdicts on the job's targets. Speed counts for nothing where the answers differ."""
    wrong = any(outcome.status == "wrong" for outcome in outcomes.values())
    if wrong or "sqlmine" not in outcomes or outcomes["sqlmine"].status != "ok":
        return []
    return [verdict for target in job.targets if (verdict := target.judge(outcomes, earlier))]


def patience(job, name, outcomes):
    """The seconds after which a contender can no longer change any of the job's ratios."""
    if name in OURS:
        rival, margin = fastest(outcomes, OURS), 3
    elif any(isinstance(target, Faster) and target.than == name for target in job.targets):
        rival = None
    else:
        rival, margin = fastest_peer(outcomes), 1
    return max(LEAST_PATIENCE, margin * outcomes[rival].seconds) if rival else float("inf")


def compare(job, outcome, outcomes):
    """Mark an answer as wrong if it has not the known size, or differs from one before it."""
    if outcome.status != "ok":
        return
    rows = outcome.digest["rows"]
    if job.rows not in (None, rows):
        outcome.status, outcome.note = "wrong", f"{rows:,} rows, not {job.rows:,}"
    for name, other in outcomes.items():
        if outcome.status == other.status == "ok" and not agree(outcome.digest, other.digest):
            outcome.status, outcome.note = "wrong", f"its {rows:,} rows differ from {name}'s"


if __name__ == "__main__":
    main(prog_name="python -m tests.benchmarks")
