"""A file of sites keeps its properties, its system and its degrees, wherever its map goes."""

import json
import re

import pytest
from shapely.geometry import Point, shape

import fourfold
from commands import answer, refusal, run
from fourfold.core import InputError, Stopped, finish
from fourfold.core.scene import document_of
from fourfold.formats.jsontext import compact_json
from fourfold.formats.points import read_points_file
from fourfold.maps.scene import MapScene
from fourfold.maps.sites.sited import build_sites
from fourfold.problems import PROBLEMS, parse, read_link, read_scene
from fourfold.service.operations import Operations

TOWNS = "name,lon,lat\nMill,10,60\nAgain,10,60\nNowhere,,\nFord,13,60\nPeak,10,62\nGate,14,63\n"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def written(tmp_path, *arguments, stdin=None):
    result = run(*arguments, "-o", "cells.geojson", stdin=stdin)
    assert result.exit_code == 0, result.stderr
    return json.loads((tmp_path / "cells.geojson").read_text()), result.stderr


def told(collection, *names):
    return [tuple(f["properties"].get(name) for name in names) for f in collection["features"]]


def scene_of(text):
    return MapScene(finish(build_sites(read_points_file(text)))[0].source)


@pytest.mark.parametrize(("options", "owner"), [((), "Peak"), (("--flat",), "Ford")])
def test_cells_are_on_the_ground_unless_flat(tmp_path, options, owner):
    cells, _ = written(tmp_path, "map", "--sites", "-", *options, stdin=TOWNS)
    holders = [f for f in cells["features"] if shape(f["geometry"]).contains(Point(12, 61.4))]
    assert [feature["properties"]["name"] for feature in holders] == [owner]


@pytest.mark.parametrize("text", [TOWNS, TOWNS.replace("lon,lat", "x,y")])
def test_cells_have_their_first_row_and_name_all_rows(tmp_path, text):
    cells, _ = written(tmp_path, "map", "--sites", "-", "--relax", 1, stdin=text)
    assert told(cells, "name", "rows") == [
        ("Mill", [0, 1]),
        ("Ford", [3]),
        ("Peak", [4]),
        ("Gate", [5]),
    ]
    merged, _ = written(tmp_path, "map", "--sites", "-", "-m", 1, stdin=text)
    assert told(merged, "name", "rows") == [("Mill", [0, 1, 3, 4, 5])]


def test_columns_named_color_and_rows_are_left_alone(tmp_path):
    text = "x,y,color,rows\n1,1,red,7\n2,2,blue,8\n"
    cells, notes = written(tmp_path, "map", "--sites", "-", stdin=text)
    assert told(cells, "color", "rows", "rows_2") == [("red", 7, [0]), ("blue", 8, [1])]
    assert sorted(told(cells, "color_2")) == [(0,), (1,)]
    assert '"rows_2"' in notes
    assert '"color_2"' in notes


def test_a_saved_scene_writes_the_same_cells_and_a_link_has_no_properties(tmp_path):
    crs = {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::4269"}}
    features = [
        {
            "type": "Feature",
            "properties": {"id": 2**60 + x},
            "geometry": Point(x, y).__geo_interface__,
        }
        for x, y in ((-100, 40), (-90, 45), (-95, 30))
    ]
    text = json.dumps({"type": "FeatureCollection", "crs": crs, "features": features})
    cells, _ = written(tmp_path, "map", "--sites", "-", stdin=text)
    assert (cells["crs"], told(cells, "id")[0]) == (crs, (2**60 - 100,))
    run("map", "--sites", "-", "-o", "saved.fourfold", stdin=text)
    assert written(tmp_path, "run", "saved.fourfold")[0] == cells
    source = read_link(run("map", "--sites", "-", "--link", stdin=text).stdout).source
    assert (source.degrees, source.crs, source.records) == (True, crs, None)


def test_only_a_scene_that_needs_format_2_has_it(tmp_path):
    run("map", "-n", 5, "-o", "random.fourfold")
    assert json.loads((tmp_path / "random.fourfold").read_text())["fourfold"] == 1
    scene = scene_of(TOWNS)
    assert document_of(scene)["fourfold"] == 2
    assert read_scene("".join(compact_json(document_of(scene)))) == scene


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"properties": [None]}, "1 entries for 4 sites"),
        ({"properties": [[[0], "[]"], None, None, None]}, "site 0: must be a JSON object"),
        ({"properties": [[[-1], "{}"], None, None, None]}, "site 0"),
        ({"sites": [[0, 95], [1, 1], [2, 2], [3, 1]]}, "not a longitude and a latitude"),
        ({"window": [0, 0, 500, 500]}, "not in degrees"),
    ],
)
def test_a_scene_that_is_not_sound_is_refused(fields, message):
    with pytest.raises(InputError, match=message):
        parse(document_of(scene_of(TOWNS)) | fields)


