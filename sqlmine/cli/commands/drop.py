from typing import Any

import click

from sqlmine.cli import options
from sqlmine.cli.opening import opened


@click.command()
@options.database
@click.option("--name", required=True, help="The model's name.")
def command(name: str, **given: Any) -> None:
    """Remove a model with all its views."""
    with opened(given, write=True) as database:
        database.drop(name)
