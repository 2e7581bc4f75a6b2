"""Rings as GeoJSON and TopoJSON nest them, and as `Outlines` lays them flat."""

from array import array
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.formats.maps.layer import ARRAY
from fourfold.geometry.numbers import TOO_LARGE
from fourfold.maps.regions import Outlines, starts
from fourfold.search import InputError, limits
from fourfold.search.errors import quoted

Coordinates = NDArray[np.float64]

WITHOUT_AREA = ("Point", "MultiPoint", "LineString", "MultiLineString")
NOT_FINITE = f"a coordinate is not a finite number below 1e{limits.DIGITS}"


def rings_of(geometry: Any, member: str) -> list[Any]:
    """All of a geometry's rings, which it keeps under "coordinates" or under "arcs"."""
    rings: list[Any] = []
    waiting = [(geometry, 0)]
    while waiting:
        part, depth = waiting.pop()
        kind = _kind(part)
        if kind == "Polygon":
            rings += _array(part.get(member), member)
        elif kind == "MultiPolygon":
            for polygon in _array(part.get(member), member):
                rings += _array(polygon, member)
        elif kind == "GeometryCollection" and depth < limits.NESTING:
            parts = _array(part.get("geometries"), "geometries")
            waiting += [(inner, depth + 1) for inner in reversed(parts)]
        elif kind is not None and kind not in WITHOUT_AREA:
            raise InputError(f"{quoted(kind)} is not a type of geometry")
    return [ring for ring in rings if _array(ring, member)]


def _kind(geometry: Any) -> Any:
    if geometry is None:
        return None
    if not isinstance(geometry, dict):
        raise InputError(f"a geometry must be an object or null, not {quoted(geometry)}")
    if geometry.get("type") is None and ("coordinates" in geometry or "arcs" in geometry):
        raise InputError('the geometry has no "type"')
    return geometry.get("type")


def _array(value: Any, member: str) -> Sequence[Any]:
    if isinstance(value, ARRAY):
        return value
    raise InputError(f'"{member}" has {quoted(value)} where an array belongs')


def coordinates_of(lines: Sequence[Any]) -> Coordinates:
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


def finite(xy: Coordinates) -> Coordinates:
    """The coordinates, once all are seen to be numbers that can be computed with."""
    if not (np.abs(xy) < float(TOO_LARGE)).all():
        raise InputError(NOT_FINITE)
    return xy


def outlines_of(
    xy: Coordinates, ring_lengths: Sequence[int] | NDArray[Any], ring_counts: Sequence[int]
) -> Outlines:
    """Outlines from rings that are not empty. A last corner that repeats the first is dropped."""
    edges = starts(ring_lengths)
    first, last = edges[:-1], edges[1:] - 1
    closed = (xy[first] == xy[last]).all(axis=1) & (first < last)
    return Outlines(
        np.delete(xy, last[closed], axis=0), edges - starts(closed), starts(ring_counts)
    )


def signed_area(ring: Coordinates) -> float:
    """Positive if the ring runs counterclockwise, with y up."""
    x, y = (ring[:, :2] - ring[0, :2]).T
    return float((x[:-1] * y[1:] - x[1:] * y[:-1]).sum()) / 2


def polygon_geometry(rings: Sequence[Coordinates]) -> dict[str, Any] | None:
    """Loose rings as a GeoJSON geometry. A ring inside an odd number of others is a hole."""
    if not rings:
        return None
    rings = [_closed(ring) for ring in rings]
    polygons = [
        [_wound(rings[index], hole=index != group[0]).tolist() for index in group]
        for group in _nested(rings)
    ]
    if len(polygons) == 1:
        return {"type": "Polygon", "coordinates": polygons[0]}
    return {"type": "MultiPolygon", "coordinates": polygons}


def _closed(ring: Coordinates) -> Coordinates:
    missing = max(4 - len(ring), int((ring[0, :2] != ring[-1, :2]).any()))
    return np.concatenate([ring, *[ring[:1]] * missing])


def _wound(ring: Coordinates, hole: bool) -> Coordinates:
    """The ring turned as RFC 7946 asks: a shell counterclockwise and a hole clockwise."""
    return ring[::-1] if (signed_area(ring) > 0) == hole else ring


def _nested(rings: Sequence[Coordinates]) -> list[list[int]]:
    """The rings' indices in groups: each shell, and then its holes."""
    if len(rings) == 1:
        return [[0]]
    low = np.array([ring[:, :2].min(axis=0) for ring in rings], dtype=np.float64)
    high = np.array([ring[:, :2].max(axis=0) for ring in rings], dtype=np.float64)
    areas = np.array([abs(signed_area(ring)) for ring in rings], dtype=np.float64)
    groups: dict[int, list[int]] = {}
    for index in np.argsort(-areas, kind="stable").tolist():
        boxed = ((low <= low[index]) & (high >= high[index])).all(axis=1) & (areas > areas[index])
        smallest_first = sorted(np.flatnonzero(boxed).tolist(), key=areas.__getitem__)
        parent = next((i for i in smallest_first if _encloses(rings[i], rings[index])), None)
        groups.setdefault(parent if parent in groups else index, []).append(index)
    return sorted(groups.values())


def _encloses(outer: Coordinates, inner: Coordinates) -> bool:
    """Rings may touch at a point, so the middles of a few of the inner one's sides vote."""
    middles = ((inner[:-1, :2] + inner[1:, :2]) / 2)[:: max(1, len(inner) // 5)]
    (x0, y0), (x1, y1) = outer[:-1, :2].T, outer[1:, :2].T
    votes = 0
    for x, y in middles.tolist():
        to_the_right = ((x1 - x0) * (y - y0) > (y1 - y0) * (x - x0)) == (y1 > y0)
        votes += int(np.count_nonzero(((y0 > y) != (y1 > y)) & to_the_right)) % 2
    return 2 * votes > len(middles)
