"""A list of points that is as quick as a float array and as exact as the text it came from."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.core import InputError, limits
from fourfold.core.errors import quoted
from fourfold.geometry.numbers import (
    TOO_LARGE,
    Exact,
    Number,
    Portable,
    exact,
    fits_float,
    places_of,
    portable,
    scaled,
)
from fourfold.geometry.outlines import Floats
from fourfold.geometry.rectangle import Rectangle

Point: TypeAlias = tuple[Exact, Exact]
Pair: TypeAlias = tuple[Portable, Portable]

CLASSIC_WINDOW = Rectangle(0, 0, 500, 500)
FLOAT_DIGITS = 15  # a decimal this short survives the trip through a float


@dataclass(frozen=True, eq=False)
class Points:
    """Points in order, never changed in place.

    `xy[i]` holds point `i` as floats, each standing for its shortest decimal.
    A point that this would round also has its true value in `long[i]`. That may be every
    point, as in a file from `numpy.savetxt`, so none is made exact until it is asked for.
    """

    xy: Floats
    long: Mapping[int, Pair] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.xy)

    def __getitem__(self, index: int) -> Point:
        floats = self.xy[index].tolist()
        x, y = self.long.get(index % len(self), floats)
        return exact(x), exact(y)

    def __iter__(self) -> Iterator[Point]:
        return (self[index] for index in range(len(self)))

    def __eq__(self, other: object) -> bool:
        same_floats = isinstance(other, Points) and np.array_equal(self.xy, other.xy)
        return same_floats and isinstance(other, Points) and self.long == other.long

    def take(self, indices: NDArray[np.integer[Any]]) -> "Points":
        """The points at these indices, in that order."""
        picked = enumerate(indices.tolist()) if self.long else ()
        long = {new: self.long[old] for new, old in picked if old in self.long}
        return Points(self.xy[indices], long)

    def with_point(self, index: int, point: Point) -> "Points":
        """A copy with one point replaced, or added if `index` is just past the end."""
        xy = np.concatenate([self.xy[:index], [[float(v) for v in point]], self.xy[index + 1 :]])
        long = dict(self.long)
        long.pop(index, None)
        if not all(map(fits_float, point)):
            long[index] = portable(point[0]), portable(point[1])
        return Points(xy, long)

    def without(self, index: int) -> "Points":
        """A copy with one point left out."""
        return self.take(np.delete(np.arange(len(self)), index))

    def short(self, least_places: int = 0) -> tuple[NDArray[np.int64], int] | None:
        """`whole`, if no value needs over 15 digits. That takes no Python loop."""
        short = _short_decimals(self.xy, least_places)
        return None if short is None or self.long else short

    def whole(self, least_places: int = 0) -> tuple[NDArray[Any], int]:
        """The points times `10**places`, and `places`: the fewest that make them all whole.

        The array holds int64 below 10**15 and otherwise Python ints, as objects.
        """
        if short := self.short(least_places):
            return short
        values, where = np.unique(self.xy.ravel(), return_inverse=True)
        decimals = [_digits(value) for value in values.tolist()]
        long = {index: self[index] for index in self.long}
        long_places = places_of(*(value for point in long.values() for value in point))
        places = max(least_places, long_places, *(own for _, own in decimals))
        wholes = np.array([digits * 10 ** (places - own) for digits, own in decimals], dtype=object)
        table = wholes[where].reshape(-1, 2)
        for index, (x, y) in long.items():
            table[index] = scaled(x, places), scaled(y, places)
        return table, places

    def count_outside(self, window: Rectangle) -> int:
        """How many points lie beyond the window's edge."""
        x0, y0, x1, y1 = bounds = window.bounds
        low, high = np.array(bounds, dtype=np.float64).reshape(2, 2)
        outside = np.asarray(((self.xy < low) | (self.xy > high)).any(axis=1))
        if self.long or not all(map(fits_float, bounds)):
            # Rounding keeps order, so only a point whose float equals a bound's is in doubt.
            doubtful = ((self.xy == low) | (self.xy == high)).any(axis=1)
            for index in np.flatnonzero(doubtful).tolist():
                x, y = self[index]
                outside[index] = not (x0 <= x <= x1 and y0 <= y <= y1)
        return int(outside.sum())

    def extreme(self, axis: int, highest: bool) -> Exact:
        """The least or greatest x (axis 0) or y (axis 1)."""
        column = self.xy[:, axis]
        index = int(column.argmax() if highest else column.argmin())
        tied = np.flatnonzero(column == column[index]).tolist() if self.long else [index]
        return (max if highest else min)(self[i][axis] for i in tied)


