"""The borders between cells are arcs of great circles. Here they become straight segments.

A segment is straight in longitude and latitude, as in GeoJSON, so it strays from its arc. Arcs
are halved until that is a small share of the way to their two sites. Toward an arc's ends it
must be less still: each chain then stays within the kite of its ends and its sites, and as no
two kites overlap, no two chains cross.
"""

from typing import NamedTuple

import numpy as np

from fourfold.geometry.outlines import Flags, Floats, Indices
from fourfold.geometry.sphere.vectors import crosses, degrees_of, dots, lengths, vectors_of
from fourfold.geometry.sphere.walls import LONGEST_STEP, Bounds

STRAY = 0.001  # of the way to the sites, which keeps every place within 0.3% of its nearest
KITE = 0.2  # the share of its kite's width that a chain may use
THINNEST = 1e-6  # a kite counts as no thinner than this, for its length
SHORTEST = 1e-9  # radians; an arc through a pole would be halved for ever
DECIMALS = 10  # of a corner, so that the centers of one circle's triangles come out as one


class Chords(NamedTuple):
    """Segment `i` is part of `arc[i]`, and runs from `start[i]` to `end[i]`, in degrees."""

    arc: Indices
    start: Floats
    end: Floats


class Arcs:
    """Arc `i` runs from `start[i]` to `end[i]`, between the sites `left[i]` and `right[i]`."""

    def __init__(self, start: Floats, end: Floats, left: Floats, right: Floats) -> None:
        self._start, self._end, self._site = start, end, left
        self._half_width = lengths(left - right) / 2
        self.reach = np.maximum(lengths(start - left), lengths(end - left))
        # The ends give the heading, unless they are nearer to one line than the sites are.
        by_ends = end - start * dots(start, end)[:, None]
        by_sites = crosses(left - right, start)
        heading = np.where((lengths(by_ends) > lengths(by_sites))[:, None], by_ends, by_sites)
        self._heading = heading / lengths(heading)[:, None]
        self._normal = crosses(start, self._heading)
        self._angle = np.abs(np.arctan2(dots(self._heading, end), dots(start, end)))

    def segments(self, bounds: Bounds) -> Chords:
        """Segments that follow every arc wherever it may be within the bounds."""
        arc = np.arange(len(self._angle), dtype=np.intp)
        low, share, found = np.zeros(len(arc), dtype=np.float64), 1.0, []
        while True:
            start, end = (self._corners(arc, at, bounds[0]) for at in (low, low + share))
            middle, length = self._at(arc, low + share / 2), self._angle[arc] * share
            near = _gap(middle, bounds) <= length
            close = self._is_close(arc, start, end, self._leeway(arc, low, share, middle))
            done = close | (length < SHORTEST)
            found.append((arc[near & done], start[near & done], end[near & done]))
            arc, low, share = arc[near & ~done], low[near & ~done], share / 2
            if not len(arc):
                return Chords(*map(np.concatenate, zip(*found, strict=True)))
            arc, low = np.tile(arc, 2), np.concatenate([low, low + share])

    def _at(self, arc: Indices, share: Floats) -> Floats:
        """The place that lies such a share of the way along each arc."""
        angle = (self._angle[arc] * share)[:, None]
        place = self._start[arc] * np.cos(angle) + self._heading[arc] * np.sin(angle)
        return np.where(share[:, None] == 1, self._end[arc], place)

    def _corners(self, arc: Indices, share: Floats, west: float) -> Floats:
        return degrees_of(self._at(arc, share), west).round(DECIMALS)

    def _leeway(self, arc: Indices, low: Floats, share: float, middle: Floats) -> Floats:
        """How far the segment for each stretch of arc may stray, in radians."""
        angle, half_width = self._angle[arc], self._half_width[arc]
        to_site = np.maximum(lengths(middle - self._site[arc]) - angle * share / 2, half_width)
        to_end = angle * np.minimum(low + share / 2, 1 - low - share / 2)
        kite = to_end * np.maximum(half_width / self.reach[arc], THINNEST)
        leeway: Floats = np.maximum(np.minimum(STRAY * to_site, KITE * kite), 10.0**-DECIMALS / 10)
        return leeway

    def _is_close(self, arc: Indices, start: Floats, end: Floats, leeway: Floats) -> Flags:
        """Two spots are tried, since across the equator an arc bends both ways."""
        step = end - start
        step[:, 0] = (step[:, 0] + 180) % 360 - 180
        close = np.asarray(np.abs(step).max(axis=1) <= LONGEST_STEP)
        for share in (1 / 3, 2 / 3):
            close &= np.abs(dots(vectors_of(start + share * step), self._normal[arc])) <= leeway
        return close


def _gap(places: Floats, bounds: Bounds) -> Floats:
    """No more than each place's distance from the bounds, in radians."""
    west, south, east, north = bounds
    longitude, latitude = degrees_of(places, west).T
    beside = np.radians(np.clip(np.minimum(longitude - east, west + 360 - longitude), 0, 90))
    beyond = np.radians(np.maximum(south - latitude, latitude - north))
    gap: Floats = np.maximum(beyond, np.sin(beside) * np.cos(np.radians(latitude)))
    return gap
