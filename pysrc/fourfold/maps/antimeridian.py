"""Lay rings of longitude and latitude flat: cut the globe open from pole to pole.

An edge is straight in longitude and latitude, and goes the short way round. A ring that
circles the globe holds the nearer pole.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.maps.regions import Outlines, starts

Floats: TypeAlias = NDArray[np.float64]

LONGEST_EDGE = 2.0  # degrees; short enough to pass for a curve once projected
HAIR = 1e-6  # degrees


def wrapped(longitudes: Floats) -> Floats:
    """The same meridians, from -180 up to 180."""
    return (longitudes + 180) % 360 - 180


def successors(outlines: Outlines) -> NDArray[np.intp]:
    """For each corner, the next one around its ring."""
    first, end = outlines.ring_starts[:-1], outlines.ring_starts[1:]
    following = np.arange(1, len(outlines.xy) + 1, dtype=np.intp)
    following[end[end > first] - 1] = first[end > first]
    return following


def owners(run_starts: NDArray[np.int32]) -> NDArray[np.intp]:
    """The run that each item is in: the ring of each corner, or the region of each ring."""
    return np.repeat(np.arange(len(run_starts) - 1, dtype=np.intp), np.diff(run_starts))


def subdivided(outlines: Outlines, *, short_way: bool = True) -> Outlines:
    """The same rings with corners added along their long edges."""
    steps = outlines.xy[successors(outlines)] - outlines.xy
    if short_way:
        short, ring = wrapped(steps[:, 0]), owners(outlines.ring_starts)
        # A box from -180 to 180 would have no width the short way: it is a belt.
        has_width = np.bincount(ring, np.abs(short))[ring] > HAIR
        steps[:, 0] = np.where(has_width, short, steps[:, 0])
    lengths = np.minimum(np.abs(steps).max(axis=1), 360)
    parts = np.maximum(np.ceil(lengths / LONGEST_EDGE), 1).astype(np.intp)
    firsts = starts(parts)
    edge = owners(firsts)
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
    crossers = owners(turned.region_starts)[owners(turned.ring_starts)[jumps]]
    regions = list(turned)
    for region in dict.fromkeys(crossers.tolist()):
        regions[region] = [piece for ring in regions[region] for piece in pieces(ring)]
    return subdivided(Outlines.of(regions), short_way=False)


def pieces(ring: Floats) -> list[Floats]:
    """The rings that one ring falls into when the globe is cut along ±180."""
    ahead = np.roll(ring, -1, axis=0)
    jumps = np.flatnonzero(np.abs(ahead[:, 0] - ring[:, 0]) > 180)
    if not len(jumps):
        return [ring]
    arcs = arcs_between(ring, jumps.tolist())
    if len(jumps) % 2:
        height = (ring[:, 1] * np.abs(wrapped(ahead[:, 0] - ring[:, 0]))).sum()
        pole = 90.0 if height > 0 else -90.0
        arcs.append(np.array([[-180, pole], [180, pole]], dtype=np.float64))
    return [piece for piece in joined(arcs) if np.ptp(piece[:, 0]) > HAIR]


def arcs_between(ring: Floats, jumps: list[int]) -> list[Floats]:
    """The stretches of a ring from each crossing of the cut to the next."""
    twice = np.concatenate([ring, ring])
    arcs = []
    for before, last in zip(jumps, [*jumps[1:], jumps[0] + len(ring)], strict=True):
        entry = crossing(twice[before + 1], twice[before])
        leaving = crossing(twice[last], ring[(last + 1) % len(ring)])
        arcs.append(np.vstack([entry, twice[before + 1 : last + 1], leaving]))
    return arcs


def crossing(here: Floats, beyond: Floats) -> Floats:
    """Where an edge meets the cut, on the side of `here`."""
    near, far = 180 - abs(here[0]), 180 - abs(beyond[0])
    along = near / (near + far) if near + far else 0.5
    latitude = here[1] + along * (beyond[1] - here[1])
    return np.array([np.copysign(180, here[0]), latitude], dtype=np.float64)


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
