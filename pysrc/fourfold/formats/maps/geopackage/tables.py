"""The feature tables of a GeoPackage: which there are, how full, and the rows of one."""

from base64 import b64encode
from dataclasses import dataclass
from itertools import islice
from math import isfinite
from typing import Any, NamedTuple

from fourfold.core import InputError
from fourfold.core.errors import quoted
from fourfold.formats.maps.crs import PLANE, code_name, is_geographic, is_geographic_code
from fourfold.formats.maps.geopackage.blobs import OPENING, BlobReader
from fourfold.formats.maps.geopackage.database import Database, identifier

UNDEFINED_PLANE = -1
ROW_NUMBERS = ("rowid", "_rowid_", "oid")  # a column of the user's may hide any of these
LISTING = """
    SELECT m.name, CAST(g.column_name AS TEXT), CAST(g.geometry_type_name AS TEXT),
        g.srs_id, g.z, g.m, m.rootpage = 0
    FROM gpkg_geometry_columns AS g CROSS JOIN sqlite_master AS m
    WHERE m.name = g.table_name COLLATE NOCASE AND m.type IN ('table', 'view')
        AND typeof(m.name) = 'text' AND g.column_name NOT NULL
"""


class Table(NamedTuple):
    """A layer, as `gpkg_geometry_columns` describes it. A virtual table counts as a view."""

    name: str
    geometry: str
    type_name: str
    system: int
    z: int
    m: int
    is_view: bool


@dataclass(frozen=True)
class Rows:
    """What a table holds. A row is its geometry, its `fields` in order, and then its `keys`.

    `fields` has each column's declared type. A view has no keys to find a row by.
    """

    table: Table
    crs: str
    fields: dict[str, str]
    keys: list[str]
    rows: list[tuple[Any, ...]]

    def column(self, name: str) -> list[Any]:
        """A field's value in every row."""
        place, declared = 1 + [*self.fields].index(name), self.fields[name]
        return [_plain(row[place], declared) for row in self.rows]

    def properties(self, row: int) -> dict[str, Any]:
        """Every field's value in a row."""
        values = zip(self.fields.items(), self.rows[row][1:])
        return {name: _plain(value, declared) for (name, declared), value in values}


def _plain(value: Any, declared: str) -> Any:
    """A value as JSON can hold it."""
    if isinstance(value, bytes):
        return b64encode(value).decode()
    if isinstance(value, float) and not isfinite(value):
        return None
    return bool(value) if value in (0, 1) and declared.upper() == "BOOLEAN" else value


def tables_in(database: Database) -> list[Table]:
    """The layers of features, in the file's order."""
    names = {name for (name,) in database.rows("SELECT lower(name) FROM sqlite_master")}
    if "gpkg_contents" not in names:
        raise InputError("this is an SQLite database, but not a GeoPackage")
    listed = database.rows(LISTING) if "gpkg_geometry_columns" in names else ()
    if not (tables := [Table(*row) for row in listed]):
        raise InputError("the GeoPackage has no layer of features, only images or plain tables")
    return tables


def count_in(database: Database, table: Table, kind: str) -> int:
    """How many of a table's rows hold a "Point", or a "Polygon"."""
    geometry, reader = f"t.{identifier(table.geometry)}", BlobReader()
    query = f"SELECT substr({geometry}, 1, {OPENING}) FROM {identifier(table.name)} AS t"
    return sum(reader.holds(opening, kind) for (opening,) in database.rows(query))


def rows_of(database: Database, table: Table, most: int) -> Rows:
    """A table's rows in the order of their keys. It stops at one more than `most`."""
    query = "SELECT name, type FROM pragma_table_xinfo(?) WHERE hidden != 1"
    columns = dict(database.rows(query, table.name))
    fields = {name: kind for name, kind in columns.items() if fold(name) != fold(table.geometry)}
    if len(fields) == len(columns):
        raise InputError(f"the layer's geometry column {quoted(table.geometry)} is missing")
    crs, keys = _crs(database, table.system), _keys(database, table, columns)
    if table.is_view:
        database.narrow(len(columns))
    # Without its table before it, a name that SQLite does not know would be taken as text.
    chosen = [f"t.{identifier(name)}" for name in (table.geometry, *fields, *keys)]
    query = f"SELECT {', '.join(chosen)} FROM {identifier(table.name)} AS t"
    order = f" ORDER BY {', '.join(chosen[-len(keys) :])}" if keys else ""
    return Rows(table, crs, fields, keys, list(islice(database.rows(query + order), most + 1)))


def fold(name: str) -> str:
    """A name as SQLite compares it: only the letters of ASCII have no case."""
    return name.encode(errors="replace").lower().decode()


def _keys(database: Database, table: Table, columns: dict[str, str]) -> list[str]:
    """The primary key of a table WITHOUT ROWID, or else a name for the number of a row."""
    if table.is_view:
        return []
    keys = [name for (name,) in database.rows("SELECT name FROM pragma_index_info(?)", table.name)]
    return keys or [name for name in ROW_NUMBERS if name not in map(fold, columns)][:1]


def _crs(database: Database, system: int) -> str:
    """A system's EPSG name if that tells as much as its WKT; else the WKT; else nothing."""
    if system == UNDEFINED_PLANE:
        return PLANE
    names = database.rows("SELECT lower(name) FROM pragma_table_info('gpkg_spatial_ref_sys')")
    values = next(database.rows("SELECT * FROM gpkg_spatial_ref_sys WHERE srs_id = ?", system), ())
    entry = {name: value for (name,), value in zip(names, values)}
    texts = (str(entry.get(name)) for name in ("definition", "definition_12_063"))
    # GDAL gives a layer that has no system one called "Undefined SRS".
    wkt = next((text for text in texts if "[" in text and '["Undefined' not in text[:24]), "")
    body, code = str(entry.get("organization")).upper(), entry.get("organization_coordsys_id")
    if body not in ("EPSG", "ESRI") or not isinstance(code, int) or code <= 0:
        return wkt
    agrees = body == "EPSG" and is_geographic_code(code) == is_geographic(wkt)
    return code_name(code) if agrees or not wkt else wkt
