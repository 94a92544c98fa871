"""What the commands share that read a model's baskets again, and keep their answer as a view."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

import click

from sqlmine.cli import options
from sqlmine.cli.opening import opened
from sqlmine.ground.errors import StoreError

if TYPE_CHECKING:
    from sqlmine import Database

alpha = click.option(
    "--alpha", type=float, help="The chance that anything is called significant wrongly: 0.05."
)
redundant = click.option(
    "--redundant/--no-redundant", default=None, help="Only the rules that add nothing, or only the others."
)
significant = click.option(
    "--significant/--no-significant", default=None, help="Only what is significant, or only what is not."
)
rule_filters = options.together(
    options.bounds,
    options.shape,
    options.several("--contains", "ITEM", "An item that the rule must hold, on either side."),
    options.segment,
    significant,
    alpha,
    redundant,
)
reading = options.together(
    options.reading, click.option("--taxonomy", help="The table or file of categories, if the model had one.")
)
source = options.together(
    click.option("--source", help="The file that was mined. A table of the --db file is found by itself."),
    reading,
)
printing = options.together(options.format, options.limit, options.resources)


@contextmanager
def asking(given: dict[str, Any]) -> Iterator[Database]:
    """Open the database, for writing if it can be, and leave only the options that were set."""
    with ExitStack() as stack:
        try:
            database = stack.enter_context(opened(dict(given), write=True))
        except StoreError:
            database = stack.enter_context(opened(dict(given)))
        for name, value in list(given.items()):
            if value is None or name in ("db", "memory_limit", "threads", "spill_folder", "show_sql"):
                del given[name]
        yield database
