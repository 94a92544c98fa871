"""The options that several commands share. Each is the Python argument of the same name, with hyphens."""

from collections.abc import Callable
from typing import Any, TypeVar

import click
from click import Choice, option

from sqlmine.vocabulary import (
    ALGORITHMS,
    DEFAULT_CONFIDENCE,
    DEFAULT_NAME,
    DEFAULT_TOP,
    LAYOUTS,
    MAX_ITEMSETS,
    MAX_RULES,
    MEASURES,
)

F = TypeVar("F", bound=Callable[..., Any])
Decorator = Callable[[F], F]


def together(*decorators: Decorator[Any]) -> Decorator[Any]:
    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def several(name: str, metavar: str, help: str) -> Decorator[Any]:
    """An option that may be repeated, and is None when it is not given."""
    return option(
        name, multiple=True, metavar=metavar, help=help, callback=lambda _, __, given: list(given) or None
    )


def _confidence(text: str | float) -> float | None:
    return None if str(text).lower() == "none" else float(text)


def _bins(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> object:
    try:
        if len(given) == 1 and "=" not in given[0]:
            return int(given[0])
        columns = dict(text.rsplit("=", 1) for text in given)
        return {
            column: [float(edge) for edge in bins.split(",") if edge] if "," in bins else int(bins)
            for column, bins in columns.items()
        } or None
    except ValueError:
        raise click.BadParameter(
            "give a number (4), or a column and a number or edges (Age=4, Age=18,65)"
        ) from None


def _basket(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> object:
    """An empty name says that no column names the basket."""
    return [name for name in given if name] if given else None


def _taxonomy(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> object:
    return given[0] if len(given) == 1 else list(given) or None


resources = together(
    option("--memory-limit", metavar="SIZE", help="What DuckDB may use, such as 2GB."),
    option("--threads", type=int, help="How many threads DuckDB may use."),
    option("--spill-folder", metavar="FOLDER", help="Where to put what does not fit in memory."),
    option("--show-sql", is_flag=True, help="Print each statement with its time, on standard error."),
)
name = option("--name", default=DEFAULT_NAME, show_default=True, help="The model's name.")
database = option("--db", metavar="FILE", required=True, help="The DuckDB file that holds the model.")
any_database = option(
    "--db", metavar="FILE", help="The DuckDB file to read tables from and keep the model in."
)
stored_model = together(database, name)
segment = several("--segment", "VALUE", "Only this segment.")
format = option(
    "--format",
    type=Choice(["table", "csv", "json"]),
    default="table",
    show_default=True,
    help="A table shows the first rows; csv and json give all.",
)
limit = option("--limit", type=click.IntRange(min=1), help="How many rows to print.")

reading = together(
    option(
        "--basket",
        multiple=True,
        metavar="COLUMN",
        callback=_basket,
        help="The basket's column. Repeat it for a key of several.",
    ),
    option("--item", metavar="COLUMN", help="The item's column."),
    option("--layout", type=Choice(LAYOUTS), help="How the source holds its baskets."),
    option("--encoding", help="A text file's encoding, if it is not UTF-8."),
    option("--delimiter", help="What separates a text file's values, where that is not plain."),
    option("--header/--no-header", default=None, help="Whether a file's first row names its columns."),
    option("--sheet", help="The sheet of a workbook."),
    option("--date-format", help="How a text file writes dates, such as %d/%m/%Y."),
    option(
        "--bins",
        multiple=True,
        callback=_bins,
        help="Bin an attribute table's numbers: 4, Age=4 or Age=18,65.",
    ),
    option("--first", type=int, metavar="N", help="Only the first N baskets."),
)
shape = together(
    several("--antecedent", "ITEM", "An item that may stand on the if side. Repeat it for more."),
    several("--consequent", "ITEM", "An item that may stand on the then side."),
    several("--exclude", "ITEM", "An item to leave out."),
    option("--min-length", type=int, help="The fewest items in an itemset or rule."),
    option("--max-length", type=int, help="The most items in an itemset or rule."),
    option("--max-antecedent", type=int, help="The most items on the if side."),
    option("--max-consequent", type=int, help="The most items on the then side."),
)
thresholds = together(
    option("--min-support", type=float, metavar="SHARE", help="The least share of baskets, such as 0.01."),
    option("--min-count", type=int, help="The least number of baskets."),
    option(
        "--min-confidence",
        type=_confidence,
        metavar="SHARE",
        default=DEFAULT_CONFIDENCE,
        show_default=True,
        help="The least confidence of a rule, or none for itemsets only.",
    ),
)
mining = together(
    thresholds,
    option(
        "--top",
        type=int,
        metavar="K",
        help=f"The K rules of highest support. With no threshold, {DEFAULT_TOP}.",
    ),
    shape,
    option("--by", metavar="COLUMN", help="Mine each value of this column by itself."),
    option(
        "--taxonomy", multiple=True, callback=_taxonomy, help="A category column, or a table or file of them."
    ),
    option("--value", metavar="COLUMN", help="The money of each line."),
    option("--algorithm", type=Choice(ALGORITHMS), default="auto", show_default=True),
    option(
        "--max-itemsets", type=int, default=MAX_ITEMSETS, show_default=True, help="Refuse a larger answer."
    ),
    option("--max-rules", type=int, default=MAX_RULES, show_default=True, help="Refuse a larger answer."),
)
bounds = together(
    *(
        option(
            f"--{end}-{measure.replace('_', '-')}",
            type=int if measure == "count" else float,
            hidden=end == "max" or measure not in ("support", "confidence", "lift"),
        )
        for measure in (*MEASURES, "count")
        for end in ("min", "max")
    )
)
