"""The areas of regions, on the plane or on the globe, and the centers of mass of cells."""

from collections.abc import Sequence

import numpy as np

from fourfold.core import Progress, Search
from fourfold.geometry.antimeridian import cut_open, subdivided
from fourfold.geometry.clipping import Corner
from fourfold.geometry.outlines import Flags, Floats, Outlines, packed, run_of, successors

AUTHALIC_KM = 6371.0072  # the radius of the sphere with the Earth's area
CHUNK = 2048


def areas(outlines: Outlines, geographic: bool) -> Floats:
    """Each region's area less its holes: in km² if geographic, else in the map's own units.

    A hole is a ring inside an odd number of the region's other rings, however it winds.

    >>> square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], dtype=np.float64)
    >>> areas(Outlines.of([[4 * square, square + 1], []]), geographic=False).tolist()
    [15.0, 0.0]
    """
    if geographic:
        outlines = on_cylinder(outlines)
    sizes = ring_areas(outlines)
    region_starts = outlines.region_starts
    for region in np.flatnonzero(np.diff(region_starts) > 1).tolist():
        own = np.arange(region_starts[region], region_starts[region + 1], dtype=np.intp)
        own = own[sizes[own] > 0]
        own = own[np.argsort(-sizes[own], kind="stable")]
        limits = zip(outlines.ring_starts[own], outlines.ring_starts[own + 1], strict=True)
        sizes[own[are_holes([outlines.xy[start:end] for start, end in limits])]] *= -1
    totals = np.bincount(run_of(region_starts), sizes, len(region_starts) - 1)
    return np.maximum(totals, 0, dtype=np.float64)


def on_cylinder(outlines: Outlines) -> Outlines:
    """Archimedes' projection: straight out from the axis to a cylinder, which keeps areas."""
    flat = cut_open(subdivided(outlines))
    longitude, latitude = np.radians(flat.xy).T
    xy = AUTHALIC_KM * np.column_stack([longitude, np.sin(latitude)])
    return Outlines(xy, flat.ring_starts, flat.region_starts)


def ring_areas(outlines: Outlines) -> Floats:
    """The shoelace formula, from each ring's first corner so that far-off rings keep precision."""
    ring = run_of(outlines.ring_starts)
    x, y = (outlines.xy - outlines.xy[outlines.ring_starts[ring]]).T
    ahead = successors(outlines)
    doubled = np.bincount(ring, x * y[ahead] - y * x[ahead], len(outlines.ring_starts) - 1)
    return np.abs(doubled.astype(np.float64)) / 2


def are_holes(rings: list[Floats]) -> Flags:
    """Which of these rings, given largest first, lie inside an odd number of the others."""
    lows = np.array([ring.min(axis=0) for ring in rings], dtype=np.float64)
    highs = np.array([ring.max(axis=0) for ring in rings], dtype=np.float64)
    holes = np.zeros(len(rings), dtype=np.bool_)
    for i in range(1, len(rings)):
        middle = (lows[i] + highs[i]) / 2
        around = np.flatnonzero(((lows[:i] < middle) & (middle < highs[:i])).all(axis=1))
        if len(around):
            x, y = middle_of_widest_span(rings[i], middle[1]), middle[1]
            holes[i] = sum(np.count_nonzero(crossings(rings[j], y) < x) for j in around) % 2
    return holes


def middle_of_widest_span(ring: Floats, y: float) -> float:
    """An x well inside the ring at this height. A corner would not do: rings may touch."""
    spans = np.sort(crossings(ring, y)).reshape(-1, 2)
    return float(spans[np.argmax(spans[:, 1] - spans[:, 0])].mean() if len(spans) else ring[0, 0])


def crossings(ring: Floats, y: float) -> Floats:
    """The x of each place where the ring passes this height."""
    above = ring[:, 1] > y
    edges = np.flatnonzero(above != np.roll(above, 1))
    (x0, y0), (x1, y1) = ring[edges - 1].T, ring[edges].T
    xs: Floats = x0 + (y - y0) / (y1 - y0) * (x1 - x0)
    return xs


def centroids(rings: Sequence[Sequence[Corner]]) -> Search[Floats]:
    """A row of x and y for each of these counterclockwise rings, none of which may be empty."""
    parts = []
    for start in range(0, len(rings), CHUNK):
        parts.append(_ring_centroids(rings[start : start + CHUNK]))
        yield Progress("Weighing cells", start / len(rings))
    return np.concatenate(parts)


def _ring_centroids(rings: Sequence[Sequence[Corner]]) -> Floats:
    """Fan each ring out from its first corner, and average the triangles by area.

    `bincount` adds in order, so the sums are the same on every platform.
    """
    xy, starts = packed(rings)
    ring_of = run_of(starts)
    firsts = xy[starts[:-1]]
    here = xy - firsts[ring_of]
    ahead = np.roll(here, -1, axis=0)  # past a ring's end comes the next one's start: also zero
    areas = here[:, 0] * ahead[:, 1] - here[:, 1] * ahead[:, 0]
    totals = np.bincount(ring_of, areas)
    shares = areas / np.where(totals > 0, totals, 1)[ring_of]
    shifts = [np.bincount(ring_of, shares * axis) / 3 for axis in (here + ahead).T]
    middles: Floats = firsts + np.stack(shifts, axis=1)
    return middles