def test_properties_follow_their_sites():
    built, _ = finish(build_sites(read_points_file(TOWNS)))
    before = built.source
    built.add(0, 0)
    built.add(0, 0)
    built.delete(0)
    built.move(1, 20, 50)
    built = finish(built.relaxed())
    tables = [feature["properties"] for feature in built.layer.collection()["features"]]
    names = [tables[tile].get("name") for tile in built.tiles.tile_of]
    assert names == [None, "Ford", "Peak", "Gate"]
    assert before == scene_of(TOWNS).source


def test_degrees_pass_between_the_tabs():
    scene = scene_of("lon,lat\n179.99,-17\n-179.99,-17.01\n179.995,-17.02\n")
    square = finish(hand_over(scene, PROBLEMS["square"].example()))
    back = finish(hand_over(square, scene)).source
    assert square.question.degrees
    assert (back.degrees, back.sites, back.window) == (
        True,
        scene.source.sites,
        scene.source.window,
    )


def test_a_picture_is_as_wide_as_the_ground(tmp_path):
    run("map", "--sites", "-", "-o", "direct.svg", stdin=TOWNS)
    run("color", "-", "-o", "piped.svg", stdin=run("map", "--sites", "-", stdin=TOWNS).stdout)
    tiles = fourfold.generate_map([(10, 60), (13, 60), (10, 62), (14, 63)], degrees=True)
    pictures = [(tmp_path / name).read_text() for name in ("direct.svg", "piped.svg")]
    for svg in (*pictures, tiles._repr_svg_(), fourfold.color_map(tiles)._repr_svg_()):
        width, height = map(float, re.search(r'viewBox="\S+ \S+ (\S+) ([^"]+)', svg).groups())
        assert width / height == pytest.approx(222 / 334, abs=0.05)


def test_the_library_takes_degrees_from_geojson():
    pairs = [(179, 0), (-179, 1), (178, 1)]
    geojson = {"type": "MultiPoint", "coordinates": pairs}
    assert fourfold.generate_map(geojson) == fourfold.generate_map(pairs, degrees=True)
    assert fourfold.generate_map(geojson, degrees=False) == fourfold.generate_map(pairs)
    assert len(fourfold.generate_map(50, 7, degrees=True)) == 7


def test_whole_degrees_get_their_own_window():
    assert answer("map", "--sites", "-", stdin=TOWNS)["window"] == [10, 60, 14, 63]
    assert "not in degrees" in refusal(
        "map", "--sites", "-", "--window", 0, 0, 500, 500, stdin=TOWNS
    )


@pytest.mark.parametrize("name", ["map.geojson", "map.svg", "map.fourfold"])
def test_a_limit_that_falls_in_the_coloring_writes_nothing(tmp_path, monkeypatch, name):
    def out_of_time(_):
        yield from ()
        return Stopped("Out of time.")

    monkeypatch.setattr("fourfold.maps.command.make.search_coloring", out_of_time)
    (tmp_path / name).write_text("kept")
    assert run("map", "-n", 20, "-o", name).exit_code == 3
    assert (tmp_path / name).read_text() == "kept"


def hand_over(scene, onto):
    return parse(
        (yield from Operations().hand_over(document_of(scene), document_of(onto)))["scene"]
    )
