"""The best rectangle so far: floats say what cannot beat it, and whole numbers what does."""

import numpy as np

from fourfold.geometry.numbers import Exact, unscaled
from fourfold.geometry.rectangle import Rectangle
from fourfold.squares.solve.rectangles.families import BOTTOM, LEFT, RIGHT, TOP, Families
from fourfold.squares.solve.rectangles.grid import Floats, Grid, Ranks


class Record:
    """Holds `best`, and `floor`: whatever is estimated below that is surely smaller.

    An estimate is an area as a share of the window's, and is within `slack` of the truth.
    """

    def __init__(self, grid: Grid, window: Rectangle, rim: int) -> None:
        self._grid, self._rim = grid, rim
        self._rims = float(rim / window.width), float(rim / window.height)
        self._window_area = window.width * window.height
        self.slack = 4 * (grid.x.error + grid.y.error)
        # Of all that have no area, this comes first. Any that has some is at least one pixel.
        self.best = Rectangle(window.x, window.y, window.width, rim)
        self.floor = float(rim / self._window_area) - self.slack

    def estimates(self, left: Ranks, right: Ranks, bottom: Ranks, top: Ranks) -> Floats:
        """The areas between these lines."""
        x, y = self._grid.x.offsets, self._grid.y.offsets
        return (x[right] - x[left] - self._rims[0]) * (y[top] - y[bottom] - self._rims[1])

    def offer(self, cores: Families) -> None:
        """Keep the best of these empty rectangles, if it beats the record."""
        (left, right), x_places = self._grid.x.wholes(cores[[LEFT, RIGHT]])
        (bottom, top), y_places = self._grid.y.wholes(cores[[BOTTOM, TOP]])
        widths, heights = right - left, top - bottom
        areas = (widths - self._rim * 10**x_places) * (heights - self._rim * 10**y_places)
        tied = np.flatnonzero(areas == areas.max()).tolist()
        first = min(tied, key=lambda i: (bottom[i], left[i], -widths[i]))
        x, width = (unscaled(values[first], x_places) for values in (left, widths))
        y, height = (unscaled(values[first], y_places) for values in (bottom, heights))
        self.best = min(self.best, Rectangle(x, y, width, height), key=self._standing)
        self.floor = max(self.floor, float(self._area(self.best) / self._window_area) - self.slack)

    def _area(self, box: Rectangle) -> Exact:
        return (box.width - self._rim) * (box.height - self._rim)

    def _standing(self, box: Rectangle) -> tuple[Exact, ...]:
        return -self._area(box), box.y, box.x, -box.width
