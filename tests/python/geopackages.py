"""GeoPackages for tests: made by GDAL, changed by SQL, and compared table by table."""

import sqlite3
from contextlib import closing

import geopandas
import shapely

from commands import answer
from fourfold.core import finish
from fourfold.formats.maps.reading import file_text, read_layer

BOXES = [shapely.box(0, 0, 10, 10), shapely.box(10, 0, 20, 10), shapely.box(0, 10, 20, 20)]
NAMES = ["Côte", "東京", "O'Neill"]
NASTY = 'a"; DROP TABLE gpkg_contents; --'


def save(path, shapes=BOXES, layer="plots", crs=32632, **columns):
    columns = columns or {"name": NAMES[: len(shapes)]}
    geopandas.GeoDataFrame(columns, geometry=shapes, crs=crs).to_file(path, layer=layer)
    return path


def sql(path, query, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(query, values).fetchall()


def add_layer(path, name, *statements):
    for statement in statements:
        sql(path, statement)
    sql(path, "INSERT INTO gpkg_contents (table_name, data_type) VALUES (?, 'features')", name)
    sql(path, "INSERT INTO gpkg_geometry_columns VALUES (?, 'geom', 'GEOMETRY', 32632, 2, 2)", name)


def dump(path):
    """Every table's rows, and the SQL of all that is not a table."""
    listed = sql(path, "SELECT name, type, sql FROM sqlite_master")
    return {
        name: sql(path, f'SELECT * FROM "{name.replace(chr(34), 2 * chr(34))}"')
        if kind == "table"
        else text
        for name, kind, text in listed
    }


def colored(source, out, *more):
    """The colors, once the file is written."""
    return answer("color", source, "-o", out, *more)["colors"]


def assert_only_colors_added(before, after, table, colors):
    assert [row[-1] for row in after[table]] == colors
    assert {**after, table: [row[:-1] for row in after[table]]} == before


def layer_in(path, layer=None):
    return finish(read_layer(file_text(path.name, path.read_bytes()), layer))
