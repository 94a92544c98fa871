from typing import Any

import click

from sqlmine.cli import options
from sqlmine.cli.opening import opened


@click.command()
@click.argument("path")
@options.stored_model
@click.option(
    "--published",
    metavar="FILE",
    help="The published copy, by the path at which Superset finds it. By default --db, if that is one.",
)
@click.option("--overwrite", is_flag=True, help="Replace a file that is not an earlier bundle.")
def command(path: str, **given: Any) -> None:
    """Write an Apache Superset dashboard as a .zip to import."""
    with opened(given) as database:
        database.superset(path, **given)
