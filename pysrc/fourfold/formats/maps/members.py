"""The layers in a zip file, and which of them is read.

A shapefile or a GeoPackage that came alone is kept as a zip file too.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, NamedTuple

from fourfold.core import InputError, choose
from fourfold.core.words import at
from fourfold.formats.files import LOG, SHAPEFILE_PARTS, stem_and_ending
from fourfold.formats.maps import archive, shapefile
from fourfold.formats.maps.archive import Archive
from fourfold.formats.maps.layer import NOUNS, fullest

if TYPE_CHECKING:
    from fourfold.formats.maps.geopackage.tables import Table

ZIPPED_MAPS = (
    ".shp",
    ".geojson",
    ".topojson",
    ".json",
    ".geojsonl",
    ".geojsons",
    ".ndjson",
    ".col",
)
ZIPS_DEEP = 3  # within the one that is opened


class Member(NamedTuple):
    """The file that holds the chosen `layer`, and for a GeoPackage the `table` in it.

    A lone text file has no `layers` here, since it may bring layers of its own.
    """

    path: str
    layer: str | None
    layers: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    table: "Table | None" = None

    @property
    def is_shapefile(self) -> bool:
        return _is_shp(self.path)

    def blamed(self) -> AbstractContextManager[None]:
        """Complaints from inside name it, unless it is all that the user sees of the file."""
        if len(self.layers) == 1:
            return nullcontext()
        return at(f"layer {self.layer!r}" if self.table else self.path)


def choose_member(zipped: Archive, layer: str | None, kind: str) -> Member:
    """The layer of this name or, with none, the first with the most geometries of this kind.

    GeoPackages and inner zip files are looked into only if no other file has any.
    """
    _unpack_inner_zips(zipped, kind)
    if _packages(zipped) and not _has_loose(zipped, kind):
        return _choose_table(zipped, layer, kind)
    paths = _layer_paths(zipped.paths)
    if not paths:
        raise InputError(
            "the zip file holds no .shp, .gpkg, .geojson, .topojson, .json or .col file"
        )
    notes: tuple[str, ...] = ()
    if len(paths) == 1:
        [(name, path)] = paths.items()
        if not _is_shp(path):
            return Member(path, layer)
        layer = name if layer is None else layer
    elif layer is None:
        counts = {name: _count(zipped, paths[name], kind) for name in paths}
        layer, notes = fullest(counts, NOUNS[kind])
    layer = archive.readable(layer)
    return Member(choose(paths, layer, "the layer"), layer, tuple(paths), notes)


def holds(zipped: Archive, kind: str) -> bool:
    """Whether any layer has geometries of this kind."""
    _unpack_inner_zips(zipped, kind)
    if _has_loose(zipped, kind):
        return True
    return any(_table_counts(zipped, _tables(zipped), kind).values())


def shapefile_parts(zipped: Archive, path: str) -> dict[str, bytes]:
    """A shapefile's files, by their endings."""
    return {".shp": zipped.read(path)} | {end: zipped.beside(path, end) for end in SHAPEFILE_PARTS}


def geopackage_bytes(zipped: Archive, path: str) -> bytes:
    """A GeoPackage as it stands after its last change."""
    from fourfold.formats.maps.geopackage.database import with_log

    return with_log(zipped.read(path), zipped.beside(path, LOG))


def _unpack_inner_zips(zipped: Archive, kind: str) -> None:
    """Look inside them for as long as no map has turned up."""
    for _ in range(ZIPS_DEEP):
        inner = [path for path in zipped.paths if path.lower().endswith(".zip")]
        if not inner or _has_loose(zipped, kind):
            return
        for path in inner:
            zipped.unpack(path)


def _has_loose(zipped: Archive, kind: str) -> bool:
    return any(
        (kind == "Polygon" and path.lower().endswith(".col")) or _count(zipped, path, kind)
        for path in _layer_paths(zipped.paths).values()
    )


def _layer_paths(paths: list[str]) -> dict[str, str]:
    """The maps in a zip file, by their stems, or by their whole paths if two share a stem."""
    maps = [path for path in paths if path.lower().endswith(ZIPPED_MAPS)]
    by_stem = {stem_and_ending(path)[0]: path for path in maps}
    return by_stem if len(by_stem) == len(maps) else {path: path for path in maps}


def _is_shp(path: str) -> bool:
    return path.lower().endswith(".shp")


def _count(zipped: Archive, path: str, kind: str) -> int:
    data = zipped.read(path)
    if not _is_shp(path):
        return data.count(f'{kind}"'.encode()) + (kind == "Polygon") * data.count(b'"rings"')
    with at(path):
        records = shapefile.records_of(data, zipped.beside(path, ".shx"), kind)
        return sum(shapefile.holds(record, kind) for record in records)


def _packages(zipped: Archive) -> list[str]:
    return [path for path in zipped.paths if path.lower().endswith(".gpkg")]


def _choose_table(zipped: Archive, layer: str | None, kind: str) -> Member:
    tables = _tables(zipped)
    notes: tuple[str, ...] = ()
    if layer is None:
        counts = _table_counts(zipped, tables, kind) if tables[1:] else {str(tables[0].layer): 0}
        layer, notes = fullest(counts, NOUNS[kind])
    by_name = {str(member.layer): member for member in tables}
    return choose(by_name, layer, "the layer")._replace(layers=tuple(by_name), notes=notes)


def _tables(zipped: Archive) -> list[Member]:
    """The layers of all the GeoPackages. If there are several, a name begins with a path."""
    found, paths = [], _packages(zipped)
    for path in paths:
        # Only now, as the page must fetch sqlite3.
        from fourfold.formats.maps.geopackage.database import opened
        from fourfold.formats.maps.geopackage.tables import tables_in

        folder = f"{path}/" if paths[1:] else ""
        with at(path) if folder else nullcontext(), opened(geopackage_bytes(zipped, path)) as file:
            found += [Member(path, folder + table.name, table=table) for table in tables_in(file)]
    return found


def _table_counts(zipped: Archive, tables: list[Member], kind: str) -> dict[str, int]:
    """A view is run only if no stored table has any: it may be slow, and can hold no colors."""
    counts = dict(_counted(zipped, tables, kind, views=False))
    if not any(counts.values()):
        counts.update(_counted(zipped, tables, kind, views=True))
    return counts


def _counted(
    zipped: Archive, tables: list[Member], kind: str, views: bool
) -> Iterator[tuple[str, int]]:
    for path in _packages(zipped):
        from fourfold.formats.maps.geopackage.database import opened
        from fourfold.formats.maps.geopackage.tables import count_in

        with opened(geopackage_bytes(zipped, path)) as file:
            for member in tables:
                if member.path == path and member.table and member.table.is_view == views:
                    yield str(member.layer), count_in(file, member.table, kind)
