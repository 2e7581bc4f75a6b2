"""Where the sides of cells meet the edges of the outline.

Every decision is made from one side and one edge, and comes out the same whichever way the side
runs. So two cells agree on their border to the last bit, even if they are clipped edits apart.
"""

from typing import NamedTuple

import numpy as np

from fourfold.geometry.clipping import Corner
from fourfold.geometry.outline.edges import Spots
from fourfold.geometry.outlines import Flags, Floats, Indices
from fourfold.geometry.within.shore import Shore, corners_of


class Stop(NamedTuple):
    """A spot on a side or on an edge. Stops sort in order along it."""

    on: int
    along: float
    spot: Corner


class Contacts(NamedTuple):
    """The sides that meet the outline, the stops between their ends, and those on the edges."""

    sides: Indices
    on_sides: list[Stop]
    on_edges: list[Stop]


def welded(tails: Spots, side: Indices, edge: Indices, shore: Shore) -> Spots:
    """The corners of cells, with any that rounding has parted from each other made one.

    One at a corner of the outline becomes that corner. Several at one spot of an edge, as where
    four sites are all but on a circle, become the first of them.
    """
    tails, a, b = tails.copy(), shore.tails[edge], shore.heads[edge]
    at_corner = np.abs(tails[side] - a) <= 2 * shore.grain
    tails[side[at_corner]] = a[at_corner]
    on = np.flatnonzero(_touches(tails[side], a, b, shore.grain))
    on = on[np.lexsort((tails[side[on]], _dot(tails[side[on]] - a[on], (b - a)[on]), edge[on]))]
    spots = tails[side[on]]
    is_new = np.abs(np.diff(spots, prepend=np.inf)) > 2 * shore.grain
    tails[side[on]] = spots[is_new][is_new.cumsum() - 1]
    return tails


def contacts(tails: Spots, heads: Spots, side: Indices, edge: Indices, shore: Shore) -> Contacts:
    """Where these pairs touch or cross. Only tails need telling: a head is the next one's tail."""
    tail, head, a, b = tails[side], heads[side], shore.tails[edge], shore.heads[edge]
    p, q = np.sort([tail, head], axis=0)
    a_on, b_on = (_touches(end, p, q, shore.grain) for end in (a, b))
    tail_on, head_on = (_touches(end, a, b, shore.grain) for end in (tail, head))
    crosses = _parts(p, q, a, b) & _parts(a, b, p, q) & ~(a_on | b_on | tail_on | head_on)
    spots = np.where(tail_on, tail, a)
    spots[crosses] = _crossings(p[crosses], q[crosses], a[crosses], b[crosses])
    a_meets = a_on | (a == tail)
    on_sides = _stops(side, tail, head, a, a_on) + _stops(side, tail, head, spots, crosses)
    on_edges = _stops(edge, a, b, a, a_meets) + _stops(edge, a, b, spots, tail_on | crosses)
    met = side[a_meets | tail_on | crosses]
    return Contacts(met, sorted(set(on_sides)), sorted(set(on_edges)))


def _stops(on: Indices, tails: Spots, heads: Spots, spots: Spots, kept: Flags) -> list[Stop]:
    along = _dot(spots[kept] - tails[kept], heads[kept] - tails[kept])
    return list(map(Stop, on[kept].tolist(), along.tolist(), corners_of(spots[kept])))


def _touches(spots: Spots, tails: Spots, heads: Spots, grain: float) -> Flags:
    """Which spots lie on their segments, strictly between the ends."""
    step, way = heads - tails, spots - tails
    between = (_dot(way, step) > 0) & (_dot(heads - spots, step) > 0)
    touches: Flags = between & (np.abs(_cross(step, way)) <= grain * np.abs(step))
    return touches


def _parts(p: Spots, q: Spots, a: Spots, b: Spots) -> Flags:
    """Whether the line pq has a and b on different sides."""
    parts: Flags = np.sign(_cross(q - p, a - p)) * np.sign(_cross(q - p, b - p)) < 0
    return parts


def _crossings(p: Spots, q: Spots, a: Spots, b: Spots) -> Spots:
    """Where pq crosses ab. A level or upright line stays exactly so."""
    before, after = _cross(q - p, a - p), _cross(q - p, b - p)
    x, y = (
        np.where(start == end, start, first + (last - first) * before / (before - after))
        for start, end, first, last in (np.real([p, q, a, b]), np.imag([p, q, a, b]))
    )
    crossings: Spots = x + 1j * y
    return crossings


def _dot(u: Spots, v: Spots) -> Floats:
    return u.real * v.real + u.imag * v.imag


def _cross(u: Spots, v: Spots) -> Floats:
    return u.real * v.imag - u.imag * v.real
