"""Overlaps: rule upright lines across the map, and see which regions claim the same stretch."""

import numpy as np

from fourfold.core import Progress, Search
from fourfold.geometry.outlines import Floats, Indices
from fourfold.maps.borders.arrays import (
    Keys,
    PairSums,
    Points,
    among,
    changes,
    keys_of,
    overlapping,
    pairs_of,
    spread,
)
from fourfold.maps.borders.boxes import Boxes
from fourfold.maps.borders.segments import Segments

SCANNING = Progress("Looking for overlaps")
LINES = 256  # evenly across the map
CROSSINGS = 1 << 20  # of lines and segments, worked on at once


def overlaps(segments: Segments, poles: Floats, least: Floats, settled: Keys) -> Search[PairSums]:
    """The regions that share a stretch longer than the `least` of either, and how much in all."""
    boxes = Boxes.around(segments, 0)
    xs = _scan_lines(boxes.merged(np.flatnonzero(changes(segments.ring))))
    first, last = np.searchsorted(xs, boxes.left), np.searchsorted(xs, boxes.right)
    parts, bands = [], 1 + int((last - first).sum()) // CROSSINGS
    for band in np.array_split(np.arange(len(xs)), min(bands, len(xs))):
        rows, line = spread(*(ends.clip(band[0], band[-1] + 1) for ends in (first, last)))
        region, spots = _crossings(segments, poles, rows, line, xs[line])
        ins, outs = _stretches(region)
        for i, j in overlapping(ins, outs):
            one, other, low = region[ins[i]], region[ins[j]], spots[ins[j]]
            keys, length = keys_of(one, other), (spots[np.minimum(outs[i], outs[j])] - low).imag
            new = np.flatnonzero(length > np.minimum(least[one], least[other]))
            new = new[~among(keys[new], settled)]
            parts.append(PairSums.of(keys[new], (low + 0.5j * length)[new], length[new]))
            yield SCANNING
    return PairSums.total(parts, 1)


def _scan_lines(rings: Boxes) -> Floats:
    """Even lines, and one through each ring at a round x, which rings of its size share."""
    grain = 2.0 ** np.floor(np.log2(np.maximum((rings.right - rings.left) / 2, 1e-150)))
    through = np.round((rings.left + rings.right) / 2 / grain) * grain
    xs = np.sort(np.append(through, np.linspace(rings.left.min(), rings.right.max(), LINES)))
    return xs[changes(xs)]


def _crossings(
    segments: Segments, poles: Floats, rows: Indices, line: Indices, x: Floats
) -> tuple[Indices, Points]:
    """Whose each of these segments is and where it crosses its line: line by line, going up."""
    a, step = segments.a[rows], segments.b[rows] - segments.a[rows]
    spots = x + 1j * (a.imag + (x - a.real) / step.real * step.imag)
    region = segments.region[rows]
    if poles.any():  # A ring around a pole ends there. Repeats cancel in pairs.
        pole = poles[segments.ring[rows]]
        polar = np.flatnonzero(pole)
        spots = np.append(spots, x[polar] + 90j * pole[polar])
        region, line = np.append(region, region[polar]), np.append(line, line[polar])
    upward = np.argsort(spots.imag)
    order = upward[_stable_order(line[upward])]
    return region[order], spots[order]


def _stretches(region: Indices) -> tuple[Indices, Indices]:
    """The crossings at which each stretch begins and ends. A region's lead in and out by turns."""
    by_region = _stable_order(region)
    stretches = np.sort(by_region[::2] << 32 | by_region[1::2])
    ins, outs = pairs_of(stretches).T
    return ins, outs


def _stable_order(values: Indices) -> Keys:
    """A stable `argsort`, by one plain sort of each value with its place, which is faster."""
    order: Keys = np.sort(values.astype(np.int64) << 32 | np.arange(len(values))) & 0xFFFFFFFF
    return order
