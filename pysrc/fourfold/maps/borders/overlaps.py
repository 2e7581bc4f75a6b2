"""Overlaps: a spot on one region's outline that lies inside another region.

A ring that never meets a region is all inside it or all outside, so one probe tells.
Outlines that do meet are cut into pieces there, and the pieces beside the meeting tell
whether one enters the other. If so, some piece must also be deeper inside than
a mismatched corner would be. Shallower overlaps are left to the near misses.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from fourfold.maps.borders.arrays import (
    BATCH,
    Flags,
    Floats,
    Indices,
    Keys,
    Points,
    among,
    changes,
    keys_of,
    pairs_of,
    spread_in_batches,
    union,
)
from fourfold.maps.borders.boxes import Boxes, meeting
from fourfold.maps.borders.lines import Lines
from fourfold.maps.borders.segments import Segments
from fourfold.maps.borders.strips import PROBING, Strips
from fourfold.maps.borders.survey import ROUNDING, SPECK, Survey
from fourfold.search import Search

SMALL_DEPTH = 1 / 32  # of a region's perimeter: deep enough, however large the tolerance
PROBES = 8 * BATCH  # in one tree


class Interiors:
    """The insides of the regions, to be probed with points on lines."""

    def __init__(self, segments: Segments, poles: Floats, lines: Lines, perimeters: Floats) -> None:
        self.segments, self.lines, self.perimeters = segments, lines, perimeters
        self.firsts = np.flatnonzero(changes(segments.ring))
        self.region = segments.region[self.firsts]
        pole = poles[segments.ring[self.firsts]]
        self.rings = _ring_boxes(segments, self.firsts, pole)
        self.holds_north_pole = np.bincount(self.region, pole > 0, len(perimeters)) % 2 == 1

    @cached_property
    def strips(self) -> Strips:
        return Strips(self.segments, len(self.perimeters))

    def probe(
        self, points: Points, line: Indices, wanted: Callable[[Keys], Flags], depth: float
    ) -> Search[Keys]:
        """The wanted pairs of an owner of a point's line and a region that it is so deep in."""
        entered, starts = [], self.lines.starts
        for first in range(0, len(points), PROBES):
            some, on = points[first : first + PROBES], line[first : first + PROBES]
            for probe, ring in meeting(Boxes.around(some, some, self._teams(on)), self.rings):
                yield PROBING
                for rows, slots in spread_in_batches(starts[on[probe]], starts[on[probe] + 1]):
                    guest, host = self.lines.owners[slots], self.region[ring[rows]]
                    keys = keys_of(guest, host)
                    ask = (guest != host) & wanted(keys)
                    if ask.any():
                        spots = some[probe[rows[ask]]]
                        deep = yield from self._deep(spots, guest[ask], host[ask], depth)
                        entered.append(union([keys[ask][deep]]))
                    yield PROBING
        return union(entered)

    def _teams(self, line: Indices) -> Keys:
        return self.lines.owners[self.lines.starts[line]].astype(np.int64)

    def _deep(self, points: Points, guest: Indices, host: Indices, depth: float) -> Search[Indices]:
        """The rows of the points that are inside their hosts, and clear of the outline."""
        odd = yield from self.strips.odd_above(points, host)
        rows = np.flatnonzero(odd != self.holds_north_pole[host])
        points, guest, host = points[rows], guest[rows], host[rows]
        small = SMALL_DEPTH * np.minimum(self.perimeters[guest], self.perimeters[host])
        clearance = np.minimum(depth, small) + SPECK * ROUNDING * abs(points)
        return rows[(yield from self.strips.clear(points, host, clearance))]


def overlaps(interiors: Interiors, found: Survey, known: Keys, tolerance: float) -> Search[Keys]:
    """The pairs of regions that overlap, but for those already `known` to border."""
    segments, lines, firsts = interiors.segments, interiors.lines, interiors.firsts
    line = lines.of_segment[: len(segments.a)]  # Echoes are left out.
    met = union([*found.joined, *found.touching, *found.crossing])
    settled, met = union([met, known]), met[~among(met, known)]
    enclosed = yield from interiors.probe(
        segments.a[firsts], line[firsts], lambda keys: ~among(keys, settled), 0.0
    )
    beside = line[found.meets[line] & _involved(segments, met)]
    entered = yield from interiors.probe(
        *_middles(lines, found, beside), lambda keys: among(keys, met), 0.0
    )
    around = line[_involved(segments, entered)]
    deep = yield from interiors.probe(
        *_middles(lines, found, around), lambda keys: among(keys, entered), tolerance
    )
    return union([enclosed, deep])


def _involved(segments: Segments, keys: Keys) -> Flags:
    """Which segments belong to a region of these pairs."""
    regions = np.zeros(segments.region[-1] + 1, dtype=np.bool_)
    regions[pairs_of(keys)] = True
    return regions[segments.region]


def _ring_boxes(segments: Segments, firsts: Indices, pole: Floats) -> Boxes:
    """The box of each ring. That of a ring around a pole reaches the pole."""
    each = Boxes.around(segments.a, segments.b, segments.region.astype(np.int64))
    return Boxes(
        np.minimum.reduceat(each.left, firsts),
        np.where(pole < 0, -90.0, np.minimum.reduceat(each.bottom, firsts)),
        np.maximum.reduceat(each.right, firsts),
        np.where(pole > 0, 90.0, np.maximum.reduceat(each.top, firsts)),
        each.team[firsts],
    )


def _middles(lines: Lines, found: Survey, chosen: Indices) -> tuple[Points, Indices]:
    """The middle of each piece that the chosen lines are cut into, and its line."""
    is_chosen = np.zeros(len(lines.a), dtype=np.bool_)
    is_chosen[chosen] = True
    chosen = np.flatnonzero(is_chosen)
    ends = [(chosen, np.full(len(chosen), end, dtype=np.float64)) for end in (0, 1)]
    cuts = [(line[is_chosen[line]], along[is_chosen[line]]) for line, along in found.cuts]
    line, along = (np.concatenate(column) for column in zip(*ends, *cuts))
    order = np.lexsort((along, line))
    line, along = line[order], along[order]
    piece = np.flatnonzero((line[1:] == line[:-1]) & (along[1:] > along[:-1]))
    line, middle = line[piece], (along[piece] + along[piece + 1]) / 2
    return lines.a[line] + middle * (lines.b[line] - lines.a[line]), line
