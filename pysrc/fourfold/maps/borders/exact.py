"""Lines that coincide. On a clean map these are all the borders."""

import numpy as np

from fourfold.core import Progress, Search
from fourfold.geometry.outlines import Flags, Floats, Indices
from fourfold.maps.borders.arrays import Keys, Points, among, changes, keys_of, overlapping, union
from fourfold.maps.borders.boxes import nearby
from fourfold.maps.borders.segments import Segments, View

ROUNDING = 2.0**-49  # of a coordinate's size: eight units in its last place
SPECK = 64  # in roundings: a run no longer than this is a point
MATCHING = Progress("Matching segments")


def equal_segments(segments: Segments) -> Search[tuple[Keys, Flags]]:
    """The regions that have a segment in common, and which segments that seals."""
    a, b, ring, region, length, _ = segments
    forward = a < b
    order, line = _sorted_lines(np.where(forward, a, b), np.where(forward, b, a))
    clockwise = np.bincount(ring, (b.real - a.real) * (a.imag + b.imag)) > 0
    side = forward ^ clockwise[ring]
    found, sealed = [], np.zeros(len(a), dtype=np.bool_)
    for one, other in overlapping(line, line):
        i, j = order[one], order[other]
        shared = (region[i] != region[j]) & (length[i] > 0)
        found.append(union([keys_of(region[i], region[j])[shared]]))
        opposite = shared & (side[i] != side[j])
        sealed[i[opposite]] = sealed[j[opposite]] = True
        yield MATCHING
    return union(found), sealed


def shared_lines(segments: Segments, rounding: Floats, settled: Keys) -> Search[Keys]:
    """The regions with a line in common, though their corners on it differ."""
    found = []
    for keys, i, j in nearby(segments, 2 * rounding, settled):
        x0, x1, gap0, gap1 = View.from_longer(segments, i, j).alongside()
        error = np.maximum(rounding[i], rounding[j])
        coincide = (abs(x1 - x0) > SPECK * error) & (np.maximum(abs(gap0), abs(gap1)) <= error)
        found.append(union([keys[coincide]]))
        yield MATCHING
    return union(found)


def shared_points(segments: Segments, rounding: Floats, settled: Keys) -> Search[Keys]:
    """The regions with a corner in common, or that touch and do not cross as overlaps do."""
    joined, touching, crossing = [], [], []
    for keys, i, j in nearby(segments, 2 * rounding, settled):
        view, ends = View.from_longer(segments, i, j), (segments.a, segments.b)
        touch = view.end_gap() <= np.maximum(rounding[i], rounding[j])
        joined += [union([keys[ours[i] == theirs[j]]]) for ours in ends for theirs in ends]
        touching.append(union([keys[touch]]))
        crossing.append(union([keys[view.crosses() & ~touch]]))
        yield MATCHING
    resting = union(touching)
    return union([*joined, resting[~among(resting, union(crossing))]])


def rounding_of(segments: Segments, geographic: bool) -> Floats:
    """How far floats may have moved each segment.

    A small coordinate is often the difference of two ordinary ones, and has their error.
    """
    sizes = abs(segments.a) + segments.length
    middle = len(sizes) // 2
    ordinary = 180.0 if geographic else np.partition(sizes, middle)[middle]
    rounding: Floats = ROUNDING * np.maximum(sizes, ordinary)
    return rounding


def _sorted_lines(a: Points, b: Points) -> tuple[Indices, Indices]:
    """An order that brings equal segments together, and in that order a number for each kind.

    One sort by a hash is several times faster than four by coordinates. Should
    different segments have one hash, `shared_lines` finds what they keep apart.
    """
    hashes = np.zeros(len(a), dtype=np.uint64)
    for column in (a.real, a.imag, b.real, b.imag):
        hashes ^= (column + 0.0).view(np.uint64)  # Adding zero turns -0.0 into 0.0.
        hashes ^= hashes >> np.uint64(32)
        hashes *= np.uint64(0x9E3779B97F4A7C15)
        hashes ^= hashes >> np.uint64(29)
    order = np.argsort(hashes)
    return order, np.cumsum(changes(a[order]) | changes(b[order]), dtype=np.intp)
