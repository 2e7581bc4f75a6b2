"""A shapefile: shapes in the .shp, their properties in the .dbf, their projection in the .prj."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from fourfold.core import InputError, Progress, Search
from fourfold.core.words import at, counted
from fourfold.formats.maps.crs import crs_members, read_units
from fourfold.formats.maps.dbf import DELETED, Attributes, read_attributes
from fourfold.formats.maps.labels import labels_of_table
from fourfold.formats.maps.layer import (
    BATCH,
    READING,
    Json,
    Layer,
    check_count,
    feature,
    feature_collection,
    place,
    ringless_notes,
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
    names, ids, properties = labels_of_table([*table.fields], table.column, [None] * len(records))
    shapes = []
    for index, record in enumerate(records):
        if index % BATCH == 0:
            yield Progress(READING, index / len(records))
        try:
            shapes.append(read_shape(record))
        except InputError as error:
            raise InputError(f"{place(index, names[index])}: {error}") from None
    _check_finite(shapes, names)
    outlines = _outlines(shapes)
    wkt = files.get(".prj", b"").decode("utf-8-sig", "replace").strip()
    geographic, guesses = read_units(outlines, wkt)
    members = crs_members(wkt, geographic)
    return Layer(
        count=len(shapes),
        outlines=outlines,
        names=names,
        ids=ids,
        properties=properties,
        collection=lambda: feature_collection(_features(shapes, table, geographic), members),
        crs=wkt,
        geographic=geographic,
        notes=notes + guesses + ringless_notes(outlines, names),
    )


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


def _features(shapes: Sequence[Geometry], table: Attributes, geographic: bool) -> Iterator[Json]:
    columns = {name: table.column(name) for name in table.fields}
    for index, shape in enumerate(shapes):
        properties = {name: cells[index] for name, cells in columns.items()}
        yield feature(geometry_of(shape, geographic), properties)
