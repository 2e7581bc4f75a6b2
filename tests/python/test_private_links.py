"""A link holds only what the picture needs, and opens the very same map."""

import base64
import json
import zlib

import pytest

from fourfold.core import finish, limits
from fourfold.core.scene import document_of
from fourfold.formats.link import fragment_of, write_fragment
from fourfold.formats.maps.reading import file_text
from fourfold.maps import scene as sharing
from fourfold.maps.scene import Constraints, MapScene
from fourfold.maps.sources import MapFile
from fourfold.problems import read_link
from test_map_files import (
    GRAPH,
    TILES,
    TOPOLOGY,
    UTM,
    box,
    collection,
    feature,
    polygon,
    rings,
    shapefile_parts,
    written,
    zipped,
)

ISLANDS = {"type": "MultiPolygon", "coordinates": [[box(1, 0, 2.1, 1 / 3)], [box(5, 5, 6, 6)]]}
PLOTS = collection(
    feature(polygon(box(-2, -2, 1, 1), box(-1, -1, 0, 0)), name="Zoë", phone="SECRET"),
    {**feature(ISLANDS, name="Isles"), "id": "SECRET", "remark": "SECRET"},
    feature({"type": "Point", "coordinates": [77777, 0]}),
    crs={"type": "name", "properties": {"name": "EPSG:3857", "remark": "SECRET"}},
    name="SECRET",
)
PARTS = shapefile_parts([box(170, 0, 190, 3), box(171, 1, 172, 2)[::-1]], [box(160, 0, 170, 3)])
FILES = {
    "geojson": json.dumps(PLOTS),
    "zip": zipped({"SECRET/plots.json": json.dumps(PLOTS), "rents.txt": "SECRET"}),
    "shapefile": zipped({name.replace("map", "SECRET"): PARTS[name] for name in PARTS}),
    "projected": zipped(PARTS | {"map.prj": UTM}),
    "topojson": json.dumps(
        TOPOLOGY
        | {"arcs": [*TOPOLOGY["arcs"], [[77777, 0], [1, 1]]], "remark": "SECRET"}
        | {"objects": TOPOLOGY["objects"] | {"SECRET": {"type": "LineString", "arcs": [3]}}}
    ),
    "esri": json.dumps(
        {"features": [{"attributes": {"x": "SECRET"}, "geometry": {"rings": [box(0, 0, 1, 1)]}}]}
    ),
    "graph": "c SECRET\n" + GRAPH,
    "edges": "source,target,remark\nZoë,Art,SECRET\nLatin,,SECRET\nArt,Math,SECRET\n",
    "tiles": "SECRET " + TILES,
}


def scene_of(content, pin=0):
    data = content.encode() if isinstance(content, str) else content
    source = MapFile("C:\\SECRET/SECRET\\plots.map", file_text("plots.map", data))
    return MapScene(source, constraints=Constraints(pins={pin: 2}))


def link_to(scene):
    return finish(fragment_of(scene))


def inflated(link):
    return zlib.decompress(base64.urlsafe_b64decode(link.partition("=")[2] + "==")).decode()


def picture_of(scene):
    built, colors, constraints = finish(scene.load())
    regions = built.regions
    shapes = regions.outlines and rings(regions)
    return (
        regions.neighbors,
        shapes,
        regions.names,
        regions.projection,
        regions.y_up,
        colors,
        constraints,
    )


@pytest.mark.parametrize("kind", FILES)
def test_a_link_opens_the_same_map_and_tells_nothing_else(kind):
    scene = scene_of(FILES[kind])
    link = link_to(scene)
    assert not any(word in inflated(link) for word in ("SECRET", "77777", "1790", "base64"))
    assert picture_of(read_link(link)) == picture_of(scene)
    assert link_to(read_link(link)) == link


@pytest.mark.parametrize("kind", ["shapefile", "projected", "esri", "tiles"])
def test_a_linked_map_exports_the_same_shapes(kind):
    scene = scene_of(FILES[kind])
    own, linked = (
        written(finish(each.source.read())) for each in (scene, read_link(link_to(scene)))
    )
    assert own.get("crs") == linked.get("crs")
    assert [f["geometry"] for f in own["features"]] == [f["geometry"] for f in linked["features"]]


def test_a_scene_keeps_what_its_link_leaves_out():
    scene = scene_of(FILES["geojson"])
    link_to(scene)
    assert document_of(scene)["file"] == FILES["geojson"]


def test_the_properties_of_sites_are_left_out():
    document = {"fourfold": 1, "type": "map", "sites": [[1, 1]]}
    private = document | {"fourfold": 2, "properties": [{"phone": "SECRET"}]}
    assert finish(write_fragment(MapScene, private)) == finish(write_fragment(MapScene, document))


def test_an_edit_does_not_go_through_the_file_again(monkeypatch):
    first = link_to(scene_of(FILES["geojson"]))
    monkeypatch.delattr(sharing, "bare_text")
    assert link_to(scene_of(FILES["geojson"], pin=1)) not in (first, None)


def test_shapes_too_large_give_no_link(monkeypatch):
    monkeypatch.setattr(limits, "LINK_BYTES", 20)
    monkeypatch.setattr(sharing, "_latest", {})
    assert link_to(scene_of(FILES["geojson"])) is None
