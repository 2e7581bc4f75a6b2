"""The points as ranks: which column and row each is in, and where those lines lie.

Ranks say exactly what is inside what. Floats only estimate lengths, with a known error.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.core import Progress, Search, limits
from fourfold.geometry.numbers import Exact, fits_float, places_of, scaled
from fourfold.geometry.points import Points
from fourfold.geometry.rectangle import Rectangle

Ranks: TypeAlias = NDArray[np.intp]
Floats: TypeAlias = NDArray[np.float64]

ROUNDING = 2.0**-50  # covers a few roundings of a float, relative to its size
FAR = 2**20  # window lengths from the origin, past which the points' own floats are too coarse
EXACT_BATCH = 512  # numbers made exact between two yields
SORTING = Progress("Sorting the points", 0.0)


@dataclass(frozen=True)
class Axis:
    """The lines across one axis, in order: a wall, the points' different values, a wall.

    Line `i` passes through point `owners[i]`, unless it is a wall. It lies at
    `offsets[i]` of the way from wall to wall, give or take `error`.
    """

    points: Points
    index: int
    low: Exact
    high: Exact
    owners: Ranks
    offsets: Floats
    error: float

    @property
    def last(self) -> int:
        """The rank of the high wall."""
        return len(self.owners) - 1

    def wholes(self, lines: Ranks) -> tuple[NDArray[Any], int]:
        """Exactly where these lines lie, as Python ints times `10**places`, and `places`."""
        inner = (lines > 0) & (lines < self.last)
        owners = self.points.take(self.owners[lines[inner]])
        table, places = owners.whole(places_of(self.low, self.high))
        wholes = np.full(lines.shape, scaled(self.low, places), dtype=object)
        wholes[lines == self.last] = scaled(self.high, places)
        wholes[inner] = table[:, self.index]
        return wholes, places


@dataclass(frozen=True)
class RankSpace:
    """The two axes, and the column and row of each point strictly inside the window."""

    x: Axis
    y: Axis
    columns: Ranks
    rows: Ranks


def rank_points(points: Points, window: Rectangle) -> Search[RankSpace]:
    """Rank the points. Rounding keeps order, so floats may drop those that are far outside."""
    x0, y0, x1, y1 = window.bounds
    xs, ys = points.xy.T
    near = (float(x0) <= xs) & (xs <= float(x1)) & (float(y0) <= ys) & (ys <= float(y1))
    x, columns = yield from _make_axis(points, np.flatnonzero(near), 0, x0, x1)
    y, rows = yield from _make_axis(points, np.flatnonzero(near), 1, y0, y1)
    inside = (columns > 0) & (columns < x.last) & (rows > 0) & (rows < y.last)
    return RankSpace(x, y, columns[inside], rows[inside])


def _make_axis(
    points: Points, near: Ranks, index: int, low: Exact, high: Exact
) -> Search[tuple[Axis, Ranks]]:
    """An axis, and the ranks of the near points along it."""
    yield SORTING
    floats = np.append(points.xy[near, index], [float(low), float(high)])
    ranks = _ranks(floats)
    if points.long or not (fits_float(low) and fits_float(high)):
        excesses = yield from _excesses(points, near, index, np.bincount(ranks)[ranks] > 1)
        excesses |= {len(near): _excess(low), len(near) + 1: _excess(high)}
        ranks = _split_ties(ranks, excesses)
    members = np.empty(ranks.max() + 1, dtype=np.intp)
    members[ranks] = np.arange(len(ranks))
    members = members[ranks[-2] : ranks[-1] + 1]

    reach = float(max(-low, high) / (high - low))
    offsets = (floats[members] - float(low)) / float(high - low)
    owners = np.append(near, [-1, -1])[members]
    axis = Axis(points, index, low, high, owners, offsets, ROUNDING * (reach + 1))
    if reach > FAR:
        axis = replace(axis, offsets=(yield from _fine_offsets(axis)), error=ROUNDING)
    return axis, ranks[:-2] - ranks[-2]


def _ranks(values: NDArray[Any]) -> Ranks:
    return np.unique(values, return_inverse=True)[1]


def _excess(value: Exact) -> int:
    """How far a number lies above the one that its float stands for, in the finest unit."""
    return scaled(value, limits.DIGITS) - scaled(Fraction(repr(float(value))), limits.DIGITS)


def _excesses(
    points: Points, near: Ranks, index: int, tied: NDArray[np.bool_]
) -> Search[dict[int, int]]:
    """The excess of each long point that shares its float, by its place in `near`."""
    excesses = {}
    places = np.flatnonzero(tied[: len(near)]) if points.long else near[:0]
    for count, (place, point) in enumerate(
        zip(places.tolist(), near[places].tolist(), strict=True)
    ):
        if count % EXACT_BATCH == 0:
            yield SORTING
        if point in points.long:
            excesses[place] = _excess(points[point][index])
    return excesses


def _split_ties(ranks: Ranks, excesses: dict[int, int]) -> Ranks:
    """Rank again, by float and then by excess."""
    order = {excess: rank for rank, excess in enumerate(sorted({0, *excesses.values()}))}
    finer = np.full(len(ranks), order[0], dtype=np.int64)
    finer[list(excesses)] = [order[excess] for excess in excesses.values()]
    return _ranks(ranks.astype(np.int64) * len(order) + finer)


def _fine_offsets(axis: Axis) -> Search[Floats]:
    """The offsets, rounded only after the window's corner has been taken away."""
    offsets = np.empty(axis.last + 1, dtype=np.float64)
    for start in range(0, len(offsets), EXACT_BATCH):
        yield SORTING
        lines = np.arange(start, min(start + EXACT_BATCH, len(offsets)))
        wholes, places = axis.wholes(lines)
        offsets[lines] = (wholes - scaled(axis.low, places)) / scaled(axis.high - axis.low, places)
    return offsets
