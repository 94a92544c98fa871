from typing import Any

import click

import sqlmine
from sqlmine.cli import output


@click.command()
@click.option("--baskets", type=int, help="How many baskets.  [default: 200]")
@click.option("--items", type=int, help="How many items.  [default: 20]")
@click.option("--mean-size", type=float, help="A basket has 1 + Poisson(this - 1) items.  [default: 5]")
@click.option(
    "--skew", type=float, help="From 0, where all items are as likely, to 1, where they follow Zipf's law."
)
@click.option("--bundles", type=int, help="How many bundles of three items to plant.")
@click.option("--bundle-share", type=float, help="The share of baskets that are given a bundle.")
@click.option(
    "--shop", is_flag=True, help="Make a year of a grocery's orders, with products, stores and amounts."
)
@click.option("--seed", type=int, help="Another seed gives other lines.  [default: 0]")
@click.option(
    "--path", metavar="FILE", help="A .csv, .csv.gz or .parquet file. By default, CSV on standard output."
)
@click.option("--overwrite", is_flag=True, help="Replace the file if it exists.")
def command(path: str | None, **given: Any) -> None:
    """Make up seeded order lines."""
    arguments = {name: value for name, value in given.items() if value is not None}
    if path:
        sqlmine.generate(path=path, **arguments)
    else:
        output.stream(lambda file: sqlmine.generate(path=file, **arguments), "csv")
