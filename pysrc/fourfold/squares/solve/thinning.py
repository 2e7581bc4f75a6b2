"""Thinning crowds: most points of a cluster or a line can never be the only one inside.

Take a group of points that is narrower and shorter than the rectangle. If the
rectangle holds one of them, it also holds all the others in one of that
point's four quadrants. So a point with company in every quadrant can go.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]


def outskirts(x: NDArray[Any], y: NDArray[Any], group: Indices, groups: int) -> Indices:
    """The indices of enough points to block whatever all of them block.

    Each group keeps its outermost point along each diagonal, and the points
    outside the box that those four surround. Only comparisons decide, so
    floats will do. Groups are numbered from 0, and may be empty.
    """
    down, up = (x + y).astype(np.float64), (x - y).astype(np.float64)
    nw, ne, sw, se = (_champions(score, group, groups) for score in (-down, up, -up, down))
    keep = x < np.maximum(x[nw], x[sw])[group]
    keep |= x > np.minimum(x[ne], x[se])[group]
    keep |= y < np.maximum(y[nw], y[ne])[group]
    keep |= y > np.minimum(y[sw], y[se])[group]
    keep[np.concatenate([nw, ne, sw, se])] = True
    return np.flatnonzero(keep)


def _champions(score: NDArray[np.float64], group: Indices, groups: int) -> Indices:
    """For each group, the index of a point with its highest score."""
    best = np.full(groups, -np.inf)
    np.maximum.at(best, group, score)
    winners = np.flatnonzero(score == best[group])
    champions = np.zeros(groups, dtype=np.intp)
    champions[group[winners]] = winners
    return champions
