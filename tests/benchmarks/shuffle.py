"""What Spark moves, and how evenly: `python -m tests.benchmarks.shuffle`. The figures are Spark's own."""

import json
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from .. import cluster
from .__main__ import PATH
from .digest import agree
from .groups import spark
from .inputs import Folders
from .jobs import find_jobs
from .peers import digest_counts

HEADINGS = (
    "job",
    "partitions",
    "lines shuffled, MB",
    "largest task",
    "baskets shuffled, MB",
    "largest task",
    "longest search task",
    "answer",
)


@click.command()
@click.argument("names", nargs=-1)
@click.option("--partitions", type=int, multiple=True, default=(2, 8, 32), show_default=True)
@click.option("--datasets", type=PATH, envvar="SQLMINE_DATASETS", required=True)
@click.option("--cache", type=PATH, default="build/benchmark", envvar="SQLMINE_BENCHMARK_CACHE")
def main(names, partitions, datasets, cache):
    """Print the bytes of both shuffles and the largest task's share, for the Spark jobs NAMES."""
    jobs, answers = find_jobs(), {}
    cache.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=cache) as scratch:
        folders = Folders(cache, Path(scratch), datasets, datasets.parent / "make_shop.py")
        log = {"enabled": "true", "dir": scratch, "compress": "false", "rolling.enabled": "false"}
        settings = {f"spark.eventLog.{name}": value for name, value in log.items()}
        with cluster.start(folders.scratch, spark.MEGABYTES, settings) as session:
            events = folders.scratch / session.sparkContext.applicationId
            for job in (jobs[name] for name in names or ("spark-retail", "spark-warehouse")):
                path = job.input.path(folders)
                wanted = digest_counts(spark.one_machine(path, **job.options))
                for count in partitions:
                    session.sparkContext.setJobGroup(f"{job.name} | {count}", "")
                    got = digest_counts(spark.on_spark(path, **{**job.options, "partitions": count}))
                    answers[f"{job.name} | {count}"] = "equal" if agree(got, wanted) else "DIFFERS"
        stages = read_stages(events)
    click.echo(f"| {' | '.join(HEADINGS)} |\n{'| --- ' * len(HEADINGS)}|")
    for run, answer in answers.items():
        lines, baskets = ([size for size, _ in tasks] for tasks in stages[run])
        cells = [f"{sum(sizes) / 1e6:.3g} | {_share(sizes)}" for sizes in (lines, baskets)]
        longest = _share([time for _, time in stages[run][-1]])
        click.echo(f"| {run} | {' | '.join(cells)} | {longest} | {answer} |")
    raise SystemExit("DIFFERS" in answers.values())


def read_stages(events):
    """For each job group, its stages that read a shuffle: the bytes read and the time of each task."""
    groups, tasks = {}, defaultdict(list)
    for event in map(json.loads, events.read_text().splitlines()):
        if event["Event"] == "SparkListenerStageSubmitted":
            groups[event["Stage Info"]["Stage ID"]] = event["Properties"].get("spark.jobGroup.id")
        elif event["Event"] == "SparkListenerTaskEnd":
            metrics = event["Task Metrics"]
            size = sum(
                metrics["Shuffle Read Metrics"][f"{place} Bytes Read"] for place in ("Local", "Remote")
            )
            tasks[event["Stage ID"]].append((size, metrics["Executor Run Time"]))
    stages = defaultdict(list)
    for stage, group in groups.items():
        if any(size for size, _ in tasks[stage]):
            stages[group].append(tasks[stage])
    return stages


def _share(values):
    return f"{max(values) / sum(values):.1%}"


if __name__ == "__main__":
    main(prog_name="python -m tests.benchmarks.shuffle")
