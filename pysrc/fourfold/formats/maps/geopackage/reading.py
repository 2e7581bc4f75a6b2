"""One layer of a GeoPackage, as a map."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from fourfold.core import Search, limits
from fourfold.core.errors import quoted
from fourfold.formats.jsontext import Json
from fourfold.formats.maps.crs import crs_members
from fourfold.formats.maps.geometries import end_to_end, outlines_of
from fourfold.formats.maps.geopackage.blobs import POLYGON, BlobReader, Part, geometry_of
from fourfold.formats.maps.geopackage.database import opened
from fourfold.formats.maps.geopackage.tables import Rows, Table, rows_of
from fourfold.formats.maps.geopackage.writing import with_column
from fourfold.formats.maps.layer import (
    Layer,
    check_count,
    feature,
    feature_collection,
    labels_of_table,
    polygon_layer,
    read_each,
)


def read_geopackage(data: bytes, table: Table) -> Search[Layer]:
    """The layer of one of a file's tables."""
    with opened(data) as database:
        held = rows_of(database, table, limits.REGIONS)
    check_count(len(held.rows))
    labels = labels_of_table([*held.fields], held.column, [None] * len(held.rows))
    shapes = yield from read_each([row[0] for row in held.rows], labels.names, BlobReader().parts)
    regions = [
        [ring[:, :2] for part in parts if part.kind == POLYGON for ring in part.paths]
        for parts in shapes
    ]
    lengths = [len(ring) for rings in regions for ring in rings]
    outlines = outlines_of(end_to_end(regions, labels.names), lengths, [*map(len, regions)])
    layer = polygon_layer(outlines, labels, held.crs, partial(_collection, shapes, held))
    note = f"The layer {quoted(table.name)} is a view: in a GeoPackage, colors go into a new table."
    notes = layer.notes + (note,) * bool(table.is_view)
    return replace(layer, notes=notes, geopackage=partial(with_column, data, held))


def _collection(shapes: Sequence[list[Part]], held: Rows, geographic: bool) -> Json:
    features = (
        feature(geometry_of(parts, geographic), held.properties(row))
        for row, parts in enumerate(shapes)
    )
    return feature_collection(features, crs_members(held.crs, geographic))
