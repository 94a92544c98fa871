from typing import Any

import click

from sqlmine.cli import asking, options, output


@click.command()
@options.stored_model
@options.several("--contains", "ITEM", "Only the pairs with this item.")
@options.segment
@asking.alpha
@asking.source
@asking.printing
def command(name: str, format: str, limit: int | None, **given: Any) -> None:
    """Print the pairs of items that are seldom or never bought together."""
    with asking.asking(given) as database:
        output.show(database.model(name).substitutes(**given), format, limit)
