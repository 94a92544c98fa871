"""With --algorithms: whether `auto` takes the better one, on shapes that its weights were not fitted to."""

from ..inputs import generated
from ..miners import mining

SHAPES = {
    "flat-dense": ({"baskets": 40_000, "items": 36, "mean_size": 17}, 3000),
    "skewed-dense": ({"baskets": 120_000, "items": 33, "mean_size": 15, "skew": 0.9}, 9000),
    "few-items": ({"baskets": 600_000, "items": 28, "mean_size": 4, "skew": 0.4}, 40),
    "long-and-varied": ({"baskets": 25_000, "items": 400, "mean_size": 40, "skew": 0.5}, 500),
    "flat-bundles": ({"baskets": 250_000, "items": 1500, "mean_size": 9, "skew": 0.2, "bundles": 400}, 25),
    "skewed-low": ({"baskets": 200_000, "items": 500, "mean_size": 9, "skew": 1}, 40),
    "long-tail": ({"baskets": 800_000, "items": 30_000, "mean_size": 6, "skew": 0.85, "bundles": 900}, 30),
    "small-shop": ({"baskets": 300_000, "items": 120, "mean_size": 7, "skew": 0.7, "bundles": 30}, 150),
}

JOBS = [
    mining(name, generated(name, shape), {"min_count": count, "min_confidence": None}, [], against=[])
    for name, (shape, count) in SHAPES.items()
]
