"""The fast searches, while one point is dragged and the rest stay.

The *favorite* is the answer for the rest, and it stands unless the point is inside it. Then the
answer either overlaps the favorite, and a search of the few points nearby finds it; or it is the
*runner-up*, which is the same wherever in the favorite the point is.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from typing import TypeAlias

from fourfold.core import Search
from fourfold.geometry.numbers import Exact
from fourfold.geometry.points import Point, Points
from fourfold.geometry.rectangle import Rectangle, as_window
from fourfold.squares.solve.fast import search_fit, search_largest
from fourfold.squares.solve.sketch import points_for

Size: TypeAlias = tuple[Exact, Exact] | None  # None asks for the largest square


@dataclass(eq=False)
class Contest:
    """What is known of one size among the rest."""

    rest: Points
    window: Rectangle
    size: Size
    favorite: Rectangle | None
    runner_up: Rectangle | None = None
    nearby: tuple[Points, Rectangle] | None = None

    def winner(self, point: Point) -> Search[Rectangle | None]:
        """The answer among the rest and this point."""
        favorite = self.favorite
        if not (favorite and favorite.surrounds(*point)):
            return favorite
        if self.nearby is None:
            self.runner_up = yield from self._beside(favorite, point)
            self.nearby = self._around(favorite)
        points, part = self.nearby
        local = yield from _search(points.with_point(len(points), point), part, self.size)
        if (best := _better(local, self.runner_up)) and best.surrounds(*point):
            self.runner_up = yield from self._beside(favorite, point)
        return _better(local, self.runner_up)

    def _beside(self, favorite: Rectangle, point: Point) -> Search[Rectangle | None]:
        """The answer once the favorite has nine stakes, in line with its sides and the point.

        They stop nothing that is beside the favorite, and all of its size that overlaps it.
        A smaller square may slip between them, and is found anew if the point enters it.
        """
        (x0, y0, x1, y1), (x, y), points = favorite.bounds, point, self.rest
        for stake in product((x0, x, x1), (y0, y, y1)):
            points = points.with_point(len(points), stake)
        return _search(points, self.window, self.size)

    def _around(self, favorite: Rectangle) -> tuple[Points, Rectangle]:
        """The part of the window that holds whatever overlaps the favorite, and its points."""
        (x0, y0, x1, y1), across, down = favorite.bounds, favorite.width, favorite.height
        left, top, right, bottom = self.window.bounds
        low = max(x0 - across, left), max(y0 - down, top)
        part = as_window((*low, min(x1 + across, right), min(y1 + down, bottom)))
        least_side = Fraction(min(across, down), 2)  # Wherever the point is, it leaves a quarter.
        return points_for(self.rest, part, least_side), part


@dataclass(eq=False)
class Drag:
    """The searches for points that are the `rest` and one at `index`, always in one window.

    Each can be cancelled, and called again later.
    """

    rest: Points
    index: int
    _contests: dict[Size, Contest] = field(default_factory=dict)

    def fit(
        self, points: Points, window: Rectangle, width: Exact, height: Exact
    ) -> Search[Rectangle | None]:
        """As `search_fit`."""
        return self._winner(points, window, (width, height))

    def largest(self, points: Points, window: Rectangle) -> Search[Rectangle]:
        """As `search_largest`."""
        square = yield from self._winner(points, window, None)
        assert square, "there is always room for some square"
        return square

    def _winner(self, points: Points, window: Rectangle, size: Size) -> Search[Rectangle | None]:
        if size not in self._contests:
            favorite = yield from _search(self.rest, window, size)
            self._contests[size] = Contest(self.rest, window, size, favorite)
        return (yield from self._contests[size].winner(points[self.index]))


def _search(points: Points, window: Rectangle, size: Size) -> Search[Rectangle | None]:
    return search_fit(points, window, *size) if size else search_largest(points, window)


def _better(*found: Rectangle | None) -> Rectangle | None:
    """The larger; or if they tie, the first in reading order."""
    return min(filter(None, found), key=lambda each: (-each.width, each.y, each.x), default=None)
