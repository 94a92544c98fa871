from typing import Any

import click

from sqlmine.cli import asking, options, output
from sqlmine.cli.opening import opened


@click.command()
@click.argument("source")
@asking.tables
@click.option(
    "-k",
    "--k",
    type=int,
    multiple=True,
    default=[5],
    show_default=True,
    help="A list's length. Repeat it for more.",
)
@click.option(
    "--holdout", type=float, default=0.2, show_default=True, help="The share of baskets to test on."
)
@click.option(
    "--seed", type=int, default=0, show_default=True, help="Decides the split and the hidden items."
)
@click.option("--time", metavar="COLUMN", help="Hold out the latest baskets by this column, not random ones.")
@asking.ranking
@options.reading
@options.mining
@options.format
@options.resources
def command(source: str, format: str, **given: Any) -> None:
    """Test recommendations on held-out baskets, beside offering the most popular items.

    SOURCE is a file or a table, as for mine. No model is stored.
    """
    with opened(given) as database:
        scores = database.evaluate(source, **given)
    output.show(scores, format, len(scores))
