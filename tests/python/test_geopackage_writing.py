"""Writing colors into a GeoPackage, with all else unchanged. GDAL reads the result."""

import json
import sqlite3
from contextlib import closing

import geopandas
import pyogrio
import pytest
import shapely

from commands import refusal, run
from fourfold import InputError, color_map
from fourfold.core import finish
from fourfold.formats.maps.reading import file_text, layer_of, read_layer
from geopackages import (
    BOXES,
    NAMES,
    NASTY,
    add_layer,
    assert_only_colors_added,
    colored,
    dump,
    layer_in,
    save,
    sql,
)

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "ignore:'crs' was not provided")


LAMBERT = "+proj=lcc +lat_1=41 +lat_2=47 +lon_0=11.5 +datum=WGS84"


@pytest.fixture
def plots(tmp_path):
    return save(tmp_path / "plots.gpkg")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.gpkg"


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
