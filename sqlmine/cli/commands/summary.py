from typing import Any

import click

from sqlmine.cli import options, output
from sqlmine.cli.opening import opened


@click.command()
@options.stored_model
@options.format
def command(name: str, format: str, **given: Any) -> None:
    """Print what a model holds and how it was mined."""
    with opened(given) as database:
        rows = output.summary_rows(database.model(name))
    if format == "table":
        output.table(rows.dropna(axis="columns", how="all").astype(object).T.reset_index(), header=False)
    else:
        output.show(rows, format)
