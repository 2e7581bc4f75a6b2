"""Room for the labels that do not fit in their regions.

Each tries places on ever wider circles around its region, and takes the cheapest that no
other label has: near, off the land, clear of borders, and with a leader that crosses nothing.
"""

import numpy as np
from numpy.typing import NDArray

from fourfold.geometry.outlines import Floats, Outlines, run_of, starts, successors
from fourfold.maps.draw.poles import reach

Spot = tuple[float, float]

ANGLES = np.linspace(0, 2 * np.pi, 24, endpoint=False)
DIRECTIONS = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])
CELL, MOST_CELLS = 2, 1200  # pixels to a side of the raster's cells, and cells to a side of it
SHORTEST, GROWTH, CIRCLES = 7, 1.2, 6  # leaders in pixels, and how many lengths to try at once
# What each fault costs, as so many more pixels of leader.
ON_LAND, ON_BORDERS, OFF_THE_MAP, CROSSING_LABEL, CROSSING_LEADER = 120, 160, 20, 120, 50


class Margins:
    """What is taken so far: by land, by labels, by leaders, and by the spots that they point to."""

    def __init__(self, outlines: Outlines, pixel: float, farthest: float) -> None:
        self.pixel, self.bounds = pixel, np.array(outlines.bounds()).reshape(2, 2)
        self.farthest = farthest  # that a leader may reach, in pixels
        self.cell = max(CELL * pixel, np.ptp(self.bounds, axis=0).max() / MOST_CELLS)
        owner = _raster(outlines, self.bounds[0], self.cell)
        borders = (owner != np.roll(owner, 1, axis=0)) | (owner != np.roll(owner, 1, axis=1))
        cost = ON_LAND * (owner > 0) + ON_BORDERS * borders
        self.totals = np.pad(cost.cumsum(axis=0, dtype=np.float64).cumsum(axis=1), (1, 0))
        self.boxes, self.leaders = np.zeros((0, 2, 2)), np.zeros((0, 2, 2))
        self.spots = np.zeros((0, 2))

    def is_free(self, box: tuple[float, ...]) -> bool:
        """Whether a box overlaps no label."""
        low, high = np.reshape(box, (2, 1, 2))
        return not _overlap(low, high, self.boxes).any()

    def take(self, box: tuple[float, ...]) -> None:
        """Give a box to a label."""
        self.boxes = np.concatenate([self.boxes, np.reshape(box, (1, 2, 2))])

    def keep_clear(self, spot: Spot) -> None:
        """Let no label cover a spot that a leader will point to."""
        self.spots = np.concatenate([self.spots, [spot]])

    def crowd_at(self, spot: Spot) -> int:
        """How many leaders start near here. The most crowded should choose first."""
        return int((np.hypot(*(self.spots - spot).T) < 40 * self.pixel).sum())

    def settle(self, spot: Spot, width: float, height: float) -> tuple[Spot, Spot] | None:
        """Take a place for a label, and give its middle and the end of its leader, if any."""
        start, half = np.array(spot), np.array([width, height]) / 2
        # A leader meets the middle of a side of its label, or a corner if it is slanted.
        offsets = np.tile(np.clip(DIRECTIONS * [2.5, 1.2], -1, 1), (CIRCLES, 1))
        offsets *= half / np.abs(offsets).max(axis=1, keepdims=True)
        lengths = SHORTEST * GROWTH ** np.repeat(np.arange(CIRCLES, dtype=np.float64), len(ANGLES))
        least, middle, end = np.inf, start, start
        while lengths[0] < min(least, self.farthest):
            ends = start + self.pixel * lengths[:, None] * np.tile(DIRECTIONS, (CIRCLES, 1))
            costs = lengths + self._faults(start, ends, ends + offsets, half)
            if costs[best := costs.argmin()] < least:
                least, middle, end = costs[best], ends[best] + offsets[best], ends[best]
            lengths = lengths * GROWTH**CIRCLES
        if least == np.inf:
            return None
        self.take((*(middle - half), *(middle + half)))
        self.leaders = np.concatenate([self.leaders, [[start, end]]])
        return (float(middle[0]), float(middle[1])), (float(end[0]), float(end[1]))

    def _faults(self, start: Floats, ends: Floats, middles: Floats, half: Floats) -> Floats:
        """The cost of each place, which is infinite where another label or its spot is."""
        low, high, dot = middles - half, middles + half, 3 * self.pixel
        dots = np.stack([self.spots - dot, self.spots + dot], axis=1)
        near = low.min(axis=0, keepdims=True), high.max(axis=0, keepdims=True)
        boxes, dots = (some[_overlap(*near, some)[0]] for some in (self.boxes, dots))
        leaders = self.leaders[_overlap(*near, np.sort(self.leaders, axis=1))[0]]
        free = ~_overlap(low, high, np.concatenate([boxes, dots])).any(axis=1)
        low, high, ends, middles = low[free], high[free], ends[free, None], middles[free, None]

        halves = (boxes[:, 1] - boxes[:, 0]) / 2
        struck = reach(boxes.mean(axis=1) / halves, start / halves, ends / halves) < 1
        covered = reach(middles / half, leaders[:, 0] / half, leaders[:, 1] / half) < 1
        crossed = _parts(start, ends, *leaders.swapaxes(0, 1))
        crossed &= _parts(leaders[:, 0], leaders[:, 1], start, ends)
        costs = np.full(np.size(free), np.inf)
        costs[free] = (
            self._ground(low, high)
            + OFF_THE_MAP * ((low < self.bounds[0]) | (high > self.bounds[1])).any(axis=1)
            + CROSSING_LABEL * (struck.sum(axis=1) + covered.sum(axis=1))
            + CROSSING_LEADER * crossed.sum(axis=1)
        )
        return costs

    def _ground(self, low: Floats, high: Floats) -> Floats:
        """The mean cost of the cells under each box, from the raster's running totals."""
        first, last = ((at - self.bounds[0]) / self.cell + 1 for at in (low, high))
        (x0, y0), (x1, y1) = (
            np.clip(at.round(), 0, np.array(self.totals.shape) - 1).astype(np.intp).T
            for at in (first, last)
        )
        totals = self.totals
        under = totals[x1, y1] - totals[x0, y1] - totals[x1, y0] + totals[x0, y0]
        mean: Floats = under / (last - first).prod(axis=1)
        return mean


