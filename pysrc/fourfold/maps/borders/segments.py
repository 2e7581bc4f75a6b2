"""Rings taken apart into segments, on the plane or on the globe."""

from typing import NamedTuple

import numpy as np

from fourfold.geometry.antimeridian import short_cuts
from fourfold.geometry.outlines import Outlines
from fourfold.maps.borders.arrays import Flags, Floats, Indices, Points, changes, spread


class Segments(NamedTuple):
    """Segments from `a` to `b`, ring after ring.

    Each has a length, but for the one that stands for a ring which is a single point.
    A segment is `sealed` if another region has it too, on its other side.
    """

    a: Points
    b: Points
    ring: Indices
    region: Indices
    length: Floats
    sealed: Flags

    def pick(self, rows: Indices | Flags) -> "Segments":
        """Some of the segments."""
        return Segments._make(column[rows] for column in self)


def segments_of(outlines: Outlines, geographic: bool) -> tuple[Segments, Floats]:
    """The segments, and the pole that each ring circles: 1 north, -1 south and 0 neither."""
    starts = outlines.ring_starts.astype(np.intp)
    owners = outlines.region_starts.astype(np.intp)
    ring, _ = spread(starts[:-1], starts[1:])
    region = spread(owners[:-1], owners[1:])[0][ring]
    x, y = outlines.xy.T
    points = np.asarray((_longitudes(x) if geographic else x) + 1j * y, dtype=np.complex128)
    ends, unsealed = points[_following(ring)], np.zeros(len(ring), dtype=np.bool_)
    segments = _without_repeats(
        Segments(points, ends, ring, region, np.abs(ends - points), unsealed)
    )
    poles = np.zeros(len(starts) - 1, dtype=np.float64)
    if not geographic:
        return segments, poles
    jumps = short_cuts(abs(segments.b.real - segments.a.real), _following(segments.ring))
    circles = np.bincount(segments.ring[jumps], minlength=len(poles)) % 2 == 1
    northern = np.bincount(segments.ring, segments.a.imag, len(poles)) > 0
    poles[circles] = np.where(northern[circles], 1, -1)
    return _without_repeats(_cut(segments, jumps)) if jumps.any() else segments, poles


def with_echoes(segments: Segments, reach: float) -> Segments:
    """The segments, then copies of those near 180° east moved west to meet what lies beyond."""
    east = segments.pick(np.maximum(segments.a.real, segments.b.real) >= 180 - reach)
    echoes = east._replace(a=east.a - 360, b=east.b - 360)
    return Segments._make(np.concatenate(columns) for columns in zip(segments, echoes))


def thinned(segments: Segments, step: Floats | float) -> Segments:
    """Runs of short segments replaced by chords, about a step long.

    A chord keeps the `length` of its run, so that a winding outline loses none.
    """
    a, b, ring, _, length, sealed = segments
    steps = np.where(length < step, length / np.where(step, step, 1), 1)
    starts = changes(np.floor(np.cumsum(steps) - steps)) | changes(ring) | changes(sealed)
    starts[1:] |= (a[1:] != b[:-1]) | (steps[1:] == 1) | (steps[:-1] == 1)
    firsts = np.flatnonzero(starts)
    lasts = np.append(firsts, len(a))[1:] - 1
    return segments.pick(firsts)._replace(b=b[lasts], length=np.add.reduceat(length, firsts))


def _following(ring: Indices) -> Indices:
    """The next row of the same ring. After its last comes its first."""
    following = np.arange(1, len(ring) + 1, dtype=np.intp)
    lasts = np.flatnonzero(np.diff(ring, append=-1))
    following[lasts] = np.append(0, lasts + 1)[:-1]
    return following


def _without_repeats(segments: Segments) -> Segments:
    keep = segments.length > 0
    has_length = np.bincount(segments.ring, keep)[segments.ring] > 0
    keep |= ~has_length & (np.diff(segments.ring, prepend=-1) > 0)
    return segments.pick(keep)


def _longitudes(x: Floats) -> Floats:
    """From -180 to 180. Files often overshoot by a rounding error, which is no reason to wrap."""
    return np.where(abs(x) > 180 + 1e-6, (x + 180) % 360 - 180, x.clip(-180, 180))


def _cut(segments: Segments, jumps: Flags) -> Segments:
    """Cut each jump in two at the antimeridian, at a spot that its direction does not change."""
    a, b = segments.a[jumps], segments.b[jumps]
    east, west = np.where(a.real > 0, a, b), np.where(a.real > 0, b, a)
    before, after = 180 - east.real, west.real + 180
    share = before / np.where(before + after > 0, before + after, 1)
    latitude = np.where(after > 0, east.imag + share * (west.imag - east.imag), west.imag)
    cut = segments.pick(np.repeat(np.arange(len(jumps), dtype=np.intp), 1 + jumps))
    firsts = np.flatnonzero(jumps) + np.arange(len(a), dtype=np.intp)
    cut.b[firsts] = np.copysign(180, a.real) + 1j * latitude
    cut.a[firsts + 1] = np.copysign(180, b.real) + 1j * latitude
    return cut._replace(length=np.abs(cut.b - cut.a))
