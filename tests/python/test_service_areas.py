"""Service areas inside an outline: in the command, the library, scenes and the Map tab."""

import json

import geopandas
import numpy as np
import pytest
import shapely
from click.testing import CliRunner
from shapely.geometry import mapping, shape

import fourfold
from fourfold.core import InputError, finish
from fourfold.core.scene import document_of
from fourfold.formats.maps.tilelist import read_tile_list
from fourfold.maps.command.make import make_map
from fourfold.maps.workspace.edits import MapWorkspace, example
from fourfold.maps.workspace.opening import accept, offer
from fourfold.problems import parse

PARK = (shapely.box(0, 0, 600, 400) - shapely.box(50, 50, 90, 90)) | shapely.box(0, 500, 50, 550)
WELLS = "name,x,y\nWest,100,100\nFar,9000,200\nEast,500,100\nTwin,100,100\nOutside,620,390\n"


def geojson(area, crs="EPSG:32632"):
    feature = {"type": "Feature", "properties": {}, "geometry": mapping(area)}
    named = {"type": "name", "properties": {"name": crs}}
    return json.dumps({"type": "FeatureCollection", "crs": named, "features": [feature]})


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "park.geojson").write_text(geojson(PARK))
    (tmp_path / "wells.csv").write_text(WELLS)
    return lambda words: CliRunner().invoke(make_map, f"{words} --within park.geojson".split())


@pytest.mark.parametrize("name", ["cells.geojson", "cells.gpkg"])
def test_every_row_comes_out_in_the_outlines_system(run, name):
    assert (
        "No tile for 1 site whose cell misses the outline"
        in run(f"--sites wells.csv -o {name}").stderr
    )
    cells = geopandas.read_file(name)
    assert cells.crs == "EPSG:32632"
    assert cells["name"].tolist() == ["West", "East", "Outside", "Far"]
    assert cells.geometry.isna().tolist() == cells["color"].isna().tolist() == [0, 0, 0, 1]
    assert cells.union_all().symmetric_difference(PARK).area < 1e-6


def test_a_tile_list_keeps_parts_and_holes(run):
    layer = read_tile_list(run("-n 3 --seed 1").stdout)
    tiles = [shape(feature["geometry"]) for feature in layer.collection()["features"]]
    assert len(tiles) == 3
    assert shapely.is_valid(tiles).all()
    assert shapely.union_all(tiles).symmetric_difference(PARK).area < 1e-6


def test_the_librarys_tiles_are_features_that_can_be_colored():
    places = geopandas.points_from_xy([100, 9000, 500, 100], [100, 200, 100, 100])
    wells = geopandas.GeoDataFrame({"rows": [*"abcd"]}, geometry=places, crs=32632)
    tiles = fourfold.generate_map(wells, within=PARK)
    assert [tile.rows for tile in tiles] == [[0, 3], [2], [1]]
    cells = geopandas.GeoDataFrame.from_features(tiles)
    assert cells["rows"].tolist() == ["a", "c", "b"]
    assert cells.area.tolist()[:2] == [300 * 400 - 40 * 40 + 50 * 50, 300 * 400]
    colored = fourfold.color_map(tiles)
    assert colored.answer.colors[0] != colored.answer.colors[1]
    assert "<svg" in colored._repr_svg_()
    assert len(fourfold.generate_map(30, 4, within=PARK)) == 4
    with pytest.raises(InputError, match="CRS"):
        fourfold.generate_map(wells, within=geopandas.GeoSeries([PARK], crs=32633))


def lay(maps, area):
    data = np.frombuffer(geojson(area).encode(), np.uint8)
    return finish(maps.outline([("park.geojson", data)]))["notes"]


def test_the_outline_stays_through_new_sites_scenes_and_other_tabs():
    maps = MapWorkspace()
    finish(maps.load(example()))
    assert "random" in lay(maps, PARK)[0]
    outline = maps.scene().source.within
    assert len(maps.loaded.graph) == 40
    assert outline.holds(maps.scene().source.sites.xy).all()
    finish(maps.generate("9", "", "1"))
    finish(maps.open({"wells.csv": WELLS.encode()}))
    finish(maps.move(0, 120, 300))
    finish(maps.relax())
    scene = maps.scene()
    assert (scene.source.within, document_of(scene)["fourfold"]) == (outline, 2)
    assert parse(document_of(scene)) == scene
    assert finish(accept(offer(scene))).source.within == outline
    assert finish(scene.load())[0].graph == maps.loaded.graph

    finish(maps.outline([]))
    assert (maps.scene().source.within, len(maps.loaded.graph)) == (None, 4)
    assert "misses the outline" in lay(maps, PARK)[0]
    notes = finish(maps.open({"far.csv": b"x,y\n7000,7000\n8000,8000"}))["notes"]
    assert any(note.startswith("Removed the outline") for note in notes)


def test_the_count_of_colors_follows_every_edit():
    maps = MapWorkspace()
    finish(maps.generate("6", "", "3"))
    for site in (4, 0, 2, 1, 0):
        finish(maps.move(site, 77 * site, 5000))
        finish(maps.delete(site))
        assert maps.coloring.in_use == set(maps.coloring.colors)
