"""A shapefile: shapes in the .shp, their properties in the .dbf, their projection in the .prj.

The .shp is as in ESRI's Shapefile Technical Description of 1998.

After a header of 100 bytes come the records. Each has its number and its
length in 16-bit words, both big-endian, and then a little-endian shape:

    type | box | part count | point count | each part's start | x y ... | z range | z ...
    0      4     36           40            44

A MultiPoint lacks the part count and the starts, and a Point is only `type x y z`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from struct import error as struct_error
from struct import unpack_from
from typing import NamedTuple

import numpy as np

from fourfold.core import InputError, Search, limits
from fourfold.core.words import counted
from fourfold.formats.files import SHAPEFILE
from fourfold.formats.jsontext import Json
from fourfold.formats.maps.crs import crs_members
from fourfold.formats.maps.dbf import DELETED, Attributes, read_attributes
from fourfold.formats.maps.geometries import (
    end_to_end,
    in_range,
    line_geometry,
    outlines_of,
    polygon_geometry,
)
from fourfold.formats.maps.layer import (
    NOUNS,
    Layer,
    check_count,
    feature,
    feature_collection,
    labels_of_table,
    polygon_layer,
    read_each,
)
from fourfold.geometry.outlines import Floats, Outlines

HEADER = 100
NULL, POINT, LINE, POLYGON, MULTIPOINT = 0, 1, 3, 5, 8
KINDS = {NULL: NULL} | {
    kind + extra: kind for kind in (POINT, LINE, POLYGON, MULTIPOINT) for extra in (0, 10, 20)
}
WITH_HEIGHTS = range(10, 20)  # types from 20 on have only measures, which GeoJSON cannot hold


class Geometry(NamedTuple):
    """A record's points, and where among them each part begins and the last ends."""

    kind: int
    xy: Floats
    edges: list[int]
    heights: Floats | None = None


NOTHING = Geometry(NULL, np.zeros((0, 2), dtype=np.float64), [0])


def records_of(shp: bytes, shx: bytes = b"", kind: str = "Polygon") -> list[memoryview]:
    """Each shape's bytes. An edited file can have gaps, which only its index tells of."""
    if not shp.startswith(SHAPEFILE) or len(shp) < HEADER:
        raise InputError("this is not a .shp file, or it is cut off")
    spans = _indexed_spans(shp, shx) or _walked_spans(shp, kind)
    check_count(len(spans) or 1, kind)
    whole = memoryview(shp)
    return [whole[start:end] for start, end in spans]


def _indexed_spans(shp: bytes, shx: bytes) -> list[list[int]]:
    """Where the index puts the shapes; nothing if it does not suit this .shp file."""
    count = (len(shx) - HEADER) // 8
    if not 0 < count <= limits.POINTS or unpack_from(">i", shx, 24)[0] * 2 != len(shx):
        return []
    words = np.frombuffer(shx, ">u4", 2 * count, HEADER).astype(np.int64)
    offsets, lengths = 2 * words.reshape(-1, 2).T
    ends = offsets + 8 + lengths
    if offsets.min() < HEADER or ends.max() > len(shp) or lengths.sum() > len(shp):
        return []
    spans: list[list[int]] = np.stack([offsets + 8, ends], axis=1).tolist()
    return spans


def _walked_spans(shp: bytes, kind: str) -> list[list[int]]:
    spans: list[list[int]] = []
    offset, promised = HEADER, 2 * unpack_from(">I", shp, 24)[0]
    while offset < (promised if promised > HEADER else len(shp)):
        end = offset + 8 + 2 * int.from_bytes(shp[offset + 4 : offset + 8], "big")
        if end > len(shp):
            raise InputError(f"feature {len(spans)}: the .shp file is cut off")
        spans.append([offset + 8, end])
        check_count(len(spans), kind)
        offset = end
    return spans


def holds(record: memoryview, kind: str) -> bool:
    """Whether a record holds a "Polygon", or a "Point" or several."""
    found = KINDS.get(int.from_bytes(record[:4], "little"))
    return found == POLYGON if kind == "Polygon" else found in (POINT, MULTIPOINT)


