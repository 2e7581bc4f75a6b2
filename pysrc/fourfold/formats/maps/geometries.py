"""GeoJSON geometries: read as they nest their rings, and written as RFC 7946 asks.

Rings are closed, shells run counterclockwise and holes clockwise. In longitude and latitude,
nothing crosses the antimeridian. A third column is a height, and is kept unless it is NaN.
"""

from array import array
from collections.abc import Sequence
from itertools import chain, compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.core import InputError, limits
from fourfold.core.errors import quoted
from fourfold.core.words import at
from fourfold.formats.jsontext import Json
from fourfold.formats.maps.layer import ARRAY, place
from fourfold.geometry.antimeridian import (
    HAIR,
    jumps_of,
    pieces,
    stretches,
    with_crossings,
    wrapped,
)
from fourfold.geometry.numbers import TOO_LARGE
from fourfold.geometry.outlines import Floats, Outlines, starts

WITHOUT_AREA = ("Point", "MultiPoint", "LineString", "MultiLineString")
NOT_FINITE = f"a coordinate is not a finite number below 1e{limits.DIGITS}"
Polygon = Sequence[Floats]


def rings_of(geometry: Any, member: str) -> list[Any]:
    """All of a geometry's rings, which it keeps under "coordinates" or under "arcs"."""
    return [
        ring for rings in polygons_of(geometry, member) for ring in rings if array_of(ring, member)
    ]


def polygons_of(geometry: Any, member: str) -> list[Sequence[Any]]:
    """All of a geometry's polygons, each a list of rings."""
    polygons = []
    waiting = [(geometry, 0)]
    while waiting:
        part, depth = waiting.pop()
        kind = _kind(part)
        if kind == "Polygon":
            polygons.append(array_of(part.get(member), member))
        elif kind == "MultiPolygon":
            for polygon in array_of(part.get(member), member):
                polygons.append(array_of(polygon, member))
        elif kind == "GeometryCollection" and depth < limits.NESTING:
            parts = array_of(part.get("geometries"), "geometries")
            waiting += [(inner, depth + 1) for inner in reversed(parts)]
        elif kind is not None and kind not in WITHOUT_AREA:
            raise InputError(f"{quoted(kind)} is not a type of geometry")
    return polygons


def _kind(geometry: Any) -> Any:
    if geometry is None:
        return None
    if not isinstance(geometry, dict):
        raise InputError(f"a geometry must be an object or null, not {quoted(geometry)}")
    if geometry.get("type") is None and ("coordinates" in geometry or "arcs" in geometry):
        raise InputError('the geometry has no "type"')
    return geometry.get("type")


def array_of(value: Any, member: str) -> Sequence[Any]:
    """A value within this member that must be an array."""
    if isinstance(value, ARRAY):
        return value
    raise InputError(f'"{member}" has {quoted(value)} where an array belongs')


def coordinates_of(lines: Sequence[Any]) -> Floats:
    """The x and y of every position in some lines, end to end. Heights are left out."""
    try:
        positions = list(chain.from_iterable(lines))
        if set(map(len, positions)) != {2}:
            positions = [(position[0], position[1]) for position in positions]
        numbers = array("d", list(chain.from_iterable(positions)))  # numpy would take "1" or None
    except (TypeError, LookupError):
        raise InputError("a position must be an array of two or more numbers") from None
    except OverflowError:
        raise InputError(NOT_FINITE) from None
    return finite(np.array(numbers, dtype=np.float64).reshape(-1, 2))


def with_heights(xy: Floats, lines: Sequence[Any]) -> Floats:
    """The coordinates of these lines, and if any has a height, a third column. NaN is no height."""
    thirds = [position[2] if len(position) > 2 else None for line in lines for position in line]
    if not any(third is not None for third in thirds):
        return xy
    heights = [z if isinstance(z, int | float) and abs(z) < TOO_LARGE else np.nan for z in thirds]
    return np.column_stack([xy, np.array(heights, dtype=np.float64)])


def finite(xy: Floats) -> Floats:
    """The coordinates, once all are seen to be numbers that can be computed with."""
    if not (np.abs(xy) < float(TOO_LARGE)).all():
        raise InputError(NOT_FINITE)
    return xy


def end_to_end(features: Sequence[Sequence[Floats]], names: Sequence[str]) -> Floats:
    """The positions in all the features' paths. If one is no number, its feature is named."""
    paths = [np.zeros((0, 2), dtype=np.float64), *chain.from_iterable(features)]
    try:
        return finite(np.concatenate(paths, dtype=np.float64))
    except InputError:
        for index, suspects in enumerate(features):
            with at(place(index, names[index])):
                for path in suspects:
                    finite(path)
        raise


def outlines_of(
    xy: Floats, ring_lengths: Sequence[int] | NDArray[Any], ring_counts: Sequence[int]
) -> Outlines:
    """Outlines from rings that are not empty. A last corner that repeats the first is dropped."""
    edges = starts(ring_lengths)
    first, last = edges[:-1], edges[1:] - 1
    closed = (xy[first] == xy[last]).all(axis=1) & (first < last)
    kept = np.ones(len(xy), dtype=np.bool_)
    kept[last[closed]] = False
    return Outlines(xy.compress(kept, axis=0), edges - starts(closed), starts(ring_counts))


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
