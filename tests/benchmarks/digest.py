"""Figures that are equal when two answers hold the same rows, in whatever order and container."""

import numpy as np
import pandas as pd


def digest(*sides, **counts):
    """For each column of counts, the sum over the rows of a hash of the row's item sets and its count.

    Python's own hash of a frozenset is quick and blind to order. The runner fixes its seed.
    """
    keys = {place: _hashes(side) for place, side in enumerate(sides)}
    figures = {"rows": len(sides[0])}
    for name, values in counts.items():
        rows = pd.DataFrame({**keys, "count": np.rint(np.asarray(values, float)).astype(np.int64)})
        figures[name] = int(pd.util.hash_pandas_object(rows, index=False).to_numpy().sum())
    return figures


def agree(one, other):
    return all(one[name] == other[name] for name in one.keys() & other.keys())


def _hashes(sets):
    return np.fromiter(map(hash, map(frozenset, sets)), np.int64, len(sets))
