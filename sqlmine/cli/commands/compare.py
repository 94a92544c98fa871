from collections.abc import Callable
from typing import Any

import click

from sqlmine.cli import asking, options, output
from sqlmine.cli.opening import opened


def _numbers(name: str, kind: Callable[[str], float], example: str, help: str) -> options.Decorator[Any]:
    def parse(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> object:
        try:
            return [kind(number) for text in given for number in text.split(",")] or None
        except ValueError:
            raise click.BadParameter(f"give numbers with commas between them, such as {example}") from None

    return click.option(name, multiple=True, callback=parse, metavar=example, help=help)


@click.command()
@click.argument("source")
@asking.tables
@options.reading
@_numbers("--sizes", int, "100,500,1000", "Numbers of baskets, each taken as --first.")
@_numbers("--supports", float, "0.02,0.01", "Values of --min-support. Each is run at each size.")
@options.thresholds
@options.shape
@click.option("--repeats", type=int, default=3, show_default=True, help="How often to time each search.")
@click.option("--levels", is_flag=True, help="Print the work at each level. In csv and json, only that.")
@click.option("--plot", metavar="FILE", help="Write a plot of the times to this .html file.")
@options.format
@options.resources
def command(source: str, levels: bool, plot: str | None, format: str, **given: Any) -> None:
    """Time Apriori and FP-Growth on the same baskets, and check that they agree.

    SOURCE is a file or a table, as for `sqlmine mine`. No model is stored.
    """
    from sqlmine.report.target import page_path

    page = None if plot is None else page_path(plot)
    with opened(given) as database:
        comparison = database.compare(source, **given)
    if format == "table":
        click.echo("Apriori and FP-Growth found the same itemsets and counts in every case.")
        output.table(comparison.times)
        if levels:
            output.table(comparison.levels)
    else:
        output.show(comparison.levels if levels else comparison.times, format)
    if page:
        comparison.plot(page)