def read_shape(record: memoryview) -> Geometry:
    """The shape in a record, without its empty parts."""
    code = int.from_bytes(record[:4], "little")
    if code not in KINDS:
        raise InputError(f"shape type {code} is not a point, a line or a polygon")
    if code == NULL:
        return NOTHING
    try:
        offset, count, parts = _layout(record, KINDS[code])
        xy = np.frombuffer(record, "<f8", 2 * count, offset).reshape(-1, 2)
        offset += 16 * count + (0 if KINDS[code] == POINT else 16)
        heights = np.frombuffer(record, "<f8", count, offset) if code in WITH_HEIGHTS else None
    except (struct_error, ValueError, OverflowError):
        raise InputError("the shape has more parts or points than its record holds") from None
    edges = [*parts, count]
    if edges[0] != 0 or edges != sorted(edges):
        raise InputError("the shape's parts are out of order")
    return Geometry(KINDS[code], xy, list(dict.fromkeys(edges)), heights)


def _layout(record: memoryview, kind: int) -> tuple[int, int, tuple[int, ...]]:
    """Where the points begin, how many they are, and the first of each part."""
    if kind == POINT:
        return 4, 1, (0,)
    if kind == MULTIPOINT:
        return 40, unpack_from("<I", record, 36)[0], (0,)
    parts, count = unpack_from("<II", record, 36)
    return 44 + 4 * parts, count, unpack_from(f"<{parts}I", record, 44)


def geometry_of(shape: Geometry, geographic: bool) -> Json | None:
    """The same shape in GeoJSON."""
    points = shape.xy
    if shape.heights is not None and np.isfinite(shape.heights).all():
        points = np.column_stack([points, shape.heights])
    parts = [points[start:end] for start, end in pairwise(shape.edges)]
    if shape.kind == POLYGON or not parts:
        return polygon_geometry(parts, geographic)
    if shape.kind == LINE:
        return line_geometry(parts, geographic)
    positions = (in_range(points) if geographic else points).tolist()
    if shape.kind == POINT:
        return {"type": "Point", "coordinates": positions[0]}
    return {"type": "MultiPoint", "coordinates": positions}


def read_shapefile(files: Mapping[str, bytes]) -> Search[Layer]:
    """The layer of a shapefile, whose files go by their endings. Only ".shp" is needed."""
    records, table, notes = live_records(files, "Polygon")
    check_count(len(records))
    labels = labels_of_table([*table.fields], table.column, [None] * len(records))
    shapes = yield from read_each(records, labels.names, read_shape)
    end_to_end([[shape.xy] for shape in shapes], labels.names)
    wkt = crs_of(files)
    layer = polygon_layer(_outlines(shapes), labels, wkt, partial(_collection, shapes, table, wkt))
    return replace(layer, notes=notes + layer.notes)


def crs_of(files: Mapping[str, bytes]) -> str:
    """The WKT in the .prj file, if there is one."""
    return files.get(".prj", b"").decode("utf-8-sig", "replace").strip()


def live_records(
    files: Mapping[str, bytes], kind: str
) -> tuple[list[memoryview], Attributes, tuple[str, ...]]:
    """The shapes and rows that have not been deleted, and notes."""
    records = records_of(files[".shp"], files.get(".shx", b""), kind)
    if not (dbf := files.get(".dbf")):
        return (
            records,
            Attributes({}, []),
            (f"With no .dbf file, the {NOUNS[kind]} have no names.",),
        )
    table = read_attributes(dbf, files.get(".cpg", b""), len(records))
    live = [index for index, row in enumerate(table.rows) if not row.startswith(DELETED)]
    deleted = len(records) - len(live)
    note = f"Skipped {counted(deleted, 'shape')} that the .dbf file marks as deleted."
    table = replace(table, rows=[table.rows[index] for index in live])
    return [records[index] for index in live], table, table.notes + (note,) * bool(deleted)


def _outlines(shapes: Sequence[Geometry]) -> Outlines:
    polygons = [shape if shape.kind == POLYGON else NOTHING for shape in shapes]
    return outlines_of(
        np.concatenate([shape.xy for shape in polygons], dtype=np.float64),
        [end - start for shape in polygons for start, end in pairwise(shape.edges)],
        [len(shape.edges) - 1 for shape in polygons],
    )


def _collection(shapes: Sequence[Geometry], table: Attributes, wkt: str, geographic: bool) -> Json:
    columns = {name: table.column(name) for name in table.fields}
    features = (
        feature(geometry_of(shape, geographic), {name: columns[name][row] for name in columns})
        for row, shape in enumerate(shapes)
    )
    return feature_collection(features, crs_members(wkt, geographic))
