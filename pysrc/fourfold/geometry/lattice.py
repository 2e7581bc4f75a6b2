"""The decimal lattice that generated sites stand on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, floor
from typing import TypeAlias

import numpy as np

from fourfold.geometry.numbers import unscaled
from fourfold.geometry.points import FLOAT_DIGITS, Points, as_points
from fourfold.geometry.rectangle import Box, Rectangle, snap_places

Node: TypeAlias = tuple[int, int]

NODES_PER_SITE = 4  # any fewer, and random sites start to look like the lattice itself


@dataclass(frozen=True)
class DecimalLattice:
    """The points `(i, j) / 10**places`, for whole `i` and `j` in the box or on its edge."""

    places: int
    box: Box

    def nearest(self, x: float, y: float) -> Node:
        """The node that is closest to a point."""
        i0, j0, i1, j1 = self.box
        scale = 10**self.places
        return min(max(round(x * scale), i0), i1), min(max(round(y * scale), j0), j1)

    def around(self, node: Node) -> Iterator[Node]:
        """The nodes in ever larger square rings about this one."""
        (i, j), (i0, j0, i1, j1) = node, self.box
        for reach in count(1):
            for row in (j - reach, j + reach):
                if j0 <= row <= j1:
                    yield from ((k, row) for k in _within(i, reach, i0, i1))
            for column in (i - reach, i + reach):
                if i0 <= column <= i1:
                    yield from ((column, k) for k in _within(j, reach - 1, j0, j1))

    def points(self, nodes: Sequence[Node]) -> Points:
        """The exact points at these nodes."""
        if max(map(abs, self.box)) < 10**FLOAT_DIGITS and self.places <= FLOAT_DIGITS:
            return Points(np.array(nodes, dtype=np.float64).reshape(-1, 2) / float(10**self.places))
        return as_points([(unscaled(i, self.places), unscaled(j, self.places)) for i, j in nodes])


def lattice_for(window: Rectangle, sites: int) -> DecimalLattice:
    """The window's own lattice, or a finer one if so many sites would crowd it."""
    places = snap_places(window)
    while True:
        x0, y0, x1, y1 = (bound * 10**places for bound in window.bounds)
        i0, j0, i1, j1 = ceil(x0), ceil(y0), floor(x1), floor(y1)
        if (i1 - i0 + 1) * (j1 - j0 + 1) >= NODES_PER_SITE * sites:
            return DecimalLattice(places, (i0, j0, i1, j1))
        places += 1


def _within(middle: int, reach: int, low: int, high: int) -> range:
    return range(max(middle - reach, low), min(middle + reach, high) + 1)
