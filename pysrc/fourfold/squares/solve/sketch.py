"""A field that is quick to make and to search, at the price of rounding.

Making a 17-digit float exact takes a Python loop and gives a number too large
for int64. So long numbers are first rounded, each by less than one unit of a
fine lattice. The sketch then says where to look, and only the points there are
made exact.
"""

from dataclasses import dataclass
from fractions import Fraction
from math import floor, log10

import numpy as np
from numpy.typing import NDArray

from fourfold.core import limits
from fourfold.geometry.numbers import Exact, exact, places_of
from fourfold.geometry.points import Points
from fourfold.geometry.rectangle import Rectangle
from fourfold.squares.solve.field import Field, field_of, make_field
from fourfold.squares.solve.sieve import Indices, outskirts

FEW_POINTS = 48  # are made exact at once
MOST_UNITS = 2**37  # across the window, so that ten million bands stay within int64
FLOAT_UNITS = 2**48  # from zero, so that five roundings of a float add up to under half a unit


@dataclass(frozen=True)
class Sketch:
    """A field, whose points and far walls are within one unit of the truth if it is `rounded`."""

    field: Field
    window: Rectangle
    scale: Fraction  # units to one of the user's
    rounded: bool

    def part(self, x0: int, y0: int, x1: int, y1: int) -> Rectangle:
        """The part of the window within these bounds, in the user's coordinates."""
        window = self.window
        left, top = max(x0, 0) / self.scale, max(y0, 0) / self.scale
        right, bottom = min(x1 / self.scale, window.width), min(y1 / self.scale, window.height)
        return Rectangle(exact(window.x + left), exact(window.y + top), right - left, bottom - top)


def make_sketch(points: Points, window: Rectangle, *lengths: Exact) -> Sketch:
    """The exact field where that is cheap, or where floats are too coarse; else a rounded one."""
    extent = max(window.width, window.height)
    short = points.short(places_of(*window.bounds, *lengths))
    if short and extent * 10 ** short[1] <= MOST_UNITS:
        return _exact(field_of(*short, window), window)
    farthest = max(abs(float(bound)) for bound in window.bounds)
    places = floor(log10(min(MOST_UNITS / extent, FLOAT_UNITS / farthest)))
    scale = Fraction(10) ** min(places, limits.DIGITS)
    width, height = round(window.width * scale), round(window.height * scale)
    if len(points) <= FEW_POINTS or not min(width, height):
        return _exact(make_field(points, window, *lengths), window)
    x = _rounded(points.xy[:, 0], window.x, scale)
    y = _rounded(points.xy[:, 1], window.y, scale)
    inside = (x > 0) & (x < width) & (y > 0) & (y < height)
    x, y = x[inside], y[inside]
    field = Field(x.astype(np.int64), y.astype(np.int64), width, height, (0, 0), 0)
    return Sketch(field, window, scale, rounded=True)


def _exact(field: Field, window: Rectangle) -> Sketch:
    return Sketch(field, window, Fraction(10**field.places), rounded=False)


def _rounded(values: NDArray[np.float64], origin: Exact, scale: Fraction) -> NDArray[np.float64]:
    units = values - float(origin)
    units *= float(scale)
    return np.rint(units, out=units)


def points_for(points: Points, part: Rectangle, least_side: Exact) -> Points:
    """Enough of the points to decide any rectangle in this part with no side below the least."""
    x0, y0, x1, y1 = map(float, part.bounds)
    x, y = points.xy.T
    near = np.flatnonzero((y0 <= y) & (y <= y1))  # rounding keeps order
    near = near[(x0 <= x[near]) & (x[near] <= x1)]
    if len(near) > FEW_POINTS and least_side > 0 and not points.long:
        near = near[_thinned(x[near], y[near], float(least_side) / 2)]
    return points.take(near)


def _thinned(x: NDArray[np.float64], y: NDArray[np.float64], cell: float) -> Indices:
    column, row = np.floor((x - x.min()) / cell), np.floor((y - y.min()) / cell)
    columns, rows = column.max() + 1, row.max() + 1
    if columns * rows > len(x):
        return np.arange(len(x))
    return outskirts(x, y, (row * columns + column).astype(np.intp), int(columns * rows))
