"""A shapefile: shapes in the .shp, their properties in the .dbf, their projection in the .prj."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np

from fourfold.core import InputError, Search
from fourfold.core.words import at, counted
from fourfold.formats.jsontext import Json
from fourfold.formats.maps.crs import crs_members
from fourfold.formats.maps.dbf import DELETED, Attributes, read_attributes
from fourfold.formats.maps.layer import (
    Layer,
    check_count,
    feature,
    feature_collection,
    labels_of_table,
    place,
    polygon_layer,
    read_each,
)
from fourfold.formats.maps.rings import finite, outlines_of
from fourfold.formats.maps.shp import (
    NOTHING,
    POLYGON,
    Geometry,
    geometry_of,
    read_shape,
    records_of,
)
from fourfold.geometry.outlines import Outlines


def read_shapefile(files: Mapping[str, bytes]) -> Search[Layer]:
    """The layer of a shapefile, whose files go by their endings. Only ".shp" is needed."""
    records, table, notes = _live_records(files)
    check_count(len(records))
    labels = labels_of_table([*table.fields], table.column, [None] * len(records))
    shapes = yield from read_each(records, labels.names, read_shape)
    _check_finite(shapes, labels.names)
    wkt = files.get(".prj", b"").decode("utf-8-sig", "replace").strip()
    layer = polygon_layer(_outlines(shapes), labels, wkt, partial(_collection, shapes, table, wkt))
    return replace(layer, notes=notes + layer.notes)


def _live_records(
    files: Mapping[str, bytes],
) -> tuple[list[memoryview], Attributes, tuple[str, ...]]:
    """The shapes and rows that have not been deleted, and notes."""
    records = records_of(files[".shp"], files.get(".shx", b""))
    if not (dbf := files.get(".dbf")):
        return records, Attributes({}, []), ("With no .dbf file, the regions have no names.",)
    table = read_attributes(dbf, files.get(".cpg", b""), len(records))
    live = [index for index, row in enumerate(table.rows) if not row.startswith(DELETED)]
    deleted = len(records) - len(live)
    note = f"Skipped {counted(deleted, 'shape')} that the .dbf file marks as deleted."
    table = replace(table, rows=[table.rows[index] for index in live])
    return [records[index] for index in live], table, table.notes + (note,) * bool(deleted)


def _check_finite(shapes: Sequence[Geometry], names: Sequence[str]) -> None:
    try:
        finite(np.concatenate([shape.xy for shape in shapes]))
    except InputError:
        for index, shape in enumerate(shapes):
            with at(place(index, names[index])):
                finite(shape.xy)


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
