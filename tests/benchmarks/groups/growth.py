"""Ten times the lines at the same support, under a memory limit of 2 GB."""

from ..inputs import WAREHOUSE, shop
from ..miners import mine, mining
from ..recount import recount
from ..targets import CostsAtMost, PeakBelow


def mine_in_2gb(path, **options):
    settings = {"memory_limit": "2GB", "threads": 2, "spill_folder": path.parent / "spill"}
    return mine(path, settings=settings, **options)


def growth(name, input, *targets, **more):
    options = {"min_support": 0.0005, "min_confidence": 0.1}
    targets = [*targets, PeakBelow(2.5)]
    return mining(name, input, options, targets, against=[], run=mine_in_2gb, check=recount, **more)


JOBS = [
    growth("growth-3m", shop(300_000)),
    growth("growth-30m", WAREHOUSE, CostsAtMost(12, "growth-3m")),
    growth(
        "growth-300m",
        shop(3_000_000, files=10),
        CostsAtMost(12, "growth-30m"),
        on_request=True,
        time_limit=1800,
    ),
]
