"""Where a region has the most room: its pole of inaccessibility, for a box instead of a disc.

Scale the plane so that the box is a square. The largest such square around a spot reaches
to the nearest edge, in the distance max(|dx|, |dy|). So we try spots all over the region,
and then ever finer grids around the best.
"""

import numpy as np
from numpy.typing import NDArray

from fourfold.geometry.measure import middle_of_widest_span, ring_areas
from fourfold.geometry.outlines import Floats, Outlines

LEVELS = np.linspace(0, 1, 13)[1:-1]
STATIONS = np.linspace(0, 1, 7)[1:-1]
AROUND = np.array([(x, y) for x in (0, -1, 1) for y in (0, -1, 1)], dtype=np.float64)
REFINEMENTS = 5
PULL = 0.5  # toward the middle, which is worth a little room


def main_ring(rings: list[Floats]) -> Floats:
    """The ring with the most area: the mainland."""
    return rings[int(ring_areas(Outlines.of([rings])).argmax())] if len(rings) > 1 else rings[0]


def middle(rings: list[Floats]) -> Floats:
    """A spot in the mainland that is quick to find: the middle of a level cut across it."""
    ring = main_ring(rings)
    y = (ring[:, 1].min() + ring[:, 1].max()) / 2
    return np.array([middle_of_widest_span(ring, y), y])


def reach(spots: Floats, starts: Floats, ends: Floats) -> Floats:
    """Half the side of the square around each spot that just touches each segment.

    They are apart while a line parts them, which is level, upright or along the segment.

    >>> reach(np.array([0.0, 0.0]), np.array([0.0, 4.0]), np.array([4.0, 0.0])).item()
    2.0
    """
    off, half = (starts + ends) / 2 - spots, (ends - starts) / 2
    x, y, dx, dy = off[..., 0], off[..., 1], half[..., 0], half[..., 1]
    slanted = np.abs(x * dy - y * dx) / np.maximum(np.abs(dx) + np.abs(dy), 1e-12)
    sides: Floats = np.maximum(np.maximum(np.abs(x) - np.abs(dx), np.abs(y) - np.abs(dy)), slanted)
    return sides


class Interior:
    """The inside of a region's mainland, less its holes. Detail finer than `grain` is dropped."""

    def __init__(self, rings: list[Floats], grain: float) -> None:
        main = main_ring(rings)
        low, high = main.min(axis=0), main.max(axis=0)
        self.extent, self.center = high - low, _centroid(main)
        grain = min(grain, self.extent.max() / 50) or grain
        near = [_thinned(ring, grain) for ring in rings if ((low <= ring) & (ring <= high)).all()]
        self.starts = np.concatenate(near)
        self.ends = np.concatenate([np.roll(ring, -1, axis=0) for ring in near])
        spots = [tuple(middle([main]))]
        for y in low[1] + LEVELS * self.extent[1]:
            passes = (self.starts[:, 1] > y) != (self.ends[:, 1] > y)
            (x0, y0), (x1, y1) = self.starts[passes].T, self.ends[passes].T
            spans = np.sort(x0 + (y - y0) / (y1 - y0) * (x1 - x0)).reshape(-1, 2)
            for left, right in spans[np.argsort(spans[:, 0] - spans[:, 1], kind="stable")[:2]]:
                spots += [(x, y) for x in (left + STATIONS * (right - left)).tolist()]
        self.spots = np.array(spots)

    def pole(self, width: float, height: float, enough: float = np.inf) -> tuple[Floats, float]:
        """Where a box can be largest, and how many times its size it can be there.

        Of the spots with `enough` room, one near the middle is taken.

        >>> bar = np.array([[0, 0], [8, 0], [8, 2], [0, 2]], dtype=np.float64)
        >>> Interior([bar], grain=0.01).pole(2, 1)
        (array([4., 1.]), 2.0)
        """
        half = np.array([width, height]) / 2
        starts, ends = self.starts / half, self.ends / half
        spots, step = self.spots, self.extent / 12
        for _ in range(REFINEMENTS + 1):
            room = reach(spots[:, None] / half, starts, ends).min(axis=1) * self._holds(spots)
            astray = np.hypot(*(spots - self.center).T) / (self.extent.max() or 1)
            best = int((np.minimum(room, enough) * (1 - PULL * astray)).argmax())
            spot = spots[best]
            spots, step = spot + AROUND * step, step / 2
        return spot, float(room[best])

    def _holds(self, spots: Floats) -> NDArray[np.bool_]:
        """Whether an odd number of edges pass to the left of each spot."""
        (x0, y0), (x1, y1), x, y = self.starts.T, self.ends.T, spots[:, :1], spots[:, 1:]
        passes = (y0 > y) != (y1 > y)
        is_left = ((x - x0) * (y1 - y0) > (y - y0) * (x1 - x0)) == (y1 > y0)
        odd: NDArray[np.bool_] = (passes & is_left).sum(axis=1) % 2 == 1
        return odd


def _thinned(ring: Floats, grain: float) -> Floats:
    """One corner from each run of corners in one cell of a grid."""
    cells = np.floor(ring / grain)
    kept: Floats = ring[np.concatenate([[True], (cells[1:] != cells[:-1]).any(axis=1)])]
    return kept


def _centroid(ring: Floats) -> Floats:
    """The mean of a fan of triangles, by signed area."""
    here = ring - ring[0]
    after = np.roll(here, -1, axis=0)
    areas = here[:, 0] * after[:, 1] - here[:, 1] * after[:, 0]
    center: Floats = ring[0] + areas @ (here + after) / (3 * areas.sum() or 1)
    return center
