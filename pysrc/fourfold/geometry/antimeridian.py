"""Lay rings of longitude and latitude flat: cut the globe open from pole to pole.

An edge is straight in longitude and latitude, and goes the short way round. A ring that
circles the globe holds the nearer pole.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from fourfold.geometry.outlines import Flags, Floats, Indices, Outlines, run_of, starts, successors

LONGEST_EDGE = 2.0  # degrees; short enough to pass for a curve once projected
HAIR = 1e-6  # degrees


def wrapped(longitudes: Floats) -> Floats:
    """The same meridians, from -180 up to 180."""
    return (longitudes + 180) % 360 - 180


def subdivided(outlines: Outlines, *, short_way: bool = True) -> Outlines:
    """The same rings with corners added along their long edges."""
    steps = outlines.xy[successors(outlines)] - outlines.xy
    if short_way:
        short, ring = wrapped(steps[:, 0]), run_of(outlines.ring_starts)
        # A box from -180 to 180 would have no width the short way: it is a belt.
        has_width = np.bincount(ring, np.abs(short))[ring] > HAIR
        steps[:, 0] = np.where(has_width, short, steps[:, 0])
    lengths = np.minimum(np.abs(steps).max(axis=1), 360)
    parts = np.maximum(np.ceil(lengths / LONGEST_EDGE), 1).astype(np.intp)
    firsts = starts(parts)
    edge = run_of(firsts)
    along = (np.arange(len(edge), dtype=np.intp) - firsts[edge]) / parts[edge]
    xy = outlines.xy[edge] + along[:, None] * steps[edge]
    return Outlines(xy, firsts[outlines.ring_starts], outlines.region_starts)


def cut_open(outlines: Outlines, middle: float = 0.0) -> Outlines:
    """Subdivided rings, with longitudes measured from `middle` and none that crosses ±180."""
    xy = np.column_stack([wrapped(outlines.xy[:, 0] - middle), outlines.xy[:, 1]])
    turned = Outlines(xy, outlines.ring_starts, outlines.region_starts)
    jumps = np.abs(xy[successors(turned), 0] - xy[:, 0]) > 180
    if not jumps.any():
        return turned
    crossers = run_of(turned.region_starts)[run_of(turned.ring_starts)[jumps]]
    regions = list(turned)
    for region in dict.fromkeys(crossers.tolist()):
        regions[region] = pieces(regions[region])
    return subdivided(Outlines.of(regions), short_way=False)


def pieces(rings: Sequence[Floats]) -> list[Floats]:
    """The rings that a region's rings fall into when the globe is cut along ±180.

    They are closed together, so a hole across the cut becomes a notch in each half.
    Columns after longitude and latitude, such as heights, come along.
    """
    whole, arcs = [], []
    caps: dict[float, Floats] = {}
    for ring in rings:
        jumps = jumps_of(ring)
        if not len(jumps):
            whole.append(ring)
            continue
        arcs += arcs_of(with_crossings(ring, jumps))
        if len(jumps) % 2 and caps.pop(pole := pole_of(ring), None) is None:
            caps[pole] = np.array([[side, pole, *ring[0, 2:]] for side in (-180, 180)], np.float64)
    return whole + joined([*arcs, *caps.values()])


def jumps_of(ring: Floats) -> Indices:
    """The corners whose next edge goes across the cut."""
    return np.flatnonzero(np.abs(np.diff(ring[:, 0], append=ring[0, 0])) > 180)


def pole_of(ring: Floats) -> float:
    """The latitude of the pole on the smaller side of a ring that circles the globe."""
    eastward = wrapped(np.diff(ring[:, 0], append=ring[0, 0]))
    height = np.sin(np.radians(ring[:, 1]))
    return 90.0 if ((height + np.roll(height, -1)) * eastward).sum() * eastward.sum() > 0 else -90.0


def with_crossings(path: Floats, jumps: Indices) -> Floats:
    """The path with a corner added where each of these edges meets the cut."""
    here, there = path[jumps], path[(jumps + 1) % len(path)]
    # Always from the same end, so that two neighbors get the very same corner.
    east, west = np.where(here[:, :1] > 0, [here, there], [there, here])
    near, far = 180 - east[:, :1], 180 + west[:, :1]
    crossings = east + (west - east) * near / np.maximum(near + far, np.finfo(np.float64).tiny)
    crossings = np.where(far == 0, west, crossings)
    crossings[:, 0] = 180
    return np.insert(path, jumps + 1, crossings, axis=0)


def arcs_of(ring: Floats) -> list[Floats]:
    """The stretches of a ring from each corner on the cut to the next."""
    first = int(np.argmax(np.abs(ring[:, 0]) == 180))
    return stretches(np.concatenate([ring[first:], ring[: first + 1]]))


def stretches(path: Floats) -> list[Floats]:
    """A path, broken at its corners on the cut. Edges that run along the cut are left out."""
    on_cut = np.abs(path[:, 0]) == 180
    found = []
    for first, last in pairwise([0, *np.flatnonzero(on_cut).tolist(), len(path) - 1]):
        if first < last and not on_cut[first : last + 1].all():
            stretch = path[first : last + 1].copy()
            if on_cut[first]:
                stretch[0, 0] = np.copysign(180, stretch[1, 0])
            if on_cut[last]:
                stretch[-1, 0] = np.copysign(180, stretch[-2, 0])
            found.append(stretch)
    return found


def joined(arcs: list[Floats]) -> list[Floats]:
    """Close arcs into rings along the cut.

    Going up either side of the cut, the ends of arcs lead in and out of the region by turns,
    so the first is joined to the second, the third to the fourth. Arc i has ends 2i and 2i + 1.
    """
    spots = [tuple(arc[tip].tolist()) for arc in arcs for tip in (0, -1)]
    ends = sorted(range(len(spots)), key=spots.__getitem__)
    partner = {end: ends[place ^ 1] for place, end in enumerate(ends)}
    rings, used = [], set()
    for first in range(len(arcs)):
        end, chain = 2 * first, []
        while end // 2 not in used:
            used.add(end // 2)
            chain.append(arcs[end // 2][:: -1 if end % 2 else 1])
            end = partner[end ^ 1]
        if chain:
            rings.append(np.concatenate(chain))
    return rings


def short_cuts(width: Floats, following: Indices) -> Flags:
    """Which segments of these widths take the short way, across the antimeridian.

    The side of a box that spans the world does not. It is known by the two upright sides it joins.
    """
    after_upright = np.zeros(len(width), dtype=np.bool_)
    after_upright[following] = width == 0
    spans_world = (width == 360) & after_upright & (width[following] == 0)
    jumps: Flags = (width > 180) & ~spans_world
    return jumps
