"""A GeoPackage with colors: a copy of the one that was read, or a new one."""

import re
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from fourfold.core import InputError
from fourfold.core.errors import quoted
from fourfold.core.words import at
from fourfold.formats.jsontext import Json
from fourfold.formats.maps.cells import free_name
from fourfold.formats.maps.crs import CODE, PLANE, WGS_84, WKT_AUTHORITY
from fourfold.formats.maps.geopackage.blobs import Blob, blob_of
from fourfold.formats.maps.geopackage.database import (
    CUT_OFF,
    JOURNAL,
    Database,
    connected,
    identifier,
    opened,
)
from fourfold.formats.maps.geopackage.tables import UNDEFINED_PLANE, Rows, Table, fold
from fourfold.formats.maps.layer import Layer, place
from fourfold.formats.maps.verbatim import spell

Colors = Sequence[int | None]
DEGREES, OWN_SYSTEM = 4326, 100_000
UNKNOWN_TO_GDAL = range(2**15, 53_001)  # Esri's oldest codes, which it does not look for
OGC_CODES = {"CRS83": "EPSG:4269", "CRS27": "EPSG:4267"}
MOST_COLUMNS = 2000 - 4  # SQLite's limit, less the key, the geometry, the ID and the color
RESERVED = re.compile(r"gpkg|sqlite_|rtree_|$", re.IGNORECASE)  # at the start of a table's name
DECLARED = re.compile(r"[A-Za-z]+(\(\d+\))?")
UNSTORABLE = re.compile(r"[\ud800-\udfff]")
WGS_84_WKT = (
    'GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],'
    'PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433],'
    'AXIS["Latitude",NORTH],AXIS["Longitude",EAST],AUTHORITY["EPSG","4326"]]'
)
# What the standard asks of every file. The two numbers spell "GPKG" and version 1.2.
EMPTY_FILE = f"""
    PRAGMA application_id = 0x47504B47;
    PRAGMA user_version = 10200;
    CREATE TABLE gpkg_spatial_ref_sys (
        srs_name TEXT NOT NULL, srs_id INTEGER NOT NULL PRIMARY KEY, organization TEXT NOT NULL,
        organization_coordsys_id INTEGER NOT NULL, definition TEXT NOT NULL, description TEXT);
    CREATE TABLE gpkg_contents (
        table_name TEXT NOT NULL PRIMARY KEY, data_type TEXT NOT NULL, identifier TEXT UNIQUE,
        description TEXT DEFAULT '',
        last_change DATETIME NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ','now')),
        min_x DOUBLE, min_y DOUBLE, max_x DOUBLE, max_y DOUBLE,
        srs_id INTEGER REFERENCES gpkg_spatial_ref_sys (srs_id));
    CREATE TABLE gpkg_geometry_columns (
        table_name TEXT NOT NULL UNIQUE REFERENCES gpkg_contents (table_name),
        column_name TEXT NOT NULL, geometry_type_name TEXT NOT NULL,
        srs_id INTEGER NOT NULL REFERENCES gpkg_spatial_ref_sys (srs_id),
        z TINYINT NOT NULL, m TINYINT NOT NULL, PRIMARY KEY (table_name, column_name));
    INSERT INTO gpkg_spatial_ref_sys VALUES
        ('Undefined Cartesian SRS', -1, 'NONE', -1, 'undefined', NULL),
        ('Undefined geographic SRS', 0, 'NONE', 0, 'undefined', NULL),
        ('WGS 84', {DEGREES}, 'EPSG', {DEGREES}, '{WGS_84_WKT}', NULL);
"""


def with_column(data: bytes, held: Rows, name: str, colors: Colors) -> bytes:
    """The file that these rows came from, with a column of colors and nothing else changed."""
    if fold(name) == fold(held.table.geometry):
        raise InputError(f"{quoted(name)} holds the shapes: pick another name with --property")
    with opened(data, "written") as database:
        connection = database.connection
        connection.execute("PRAGMA ignore_check_constraints = ON")  # they may call ST_ functions
        if [*database.rows("PRAGMA quick_check(1)")] != [("ok",)]:
            raise InputError(CUT_OFF)  # a write might land on a page that another table uses
        connection.execute("PRAGMA ignore_check_constraints = OFF")
        connection.execute("BEGIN")
        (_fill_column if held.keys else _copy_view)(database, held, name, colors)
        connection.execute("COMMIT")
        copy = bytearray(connection.serialize())
    copy[JOURNAL] = data[JOURNAL]
    return bytes(copy)


