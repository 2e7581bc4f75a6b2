"""Reading what GDAL writes: layers, geometries, and the files that are refused."""

import json
import struct
import zipfile
import zlib
from base64 import urlsafe_b64decode
from math import pi

import numpy as np
import pyogrio
import pytest
import shapely

from commands import answer, refusal, run
from fourfold import color_map
from fourfold.core import limits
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


TRIANGLE = [[0, 1], [0, 2], [1, 2]]


@pytest.fixture
def plots(tmp_path):
    return save(tmp_path / "plots.gpkg")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.gpkg"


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
