"""Awkward shapes, and both sides of each width that the design favours: no cliff may lie between them."""

from ..inputs import T10, derived, generated
from ..miners import mining
from ..targets import CostsAtMost, Faster


def shape(name, input, count, confidence, *targets, **more):
    options = {"min_count": count, "min_confidence": confidence}
    return mining(name, input, options, [Faster(), *targets], against=["rusket"], **more)


def dense(items):
    """Every triple of these items is frequent."""
    return generated(f"dense-{items}", {"baskets": 100_000, "items": items, "mean_size": 12})


def sparse(items):
    """Every one of these items is frequent."""
    part = {"baskets": 400_000, "items": items, "mean_size": 10, "skew": 0.5, "bundles": 100}
    return generated(f"sparse-{items}", part)


MILLION_ITEMS = generated(
    "million-items", {"baskets": 600_000, "items": 2_000_000, "mean_size": 10, "skew": 0.9, "bundles": 200}
)
LONG_BASKETS = generated(
    "long-baskets",
    {"baskets": 100_000, "items": 5000, "mean_size": 10, "skew": 0.8, "bundles": 100},
    {"baskets": 40, "items": 5000, "mean_size": 1500},
)
DENSE_HEAD = generated(
    "dense-head",
    {"baskets": 200_000, "items": 12, "mean_size": 8},
    {"baskets": 200_000, "items": range(13, 50_000), "mean_size": 6, "skew": 0.7},
)
REPEATED = derived(
    "repeated", T10, "select tid, item from source.lines, range(4) where range <= (tid + item) % 4"
)

JOBS = [
    shape("million-items", MILLION_ITEMS, 50, 0.1),
    shape("long-baskets", LONG_BASKETS, 45, 0.3),
    shape("dense-head", DENSE_HEAD, 400, 0.7),
    shape("repeated-lines", REPEATED, 50, 0.9, rows=403_437),
    shape("items-64", dense(64), 250, 0.1),
    shape("items-67", dense(67), 250, 0.1, CostsAtMost(1.5, "items-64")),
    shape("items-3900", sparse(3900), 100, 0.1),
    shape("items-4200", sparse(4200), 100, 0.1, CostsAtMost(1.5, "items-3900")),
]