def _fill_column(database: Database, held: Rows, name: str, colors: Colors) -> None:
    """The table's triggers are set aside meanwhile.

    Those of a spatial index call functions that only a GIS has, and others may change any column.
    """
    connection, table = database.connection, identifier(held.table.name)
    query = "SELECT 1 FROM pragma_table_info(?) WHERE pk AND name = ? COLLATE NOCASE"
    if any(database.rows(query, held.table.name, name)) or fold(name) in map(fold, held.keys):
        raise InputError(f"{quoted(name)} is the table's key: pick another name with --property")
    query = (
        "SELECT name, sql FROM sqlite_master WHERE type = 'trigger' AND tbl_name = ? COLLATE NOCASE"
    )
    triggers = dict(database.rows(query, held.table.name))
    for trigger in triggers:
        connection.execute(f"DROP TRIGGER {identifier(trigger)}")
    if fold(name) not in map(fold, held.fields):
        connection.execute(f"ALTER TABLE {table} ADD COLUMN {identifier(name)} MEDIUMINT")
    found = " AND ".join(f"{identifier(key)} = ?" for key in held.keys)
    changed = connection.executemany(
        f"UPDATE OR ABORT {table} SET {identifier(name)} = ? WHERE {found}",  # never OR REPLACE
        ((color, *row[-len(held.keys) :]) for color, row in zip(colors, held.rows, strict=True)),
    )
    if changed.rowcount != len(colors):
        raise InputError(CUT_OFF)
    for definition in triggers.values():
        connection.execute(definition)


def _copy_view(database: Database, held: Rows, name: str, colors: Colors) -> None:
    """A view can hold nothing, so its rows go into a table of their own."""
    taken = [str(name) for (name,) in database.rows("SELECT name FROM sqlite_master")]
    table = held.table._replace(name=_unused(held.table.name + "_colored", taken))
    geometries, *values = zip(*held.rows)
    columns = {
        field: (declared, column)
        for (field, declared), column in zip(held.fields.items(), values)
        if fold(field) != fold(name)
    }
    _add_table(database.connection, table, geometries, {**columns, name: ("MEDIUMINT", colors)})


def new_geopackage(layer: Layer, title: str, name: str, colors: Colors) -> bytes:
    """A file with one table, which has the layer's features and a column of colors."""
    features = list(layer.collection()["features"])
    with connected(":memory:", "written") as connection:
        connection.executescript(EMPTY_FILE + "BEGIN;")
        system = _add_system(connection, layer.crs, layer.geographic)
        blobs = _blobs(features, layer.names, system)
        stored = [blob for blob in blobs if blob]
        types = {blob.type_name for blob in stored}
        heights = {blob.has_heights for blob in stored}
        columns = {**_columns(features, name), _storable_name(name): ("MEDIUMINT", colors)}
        table = Table(
            name="map_" * bool(RESERVED.match(title)) + _storable_name(title),
            geometry=_unused("geom", columns),
            type_name=types.pop() if len(types) == 1 else "GEOMETRY",
            system=system,
            z=2 if len(heights) > 1 else int(any(heights)),  # 0: none, 1: all, 2: some
            m=0,
            is_view=False,
        )
        _add_table(connection, table, [blob and blob.data for blob in blobs], columns)
        if stored:
            x0, x1, y0, y1 = zip(*(blob.envelope for blob in stored))
            update = "UPDATE gpkg_contents SET min_x = ?, max_x = ?, min_y = ?, max_y = ?"
            connection.execute(update, (min(x0), max(x1), min(y0), max(y1)))
        connection.execute("COMMIT")
        return connection.serialize()


def _blobs(features: Sequence[Json], names: Sequence[str], system: int) -> list[Blob | None]:
    """If any region has several parts, all are MultiPolygons: a GIS wants one type to a layer."""
    geometries = [each.get("geometry") for each in features]
    as_multi = any(each and each.get("type") == "MultiPolygon" for each in geometries)
    blobs = []
    for index, geometry in enumerate(geometries):
        with at(place(index, names[index])):
            blobs.append(blob_of(geometry, system, as_multi))
    return blobs


