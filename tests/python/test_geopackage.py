"""GeoPackage in and out. GDAL writes what is read here, and reads what is written."""

import json
import sqlite3
import struct
import zipfile
import zlib
from base64 import urlsafe_b64decode
from contextlib import closing
from math import pi

import geopandas
import numpy as np
import pyogrio
import pytest
import shapely

from commands import answer, refusal, run
from fourfold import InputError, color_map
from fourfold.core import finish, limits
from fourfold.formats.maps.reading import file_text, layer_of, read_layer

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "ignore:'crs' was not provided")

BOXES = [shapely.box(0, 0, 10, 10), shapely.box(10, 0, 20, 10), shapely.box(0, 10, 20, 20)]
NAMES = ["Côte", "東京", "O'Neill"]
TRIANGLE = [[0, 1], [0, 2], [1, 2]]
LAMBERT = "+proj=lcc +lat_1=41 +lat_2=47 +lon_0=11.5 +datum=WGS84"
NASTY = 'a"; DROP TABLE gpkg_contents; --'


def save(path, shapes=BOXES, layer="plots", crs=32632, **columns):
    columns = columns or {"name": NAMES[: len(shapes)]}
    geopandas.GeoDataFrame(columns, geometry=shapes, crs=crs).to_file(path, layer=layer)
    return path


@pytest.fixture
def plots(tmp_path):
    return save(tmp_path / "plots.gpkg")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.gpkg"


