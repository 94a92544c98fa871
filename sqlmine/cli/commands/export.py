from typing import Any

import click

from sqlmine.cli import asking, options
from sqlmine.cli.opening import opened
from sqlmine.cli.text import printable


@click.command()
@click.argument("folder")
@asking.handed_out
@click.option("--format", type=click.Choice(["parquet", "csv"]), default="parquet", show_default=True)
@click.option("--overwrite", is_flag=True, help="Replace files that no export wrote, or that were changed.")
@options.resources
def command(folder: str, **given: Any) -> None:
    """Write the models' views to a folder, a file each."""
    with opened(given) as database:
        for path in database.export(folder, **given):
            click.echo(printable(str(path)))
