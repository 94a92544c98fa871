from typing import Any

import click

from sqlmine.cli import asking, options, output


@click.command()
@click.argument("rule_ids", type=int, nargs=-1, required=True)
@options.stored_model
@click.option("--follows/--misses", default=None, help="Only the baskets that follow the rule, or miss it.")
@asking.source
@asking.printing
def command(
    rule_ids: tuple[int, ...], name: str, follows: bool | None, format: str, limit: int | None, **given: Any
) -> None:
    """Print the keys of the baskets that follow a rule or miss it."""
    with asking.asking(given) as database:
        orders = database.model(name).orders(rule_ids, **given)
    output.show(orders if follows is None else orders[orders["follows"] == follows], format, limit)