def sql(path, query, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(query, values).fetchall()


def add_layer(path, name, *statements):
    for statement in statements:
        sql(path, statement)
    sql(path, "INSERT INTO gpkg_contents (table_name, data_type) VALUES (?, 'features')", name)
    sql(path, "INSERT INTO gpkg_geometry_columns VALUES (?, 'geom', 'GEOMETRY', 32632, 2, 2)", name)


def add_blobs(path, *blobs):
    add_layer(path, "own", "CREATE TABLE own (fid INTEGER PRIMARY KEY, geom GEOMETRY)")
    for each in blobs:
        sql(path, "INSERT INTO own (geom) VALUES (?)", each)


def blob(wkb, little=True, envelope=0, flags=0):
    doubles = [0.0] * (0, 4, 6, 6, 8)[envelope]
    layout = "><"[little] + f"2sBBi{len(doubles)}d"
    return struct.pack(layout, b"GP", 0, little | envelope << 1 | flags, 32632, *doubles) + wkb


def group(code, *members):
    return struct.pack("<BII", 1, code, len(members)) + b"".join(members)


def path_of(code, *positions):
    return struct.pack("<BII", 1, code, len(positions)) + np.array(positions, "<f8").tobytes()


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


def test_only_a_column_is_added_even_over_the_input(plots):
    save(plots, shapely.points([(1, 1), (2, 2)]), "wells")
    save(plots, BOXES[:1], "farm")
    sql(plots, "CREATE TRIGGER t AFTER UPDATE ON plots BEGIN UPDATE plots SET name = 'edited'; END")
    before = dump(plots)
    assert any("ST_IsEmpty" in text for text in before.values() if text)
    colors = colored(plots, plots)
    assert_only_colors_added(before, dump(plots), "plots", colors)
    frame = pyogrio.read_dataframe(plots, layer="plots", bbox=(15, 1, 16, 2))  # by the R-tree
    assert (frame.name.tolist(), frame.color.tolist()) == (NAMES[1:2], colors[1:2])


def test_layers(plots):
    save(plots, shapely.points(np.arange(10).reshape(5, 2)), "wells", n=range(5))
    save(plots, BOXES[:2], "farms")
    layer = layer_in(plots)
    assert (layer.layer, layer.layers) == ("plots", ("plots", "wells", "farms"))
    assert (layer.names, layer.crs) == (tuple(NAMES), "urn:ogc:def:crs:EPSG::32632")
    assert color_map(plots, layer="farms").answer.borders == [(0, 1)]
    assert "has no polygons" in refusal("color", plots, "--layer", "wells")
    assert "plots, wells, farms" in refusal("color", plots, "--layer", NASTY)


@pytest.mark.parametrize("extra", ["", "Z", "M", "ZM"])
def test_every_layout_of_a_geometry(plots, out, extra):
    more = " 7" * ("Z" in extra) + " 9" * ("M" in extra)
    ring = ", ".join(f"{x} {y}{more}" for x, y in [(0, 0), (4, 0), (4, 3), (0, 0)])
    shape = shapely.from_wkt(f"MULTIPOLYGON {extra} ((({ring})))")
    blobs = [
        blob(shapely.to_wkb(shape, byte_order=inner, flavor=flavor), outer, envelope)
        for outer in (0, 1)
        for inner in (0, 1)
        for envelope, flavor in enumerate(["iso"] * 4 + ["extended"])
    ]
    add_blobs(plots, *blobs)
    expected = [[x, y, *[7] * ("Z" in extra)] for x, y in [(0, 0), (4, 0), (4, 3), (0, 0)]]
    features = layer_in(plots, "own").collection()["features"]
    assert [each["geometry"]["coordinates"] for each in features] == [[expected]] * 20
    colored(plots, out, "--layer", "own")
    assert sql(out, "SELECT geom FROM own") == [(each,) for each in blobs]


def test_features_with_no_area_keep_their_rows(tmp_path, out):
    mixed = (
        "GEOMETRYCOLLECTION (POINT (5 5), LINESTRING (0 0, 1 1), POLYGON ((0 0, 1 0, 0 1, 0 0)))"
    )
    texts = [None, "POLYGON EMPTY", "POINT EMPTY", "MULTIPOINT (1 2, 3 4)", mixed]
    source = save(tmp_path / "in.gpkg", shapely.from_wkt(texts), n=range(5))
    assert "Kept 4 regions with no polygon" in run("color", source, "-o", out).stderr
    assert_only_colors_added(dump(source), dump(out), "plots", answer("color", source)["colors"])
    shapes = [each["geometry"] for each in layer_in(source).collection()["features"]]
    assert shapes[:3] == [None] * 3
    assert [shapely.geometry.shape(each) for each in shapes[3:]] == [*shapely.from_wkt(texts[3:])]


def test_curves_are_straightened_alike_from_both_sides(plots):
    arc = [(0.3, 0.1), (6.1, 5.2), (0.7, 10.4)]
    west = group(9, path_of(8, *arc), path_of(2, arc[2], (-5, 5), arc[0]))
    east = group(9, path_of(8, *arc[::-1]), path_of(2, arc[0], (0, -5), (20, 0), (1, 15), arc[2]))
    disc = path_of(8, (30, 0), (32, 0), (30, 0))
    add_blobs(plots, blob(group(10, west)), blob(group(12, group(10, east))), blob(group(10, disc)))
    assert answer("color", plots, "--layer", "own", "--tolerance", 0)["borders"] == [[0, 1]]
    ours = [shapely.Polygon(ring) for [ring] in layer_in(plots, "own").outlines]
    theirs = pyogrio.read_dataframe(plots, layer="own").geometry
    assert ours[0].intersection(ours[1]).area == 0
    assert shapely.hausdorff_distance(ours, theirs).max() < 0.01
    assert ours[2].area == pytest.approx(pi, rel=1e-3)


@pytest.mark.parametrize(
    "definition",
    [
        "(code TEXT PRIMARY KEY, geom GEOMETRY)",
        "(code TEXT, geom GEOMETRY, PRIMARY KEY (code DESC, geom)) WITHOUT ROWID",
        "(rowid TEXT, GEOM GEOMETRY)",
    ],
)
def test_any_key(plots, out, definition):
    copy = "INSERT INTO own SELECT name, geom FROM plots"
    add_layer(plots, "own", f"CREATE TABLE own {definition}", copy)
    colors = colored(plots, out, "--layer", "own", "--pin", "0=3")
    keys = layer_in(plots, "own").column(definition[1:].split()[0])
    assert {row[0]: row[2] for row in dump(out)["own"]} == dict(zip(keys, colors))


def test_a_view_gets_a_table(plots, out):
    query = "SELECT fid, geom, upper(name) AS name, fid / 2.0 AS half FROM plots WHERE fid > 1"
    add_layer(plots, "some", f"CREATE VIEW some AS {query}")
    colors = colored(plots, out, "--layer", "some")
    frame = pyogrio.read_dataframe(out, layer="some_colored", fid_as_index=True)
    assert (frame.index.tolist(), frame.half.tolist()) == ([2, 3], [1, 1.5])
    assert (frame.color.tolist(), frame.crs.to_epsg()) == (colors, 32632)
    assert [row[:-1] for row in dump(out)["some_colored"]] == sql(plots, query)
    assert dump(out)["plots"] == dump(plots)["plots"]


def test_names_stay_names(tmp_path, out):
    source = save(tmp_path / "in.gpkg", **{NASTY: NAMES})
    add_layer(
        source,
        NASTY,
        f'CREATE TABLE "{NASTY.replace(chr(34), 2 * chr(34))}" AS SELECT * FROM plots',
    )
    colors = colored(source, out, "--layer", NASTY, "--property", NASTY + "?")
    assert_only_colors_added(dump(source), dump(out), NASTY, colors)


def test_a_color_column_is_kept_unless_asked(tmp_path, out):
    source = save(tmp_path / "in.gpkg", Color=[7, 8, 9])
    assert "already has a property 'Color'" in refusal("color", source, "-o", out)
    for name in ("fid", "GEOM"):
        assert "another name" in refusal(
            "color", source, "-o", out, "--property", name, "--overwrite"
        )
    assert not out.exists()
    colors = colored(source, out, "--overwrite")
    assert [row[2:] for row in dump(out)["plots"]] == [(color,) for color in colors]
    run("color", source, "-o", scene := tmp_path / "saved.fourfold")
    assert '"color_2"' in run("run", scene, "-o", out).stderr
    assert_only_colors_added(dump(source), dump(out), "plots", colors)


def test_a_constraint_cannot_cost_a_row(plots, out):
    definition = "CREATE TABLE own (geom GEOMETRY, color INT UNIQUE ON CONFLICT REPLACE)"
    add_layer(plots, "own", definition, "INSERT INTO own SELECT geom, 3 - fid FROM plots")
    more = "--layer", "own", "--overwrite", "--pin", "0=0"
    assert "cannot be written" in refusal("color", plots, "-o", out, *more)


def test_a_file_that_another_program_has_open(plots, out):
    with closing(sqlite3.connect(plots, isolation_level=None)) as other:
        other.execute("PRAGMA journal_mode = WAL")
        other.execute("DELETE FROM plots WHERE fid = 3")  # only the log knows
        assert len(colored(plots, out)) == len(pyogrio.read_dataframe(out)) == 2
        assert "open in another program" in refusal("color", plots, "-o", plots)
        left = plots.read_bytes(), (log := plots.with_suffix(".gpkg-wal")).read_bytes()
    plots.write_bytes(left[0])  # as after a crash
    log.write_bytes(left[1])
    assert colored(plots, plots) == pyogrio.read_dataframe(plots).color.tolist()
    assert len(dump(plots)["plots"]) == 2


@pytest.mark.parametrize(
    ("crs", "degrees"), [(4326, True), (4269, True), (32632, False), (LAMBERT, False)]
)
def test_the_system_is_kept_through_every_format(tmp_path, out, crs, degrees):
    frame = geopandas.GeoDataFrame({"name": NAMES}, geometry=BOXES, crs=crs)
    frame.geometry = frame.translate(0.5)  # with no system named, whole numbers are a plane
    assert layer_of(frame).geographic == layer_of(frame.geometry).geographic == degrees
    for ending in (".gpkg", ".shp"):
        frame.to_file(source := tmp_path / f"in{ending}")
        run("color", source, "-o", text := tmp_path / "out.geojson")
        for start in (source, text):
            colors = colored(start, out, "--property", "c")
            again = pyogrio.read_dataframe(out)
            assert again.crs.equals(frame.crs, ignore_axis_order=True)
            assert (again.name.tolist(), again.c.tolist()) == (NAMES, colors)
            assert shapely.equals([*again.geometry], [*frame.geometry]).all()
            assert layer_in(out).geographic == degrees


def test_a_new_file_has_the_properties_and_is_valid(tmp_path, out):
    tables = [
        {"n": 2**62, "x": 1, "ok": True, "any": [1], "N": "b", "fid": "f", "geom": "g", NASTY: 1},
        {"n": None, "x": 0.5, "ok": False, "any": "a", "big": 10**30, "\0": "\ud800"},
    ]
    open_ring = [[0, 0, 5], [1, 0, 5], [0, 1, 5]]
    shapes = [{"type": "Polygon", "coordinates": [open_ring]}, shapely.multipolygons(BOXES[1:2])]
    features = [
        {"type": "Feature", "id": f"0{i}", "properties": table, "geometry": shape}
        for i, (table, shape) in enumerate(zip(tables, shapes))
    ]
    source = tmp_path / "gpkg_contents.geojson"
    source.write_text(json.dumps(features, default=shapely.geometry.mapping))
    colored(source, out)
    info, layer = pyogrio.read_info(out), layer_in(out)
    assert (info["layer_name"], info["total_bounds"]) == ("map_gpkg_contents", (0, 0, 20, 10))
    assert pyogrio.read_dataframe(out).geometry[0].wkt == (
        "MULTIPOLYGON Z (((0 0 5, 1 0 5, 0 1 5, 0 0 5)))"
    )
    expected = {"n": [2**62, None], "x": [1, 0.5], "ok": [True, False], "any": ["[1]", "a"]}
    expected |= {"N_2": ["b", None], "fid": ["f", None], "geom": ["g", None], NASTY: [1, None]}
    expected |= {"big": [None, str(10**30)], "id": ["00", "01"]}
    assert {name: layer.column(name) for name in expected} == expected
    assert sql(out, "PRAGMA integrity_check") + sql(out, "PRAGMA foreign_key_check") == [("ok",)]
    assert out.read_bytes()[68:72] == b"GPKG"


def test_a_graph_is_written_with_no_shapes(out):
    run("color", "-", "-o", out, stdin="a b\nb c\n")
    frame = pyogrio.read_dataframe(out)
    assert (frame.id.tolist(), frame.geometry.isna().all()) == (["a", "b", "c"], True)


def test_in_a_zip(plots, tmp_path, out):
    with zipfile.ZipFile(source := tmp_path / "all.zip", "w", zipfile.ZIP_DEFLATED) as packed:
        packed.write(save(tmp_path / "farm.gpkg", BOXES[:1]), "data/farm.gpkg")
        packed.write(plots, "data/PLOTS.GPKG")
        packed.writestr("about.json", '{"title": "Plots"}')
    assert layer_in(source).layers == ("data/PLOTS.GPKG/plots", "data/farm.gpkg/plots")
    colors = colored(source, out)
    assert_only_colors_added(dump(plots), dump(out), "plots", colors)


def test_a_link_holds_shapes_and_names_alone(tmp_path):
    source = save(tmp_path / "in.gpkg", name=NAMES, owner=["secret"] * 3)
    save(source, BOXES[:1], "secret")
    link = run("color", source, "--link").stdout.strip()
    file = json.loads(zlib.decompress(urlsafe_b64decode(link.partition("=")[2] + "==")))["file"]
    assert [each["properties"] for each in json.loads(file)["features"]] == [
        {"name": name} for name in NAMES
    ]
    assert "secret" not in file
    assert answer("run", link)["borders"] == TRIANGLE


@pytest.mark.parametrize("kept", [16, 100, 4096, -4096, -1])
def test_a_cut_off_file(plots, kept):
    plots.write_bytes(plots.read_bytes()[:kept])
    assert "damaged or cut off" in refusal("color", plots)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (blob(BOXES[0].wkb)[:-1], "damaged"),
        (blob(struct.pack("<BII", 1, 6, 2**32 - 1)), "damaged"),
        (blob(struct.pack("<BII", 1, 7, 1) * 999), "64 deep"),
        (blob(group(99)), "type 99"),
        (blob(shapely.box(0, 0, 1, np.inf).wkb), "finite"),
        (blob(BOXES[0].wkb, flags=0x20), "standard form"),
        ("POINT (1 2)", "standard form"),
    ],
    ids=range(7),
)
def test_a_bad_geometry_is_named(plots, bad, cause):
    add_blobs(plots, blob(BOXES[0].wkb), bad)
    message = refusal("color", plots, "--layer", "own")
    assert "layer 'own': feature 1" in message
    assert cause in message


