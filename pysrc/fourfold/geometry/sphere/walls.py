"""Cut segments at the walls of a window in degrees, and close them into rings along those walls.

The window is a plain rectangle of longitude and latitude. If it goes round the globe, its west
and east walls are one meridian, and a wall at 90 is a pole.

Cuts are made a hair inside the walls and then moved onto them. So no corner lies on a wall and
no border runs along one, however regular the sites are.
"""

from bisect import bisect
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import ceil
from typing import TypeAlias

import numpy as np

from fourfold.geometry.clipping import Corner
from fourfold.geometry.outlines import Floats, Indices

Bounds: TypeAlias = tuple[float, float, float, float]
"""West, south, east and north."""

Ring: TypeAlias = list[Corner]

HAIR = 2.4e-10  # degrees
POLE_HAIR = 1e-6  # nearer a pole than this, a longitude means little
LONGEST_STEP = 2.0  # degrees; short enough to pass for a curve once projected


def cut(start: Floats, end: Floats, bounds: Bounds) -> tuple[Indices, Floats, Floats]:
    """Which segments have parts within the bounds, and the starts and ends of those parts.

    A segment goes the short way round. One that leaves by the east comes back by the west.
    """
    turns = np.rint((start[:, 0] - end[:, 0]) / 360)[:, None] * [360, 0]
    wraps = np.flatnonzero(turns[:, 0])
    source = np.concatenate([np.arange(len(start), dtype=np.intp), wraps])
    start = np.concatenate([start, (start - turns)[wraps]])
    end = np.concatenate([end + turns, end[wraps]])
    kept = np.ones(len(source), dtype=np.bool_)
    for axis, inward, _, line in _hairlines(bounds):
        starts_out, ends_out = (inward * (tip[:, axis] - line) < 0 for tip in (start, end))
        kept &= ~(starts_out & ends_out)
        for tip, other, out in ((start, end, starts_out & kept), (end, start, ends_out & kept)):
            share = (line - other[out, axis]) / (tip[out, axis] - other[out, axis])
            tip[out] = other[out] + share[:, None] * (tip[out] - other[out])
            tip[out, axis] = line
    for axis, _, wall, line in _hairlines(bounds):
        for tip in (start, end):
            tip[tip[:, axis] == line, axis] = wall
    kept &= (start != end).any(axis=1)
    return source[kept], start[kept], end[kept]


def _hairlines(bounds: Bounds) -> list[tuple[int, int, float, float]]:
    """For each wall: its axis, the way in along that axis, itself, and where the cut is made."""
    return [
        (axis, inward, wall, wall + inward * (POLE_HAIR if axis and abs(wall) == 90 else HAIR))
        for axis, inward, wall in zip((0, 1, 0, 1), (1, 1, -1, -1), bounds, strict=True)
    ]


class Walls:
    """The way round a window, counterclockwise from its southwest corner."""

    def __init__(self, bounds: Bounds) -> None:
        west, south, east, north = self.bounds = bounds
        corners = [(west, south), (east, south), (east, north), (west, north), (west, south)]
        self.ring: Ring = [spot for one, other in pairwise(corners) for spot in _steps(one, other)]
        self._marks = [self._mark(spot) for spot in self.ring]

    def rings(self, segments: Sequence[tuple[Corner, Corner]]) -> list[Ring]:
        """The rings of the area that lies left of these segments, or all of it if there are none.

        Shells run counterclockwise and holes clockwise.
        """
        along = self._along_walls(segments)
        onward: dict[Corner, list[Corner]] = {}
        for start, end in sorted([*segments, *along]):
            onward.setdefault(start, []).append(end)
        rings = []
        for first, ends in onward.items():
            walk = [first]
            while ends or walk[-1] != first:
                walk.append(onward[walk[-1]].pop())
            rings += loops(walk)
        if not along and (not segments or sum(map(twice_area, rings)) < -(HAIR**2)):
            rings.insert(0, self.ring)
        return rings

    def _along_walls(
        self, segments: Sequence[tuple[Corner, Corner]]
    ) -> list[tuple[Corner, Corner]]:
        """From each end on a wall, the way along the walls to the next start."""
        west, south, east, north = self.bounds
        tips = sorted(
            (self._mark((x, y)), is_end, (x, y))
            for segment in segments
            for is_end, (x, y) in enumerate(segment)
            if x in (west, east) or y in (south, north)
        )
        ends, starts = ([tip for tip in tips if tip[1] == kind] for kind in (1, 0))
        if tips and not tips[0][1]:
            starts = starts[1:] + starts[:1]
        steps: list[tuple[Corner, Corner]] = []
        for (here, _, end), (there, _, start) in zip(ends, starts, strict=True):
            first, last = bisect(self._marks, here), bisect(self._marks, there)
            passed = (
                self.ring[first:last] if here <= there else self.ring[first:] + self.ring[:last]
            )
            steps += (step for step in pairwise([end, *passed, start]) if step[0] != step[1])
        return steps

    def _mark(self, spot: Corner) -> tuple[int, float]:
        """Which wall a spot is on, and how far along: marks sort in order round the window."""
        (x, y), (_, south, east, north) = spot, self.bounds
        if y == south:
            return 0, x
        if x == east:
            return 1, y
        return (2, -x) if y == north else (3, -y)


def _steps(start: Corner, end: Corner) -> Ring:
    """Corners from the start of a wall up to its end."""
    (x0, y0), (x1, y1) = start, end
    count = ceil(max(abs(x1 - x0), abs(y1 - y0)) / LONGEST_STEP)
    return [(x0 + (x1 - x0) * k / count, y0 + (y1 - y0) * k / count) for k in range(count)]


def twice_area(ring: Sequence[Corner]) -> float:
    """The shoelace formula: positive for a counterclockwise ring."""
    x, y = ring[0]
    return sum((ax - x) * (by - y) - (bx - x) * (ay - y) for (ax, ay), (bx, by) in pairwise(ring))


def bridged(rings: Sequence[Sequence[Corner]]) -> Ring:
    """Several rings as one, which goes out to each by a bridge and comes back the same way.

    >>> rings = [[(0, 0), (1, 0), (1, 1)], [(5, 0), (6, 0), (6, 1)]]
    >>> loops(bridged(rings)) == rings
    True
    """
    walk, home = list(rings[0]), rings[0][0]
    for ring in rings[1:]:
        entry = ring.index(home) if home in ring else 0  # a ring that touches it needs no bridge
        walk += [home, *ring[entry:], *ring[: entry + 1]]
    return walk


def loops(walk: Iterable[Corner]) -> list[Ring]:
    """A closed walk, parted into rings wherever it comes back to a corner."""
    found: list[Ring] = []
    path: dict[Corner, None] = {}
    for corner in walk:
        if corner in path:
            loop = []
            while (last := path.popitem()[0]) != corner:
                loop.append(last)
            found.append([corner, *reversed(loop)])
        path[corner] = None
    return [ring for ring in (*found, list(path)) if len(ring) > 2]
