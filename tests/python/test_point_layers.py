"""Points from the shapefiles and GeoPackages that GDAL writes, and from a GeoDataFrame."""

import shutil

import geopandas
import pyogrio
import pytest
import shapefile
import shapely

from commands import answer, refusal, run
from fourfold import find_empty_square
from fourfold.formats.points.places import as_places

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "ignore:'crs' was not provided")

SPOTS = [(10.0, 60.0), (10.2, 60.0), (10.1, 60.1), (10.05, 60.02)]
NAMES = ["Chêne", "Elm", "Fir", "Oak"]


def trees(crs=4326, shapes=None):
    shapes = shapely.points(SPOTS) if shapes is None else shapes
    return geopandas.GeoDataFrame({"name": NAMES, "age": [1, 2, 3, 4]}, geometry=shapes, crs=crs)


def saved(frame, folder, ending):
    (folder / "in").mkdir()
    frame.to_file(path := folder / "in" / f"trees{ending.replace('.zip', '')}")
    if ending.endswith(".zip"):
        return folder / shutil.make_archive(folder / "trees", "zip", folder / "in")
    return path


@pytest.mark.parametrize("ending", [".shp", ".gpkg", ".shp.zip", ".gpkg.zip", ".geojson.zip"])
@pytest.mark.parametrize("crs", [4326, 32632])
def test_cells_keep_properties_and_system(tmp_path, ending, crs):
    frame = trees().to_crs(crs)
    source = saved(frame, tmp_path, ending)
    assert (answer("square", source).get("units") == "m") == (crs == 4326)
    for out in (tmp_path / "cells.gpkg", tmp_path / "cells.geojson"):
        assert run("map", "--sites", source, "-o", out).exit_code == 0
        cells = pyogrio.read_dataframe(out)
        assert (cells.name.tolist(), cells.age.tolist()) == (NAMES, [1, 2, 3, 4])
        assert cells.crs.equals(frame.crs, ignore_axis_order=True)
        assert shapely.covers(cells.geometry.values, frame.geometry.values).all()


@pytest.mark.parametrize("ending", [".shp", ".gpkg"])
def test_several_points_heights_and_gaps(tmp_path, ending):
    texts = ["MULTIPOINT Z (1 2 9, 3 4 9)", None, "MULTIPOINT Z EMPTY", "MULTIPOINT Z (5 6 9)"]
    file = as_places(saved(trees(None, shapely.from_wkt(texts)), tmp_path, ending), None, None)
    assert (list(file.points), file.rows) == ([(1, 2), (3, 4), (5, 6)], [0, 0, 3])
    assert (file.properties(3)["name"], file.degrees, file.crs) == ("Oak", False, None)
    assert file.notes == (
        "Skipped 2 features with no position.",
        "Left out the heights.",
        "The file names no coordinate system, so its numbers are taken as a plane.",
    )


def test_a_system_in_degrees_that_no_point_fits(tmp_path):
    frame = trees().to_crs(32632).set_crs(4326, allow_override=True)
    file = as_places(saved(frame, tmp_path, ".shp"), None, None)
    assert not file.degrees
    assert "says degrees, but no point can be" in file.notes[0]


def test_measures_are_left_out(tmp_path):
    with shapefile.Writer(tmp_path / "posts") as writer:
        writer.field("n", "N")
        writer.pointm(1, 2, 99)
        writer.record(7)
    file = as_places(tmp_path / "posts.shp", None, None)
    assert (list(file.points), file.properties(0)) == ([(1, 2)], {"n": 7})


def test_the_layer_with_the_most_points_or_the_one_named(tmp_path):
    trees(shapes=trees(3857).buffer(1).values, crs=None).to_file(
        path := tmp_path / "a.gpkg", layer="crowns"
    )
    trees()[:2].to_file(path, layer="old")
    trees().to_file(path, layer="all")
    assert "'all', which has the most points" in run("square", path).stderr
    assert len(answer("map", "--sites", path, "--layer", "old")["tiles"]) == 2
    assert "feature 0: expected a Point" in refusal("map", "--sites", path, "--layer", "crowns")
    assert "no columns to choose" in refusal("map", "--sites", path, "--columns", "a", "b")
    assert "would be lost" in refusal("map", "--sites", path, "-o", path)


@pytest.mark.parametrize(("crs", "degrees"), [(4326, True), (4269, True), (32632, False)])
def test_a_frame_brings_its_system(crs, degrees):
    frame, expected = trees(crs), find_empty_square(SPOTS, degrees=degrees).answer
    assert find_empty_square(frame).answer == find_empty_square(frame.geometry).answer == expected
    file = as_places(frame, None, None)
    assert file.properties(0) == {"name": "Chêne", "age": 1}
    assert file.crs["properties"]["name"].endswith("CRS84" if crs == 4326 else f"EPSG::{crs}")