def test_other_databases(tmp_path):
    sql(path := tmp_path / "notes.gpkg", "CREATE TABLE notes (text)")
    assert "not a GeoPackage" in refusal("color", path)
    sql(path, "CREATE TABLE gpkg_contents (table_name)")
    assert "no layer of features" in refusal("color", path)


MANY = ", ".join(f"plots AS p{n}" for n in range(30))


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("WITH RECURSIVE r(geom) AS (SELECT 1 UNION ALL SELECT 1 FROM r) SELECT * FROM r", "limit"),
        (f"SELECT p0.geom AS geom FROM {MANY}", "16 times its own size"),
        (f"SELECT max(p0.geom) AS geom FROM {MANY}", "seconds"),
        ("SELECT zeroblob(900000000) AS geom", "larger than the limit"),
        ("SELECT ST_Buffer(geom, 1) AS geom FROM plots", "no such function: ST_Buffer"),
    ],
    ids=range(5),
)
def test_a_view_that_cannot_be_run(plots, monkeypatch, query, cause):
    monkeypatch.setattr(limits, "GEOPACKAGE_SECONDS", 0 if cause == "seconds" else 60)
    add_layer(plots, "bad", f"CREATE VIEW bad AS {query}")
    assert cause in refusal("color", plots, "--layer", "bad")
    assert answer("color", plots)["borders"] == TRIANGLE


