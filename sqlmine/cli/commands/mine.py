from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from sqlmine.cli import options, output
from sqlmine.cli.opening import opened


@click.command()
@click.argument("source")
@options.any_database
@options.name
@options.reading
@options.mining
@click.option(
    "--spark", "master", metavar="MASTER", help="Run on Spark, such as local[4] or spark://host:7077."
)
@click.option("--partitions", type=int, help="On Spark, into how many tasks each stage is split.")
@options.format
@options.limit
@options.resources
def command(source: str, master: str | None, format: str, limit: int | None, **given: Any) -> None:
    """Mine a file or a table, and print the best rules.

    SOURCE is a CSV, Parquet, xlsx or .dat file, a glob, or a table in the --db file. With --spark, it is a
    path of Parquet files or a table of Spark's.
    """
    with opened(given, create=True) as database:
        with _session(master) as spark:
            model = database.mine(source, spark=spark, **given)
        if format == "table":
            output.show_headline(model)
        show = output.show_itemsets if given["min_confidence"] is None else output.show_rules
        show(model, format, limit)


@contextmanager
def _session(master: str | None) -> Iterator[object]:
    if master is None:
        yield None
        return
    from sqlmine.spark import require_spark

    require_spark()
    from sqlmine.spark.sessions import started

    with started(master) as session:
        yield session
