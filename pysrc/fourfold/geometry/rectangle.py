"""Axis-parallel rectangles: windows, and the answers found in them."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, TypeAlias

from fourfold.core import InputError
from fourfold.geometry.numbers import Exact, Number, exact, places_of, scaled, spelled

Box: TypeAlias = tuple[int, int, int, int]
"""`(x0, y0, x1, y1)` in the whole numbers that solvers work in."""

SNAP_STEPS = 500


@dataclass(frozen=True)
class Rectangle:
    """A rectangle with exact sides, whose low corner is `(x, y)`."""

    x: Exact
    y: Exact
    width: Exact
    height: Exact
    unit: ClassVar[str] = ""  # of the width and the height, where it is known

    @property
    def bounds(self) -> tuple[Exact, Exact, Exact, Exact]:
        """`(x0, y0, x1, y1)`: the low corner and the high one."""
        return self.x, self.y, exact(self.x + self.width), exact(self.y + self.height)

    def grown(self, low: int, high: int) -> "Rectangle":
        """The rectangle with its low sides and its high sides moved outward by so much."""
        return Rectangle(
            self.x - low, self.y - low, self.width + low + high, self.height + low + high
        )

    def holds(self, other: "Rectangle") -> bool:
        """Whether another rectangle lies within this one."""
        (x0, y0, x1, y1), (left, top, right, bottom) = self.bounds, other.bounds
        return x0 <= left and y0 <= top and right <= x1 and bottom <= y1

    def surrounds(self, x: Exact, y: Exact) -> bool:
        """Whether a point is strictly inside."""
        return 0 < x - self.x < self.width and 0 < y - self.y < self.height


WindowLike: TypeAlias = Rectangle | Iterable[Number]


def bounds_of(window: WindowLike) -> tuple[Exact, Exact, Exact, Exact]:
    """The four numbers that were given for a window."""
    if isinstance(window, Rectangle):
        window = window.bounds
    bounds = list(window) if isinstance(window, Iterable) and not isinstance(window, str) else []
    if len(bounds) != 4:
        raise InputError("the window must be four numbers: x0, y0, x1, y1")
    x0, y0, x1, y1 = (exact(bound, "a bound of the window") for bound in bounds)
    return x0, y0, x1, y1


def as_window(window: WindowLike, pixels: bool = False) -> Rectangle:
    """A window, from its bounds `(x0, y0, x1, y1)`. A range of `pixels` includes both ends."""
    x0, y0, x1, y1 = bounds_of(window)
    shown = " ".join(map(spelled, (x0, y0, x1, y1)))
    if pixels and (x0 > x1 or y0 > y1):
        raise InputError(f"the window {shown} has no pixel: x0 must not pass x1, nor y0 pass y1")
    if not pixels and (x0 >= x1 or y0 >= y1):
        raise InputError(f"the window {shown} has no area: x0 must be below x1, and y0 below y1")
    return Rectangle(x0, y0, exact(x1 - x0), exact(y1 - y0))


def scaled_box(rectangle: Rectangle, places: int) -> Box:
    """The rectangle's bounds times `10**places`."""
    x0, y0, x1, y1 = (scaled(bound, places) for bound in rectangle.bounds)
    return x0, y0, x1, y1


def snap_places(window: Rectangle) -> int:
    """The decimal places of generated and dragged points: enough for 500 steps a side."""
    places, sides = 0, (window.width or 1, window.height or 1)  # a row of pixels has no height
    while max(sides) * 10**places < SNAP_STEPS:
        places += 1
    while min(sides) * 10**places < 10:
        places += 1
    return places


def snapped(x: Number, y: Number, window: Rectangle) -> tuple[Exact, Exact]:
    """The nearest point of the window that is on its lattice or on its edge."""
    unit = 10 ** snap_places(window)
    x0, y0, x1, y1 = window.bounds

    def snap(value: Number, low: Exact, high: Exact) -> Exact:
        nearest: Exact = Fraction(round(Fraction(value) * unit), unit)
        return exact(min(max(nearest, low), high))

    return snap(x, x0, x1), snap(y, y0, y1)


def window_places(window: Rectangle) -> int:
    """The decimal places that hold the window and any point snapped to it."""
    return max(snap_places(window), places_of(*window.bounds))
