"""Which segments come close: first the boxes of whole rings, then of ever shorter arcs.

Two regions whose border is settled are dropped at the first step, so a clean map costs little.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fourfold.geometry.outlines import Flags, Floats, Indices
from fourfold.maps.borders.arrays import BATCH, Keys, among, changes, keys_of, overlapping, spread
from fourfold.maps.borders.segments import Segments

BRANCHES = 4  # the arcs that an arc is cut into
EXTREMES = (np.minimum, np.minimum, np.maximum, np.maximum)  # for the sides of a box


class Boxes(NamedTuple):
    """Closed boxes."""

    left: Floats
    bottom: Floats
    right: Floats
    top: Floats

    @classmethod
    def around(cls, segments: Segments, margin: Floats | float) -> "Boxes":
        """The box of each segment, with a margin on every side."""
        a, b = segments.a, segments.b
        left, right = np.minimum(a.real, b.real), np.maximum(a.real, b.real)
        bottom, top = np.minimum(a.imag, b.imag), np.maximum(a.imag, b.imag)
        return cls(left - margin, bottom - margin, right + margin, top + margin)

    def merged(self, firsts: Indices) -> "Boxes":
        """The box of each run of boxes."""
        return Boxes._make(extreme.reduceat(side, firsts) for extreme, side in zip(EXTREMES, self))

    def merged_by_few(self, firsts: Indices) -> "Boxes":
        """The same, but sooner, where no run has more than `BRANCHES`."""
        lasts = np.append(firsts[1:], len(self.left)) - 1
        runs = np.minimum(firsts + np.arange(BRANCHES, dtype=np.intp)[:, None], lasts)
        return Boxes._make(extreme.reduce(side[runs]) for extreme, side in zip(EXTREMES, self))

    def meet(self, i: Indices, others: "Boxes", j: Indices) -> Flags:
        """Whether each box i of these meets box j of the others."""
        across = (self.left[i] <= others.right[j]) & (others.left[j] <= self.right[i])
        meet: Flags = across & (self.bottom[i] <= others.top[j]) & (others.bottom[j] <= self.top[i])
        return meet


def nearby(
    segments: Segments, reach: Floats | float, settled: Keys
) -> Iterator[tuple[Keys, Indices, Indices]]:
    """Batches of two regions that are not settled, and a segment of each that may be in reach.

    The lesser region's segment comes first. A pair of regions stays in one batch if it fits.
    """
    levels, children, ring = [Boxes.around(segments, reach / 2)], [], segments.ring
    firsts = np.flatnonzero(changes(ring))
    region = segments.region[firsts]
    while len(ring) > len(firsts):
        place = np.arange(len(ring)) - np.repeat(firsts, np.diff(firsts, append=len(ring)))
        arcs = np.flatnonzero(place % BRANCHES == 0)
        levels.append(levels[-1].merged_by_few(arcs))
        children.append(np.append(arcs, len(ring)))
        ring = ring[arcs]
        firsts = np.flatnonzero(changes(ring))

    stack = [(len(children), *_ring_pairs(levels[-1], region, settled))]
    while stack:
        level, keys, i, j = stack.pop()
        if len(keys) > BATCH:
            halves = np.split(np.arange(len(keys)), [_middle(keys)])
            stack += [(level, keys[half], i[half], j[half]) for half in halves]
        elif level == 0:
            yield keys, i, j
        elif len(keys):
            arc_boxes, starts = levels[level - 1], children[level - 1]
            for others in (levels[level], arc_boxes):  # Cut up one side, and then the other.
                rows, parts = spread(starts[i], starts[i + 1])
                kept = np.flatnonzero(arc_boxes.meet(parts, others, j[rows]))
                keys, i, j = keys[rows[kept]], j[rows[kept]], parts[kept]
            stack.append((level - 1, keys, i, j))


def _ring_pairs(rings: Boxes, region: Indices, settled: Keys) -> tuple[Keys, Indices, Indices]:
    """The rings whose boxes meet, found from left to right, in the order of their keys."""
    order = np.argsort(rings.left)
    bottom, top = rings.bottom[order], rings.top[order]
    found = [np.zeros((2, 0), dtype=np.intp)]
    for i, j in overlapping(rings.left[order], rings.right[order]):
        level = np.flatnonzero((bottom[i] <= top[j]) & (bottom[j] <= top[i]))
        i, j = order[i[level]], order[j[level]]
        wanted = (region[i] != region[j]) & ~among(keys_of(region[i], region[j]), settled)
        found.append(np.where(region[i] < region[j], [i, j], [j, i])[:, wanted])
    i, j = np.concatenate(found, axis=1)
    keys = keys_of(region[i], region[j])
    order = np.argsort(keys, kind="stable")
    return keys[order], i[order], j[order]


def _middle(keys: Keys) -> int:
    """Where to halve a batch: between two pairs of regions, unless it has only one."""
    seams, half = np.flatnonzero(changes(keys))[1:], len(keys) // 2
    return int(seams[np.argmin(abs(seams - half))]) if len(seams) else half
