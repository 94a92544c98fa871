"""Drawing baskets of distinct items.

A line is the one number `basket * items + item`, so that sorting and removing repeats are one call each.
`RandomState` is the generator whose numbers NumPy keeps the same from release to release.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.random import RandomState


def basket_sizes(random: RandomState, baskets: int, mean: float, items: int) -> np.ndarray:
    sizes: np.ndarray = np.minimum(1 + random.poisson(mean - 1, baskets), items)
    return sizes


def fill(random: RandomState, sizes: np.ndarray, chances: np.ndarray, planted: np.ndarray) -> np.ndarray:
    """The planted lines, and items drawn by their chances until each basket has its size. Sorted."""
    items = len(chances)
    lines = planted
    sizes = np.maximum(sizes, np.bincount(lines // items, minlength=len(sizes)))
    tries = 1
    while (missing := sizes - np.bincount(lines // items, minlength=len(sizes))).any():
        baskets = np.repeat(np.arange(len(sizes)), missing * tries)
        lines = pd.unique(np.r_[lines, baskets * items + random.choice(items, len(baskets), p=chances)])
        owners = lines // items
        lines = lines[pd.Series(owners).groupby(owners).cumcount().to_numpy() < sizes[owners]]
        tries *= 2  # A nearly full basket draws mostly repeats.
    return np.sort(lines)


def plain_lines(
    tids: np.ndarray,
    random: RandomState,
    *,
    names: pd.Index,
    mean_size: float,
    skew: float,
    bundles: Sequence[np.ndarray],
    bundle_share: float,
) -> pd.DataFrame:
    """The `tid, item` lines of these baskets. A basket's bundle counts towards its size."""
    items = len(names)
    sizes = basket_sizes(random, len(tids), mean_size, items)
    planted = [np.empty(0, np.int64)]
    if bundles:
        holders = pd.Series(np.flatnonzero(random.random_sample(len(tids)) < bundle_share))
        for bundle, baskets in holders.groupby(random.choice(len(bundles), len(holders))):
            planted.append(np.add.outer(baskets.to_numpy() * items, bundles[int(bundle)]).ravel())
    weights = np.arange(1.0, items + 1) ** -skew
    basket, item = np.divmod(fill(random, sizes, weights / weights.sum(), np.concatenate(planted)), items)
    return pd.DataFrame({"tid": tids[basket], "item": names[item]})
