"""Is this point in that region? Count the segments above it, in its own upright strip."""

from collections.abc import Iterator

import numpy as np

from fourfold.maps.borders.arrays import Flags, Floats, Indices, Points, spread, spread_in_batches
from fourfold.maps.borders.contacts import nearest, share
from fourfold.maps.borders.segments import Segments
from fourfold.search import Progress, Search

PROBING = Progress("Looking for overlaps")


class Strips:
    """Each region cut into equal strips, with the segments that enter each.

    A region has as many strips as keep its segments to about two strips each.
    Strip n holds the segments `members[starts[n]:starts[n + 1]]`.
    """

    def __init__(self, segments: Segments, count: int) -> None:
        self.a, self.b, _, region = segments
        left, right = np.minimum(self.a.real, self.b.real), np.maximum(self.a.real, self.b.real)
        self.left = np.full(count, left.max(initial=0), dtype=np.float64)
        np.minimum.at(self.left, region, left)
        self.width = np.zeros(count, dtype=np.float64)
        np.maximum.at(self.width, region, right - self.left[region])
        sweeps = np.bincount(region, share(right - left, self.width[region]), count)
        sizes = np.bincount(region, minlength=count)
        self.counts = (sizes / np.maximum(sweeps, 1)).astype(np.intp) + 1
        self.firsts = np.cumsum(self.counts, dtype=np.intp) - self.counts
        members, strips = spread(self._strip(left, region), self._strip(right, region) + 1)
        self.members = members[np.argsort(strips)]
        filled = np.bincount(strips, minlength=int(self.counts.sum()))
        self.starts = np.append(0, np.cumsum(filled, dtype=np.intp))

    def odd_above(self, points: Points, region: Indices) -> Search[Flags]:
        """Whether a ray straight up from each point crosses its region an odd number of times."""
        odd = np.zeros(len(points), dtype=np.bool_)
        for rows, a, b in self._nearby(points, region, np.zeros(len(points), dtype=np.float64)):
            x, y = points[rows].real, points[rows].imag
            height = a.imag + share(x - a.real, (b - a).real) * (b - a).imag
            crossed = ((a.real <= x) != (b.real <= x)) & (height > y)
            odd ^= np.bincount(rows[crossed], minlength=len(odd)) % 2 == 1
            yield PROBING
        return odd

    def clear(self, points: Points, region: Indices, depth: Floats) -> Search[Flags]:
        """Whether each point is more than its depth from its region's outline."""
        clear = np.ones(len(points), dtype=np.bool_)
        for rows, a, b in self._nearby(points, region, depth):
            gap = abs(points[rows] - a - nearest(points[rows], a, b) * (b - a))
            clear[rows[gap <= depth[rows]]] = False
            yield PROBING
        return clear

    def _strip(self, x: Floats, region: Indices) -> Indices:
        counts = self.counts[region]
        strip = (share(x - self.left[region], self.width[region]) * counts).astype(np.intp)
        number: Indices = self.firsts[region] + np.minimum(strip, counts - 1)
        return number

    def _nearby(
        self, points: Points, region: Indices, reach: Floats
    ) -> Iterator[tuple[Indices, Points, Points]]:
        """Batches of a point's row and the ends of a segment in a strip within its reach."""
        first = self._strip(points.real - reach, region)
        last = self._strip(points.real + reach, region)
        for rows, slots in spread_in_batches(self.starts[first], self.starts[last + 1]):
            yield rows, self.a[self.members[slots]], self.b[self.members[slots]]
