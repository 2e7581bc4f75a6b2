"""How two segments lie to each other, seen from one of them."""

from typing import NamedTuple

import numpy as np

from fourfold.maps.borders.arrays import Flags, Floats, Indices, Points, share
from fourfold.maps.borders.segments import Segments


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
