from typing import Any

import click

from sqlmine.cli import asking, options, output
from sqlmine.cli.opening import opened

IN_A_TABLE = ("adjusted_p_value", "significant", "improvement", "redundant", "basket_value", "missed_value")
"""Of the included columns, those that a terminal has room for."""


@click.command()
@options.stored_model
@asking.rule_filters
@options.several("--include", "COLUMNS", "More columns: significance, redundancy or value.")
@click.option("--min-improvement", type=float, help="The least gain in confidence over any simpler rule.")
@click.option("--max-p-value", type=float, help="The highest p-value, before correction.")
@click.option("--min-missed-value", type=float, help="The least estimated worth of the missed baskets.")
@click.option("--sort-by", metavar="MEASURE", help="Sort by this, or an included number, in place of lift.")
@click.option("--max-rules", type=int, help="The most rules that a lower --min-confidence may make.")
@asking.printing
def command(name: str, format: str, limit: int | None, **given: Any) -> None:
    """Print a stored model's rules, by falling lift.

    Every measure has a --min- and a --max- option, such as --min-conviction or --max-lift.
    """
    with opened(given) as database:
        model = database.model(name)
        if format != "table" or not given["include"]:
            output.show_rules(model, format, limit, **given)
            return
        rules = model.rules(limit=(limit or output.TABLE_ROWS) + 1, **given)
    columns = dict.fromkeys([*output.RULE_COLUMNS, *IN_A_TABLE, given["sort_by"] or "lift"])
    output.show(rules.filter(list(columns)), format, limit)
