"""GeoJSON geometries as RFC 7946 asks for them.

Rings are closed, shells run counterclockwise and holes clockwise. In longitude and latitude,
nothing crosses the antimeridian. A third column is a height, and is kept unless it is NaN.
"""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from fourfold.formats.jsontext import Json
from fourfold.geometry.antimeridian import (
    HAIR,
    jumps_of,
    pieces,
    stretches,
    with_crossings,
    wrapped,
)
from fourfold.geometry.outlines import Floats

Polygon = Sequence[Floats]


def polygon_geometry(rings: Sequence[Floats], geographic: bool = False) -> Json | None:
    """Loose rings as a geometry. A ring inside an odd number of others is a hole.

    If `geographic`, an edge goes the short way round, and a ring around the globe holds a pole.

    >>> fiji = np.array([[179, -17], [-179, -17], [-179, -16]], dtype=np.float64)
    >>> polygon_geometry([fiji], geographic=True)["type"]
    'MultiPolygon'
    """
    if geographic:
        rings = [in_range(ring) for ring in rings]
        rings = _cut(rings) or rings
    return _geometry("Polygon", [_written(polygon) for polygon in _nested(rings)])


def nested_geometry(polygons: Sequence[Polygon], geographic: bool) -> Json | None:
    """Polygons, each a shell and then its holes, as a geometry."""
    parts: list[Polygon] = []
    for polygon in polygons:
        rings = [in_range(ring) for ring in polygon] if geographic else polygon
        parts += (geographic and _nested(_cut(rings))) or [rings]
    return _geometry("Polygon", [_written(polygon) for polygon in parts if polygon])


def line_geometry(lines: Sequence[Floats], geographic: bool) -> Json | None:
    """Lines as a geometry."""
    if geographic:
        lines = [part for line in lines for part in _cut_line(in_range(line))]
    return _geometry("LineString", [_listed(line) * (1 + (len(line) == 1)) for line in lines])


def in_range(positions: Floats) -> Floats:
    """The same places, with longitudes from -180 to 180."""
    x = positions[:, 0]
    if np.abs(x).max(initial=0) < 180 - HAIR:
        return positions
    moved = positions.copy()
    moved[:, 0] = np.where(np.abs(x) > 180, wrapped(x), x)
    moved[:, 0] = np.where(np.abs(np.abs(x) - 180) < HAIR, np.copysign(180, x), moved[:, 0])
    return moved


def _cut(rings: Sequence[Floats]) -> list[Floats]:
    """The rings, cut along the antimeridian; or none, if there is nothing to cut."""
    crosses = [_crosses(ring) for ring in rings]
    if not any(crosses):
        return []
    spared = [ring for ring, crossing in zip(rings, crosses) if not crossing]
    return pieces(list(compress(rings, crosses))) + spared


def _crosses(ring: Floats) -> bool:
    """Not every wide edge does: a ring that has been cut already may run right across the map."""
    if np.ptp(ring[:, 0]) <= 180:
        return False
    ring = ring[(ring[:, :2] != np.roll(ring[:, :2], 1, axis=0)).any(axis=1)]
    around = ring[(jumps_of(ring) + np.arange(-1, 3, dtype=np.intp)[:, None]) % len(ring)]
    before, here, there, after = around[..., 1]
    along_pole = np.minimum(np.abs(here), np.abs(there)) > 90 - HAIR
    # Down one side of the map, across, and up the other side.
    framed = (np.abs(around[..., 0]) == 180).all(axis=0) & ((before - here) * (after - there) > 0)
    return not (along_pole | framed).all()


def _cut_line(line: Floats) -> list[Floats]:
    jumps = np.flatnonzero(np.abs(np.diff(line[:, 0])) > 180)
    return (stretches(with_crossings(line, jumps)) if len(jumps) else []) or [line]


def _geometry(kind: str, parts: list[list[object]]) -> Json | None:
    if len(parts) == 1:
        return {"type": kind, "coordinates": parts[0]}
    return {"type": "Multi" + kind, "coordinates": parts} if parts else None


def _written(polygon: Polygon) -> list[object]:
    return [_listed(_wound(_closed(ring), hole=index > 0)) for index, ring in enumerate(polygon)]


def _listed(path: Floats) -> list[object]:
    positions: list[list[float]] = path.tolist()
    return (
        [each[:2] if np.isnan(each[-1]) else each for each in positions]
        if np.isnan(path).any()
        else [*positions]
    )


def signed_area(ring: Floats) -> float:
    """Positive if the ring runs counterclockwise, with y up."""
    x, y = (ring[:, :2] - ring[0, :2]).T
    return float((x[:-1] * y[1:] - x[1:] * y[:-1]).sum()) / 2


def _closed(ring: Floats) -> Floats:
    corners = ring[:-1] if len(ring) > 1 and (ring[0, :2] == ring[-1, :2]).all() else ring
    return np.concatenate([corners, *[ring[:1]] * max(4 - len(corners), 1)])


def _wound(ring: Floats, hole: bool) -> Floats:
    return ring[::-1] if (signed_area(ring) > 0) == hole else ring


def _nested(rings: Sequence[Floats]) -> list[Polygon]:
    """The rings in groups: each shell, and then its holes."""
    if len(rings) < 2:
        return [[ring] for ring in rings]
    rings = [_closed(ring) for ring in rings]
    low = np.array([ring[:, :2].min(axis=0) for ring in rings], dtype=np.float64)
    high = np.array([ring[:, :2].max(axis=0) for ring in rings], dtype=np.float64)
    areas = np.array([abs(signed_area(ring)) for ring in rings], dtype=np.float64)
    groups: dict[int, list[int]] = {}
    for index in np.argsort(-areas, kind="stable").tolist():
        boxed = ((low <= low[index]) & (high >= high[index])).all(axis=1) & (areas > areas[index])
        smallest_first = sorted(np.flatnonzero(boxed).tolist(), key=areas.__getitem__)
        parent = next((i for i in smallest_first if _encloses(rings[i], rings[index])), None)
        groups.setdefault(parent if parent in groups else index, []).append(index)
    return [[rings[index] for index in group] for group in sorted(groups.values())]


def _encloses(outer: Floats, inner: Floats) -> bool:
    """Rings may touch at a point, so the middles of a few of the inner one's sides vote."""
    middles = ((inner[:-1, :2] + inner[1:, :2]) / 2)[:: max(1, len(inner) // 5)]
    (x0, y0), (x1, y1) = outer[:-1, :2].T, outer[1:, :2].T
    votes = 0
    for x, y in middles.tolist():
        to_the_right = ((x1 - x0) * (y - y0) > (y1 - y0) * (x - x0)) == (y1 > y0)
        votes += int(np.count_nonzero(((y0 > y) != (y1 > y)) & to_the_right)) % 2
    return 2 * votes > len(middles)
