"""The edges of many rings, as one graph. Spots are complex numbers.

Each region has a *mark* of 64 random bits, and an edge has the exclusive or of the marks of the
rings that run along it. So a ray that comes in from afar can gather the marks of just those
regions that it is in, and gathers 0 where it is in none.
"""

from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.geometry.outlines import Floats, Indices

Spots: TypeAlias = NDArray[np.complex128]
Marks: TypeAlias = NDArray[np.uint64]

BATCH = 1 << 16  # pairs that are worked on at once
LONER = -1
OFF_GRID = 0.2137 + 0.3719j  # keeps round numbers away from the lines of the welding grid


class Edges(NamedTuple):
    """Edge i joins `spots[tail[i]]` and `spots[head[i]]`.

    Two edges of one `family` are known not to cross. Of a `LONER`, nothing is known.
    """

    spots: Spots
    tail: Indices
    head: Indices
    mark: Marks
    family: Indices

    def welded(self, grain: float) -> "Edges":
        """With one spot for all that agree to a grain, and one edge for all that join two spots."""
        cells = np.rint(self.spots / grain + OFF_GRID)
        _, firsts, number = np.unique(cells, return_index=True, return_inverse=True)
        tail, head = np.sort([number[self.tail], number[self.head]], axis=0)
        pairs = tail.astype(np.int64) * len(firsts) + head
        _, one, group = np.unique(pairs, return_index=True, return_inverse=True)
        mark = np.zeros(len(one), dtype=np.uint64)
        np.bitwise_xor.at(mark, group, self.mark)
        matters = (mark != 0) & (tail[one] != head[one])
        one = one[matters]
        return Edges(self.spots[firsts], tail[one], head[one], mark[matters], self.family[one])


def spots_of(xy: Floats) -> Spots:
    """Rows of x and y as complex numbers."""
    return xy[:, 0] + 1j * xy[:, 1]


def boxes_of(tails: Spots, heads: Spots) -> Floats:
    """A column for each edge: its greatest x, y, -x and -y. So one `max` joins two boxes."""
    ends = (tails.real, heads.real), (tails.imag, heads.imag)
    return np.array([*(np.maximum(*axis) for axis in ends), *(-np.minimum(*axis) for axis in ends)])


def marks_to_west(
    spots: Spots, tails: Spots, heads: Spots, marks: Marks, own: Indices | None = None
) -> Marks:
    """For each spot, the exclusive or of the marks of the edges due west of it, but for its `own`.

    With the spots in order of height, each edge is level with one run of them.
    """
    order = np.argsort(spots.imag, kind="stable")
    first, last = np.searchsorted(spots.imag[order], np.sort([tails.imag, heads.imag], axis=0))
    totals = np.cumsum(last - first, dtype=np.int64)
    gathered = np.zeros(len(spots), dtype=np.uint64)
    batches = np.flatnonzero(np.diff(totals // BATCH, prepend=-1)).tolist()
    for start, end in pairwise([*batches, len(totals)]):
        counts = last[start:end] - first[start:end]
        edge = np.repeat(np.arange(start, end, dtype=np.intp), counts)
        spot = order[last[edge] - totals[edge] + np.arange(len(edge)) + totals[start] - counts[0]]
        step, way = heads[edge] - tails[edge], spots[spot] - tails[edge]
        west = step.real * (way.imag / step.imag) < way.real
        if own is not None:
            west &= edge != own[spot]
        np.bitwise_xor.at(gathered, spot[west], marks[edge[west]])
    return gathered
