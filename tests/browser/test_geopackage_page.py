"""A GeoPackage in the page, which fetches sqlite3 only for one."""

import shutil

import geopandas
import pyogrio
import shapely

from hosting import static_host
from test_offline import go, settle


def farm(folder):
    """Three plots, and two layers of points."""
    boxes = [shapely.box(0, 0, 1, 1), shapely.box(1, 0, 2, 1), shapely.box(0, 1, 2, 2)]
    spots = shapely.points([(0.5, 0.5), (1.5, 0.5), (1, 1.5), (1, 1)])
    for layer, shapes in {"plots": boxes, "wells": spots[:2], "trees": spots}.items():
        frame = geopandas.GeoDataFrame(
            {"name": [*"abcd"][: len(shapes)]}, geometry=shapes, crs=4326
        )
        frame.to_file(folder / "farm.gpkg", layer=layer)
    return (folder / "farm.gpkg").read_bytes()


def test_a_layer_of_points_opens(visit, tmp_path):
    user = visit()
    user.open("farm.gpkg", farm(tmp_path))
    assert (len(user.scene()["points"]), user.scene()["degrees"]) == (4, True)
    user.choose("Layer of points", "wells")
    assert len(user.scene()["points"]) == 2


def test_a_map_goes_in_and_out_offline(visit, built_site, tmp_path):
    with static_host(shutil.copytree(built_site, tmp_path / "site")) as url:
        user = visit(url, service_workers="allow")
        settle(user)
        user.page.context.new_cdp_session(user.page).send("Network.clearBrowserCache")
    go(user, url)
    user.tab("Map")
    user.open("farm.gpkg", farm(tmp_path))
    assert "3 regions in 3 colors" in user.status
    user.unfold("Export")
    (out := tmp_path / "out.gpkg").write_bytes(user.download("GeoPackage"))
    assert pyogrio.read_dataframe(out, layer="plots").color.tolist() == user.scene()["colors"]
    assert len(pyogrio.read_dataframe(out, layer="trees")) == 4
