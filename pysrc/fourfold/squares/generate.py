"""Random points."""

from random import Random

import numpy as np

from fourfold.geometry.points import Points
from fourfold.search import limits, whole_number
from fourfold.search.chance import random_below

FARTHEST = 10**15


def random_points(count: int, low: int, high: int, seed: int | None) -> Points:
    """Points whose coordinates are whole numbers from `low` to `high`. Some may repeat."""
    count = whole_number(count, "the number of points", 0, limits.POINTS)
    low = whole_number(low, "the low end of the range", -FARTHEST, FARTHEST)
    high = whole_number(high, "the high end of the range", low, FARTHEST)
    rng = Random(None if seed is None else whole_number(seed, "the seed"))
    values = random_below(rng, high - low + 1, 2 * count) + low
    return Points(values.astype(np.float64).reshape(-1, 2))
