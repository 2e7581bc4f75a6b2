"""Overlaps: a spot on one region's outline that lies inside another region.

A ring that never touches a region is all inside it or all outside, so one probe
tells. Where two regions touch, every piece of outline is probed, and must be deeper
inside than a mismatched corner would be. Shallower overlaps are near misses.
"""

import numpy as np

from fourfold.maps.borders.arrays import (
    Floats,
    Indices,
    Keys,
    Points,
    among,
    changes,
    keys_of,
    pairs_of,
    spread,
    union,
)
from fourfold.maps.borders.boxes import Boxes, meeting
from fourfold.maps.borders.lines import Lines
from fourfold.maps.borders.segments import Segments
from fourfold.maps.borders.strips import Strips
from fourfold.maps.borders.survey import ROUNDING, SPECK, Survey
from fourfold.search import Progress, Search

SMALL_DEPTH = 1 / 32  # of a region's perimeter: deep enough, however large the tolerance


def overlaps(
    segments: Segments,
    poles: Floats,
    lines: Lines,
    found: Survey,
    known: Keys,
    tolerance: float,
    perimeters: Floats,
) -> Search[Keys]:
    """The pairs of regions that overlap, but for those already `known` to border."""
    count = len(perimeters)
    touching = union(found.touching + found.crossing)
    touching = touching[~among(touching, known)]
    suspect = np.zeros(count, dtype=np.bool_)
    suspect[pairs_of(touching)] = True
    firsts = np.flatnonzero(changes(segments.ring))
    rings = _ring_boxes(segments, firsts, poles)
    ring_region = segments.region[firsts]
    northern = np.bincount(ring_region, poles[segments.ring[firsts]] > 0, count) % 2 == 1
    points, rows = _probes(lines, found, np.flatnonzero(suspect[segments.region]))
    points = np.concatenate([segments.a[firsts], points])
    owner = np.concatenate([ring_region, segments.region[rows]])
    yield Progress("Looking for overlaps")
    strips, overlapping = None, []
    for probe, ring in meeting(Boxes.around(points, points, owner.astype(np.int64)), rings):
        keys = keys_of(owner[probe], ring_region[ring])
        touches = among(keys, touching)
        ask = touches | ((probe < len(firsts)) & ~among(keys, known))
        if ask.any():
            strips = strips or Strips(segments, count)
            spots, host, keys = points[probe[ask]], ring_region[ring[ask]], keys[ask]
            small = SMALL_DEPTH * perimeters[pairs_of(keys)].min(axis=1)
            depth = touches[ask] * np.minimum(tolerance, small) + SPECK * ROUNDING * abs(spots)
            inside = strips.odd_above(spots, host) != northern[host]
            deep = strips.clear(spots[inside], host[inside], depth[inside])
            overlapping.append(union([keys[inside][deep]]))
        yield Progress("Looking for overlaps")
    return union(overlapping)


def _ring_boxes(segments: Segments, firsts: Indices, poles: Floats) -> Boxes:
    """The box of each ring. That of a ring around a pole reaches the pole."""
    each = Boxes.around(segments.a, segments.b, segments.region.astype(np.int64))
    pole = poles[segments.ring[firsts]]
    return Boxes(
        np.minimum.reduceat(each.left, firsts),
        np.where(pole < 0, -90.0, np.minimum.reduceat(each.bottom, firsts)),
        np.maximum.reduceat(each.right, firsts),
        np.where(pole > 0, 90.0, np.maximum.reduceat(each.top, firsts)),
        each.team[firsts],
    )


def _probes(lines: Lines, found: Survey, rows: Indices) -> tuple[Points, Indices]:
    """The ends of these segments and the middles of their pieces, each with its segment."""
    ours = lines.of_segment[rows]
    ends = [(ours, np.full(len(ours), end, dtype=np.float64)) for end in (0, 1)]
    line, along = (np.concatenate(column) for column in zip(*ends, *found.cuts))
    order = np.lexsort((along, line))
    line, along = line[order], along[order]
    piece = np.flatnonzero((line[1:] == line[:-1]) & (along[1:] > along[:-1]))
    line, middle = line[piece], (along[piece] + along[piece + 1]) / 2
    middles = lines.a[line] + middle * (lines.b[line] - lines.a[line])
    segment, slot = spread(np.searchsorted(line, ours), np.searchsorted(line, ours, "right"))
    points = np.concatenate([middles[slot], lines.a[ours], lines.b[ours]])
    return points, np.concatenate([rows[segment], rows, rows])
