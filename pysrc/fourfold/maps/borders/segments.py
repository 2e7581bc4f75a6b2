"""Rings taken apart into segments, on the plane or on the globe, and how two segments lie."""

from typing import NamedTuple

import numpy as np

from fourfold.geometry.antimeridian import short_cuts
from fourfold.geometry.outlines import Flags, Floats, Indices, Outlines
from fourfold.maps.borders.arrays import Points, changes, share, spread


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
        rows = np.flatnonzero(rows) if rows.dtype == np.bool_ else rows  # once, not for each column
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
    lasts = np.flatnonzero(np.diff(ring, append=-1) != 0)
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


class View(NamedTuple):
    """Pairs of segments, each turned so that its first runs along the x axis from 0 to `length`.

    The second then runs from `p` to `q`.
    """

    length: Floats
    p: Points
    q: Points
    origin: Points
    heading: Points

    @classmethod
    def of(cls, segments: Segments, i: Indices, j: Indices) -> "View":
        """Each segment j, as seen from segment i."""
        a, b = segments.a[i], segments.b[i]
        length: Floats = np.abs(b - a)
        heading = np.where(length > 0, (b - a) / np.where(length > 0, length, 1), 1)
        p, q = ((end[j] - a) * heading.conj() for end in (segments.a, segments.b))
        return cls(length, p, q, a, heading)

    @classmethod
    def from_longer(cls, segments: Segments, i: Indices, j: Indices) -> "View":
        """Each pair as seen from its longer segment, whose direction is the surer."""
        swap = segments.length[i] < segments.length[j]
        return cls.of(segments, np.where(swap, j, i), np.where(swap, i, j))

    def spot(self, x: Floats) -> Points:
        """Where on the map each x of the first segment is."""
        spots: Points = self.origin + self.heading * x.clip(0, self.length)
        return spots

    def end_gap(self) -> Floats:
        """The least distance from an end of either segment to the other segment."""
        p, step, size = self.p, self.q - self.p, abs(self.q - self.p)
        turn = np.where(size > 0, step.conj(), 1) / np.where(size > 0, size, 1)
        theirs = [(p, self.length), (self.q, self.length)]
        ours = [(-p * turn, size), ((self.length - p) * turn, size)]
        gaps = [abs(end - end.real.clip(0, length)) for end, length in theirs + ours]
        least: Floats = np.minimum.reduce(gaps)
        return least

    def crossing(self, shift: Points | float = 0) -> tuple[Flags, Floats]:
        """Whether the second segment, so shifted, crosses the axis, and its x nearest to it."""
        p, q = self.p + shift, self.q + shift
        x = p.real + share(p.imag, (p - q).imag) * (q - p).real
        return (p.imag < 0) != (q.imag < 0), x

    def crosses(self) -> Flags:
        """Whether the second segment passes through the first."""
        changes_side, x = self.crossing()
        return changes_side & (x >= 0) & (x <= self.length)

    def alongside(self) -> tuple[Floats, Floats, Floats, Floats]:
        """The two x between which the segments lie side by side, and the signed gap at each."""
        p, step = self.p, self.q - self.p
        x0, x1 = p.real.clip(0, self.length), self.q.real.clip(0, self.length)
        gap0, gap1 = (p.imag + share(x - p.real, step.real) * step.imag for x in (x0, x1))
        return x0, x1, gap0, gap1

    def within(self, reach: float) -> tuple[Floats, Floats]:
        """The x from and to which the axis is within reach of the second segment.

        What is within reach is a running track: two round ends and two straights.
        Where the axis misses it, the range runs from infinity back to minus infinity.
        """
        step = self.q - self.p
        aside = 1j * step / np.where(step == 0, 1, abs(step)) * reach
        hits = [self.crossing(aside), self.crossing(-aside)]
        for end in (self.p, self.q):
            half = np.sqrt(np.maximum(reach**2 - end.imag**2, 0))
            hits += [(abs(end.imag) <= reach, end.real + side) for side in (half, -half)]
        start = np.minimum.reduce([np.where(hit, x, np.inf) for hit, x in hits])
        stop = np.maximum.reduce([np.where(hit, x, -np.inf) for hit, x in hits])
        return start, stop