def _overlap(low: Floats, high: Floats, boxes: Floats) -> NDArray[np.bool_]:
    """For each pair of corners, which boxes it overlaps."""
    (x0, y0), (x1, y1) = boxes.transpose(1, 2, 0)
    across: NDArray[np.bool_] = (low[:, :1] < x1) & (x0 < high[:, :1])
    down: NDArray[np.bool_] = (low[:, 1:] < y1) & (y0 < high[:, 1:])
    return across & down


def _parts(a: Floats, b: Floats, c: Floats, d: Floats) -> NDArray[np.bool_]:
    """Whether the line through a and b has c on one side and d on the other."""
    along = b - a
    one, other = (along[..., 0] * p[..., 1] - along[..., 1] * p[..., 0] for p in (c - a, d - a))
    apart: NDArray[np.bool_] = one * other < 0
    return apart


def _raster(outlines: Outlines, origin: Floats, cell: float) -> NDArray[np.intp]:
    """One more than the region of each cell, as `[x, y]`, with 0 for none and a rim of that.

    Along a row, each edge switches its region on or off.
    """
    xy = (outlines.xy - origin) / cell + 0.5
    (x0, y0), (x1, y1) = xy.T, xy[successors(outlines)].T
    first, last = (np.ceil(end(y0, y1)).astype(np.intp) for end in (np.minimum, np.maximum))
    runs = starts(last - first)
    edge = run_of(runs)
    y = first[edge] + np.arange(len(edge), dtype=np.intp) - runs[edge]
    x = x0[edge] + (y - y0[edge]) * (x1 - x0)[edge] / (y1 - y0)[edge]
    region = run_of(outlines.region_starts)[run_of(outlines.ring_starts)[edge]]
    switches = np.zeros(xy.max(axis=0, initial=0).astype(np.intp) + 3, dtype=np.intp)
    np.bitwise_xor.at(switches, (np.ceil(x).astype(np.intp), y), region + 1)
    return np.bitwise_xor.accumulate(switches, axis=0)
