"""From regions that may touch, overlap or cross themselves to the one outline around them all.

Once edges meet only at their ends, they part the plane into faces. One ray tells whether a face
is in any region, and the outline is the edges that have such a face on one side only.
"""

import random
from dataclasses import replace

import numpy as np

from fourfold.core import InputError, Progress, Search, limits
from fourfold.geometry.antimeridian import HAIR, cut_open, subdivided
from fourfold.geometry.outline import Outline
from fourfold.geometry.outline.edges import LONER, Edges, Spots, marks_to_west, spots_of
from fourfold.geometry.outline.noding import TRACING, noded
from fourfold.geometry.outlines import Flags, Indices, Outlines, run_of, starts, successors

SEAM = 1e-5  # of the extent: a narrower gap between two regions comes of rounding, and is closed
GRAIN = 1e-11  # of the extent: spots that agree so far are one
NO_AREA = "the outline has no area"


def unite(regions: Outlines, degrees: bool = False) -> Search[Outline]:
    """The outline of all that is in any region, which is inside an odd number of its rings.

    >>> from fourfold.core import finish
    >>> square = np.array([[0.0, 0], [2, 0], [2, 2], [0, 2]])
    >>> [len(ring) for ring in finish(unite(Outlines.of([[square], [square + 1]]))).rings]
    [8]
    """
    require_few(len(regions.xy))
    if not len(regions.xy):
        raise InputError(NO_AREA)
    regions = _laid_flat(regions) if degrees else regions
    extent = float(np.ptp(regions.xy, axis=0).max())
    least = max(GRAIN * extent, 16 * float(np.spacing(np.abs(regions.xy).max())), 1e-100)
    edges = yield from noded(_edges_of(regions), 2.0 ** np.ceil(np.log2(least)), SEAM * extent)
    if not len(edges.tail):
        raise InputError(NO_AREA)

    # Each edge is taken both ways, and each way belongs to the face on its left.
    tail, head = np.concatenate([edges.tail, edges.head]), np.concatenate([edges.head, edges.tail])
    ways, firsts = _cycles(_turns(edges.spots, tail, head))
    yield Progress(TRACING)
    inside = np.empty(len(ways), dtype=np.bool_)
    covered = _covered(edges, edges.spots[tail[ways]], ways, firsts, SEAM * extent)
    inside[ways] = np.repeat(covered, np.diff(firsts, append=len(ways)))
    kept = np.flatnonzero(inside & ~np.roll(inside, len(edges.tail)))
    if not len(kept):
        raise InputError(NO_AREA)
    require_few(len(kept))
    yield Progress(TRACING)

    kept = kept[np.lexsort((head[kept], tail[kept]))]  # so that equal outlines are written alike
    tail, head = tail[kept], head[kept]
    turns = _turns(edges.spots, np.concatenate([tail, head]), np.concatenate([head, tail]))
    ways, firsts = _cycles(turns[: len(kept)])
    corners = edges.spots[tail[ways]]
    xy = np.column_stack([corners.real, corners.imag]) + 0.0  # no -0.0
    return Outline(xy, starts(np.diff(firsts, append=len(ways))), degrees)


def require_few(corners: int) -> None:
    """Refuse an outline with too many corners."""
    if corners > limits.OUTLINE_CORNERS:
        raise InputError(
            f"the outline has {corners:,} corners, and the limit is {limits.OUTLINE_CORNERS:,}"
        )


def _laid_flat(regions: Outlines) -> Outlines:
    """Regions in degrees, cut along the antimeridian. If none crosses it, no digit changes."""
    x, y = regions.xy.T
    x = np.where(np.abs(np.abs(x) - 180) < HAIR, np.copysign(180, x), x)
    regions = replace(regions, xy=np.column_stack([x, y.clip(-90, 90)]))
    if np.abs(x).max() <= 180 and np.abs(x[successors(regions)] - x).max() <= 180:
        return regions
    flat = cut_open(subdivided(regions))
    return replace(flat, xy=flat.xy.round(12))


def _edges_of(regions: Outlines) -> Edges:
    """A ring that goes once round its middle, never back, cannot cross itself: it is a family."""
    spots = spots_of(regions.xy)
    ring, head = run_of(regions.ring_starts), successors(regions)
    sums = np.bincount(ring, spots.real) + 1j * np.bincount(ring, spots.imag)
    rays = spots - sums[ring] / np.bincount(ring)[ring]
    sweeps = np.angle(rays[head] * rays.conj())
    swept = np.bincount(ring, sweeps)
    onward = (sweeps * np.sign(swept[ring]) > 1e-9) & (np.abs(sweeps) < 3)
    is_star = (np.abs(swept) < 7) & (np.bincount(ring, ~onward & (spots != spots[head])) == 0)
    marks = np.frombuffer(random.Random(0).randbytes(8 * len(regions.region_starts)), np.uint64)
    mark = marks[run_of(regions.region_starts)[ring]]
    tail = np.arange(len(spots), dtype=np.intp)
    return Edges(spots, tail, head, mark, np.where(is_star[ring], ring, LONER))


def _turns(spots: Spots, tail: Indices, head: Indices) -> Indices:
    """The way on from each head, by the sharpest left turn. The second half are the ways back."""
    order = np.lexsort((np.angle(spots[head] - spots[tail]), tail))
    firsts = np.flatnonzero(np.diff(tail[order], prepend=-1))
    before = np.arange(-1, len(order) - 1, dtype=np.intp)
    before[firsts] = np.append(firsts[1:], len(order)) - 1
    clockwise = np.empty_like(order)
    clockwise[order] = order[before]
    return np.roll(clockwise, len(order) // 2)


def _cycles(turns: Indices) -> tuple[Indices, Indices]:
    """The ways in order, one cycle after another, and where each cycle starts."""
    onward: list[int] = turns.tolist()
    ways: list[int] = []
    firsts = []
    for first in range(len(onward)):
        if onward[way := first] >= 0:
            firsts.append(len(ways))
        while (following := onward[way]) >= 0:
            ways.append(way)
            onward[way], way = -1, following
    return np.array(ways, dtype=np.intp), np.array(firsts, dtype=np.intp)


def _covered(edges: Edges, corners: Spots, ways: Indices, firsts: Indices, seam: float) -> Flags:
    """Whether the face on the left of each cycle is in a region, or is a seam between several."""
    lasts = np.append(firsts[1:], len(ways)) - 1
    cycle = np.repeat(np.arange(len(firsts), dtype=np.intp), lasts - firsts + 1)
    ahead = np.roll(corners, -1)
    ahead[lasts] = corners[firsts]
    steps, edge = ahead - corners, ways % len(edges.tail)
    marks = edges.mark[edge]

    tallest = np.lexsort((np.abs(steps.imag), cycle))[lasts]
    middles = (corners + steps / 2)[tallest]
    ends = edges.spots[edges.tail], edges.spots[edges.head]
    west = marks_to_west(middles, *ends, edges.mark, own=edge[tallest])
    left = np.where(steps.imag[tallest] > 0, west, west ^ marks[tallest])

    areas = np.add.reduceat(((corners - corners[firsts][cycle]).conj() * steps).imag, firsts) / 2
    widths = 2 * areas / np.add.reduceat(np.abs(steps), firsts)
    is_between = np.logical_or.reduceat(marks != marks[firsts][cycle], firsts)
    covered: Flags = (left != 0) | (is_between & (widths > 0) & (widths < seam))
    return covered