def test_the_library_writes_one_too(plots, out):
    found = color_map(plots).answer
    found.save(out)
    assert_only_colors_added(dump(plots), dump(out), "plots", found.colors)
    color_map(geopandas.read_file(plots)).answer.save(out)
    frame = pyogrio.read_dataframe(out)
    assert (frame.name.tolist(), frame.crs.to_epsg()) == (NAMES, 32632)


@pytest.mark.filterwarnings("ignore:.*EPSG.* is not a valid CRS code")
@pytest.mark.parametrize(
    ("name", "system"),
    [
        *((f"ESRI:{code}",) * 2 for code in (102003, 54009, 104903, 102718)),
        ("urn:ogc:def:crs:OGC:1.3:CRS83", "EPSG:4269"),
    ],
)
def test_gdal_knows_a_system_that_came_as_a_name_alone(out, name, system):
    color_map({**BOXES[0].__geo_interface__, "crs": name}).answer.save(out)
    assert geopandas.read_file(out).crs.equals(system, ignore_axis_order=True)
    assert finish(read_layer(file_text("a.gpkg", out.read_bytes()))).crs.endswith(
        system.replace(":", "::")
    )


@pytest.mark.parametrize("name", ["ESRI:37001", LAMBERT])
def test_a_system_that_would_be_lost_is_refused(out, name):
    with pytest.raises(InputError, match="would lose the coordinate system"):
        color_map({**BOXES[0].__geo_interface__, "crs": name}).answer.save(out)
    assert not out.exists()
