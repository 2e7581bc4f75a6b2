"""The centers of mass of cells."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from fourfold.core import Progress, Search
from fourfold.geometry.clipping import Cell, Corner

CHUNK = 2048


def packed(rings: Sequence[Sequence[Corner]]) -> tuple[NDArray[np.float64], NDArray[np.int32]]:
    """`(xy, starts)`, such that ring `i` is `xy[starts[i] : starts[i + 1]]`."""
    starts = np.array([0, *map(len, rings)], dtype=np.int32).cumsum(dtype=np.int32)
    values = chain.from_iterable(chain.from_iterable(rings))
    return np.fromiter(values, dtype=np.float64, count=2 * int(starts[-1])).reshape(-1, 2), starts


def centroids(cells: Sequence[Cell]) -> Search[NDArray[np.float64]]:
    """A row of x and y for each of these cells, none of which may be empty."""
    parts = []
    for start in range(0, len(cells), CHUNK):
        parts.append(_ring_centroids([cell.corners for cell in cells[start : start + CHUNK]]))
        yield Progress("Weighing cells", start / len(cells))
    return np.concatenate(parts)


def _ring_centroids(rings: Sequence[Sequence[Corner]]) -> NDArray[np.float64]:
    """Fan each ring out from its first corner, and average the triangles by area.

    `bincount` adds in order, so the sums are the same on every platform.
    """
    xy, starts = packed(rings)
    ring_of = np.arange(len(rings), dtype=np.intp).repeat(np.diff(starts))
    firsts = xy[starts[:-1]]
    here = xy - firsts[ring_of]
    ahead = np.roll(here, -1, axis=0)  # past a ring's end comes the next one's start: also zero
    areas = np.abs(here[:, 0] * ahead[:, 1] - here[:, 1] * ahead[:, 0])
    totals = np.bincount(ring_of, areas)
    shares = areas / np.where(totals > 0, totals, 1)[ring_of]
    shifts = [np.bincount(ring_of, shares * axis) / 3 for axis in (here + ahead).T]
    middles: NDArray[np.float64] = firsts + np.stack(shifts, axis=1)
    return middles
