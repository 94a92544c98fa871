"""Ten times the lines at the same support, under a memory limit of 2 GB."""

from functools import partial

from ..inputs import WAREHOUSE, derived, shop
from ..miners import mine, mining
from ..recount import recount
from ..targets import CostsAtMost, PeakBelow


def mine_in_2gb(path, **options):
    settings = {"memory_limit": "2GB", "threads": 2, "spill_folder": path.parent / "spill"}
    return mine(path, settings=settings, **options)


def growth(name, input, *targets, basket="tid", **more):
    options = {"min_support": 0.0005, "min_confidence": 0.1}
    run = partial(mine_in_2gb, basket=basket, item="item")
    return mining(
        name, input, options, [*targets, PeakBelow(2.5)], against=[], run=run, check=recount, **more
    )


def with_text_keys(input):
    """`tid` stays, for the recount."""
    query = "select *, printf('ORD-%09d', tid) as label from source.lines"
    return derived(input.name.replace(".duckdb", "-labelled"), input, query)


LARGEST = shop(3_000_000, files=10)
LONG = {"on_request": True, "time_limit": 1800}

JOBS = [
    growth("growth-3m", shop(300_000)),
    growth("growth-30m", WAREHOUSE, CostsAtMost(12, "growth-3m")),
    growth("growth-300m", LARGEST, CostsAtMost(12, "growth-30m"), **LONG),
    growth("growth-text-30m", with_text_keys(WAREHOUSE), basket="label"),
    growth(
        "growth-text-300m",
        with_text_keys(LARGEST),
        CostsAtMost(12, "growth-text-30m"),
        basket="label",
        **LONG,
    ),
]
