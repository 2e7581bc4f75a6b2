"""The problem in whole numbers, with the window's low corner at the origin."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.geometry.numbers import Exact, places_of, unscaled
from fourfold.geometry.points import Points
from fourfold.geometry.rectangle import Rectangle, scaled_box

Corner: TypeAlias = tuple[int, int]
Wholes: TypeAlias = NDArray[Any]
"""int64 where that cannot overflow, and otherwise Python ints, as objects."""

INT64_ROOM = 2**62


@dataclass(frozen=True)
class Field:
    """The points strictly inside the window: no other can be inside a square."""

    x: Wholes
    y: Wholes
    width: int
    height: int
    origin: Corner
    places: int

    def rectangle(self, corner: Corner, width: int, height: int) -> Rectangle:
        """A rectangle of the field, in the user's coordinates."""
        x, y = corner[0] + self.origin[0], corner[1] + self.origin[1]
        return Rectangle(*(unscaled(value, self.places) for value in (x, y, width, height)))


def make_field(points: Points, window: Rectangle, *lengths: Exact) -> Field:
    """The field whose unit is fine enough for the points, the window and these lengths."""
    return field_of(*points.whole(places_of(*window.bounds, *lengths)), window)


def field_of(xy: Wholes, places: int, window: Rectangle) -> Field:
    """The field of points that are already multiplied by `10**places`."""
    x0, y0, x1, y1 = box = scaled_box(window, places)
    if 2 * max(map(abs, box)) >= INT64_ROOM:
        xy = xy.astype(object)
    x, y = xy[:, 0], xy[:, 1]
    inside = np.flatnonzero((x0 < x) & (x < x1) & (y0 < y) & (y < y1))
    return Field(x[inside] - x0, y[inside] - y0, x1 - x0, y1 - y0, (x0, y0), places)