def _add_system(connection: sqlite3.Connection, crs: str, geographic: bool) -> int:
    """The ID of a system, which is a name, WKT or nothing.

    A name alone has no WKT to store. GDAL then looks its code up only if it is filed under EPSG,
    but finds Esri's codes there too: the two never share a number.
    """
    if geographic and (not crs or WGS_84.search(crs)):
        return DEGREES
    if crs in ("", PLANE):
        return UNDEFINED_PLANE
    found = WKT_AUTHORITY.search(crs) or CODE.search(OGC_CODES.get(crs[-5:].upper(), crs))
    code = int(found[1]) if found else OWN_SYSTEM
    if '["' not in crs and (not found or code in UNKNOWN_TO_GDAL):
        raise InputError(
            f"a GeoPackage would lose the coordinate system {quoted(crs)}, whose WKT the map "
            "does not give: write GeoJSON, which keeps its name"
        )
    title, wkt = (crs.split('"')[1], crs) if '["' in crs else (crs, "undefined")
    connection.execute(
        "INSERT OR IGNORE INTO gpkg_spatial_ref_sys VALUES (?, ?, ?, ?, ?, NULL)",
        (_storable(title), code, "EPSG" if found else "NONE", code, _storable(wkt)),
    )
    return code


def _columns(features: Sequence[Json], but_for: str) -> dict[str, tuple[str, Sequence[Any]]]:
    """Each property's type and values, under a name that differs from the others in SQL."""
    tables = [each.get("properties") or {} for each in features]
    keys = dict.fromkeys(key for table in tables for key in table if key != but_for)
    if len(keys) > MOST_COLUMNS:
        raise InputError(
            f"a GeoPackage has room for {MOST_COLUMNS:,} properties, not {len(keys):,}"
        )
    named = [(str(key), [table.get(key) for table in tables]) for key in keys]
    ids = [each.get("id") for each in features]
    if any(value is not None for value in ids) and ("id", ids) not in named:
        named.append(("id", ids))
    columns: dict[str, tuple[str, Sequence[Any]]] = {}
    for key, values in named:
        columns[_unused(_storable_name(key), [*columns, but_for])] = _typed(values)
    return columns


def _typed(values: Sequence[Any]) -> tuple[str, Sequence[Any]]:
    """The narrowest type that changes none of the values. Lists and objects become JSON text."""
    given = [value for value in values if value is not None]
    if given and all(isinstance(value, bool) for value in given):
        return "BOOLEAN", values
    if given and all(type(value) is int and abs(value) < 2**63 for value in given):
        return "INTEGER", values
    if given and all(isinstance(v, float) or (type(v) is int and abs(v) <= 2**53) for v in given):
        return "REAL", [None if value is None else float(value) for value in values]
    texts = (value if isinstance(value, str | None) else spell(value) for value in values)
    return "TEXT", [text and _storable(text) for text in texts]


def _add_table(
    connection: sqlite3.Connection,
    table: Table,
    geometries: Sequence[bytes | None],
    columns: Mapping[str, tuple[str, Sequence[Any]]],
) -> None:
    """A feature table. A column "fid" is its key, if that keeps the rows in their order."""
    key = next((name for name in columns if fold(name) == "fid"), "")
    if not (key and _ascend(columns[key][1])):
        key = _unused("fid", [*columns, table.geometry])
    keys = columns[key][1] if key in columns else range(1, len(geometries) + 1)
    others = {table.geometry: (table.type_name, geometries)}
    others |= {name: column for name, column in columns.items() if name != key}
    definitions = [f"{identifier(key)} INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL"]
    definitions += [_definition(name, *column) for name, column in others.items()]
    connection.execute(f"CREATE TABLE {identifier(table.name)} ({', '.join(definitions)})")
    connection.executemany(
        f"INSERT INTO {identifier(table.name)} VALUES (?{', ?' * len(others)})",
        zip(keys, *(values for _, values in others.values()), strict=True),
    )
    connection.execute(
        "INSERT OR ABORT INTO gpkg_contents (table_name, data_type, identifier, srs_id)"
        " VALUES (?, 'features', ?, ?)",
        (table.name, table.name, table.system),
    )
    connection.execute(
        "INSERT OR ABORT INTO gpkg_geometry_columns"
        " (table_name, column_name, geometry_type_name, srs_id, z, m) VALUES (?, ?, ?, ?, ?, ?)",
        table[:6],
    )


def _definition(name: str, declared: str | None, values: Sequence[Any]) -> str:
    """A type is copied from the file only if it is one plain word. Else the values decide."""
    if not DECLARED.fullmatch(declared or ""):
        declared = "BLOB" if bytes in map(type, values) else _typed(values)[0]
    return f"{identifier(name)} {declared}"


def _ascend(values: Sequence[Any]) -> bool:
    return all(type(value) is int for value in values) and [*values] == sorted(set(values))


def _unused(name: str, taken: Iterable[str]) -> str:
    return name + free_name(fold(name), set(map(fold, taken)))[len(name) :]


def _storable(text: str) -> str:
    return UNSTORABLE.sub("\ufffd", text)


def _storable_name(name: str) -> str:
    return _storable(name).replace("\0", " ") or "unnamed"