PointsLike: TypeAlias = Points | NDArray[Any] | Iterable[Iterable[Number]]


def _short_decimals(xy: Floats, least: int) -> tuple[NDArray[np.int64], int] | None:
    largest = float(max(xy.max(initial=0), -xy.min(initial=0)))
    sample = xy[:32].ravel().tolist()
    for places in range(least, 23):  # 10**22 is the last power of ten that a float holds
        scale = float(10**places)
        if largest * scale >= 10**FLOAT_DIGITS:
            break
        if all(round(value * scale) / scale == value for value in sample):
            wholes = np.rint(xy * scale) if places else np.rint(xy)
            misfits = (wholes / scale if places else wholes) != xy
            if not misfits.any():
                return wholes.astype(np.int64), places
            sample = xy[misfits][:64].tolist()
    return None


def _digits(value: float) -> tuple[int, int]:
    """`(digits, places)` such that the float stands for `digits / 10**places`."""
    mantissa, _, power = repr(value).partition("e")
    before, _, after = mantissa.removesuffix(".0").partition(".")
    return int(before + after), len(after) - int(power or 0)


def as_points(points: PointsLike) -> Points:
    """Points from pairs of numbers, or from an array with two columns."""
    if isinstance(points, Points):
        return points
    if not isinstance(points, Iterable) or isinstance(points, str | bytes):
        raise InputError(f"points must be pairs of numbers, not {quoted(points)}")
    if hasattr(points, "__array__"):
        points = np.asarray(points)
    rows = points if isinstance(points, np.ndarray) and points.ndim else list(points)
    if len(rows) > limits.POINTS:
        raise InputError(f"there are {len(rows):,} points, and the limit is {limits.POINTS:,}")
    xy = _plain_floats(rows)
    return _one_by_one(rows) if xy is None else Points(xy)


def _plain_floats(rows: NDArray[Any] | list[Any]) -> Floats | None:
    """The rows as floats, if that is sure to change no value and hide no fault."""
    try:
        table = np.asarray(rows)
    except (ValueError, OverflowError):
        return None
    if table.shape[1:] != (2,) or not (table.dtype.kind in "iu" or table.dtype == np.float64):
        return None
    xy = np.ascontiguousarray(table, dtype=np.float64)
    sizes = np.abs(xy)
    all_floats = table is rows and table.dtype.kind == "f"
    if not sizes.max(initial=0) < (float(TOO_LARGE) if all_floats else 2.0**53):
        return None
    return None if sizes[sizes < 10.0 ** (17 - limits.DIGITS)].any() else xy


def _one_by_one(rows: Iterable[Any]) -> Points:
    floats, long = [], {}
    for index, row in enumerate(rows):
        pair = list(row) if isinstance(row, Iterable) and not isinstance(row, str) else []
        if len(pair) != 2:
            raise InputError(f"point {index} must be a pair of numbers, not {quoted(row)}")
        x, y = portable(pair[0], f"x of point {index}"), portable(pair[1], f"y of point {index}")
        floats.append((float(x), float(y)))
        if isinstance(x, str) or isinstance(y, str):
            long[index] = x, y
    return Points(np.array(floats, dtype=np.float64).reshape(-1, 2), long)


def default_window(points: Points) -> Rectangle:
    """The classic 500 × 500 for whole points that fit it, and otherwise the bounding box.

    Points on one level or upright line have a box with no area, so that side
    is widened about them to match the other (to 1, about a single point).
    """
    xy = points.xy
    in_range = xy.min(initial=0) >= 0 and xy.max(initial=0) <= CLASSIC_WINDOW.width
    if in_range and not points.long and np.array_equal(xy, np.rint(xy)):
        return CLASSIC_WINDOW
    x, y = (points.extreme(axis, highest=False) for axis in (0, 1))
    width, height = points.extreme(0, highest=True) - x, points.extreme(1, highest=True) - y
    spare = max(width, height) or 1
    half = spare * exact("0.5")
    if not width:
        x, width = x - half, spare
    if not height:
        y, height = y - half, spare
    return Rectangle(exact(x), exact(y), exact(width), exact(height))
