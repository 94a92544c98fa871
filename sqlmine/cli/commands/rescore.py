from typing import Any

import click

from sqlmine.cli import asking, options, output

COLUMNS = ("mined_confidence", "mined_lift", "significant")


@click.command()
@click.argument("source")
@options.stored_model
@asking.reading
@click.option(
    "--by", metavar="COLUMN", help="The segment's column, or '' to score every rule on all baskets."
)
@asking.rule_filters
@asking.printing
def command(source: str, name: str, format: str, limit: int | None, **given: Any) -> None:
    """Score a stored model's rules on other baskets.

    SOURCE is read as the mined data was. The filters choose the rules, by what was mined.
    """
    with asking.asking(given) as database:
        if given.get("by") == "":
            given["by"] = None
        rules = database.model(name).rescore(source, **given)
    output.show(rules.filter([*output.RULE_COLUMNS, *COLUMNS]) if format == "table" else rules, format, limit)
