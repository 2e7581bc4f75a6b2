"""A geometry's bytes: a GeoPackage header, and then well-known binary (WKB).

    "GP" | version | flags | system's ID | envelope | byte order | type | count | items ...
    0      2         3       4             8

A type's last digits tell its kind, and its thousands whether positions also have a height (1),
a measure (2) or both (3). The items are positions, rings of positions, or whole geometries.
"""

from collections.abc import Sequence
from contextlib import suppress
from math import isnan
from struct import error as struct_error
from struct import pack, unpack_from
from typing import Any, NamedTuple

import numpy as np

from fourfold.core import InputError, limits
from fourfold.formats.jsontext import Json
from fourfold.formats.maps.geometries import (
    array_of,
    coordinates_of,
    finite,
    in_range,
    line_geometry,
    nested_geometry,
    with_heights,
)
from fourfold.formats.maps.geopackage.arcs import arc
from fourfold.geometry.outlines import Floats

TYPES = {"Point": 1, "LineString": 2, "Polygon": 3, "GeometryCollection": 7}
TYPES |= {"MultiPoint": 4, "MultiLineString": 5, "MultiPolygon": 6}
POINT, LINE, POLYGON = 1, 2, 3
ARCS, COMPOUND_CURVE, CURVED_POLYGON, TRIANGLE = 8, 9, 10, 17
GROUPS = (4, 5, 6, 7, 11, 12, 15, 16)  # the last four hold curves, surfaces, faces and triangles
CODES_OF = {"Point": (1, 4, 7), "Polygon": (3, 6, 7, 10, 12, 15, 16, 17)}
# The flags: bit 0 is the header's byte order, and bits 1 to 3 say which envelope it has.
LITTLE_ENDIAN, XY_ENVELOPE, EMPTY, EXTENDED = 0b1, 0b10, 0b1_0000, 0b10_0000
ENVELOPE_BYTES = (0, 32, 48, 48, 64)
OPENING = 8 + 64 + 5  # bytes that are sure to hold the type
OLD_HEIGHTS, OLD_MEASURES = 2**31, 2**30  # as PostGIS and old releases of GDAL mark them
DAMAGED = "the geometry is damaged or cut off"


class Part(NamedTuple):
    """A point or a line, with one path, or a polygon's shell and holes. Heights are a column."""

    kind: int
    paths: list[Floats]


class BlobReader:
    """Reads one layer's geometries, counting the corners that their curves grow into."""

    def __init__(self) -> None:
        self._blob, self._offset, self._corners = b"", 0, 0

    def parts(self, blob: Any) -> list[Part]:
        """The parts of a geometry that are not empty."""
        if blob is None:
            return []
        try:
            return self._geometry(0) if self._begin(blob) else []
        except (struct_error, IndexError, ValueError, OverflowError) as error:
            raise error if isinstance(error, InputError) else InputError(DAMAGED) from None

    def holds(self, opening: Any, kind: str) -> bool:
        """Whether a geometry's first bytes promise a "Point" or a "Polygon"."""
        with suppress(InputError, struct_error, IndexError):
            return self._begin(opening) and self._type()[1] in CODES_OF[kind]
        return False

    def _begin(self, blob: Any) -> bool:
        """Pass the header. False if it says that the geometry is empty."""
        if not isinstance(blob, bytes) or not blob.startswith(b"GP\0") or blob[3] & EXTENDED:
            raise InputError("the geometry is not in the standard form of a GeoPackage")
        self._blob, self._offset = blob, 8 + ENVELOPE_BYTES[blob[3] >> 1 & 0b111]
        return not blob[3] & EMPTY

    def _type(self) -> tuple[str, int, int, int]:
        """The byte order, the kind, the numbers in a position, and how many of them we keep."""
        order = "><"[self._blob[self._offset]]
        self._offset += 1
        code = self._count(order)
        extras, kind = divmod(code % OLD_MEASURES, 1000)
        has_height = (False, True, False, True)[extras] or bool(code & OLD_HEIGHTS)
        has_measure = extras > 1 or bool(code & OLD_MEASURES)
        return order, kind, 2 + has_height + has_measure, 2 + has_height

    def _count(self, order: str) -> int:
        self._offset += 4
        return int(unpack_from(order + "I", self._blob, self._offset - 4)[0])

    def _geometry(self, depth: int) -> list[Part]:
        if depth > limits.NESTING:
            raise InputError(f"the geometry nests more than {limits.NESTING} deep")
        order, kind, width, kept = self._type()

        def path(count: int) -> Floats:
            numbers = np.frombuffer(self._blob, order + "f8", count * width, self._offset)
            self._offset += numbers.nbytes
            return numbers.reshape(count, width)[:, :kept]

        if kind == POINT:
            position = path(1)
            return [] if isnan(position[0, 0]) else [Part(POINT, [position])]
        count = self._count(order)
        if kind == LINE:
            return _part(LINE, [path(count)])
        if kind == ARCS:
            return _part(LINE, [self._straightened(path(count))] if count else [])
        if kind in (POLYGON, TRIANGLE):
            return _part(POLYGON, [path(self._count(order)) for _ in range(count)])
        if kind not in (*GROUPS, COMPOUND_CURVE, CURVED_POLYGON):
            raise InputError(f"geometry type {kind} is not a point, a line or a polygon")
        parts = [part for _ in range(count) for part in self._geometry(depth + 1)]
        if kind in GROUPS or not parts:
            return parts
        paths = [path for part in parts for path in part.paths]
        return _part(POLYGON, paths) if kind == CURVED_POLYGON else _part(LINE, [_joined(paths)])

    def _straightened(self, path: Floats) -> Floats:
        """Each arc has three positions, and begins where the last one ended."""
        if len(path) < 3 or len(path) % 2 == 0:
            raise InputError(DAMAGED)
        arcs, path = [], finite(path.astype(np.float64))
        for start in range(0, len(path) - 1, 2):
            arcs.append(arc(path[start : start + 3]))
            self._corners += len(arcs[-1])
            if self._corners > limits.CORNERS:
                raise InputError(f"the curves have more corners than the limit, {limits.CORNERS:,}")
        return _joined(arcs)


