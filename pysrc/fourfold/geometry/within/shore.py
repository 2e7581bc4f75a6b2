"""The outline as cells meet it: in the window's own longitudes, with a tree over its edges."""

from functools import cached_property
from math import isqrt

import numpy as np

from fourfold.core import Progress, Search
from fourfold.geometry.antimeridian import subdivided
from fourfold.geometry.clipping import Corner
from fourfold.geometry.morton import z_order
from fourfold.geometry.outline import Outline
from fourfold.geometry.outline.edges import Spots, boxes_of, marks_to_west, spots_of
from fourfold.geometry.outline.union import unite
from fourfold.geometry.outlines import Flags, Floats, Indices, Outlines, run_of, successors
from fourfold.geometry.rectangle import Rectangle

TASK = "Clipping cells"
FAN = 4  # the children of a box
CHUNK = 16_384  # sides that go down the tree together
PLANE_GRAIN = 2.0**-44  # of the largest coordinate: 256 roundings
GLOBE_GRAIN = 1e-9  # degrees: ten times the rounding of a corner there


def corners_of(spots: Spots) -> list[Corner]:
    """Complex numbers as pairs."""
    return list(zip(spots.real.tolist(), spots.imag.tolist(), strict=True))


class Shore:
    """Edge i runs from `tails[i]` to `heads[i]`, with the inside on its left.

    Whatever is within a `grain` of an edge was meant to be on it, and missed by rounding.
    """

    def __init__(self, region: Outlines, grain: float) -> None:
        self.grain, self.ring_starts = grain, region.ring_starts
        self.tails = spots_of(region.xy)
        self.heads = self.tails[successors(region)]
        self.ring_of = run_of(region.ring_starts)
        self._order = z_order(*(region.xy + region.xy[successors(region)]).T)
        boxes = boxes_of(self.tails, self.heads)[:, self._order] + 4 * grain
        self._raster = _Raster(boxes)
        self._levels: list[Floats] = []  # each is by side, by child and by parent
        while not self._levels or boxes.shape[1] > 1:
            spare = np.full((4, -boxes.shape[1] % FAN), -np.inf)
            level = np.column_stack([boxes, spare]).reshape(4, -1, FAN).transpose(0, 2, 1).copy()
            self._levels.insert(0, level)
            boxes = level.max(axis=1)

    @cached_property
    def corners(self) -> list[Corner]:
        """The tails, as cells hold them."""
        return corners_of(self.tails)

    def holds(self, spots: Spots) -> Flags:
        """Which of these spots are inside."""
        south, north = spots.imag.min(initial=np.inf), spots.imag.max(initial=-np.inf)
        ys = self.tails.imag, self.heads.imag
        level = np.flatnonzero((np.maximum(*ys) >= south) & (np.minimum(*ys) <= north))
        ones = np.ones(len(level), dtype=np.uint64)
        return marks_to_west(spots, self.tails[level], self.heads[level], ones).astype(np.bool_)

    def near(self, tails: Spots, heads: Spots) -> Search[tuple[Indices, Indices]]:
        """Each of these sides, with each edge whose box it passes through."""
        found = [np.zeros((2, 0), dtype=np.intp)]
        boxes, steps = boxes_of(tails, heads), heads - tails
        lows, close = -np.roll(boxes, 2, axis=0), np.flatnonzero(self._raster.may_meet(boxes))
        for first in range(0, len(close), CHUNK):
            yield Progress(TASK, first / len(close))
            side = close[first : first + CHUNK]
            node = np.zeros_like(side)
            for level in self._levels:
                meets = level.take(node, axis=2) >= lows.take(side, axis=1)[:, None]
                child, row = np.nonzero(meets.all(axis=0))
                boxes = level[:, child, node[row]]
                side, node = side[row], FAN * node[row] + child
                kept = _astride(boxes, tails[side], steps[side])
                side, node = side[kept], node[kept]
            found.append(np.array([side, self._order[node]]))
        side, edge = np.concatenate(found, axis=1)
        return side, edge


class _Raster:
    """Which squares of a grid some boxes reach, summed so that any block is told in four looks.

    Most sides are far from the outline, and this spares them the tree.
    """

    def __init__(self, boxes: Floats) -> None:
        self._side = isqrt(4 * boxes.shape[1])
        self._low = -boxes[2:].max(axis=1)[:, None]
        self._size = (boxes[:2].max(axis=1)[:, None] - self._low) / self._side
        (i0, j0), (i1, j1) = self._blocks(boxes)
        marks = np.zeros((self._side + 3, self._side + 3), dtype=np.int32)
        for i, j, sign in ((i0, j0, 1), (i0, j1, -1), (i1, j0, -1), (i1, j1, 1)):
            np.add.at(marks, (i, j), sign)
        reached = marks.cumsum(axis=0).cumsum(axis=1) > 0
        self._sums = np.pad(reached, (1, 0)).cumsum(axis=0).cumsum(axis=1)

    def may_meet(self, boxes: Floats) -> Flags:
        """Which of these other boxes reach a square that is reached."""
        ((i0, j0), (i1, j1)), sums = self._blocks(boxes), self._sums
        meets: Flags = sums[i1, j1] + sums[i0, j0] > sums[i0, j1] + sums[i1, j0]
        return meets

    def _blocks(self, boxes: Floats) -> tuple[Indices, Indices]:
        """Where each box starts and ends. A margin of one square stands for all beyond the grid."""
        first, last = (
            ((xy - self._low) / self._size + 1).clip(0, self._side + 1).astype(np.intp)
            for xy in (-boxes[2:], boxes[:2])
        )
        return first, last + 1


def _astride(boxes: Floats, tails: Spots, steps: Spots) -> Flags:
    """Which boxes reach their side's line. A long, slanted side misses most of its own box."""
    (width, height), (x, y) = boxes[:2] + boxes[2:], boxes[:2] - boxes[2:]
    off = steps.real * (y - 2 * tails.imag) - steps.imag * (x - 2 * tails.real)
    reaches: Flags = np.abs(off) <= np.abs(steps.real) * height + np.abs(steps.imag) * width
    return reaches


def shore_of(outline: Outline, window: Rectangle) -> Search[Shore | None]:
    """The outline for cells in this window, or None if they are plainly apart.

    On the globe, rings go where the window has them, and close up again across the antimeridian.
    """
    west, _, east, _ = bounds = [float(bound) for bound in window.bounds]
    if not outline.degrees:
        return Shore(outline.region, PLANE_GRAIN * max(map(abs, bounds)))
    region = subdivided(outline.region, short_way=False)
    if west < -180 or east > 180:
        (rings,) = region
        turned = [np.add(ring, (turn, 0)) for turn in (-360, 0, 360, 720) for ring in rings]
        seen = [ring for ring in turned if ring[:, 0].min() < east and ring[:, 0].max() > west]
        if not seen:
            return None
        region = (yield from unite(Outlines.of([seen]))).region
    return Shore(region, GLOBE_GRAIN)
