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
@options.format
@options.limit
@options.resources
def command(source: str, format: str, limit: int | None, **given: Any) -> None:
    """Mine a file or a table, and print the best rules.

    SOURCE is a CSV, Parquet, xlsx or .dat file, a glob, or a table in the --db file.
    """
    with opened(given, create=True) as database:
        model = database.mine(source, **given)
        if format == "table":
            output.show_headline(model)
        show = output.show_itemsets if given["min_confidence"] is None else output.show_rules
        show(model, format, limit)
