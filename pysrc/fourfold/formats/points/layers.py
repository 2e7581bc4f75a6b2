"""Points from a shapefile, a GeoPackage or a zip file."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from fourfold.core import InputError, Search, limits
from fourfold.formats.maps import shapefile
from fourfold.formats.maps.archive import Archive
from fourfold.formats.maps.crs import is_geographic, stated_member
from fourfold.formats.maps.geometries import end_to_end
from fourfold.formats.maps.layer import check_count, read_each, refuse_layer
from fourfold.formats.maps.members import Member, choose_member, geopackage_bytes, shapefile_parts
from fourfold.formats.points.columns import PointsFile, are_degrees, require_on_globe
from fourfold.formats.points.lines import READING
from fourfold.formats.points.structured import read_structured, unplaced_notes
from fourfold.formats.text import decode
from fourfold.geometry.outlines import Floats
from fourfold.geometry.points import as_points

NO_SYSTEM = "The file names no coordinate system, so its numbers are taken as a plane."
WRONG_SYSTEM = "The file says degrees, but no point can be, so its numbers are taken as a plane."
NO_POINT = "expected a Point or MultiPoint, not a line or a polygon"


class Features(NamedTuple):
    """Each feature's positions, and what else the file says."""

    positions: Sequence[Sequence[Floats]]
    has_heights: bool
    crs: str
    properties: Callable[[int], dict[str, Any]]
    notes: tuple[str, ...] = ()


def read_packed(text: str, layer: str | None, flat: bool) -> Search[PointsFile]:
    """The points of one layer. With none named, it is the one that has the most."""
    zipped = Archive(text)
    member = choose_member(zipped, layer, "Point")
    with member.blamed():
        if member.table or member.is_shapefile:
            read = _from_table if member.table else _from_shapefile
            file = _gathered((yield from read(zipped, member)), flat)
        else:
            refuse_layer(None if member.layers else layer)
            text = decode(zipped.read(member.path), member.path)
            file = yield from read_structured(text, None, flat)
    return replace(file, notes=member.notes + file.notes, layer=member.layer, layers=member.layers)


def _from_shapefile(zipped: Archive, member: Member) -> Search[Features]:
    files = shapefile_parts(zipped, member.path)
    records, table, notes = shapefile.live_records(files, "Point")

    def read(record: memoryview) -> shapefile.Geometry:
        shape = shapefile.read_shape(record)
        if shape.kind in (shapefile.LINE, shapefile.POLYGON):
            raise InputError(NO_POINT)
        return shape

    shapes = yield from read_each(records, [""] * len(records), read, READING)
    has_heights = any(shape.heights is not None for shape in shapes)
    positions = [[shape.xy] for shape in shapes]
    return Features(positions, has_heights, shapefile.crs_of(files), table.properties, notes)


def _from_table(zipped: Archive, member: Member) -> Search[Features]:
    from fourfold.formats.maps.geopackage import blobs, database, tables  # the page fetches sqlite3

    assert member.table
    with database.opened(geopackage_bytes(zipped, member.path)) as file:
        held = tables.rows_of(file, member.table, limits.POINTS)
    check_count(len(held.rows), "Point")
    reader = blobs.BlobReader()

    def read(row: tuple[Any, ...]) -> list[Floats]:
        parts = reader.parts(row[0])
        if any(part.kind != blobs.POINT for part in parts):
            raise InputError(NO_POINT)
        return [part.paths[0] for part in parts]

    positions = yield from read_each(held.rows, [""] * len(held.rows), read, READING)
    if has_heights := any(path.shape[1] > 2 for paths in positions for path in paths):
        positions = [[path[:, :2] for path in paths] for paths in positions]
    return Features(positions, has_heights, held.crs, held.properties)


def _gathered(features: Features, flat: bool) -> PointsFile:
    counts = [sum(map(len, paths)) for paths in features.positions]
    rows = np.repeat(np.arange(len(counts), dtype=np.int64), counts).tolist()
    points = as_points(end_to_end(features.positions, [""] * len(counts)))
    notes = [*features.notes, *unplaced_notes(counts.count(0), "feature")]
    notes += ["Left out the heights."] * features.has_heights
    said = is_geographic(features.crs)
    if said is None and not flat and len(points) and are_degrees(points, None):
        notes.append(NO_SYSTEM)
    if said and len(points) and (np.abs(points.xy).max(axis=1) > 360).all():
        said = False
        notes.append(WRONG_SYSTEM)
    if degrees := bool(said) and not flat:
        require_on_globe(points, lambda point: f"feature {rows[point]}")
    return PointsFile(
        points,
        tuple(notes),
        is_geojson=True,
        degrees=degrees,
        crs=stated_member(features.crs),
        rows=rows,
        properties=features.properties,
    )
