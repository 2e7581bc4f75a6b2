"""Rings as GeoJSON and TopoJSON nest them, and as `Outlines` lays them flat."""

from array import array
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.core import InputError, limits
from fourfold.core.errors import quoted
from fourfold.formats.maps.layer import ARRAY
from fourfold.geometry.numbers import TOO_LARGE
from fourfold.geometry.outlines import Floats, Outlines, starts

WITHOUT_AREA = ("Point", "MultiPoint", "LineString", "MultiLineString")
NOT_FINITE = f"a coordinate is not a finite number below 1e{limits.DIGITS}"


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


def outlines_of(
    xy: Floats, ring_lengths: Sequence[int] | NDArray[Any], ring_counts: Sequence[int]
) -> Outlines:
    """Outlines from rings that are not empty. A last corner that repeats the first is dropped."""
    edges = starts(ring_lengths)
    first, last = edges[:-1], edges[1:] - 1
    closed = (xy[first] == xy[last]).all(axis=1) & (first < last)
    return Outlines(
        np.delete(xy, last[closed], axis=0), edges - starts(closed), starts(ring_counts)
    )
