"""Random points. Each pattern is made in the unit square, and then set on whole numbers."""

from collections.abc import Callable, Mapping
from itertools import product
from math import ceil, isqrt, sqrt
from random import Random
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.core import Progress, Search, choose, finish, limits, whole_number
from fourfold.core.chance import random_words
from fourfold.geometry.points import Points

Pairs: TypeAlias = NDArray[np.float64]

FARTHEST = 10**15
NAMES = {
    "count": "the number of points",
    "low": "the low end of the range",
    "high": "the high end of the range",
    "seed": "the seed",
}
DART_DENSITY = 0.5  # points for each square of the least distance; darts jam at about 0.7


def _pairs(rng: Random, count: int) -> Pairs:
    """So many pairs of numbers from 0 up to 1."""
    return (random_words(rng, 2 * count) >> np.uint64(11)).reshape(-1, 2) / 2.0**53


def _uniform(rng: Random, count: int) -> Search[Pairs]:
    yield Progress("Scattering points")
    return _pairs(rng, count)


def _clustered(rng: Random, count: int) -> Search[Pairs]:
    """Bell-shaped heaps of several widths, wrapped around the edges."""
    heaps = max(2, isqrt(isqrt(count)) * 3)
    centers, widths = _pairs(rng, heaps), (0.06 + 0.16 * _pairs(rng, heaps)[:, :1]) / sqrt(heaps)
    heap, bell = np.arange(count) % heaps, np.zeros((count, 2))
    for _ in range(4):
        yield Progress("Heaping points")
        bell += 2 * _pairs(rng, count) - 1
    points: Pairs = (centers[heap] + bell * widths[heap]) % 1
    return points


def _lattice(rng: Random, count: int) -> Search[Pairs]:
    """One point near the middle of each cell of a grid. A few cells may stay empty."""
    yield Progress("Jittering a lattice")
    columns = max(1, ceil(sqrt(count)))
    rows = max(1, ceil(count / columns))
    row, column = np.divmod(_some_of(rng, rows * columns, count), columns)
    cells = np.stack([column, row], axis=1) + 0.25 + _pairs(rng, count) / 2
    points: Pairs = cells / [columns, rows]
    return points


def _blue_noise(rng: Random, count: int) -> Search[Pairs]:
    """Throw darts, and keep those that land no nearer than a least distance to any other.

    A cell of the grid is too small for two darts. Cells three apart are too far
    apart to clash, so a ninth of them take their darts at once.
    """
    side = 3 * ceil(sqrt(2 * max(count, 1) / DART_DENSITY) / 3)
    darts = np.full((side + 4, side + 4, 2), np.inf)  # in cells, with a rim of two empty ones
    while (landed := np.isfinite(darts[:, :, 0])).sum() < count:
        for first_x, first_y in product(range(2, 5), repeat=2):
            yield Progress("Throwing darts", int(landed.sum()) / count)
            x, y = np.nonzero(~landed[first_x : side + 2 : 3, first_y : side + 2 : 3])
            x, y = 3 * x + first_x, 3 * y + first_y
            thrown = np.stack([x, y], axis=1) + _pairs(rng, len(x))
            for dx, dy in sorted(
                product(range(-2, 3), repeat=2), key=lambda d: abs(d[0]) + abs(d[1])
            ):
                gaps = (darts[x + dx, y + dy] - thrown) ** 2
                clear = np.flatnonzero(gaps[:, 0] + gaps[:, 1] >= 2)
                x, y, thrown = x[clear], y[clear], thrown[clear]
            darts[x, y] = thrown
    points: Pairs = (darts[landed][_some_of(rng, int(landed.sum()), count)] - 2) / side
    return points


def _some_of(rng: Random, total: int, count: int) -> NDArray[np.int64]:
    """So many of the numbers below `total`, in order."""
    return np.delete(np.arange(total, dtype=np.int64), rng.sample(range(total), total - count))


class Pattern(NamedTuple):
    """A way to scatter points."""

    title: str
    scatter: Callable[[Random, int], Search[Pairs]]


UNIFORM = "uniform"
PATTERNS = {
    UNIFORM: Pattern("Uniform", _uniform),
    "clustered": Pattern("Clustered", _clustered),
    "lattice": Pattern("Jittered lattice", _lattice),
    "blue-noise": Pattern("Blue noise", _blue_noise),
}


def search_points(
    count: int,
    low: int,
    high: int,
    seed: int | None,
    pattern: str,
    names: Mapping[str, str] = NAMES,
) -> Search[Points]:
    """Points whose coordinates are whole numbers from `low` to `high`. Some may repeat."""
    count = whole_number(count, names["count"], 0, limits.POINTS)
    low = whole_number(low, names["low"], -FARTHEST, FARTHEST)
    high = whole_number(high, names["high"], low, FARTHEST)
    rng = Random(None if seed is None else whole_number(seed, names["seed"]))
    unit = yield from choose(PATTERNS, pattern, "the pattern").scatter(rng, count)
    return Points(np.minimum(np.floor(unit * (high - low + 1)) + low, high))


def random_points(
    count: int, low: int, high: int, seed: int | None, pattern: str = UNIFORM
) -> Points:
    """`search_points`, run to its end."""
    return finish(search_points(count, low, high, seed, pattern))
