from typing import Any

import click

from sqlmine.cli import options, output
from sqlmine.cli.opening import opened
from sqlmine.vocabulary import MEASURES


@click.command()
@options.stored_model
@options.bounds
@options.shape
@options.several("--contains", "ITEM", "An item that the rule must hold, on either side.")
@options.segment
@click.option(
    "--sort-by", type=click.Choice(MEASURES), metavar="MEASURE", help="Sort by this in place of lift."
)
@click.option("--max-rules", type=int, help="The most rules that a lower --min-confidence may make.")
@options.format
@options.limit
@options.resources
def command(name: str, **given: Any) -> None:
    """Print a stored model's rules, by falling lift.

    Every measure has a --min- and a --max- option, such as --min-conviction or --max-lift.
    """
    with opened(given) as database:
        output.show_rules(database.model(name), **given)