def _part(kind: int, paths: list[Floats]) -> list[Part]:
    paths = [path for path in paths if len(path)]
    return [Part(kind, paths)] if paths else []


def _joined(paths: Sequence[Floats]) -> Floats:
    return np.concatenate([paths[0], *(path[1:] for path in paths[1:])])


def geometry_of(parts: Sequence[Part], geographic: bool) -> Json | None:
    """The same parts in GeoJSON."""
    points, lines, polygons = (
        [[_plain(path) for path in part.paths] for part in parts if part.kind == kind]
        for kind in (POINT, LINE, POLYGON)
    )
    positions = [(in_range(path) if geographic else path)[0].tolist() for [path] in points]
    members = [
        len(positions) == 1 and {"type": "Point", "coordinates": positions[0]},
        len(positions) > 1 and {"type": "MultiPoint", "coordinates": positions},
        line_geometry([path for [path] in lines], geographic),
        nested_geometry(polygons, geographic),
    ]
    found = [member for member in members if isinstance(member, dict)]
    if len(found) > 1:
        return {"type": "GeometryCollection", "geometries": found}
    return found[0] if found else None


def _plain(path: Floats) -> Floats:
    """A path in this machine's byte order, without heights that JSON could not spell."""
    path = (path if np.isfinite(path).all() else path[:, :2]).astype(np.float64)
    finite(path[:, :2])
    return path


class Blob(NamedTuple):
    """A geometry to be stored, with its type's name and its envelope: x0, x1, y0, y1."""

    data: bytes
    type_name: str
    envelope: tuple[float, ...]
    has_heights: bool


def blob_of(geometry: Any, system: int, as_multi: bool) -> Blob | None:
    """A GeoJSON geometry as it is stored, or None if it is empty. A Polygon may be made Multi."""
    geometry = getattr(geometry, "__geo_interface__", geometry)
    if as_multi and geometry and geometry.get("type") == "Polygon":
        geometry = {"type": "MultiPolygon", "coordinates": [geometry["coordinates"]]}
    items = _items(geometry)
    paths = [item for item in items if isinstance(item, np.ndarray)]
    if not paths:
        return None
    has_heights = any(path.shape[1] > 2 for path in paths)
    xy = np.concatenate([path[:, :2] for path in paths])
    (x0, y0), (x1, y1) = xy.min(axis=0).tolist(), xy.max(axis=0).tolist()
    chunks = [pack("<2sBBi4d", b"GP", 0, LITTLE_ENDIAN | XY_ENVELOPE, system, x0, x1, y0, y1)]
    for item in items:
        if isinstance(item, str):
            chunks.append(pack("<BI", LITTLE_ENDIAN, TYPES[item] + 1000 * has_heights))
        elif isinstance(item, int):
            chunks.append(pack("<I", item))
        else:
            numbers = np.zeros((len(item), 2 + has_heights), dtype="<f8")
            numbers[:, : item.shape[1]] = np.nan_to_num(item)
            chunks.append(numbers.tobytes())
    return Blob(b"".join(chunks), geometry["type"].upper(), (x0, x1, y0, y1), has_heights)


def _items(geometry: Any) -> list[str | int | Floats]:
    """What WKB lists for a geometry, in order: types, counts and positions. Nothing, if empty."""
    kind = geometry.get("type") if geometry else None
    if kind is None:
        return []
    member = "geometries" if kind == "GeometryCollection" else "coordinates"
    within = array_of(geometry.get(member) or [], member)
    if kind == "Point":
        return [kind, _path([within])] if within else []
    if kind == "LineString":
        return [kind, len(within), _path(within)] if within else []
    parts: list[list[Any]]
    if kind == "Polygon":
        parts = [[len(ring), ring] for ring in (_closed(_path(ring)) for ring in within if ring)]
    elif kind == "GeometryCollection":
        parts = [_items(part) for part in within]
    else:
        parts = [_items({"type": kind.removeprefix("Multi"), member: part}) for part in within]
    parts = [part for part in parts if part]
    return [kind, len(parts), *(item for part in parts for item in part)] if parts else []


def _path(positions: Any) -> Floats:
    return with_heights(coordinates_of([positions]), [positions])


def _closed(ring: Floats) -> Floats:
    return ring if (ring[0, :2] == ring[-1, :2]).all() else np.concatenate([ring, ring[:1]])
