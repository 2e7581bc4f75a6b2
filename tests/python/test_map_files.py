"""Map files in and out. pyshp writes the shapefiles, so the reader is checked against another's."""

import csv
import io
import json
import zipfile
from datetime import date
from random import Random

import numpy as np
import pytest
import shapefile
import shapely

from fourfold.core import InputError, finish, limits
from fourfold.formats.maps.export import bare_text, has_property, write_csv, write_geojson
from fourfold.formats.maps.reading import file_text, layer_of, read_layer
from fourfold.problems import parse
from fourfold.service.operations import Operations

UTM = b'PROJCS["UTM 33N",GEOGCS["WGS 84"],AUTHORITY["EPSG","32633"]]'
GRAPH = "c a path\np col 3 4\ne 1 2\ne 2 1\ne 2 3\ne 3 3\n"
TILES = "two tiles\n2 0 2 0 1\n0 0 1 0 1 1\n1\n1 0 2 0 1 1\n0\n"
TOPOLOGY = {
    "type": "Topology",
    "transform": {"scale": [0.1, 0.1], "translate": [10, 50]},
    "arcs": [[[1, 0], [0, 1]], [[1, 0], [-1, 0], [0, 1], [1, 0]], [[1, 1], [1, 0], [-1, -1]]],
    "objects": {
        "towns": {"type": "MultiPoint", "coordinates": [[0, 0], [10, 10]]},
        "fields": {
            "type": "GeometryCollection",
            "geometries": [
                {"type": "Polygon", "arcs": [[1, -1]], "id": "01", "properties": {"name": "West"}},
                {"type": "MultiPolygon", "arcs": [[[0, 2]]], "id": "02"},
                {"type": "LineString", "arcs": [0]},
            ],
        },
    },
}


def box(x0, y0, x1, y1):
    return [[x0, y0], [x0, y1], [x1, y1], [x1, y0], [x0, y0]]


def polygon(*rings):
    return {"type": "Polygon", "coordinates": list(rings)}


def feature(geometry, **properties):
    return {"type": "Feature", "properties": properties, "geometry": geometry}


def collection(*features, **members):
    return {"type": "FeatureCollection", **members, "features": list(features)}


WEST, EAST = feature(polygon(box(0, 0, 1, 1)), name="West"), feature(polygon(box(1, 0, 2, 1)))


def read(content, layer=None, name="map", sidecars=()):
    text = content if isinstance(content, str | bytes) else json.dumps(content)
    data = text.encode() if isinstance(text, str) else text
    return finish(read_layer(file_text(name, data, dict(sidecars)), layer, saved=True))


def rings(layer):
    return [[ring.tolist() for ring in region] for region in layer.outlines]


def written(layer, **options):
    return json.loads("".join(write_geojson(layer, [1] * layer.count, **options)))


def shapefile_parts(*shapes, name="Côte", encoding="utf-8", kind="poly"):
    files = {ending: io.BytesIO() for ending in ("shp", "shx", "dbf")}
    with shapefile.Writer(**files, encoding=encoding) as writer:
        writer.field("NAME", "C", 20)
        writer.field("FOUNDED", "D")
        writer.field("AREA", "N", 8, 2)
        for shape in shapes:
            getattr(writer, kind)(shape) if shape else writer.null()
            writer.record(name, date(1790, 3, 4), 1.5)
    return {f"map.{ending}": file.getvalue() for ending, file in files.items()}


def read_parts(parts):
    return read(parts["map.shp"], name="map.shp", sidecars=parts)


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        collection(WEST, EAST),
        [WEST, EAST],
        {"type": "GeometryCollection", "geometries": [WEST["geometry"], EAST["geometry"]]},
        f"{json.dumps(WEST)}\r\n\r\n{json.dumps(EAST)}\r\n",
        f"\x1e{json.dumps(WEST)}\n\x1e{json.dumps(EAST)}\n",
        json.dumps([WEST, EAST], indent=2).encode("utf-16"),
        [WEST, feature(polygon([[x, y, 9] for x, y in box(1, 0, 2, 1)[:-1]]), area=float("nan"))],
        zipped({"maps/two.GeoJSON": json.dumps([WEST, EAST]), "__MACOSX/maps/._two.json": "?"}),
    ],
    ids=["collection", "list", "geometries", "lines", "sequence", "utf-16", "loose", "zip"],
)
def test_geojson_comes_in_many_shapes(content):
    layer = read(content)
    assert rings(layer) == [[box(0, 0, 1, 1)[:-1]], [box(1, 0, 2, 1)[:-1]]]
    assert [f["properties"]["color"] for f in written(layer)["features"]] == [1, 1]


def test_a_region_with_no_polygon_keeps_its_place():
    layer = read([feature(None, name="Atlantis"), WEST, {"type": "Point", "coordinates": [0, 0]}])
    assert [len(region) for region in rings(layer)] == [0, 1, 0]
    assert "feature 0 ('Atlantis') and 1 more" in layer.notes[0]


def test_names_fall_back_on_ids():
    first = feature(None, STATE_NAME="Utah", NAME="Kane\0", GEOID="025")
    layer = read([first, feature(None, GEOID="036"), {**feature(None), "id": 7}, feature(None)])
    assert layer.names == ("Kane", "036", "7", "")
    assert layer.ids == ("025", "036", "7", "")


@pytest.mark.parametrize(
    ("ring", "crs", "geographic"),
    [
        (box(10.5, 50, 11, 51), None, True),
        (box(-179, -18, 178, -16), None, True),
        (box(0, 0, 4, 1), None, False),
        (box(0, 0, 200, 10.5), None, False),
        (box(-150, -50, 150, 50), None, False),
        (box(-150, -50, 150, 50), "EPSG:4326", True),
        ([[-200, 0], [-60, 0.5], [60, 0], [200, 0], [60, 9], [-60, 9]], None, False),
        (box(0.5, 0, 400, 100), None, False),
        (box(0, 0, 4, 1), "urn:ogc:def:crs:OGC:1.3:CRS84", True),
        (box(0.5, 0, 4, 1), "urn:ogc:def:crs:EPSG::3857", False),
        (box(0, 0, 5e5, 4e6), "EPSG:4326", False),
    ],
)
def test_degrees_are_told_from_other_units(ring, crs, geographic):
    member = crs and {"type": "name", "properties": {"name": crs}}
    assert read(collection(feature(polygon(ring)), crs=member)).geographic == geographic


BANNER = [[-160, 0], [0, 0], [160, 0], [160, 40], [-160, 40], [-160, 0]]
BELOW = [box(-160, -40, 0, 0), box(0, -40, 160, 0)]


@pytest.mark.parametrize(
    ("regions", "geographic"),
    [
        ([box(-160, 0, 160, 40), *BELOW], False),
        ([box(0, 0.1, 350.5, 40), box(100, -40, 250, 0)], False),
        ([BANNER, *BELOW], False),
        ([box(-160, -40, 160, 0), *BELOW], True),  # it closes a belt around the globe
        ([box(-179, -18, 178, -16), box(115, -35, 150, -12), box(-60, 0, 0, 40)], True),
        ([box(-170, 0, 170, 10), box(-170, 10, 170, 20)], True),
        ([[[x, 80] for x in range(-170, 180, 20)]], True),
    ],
)
def test_a_wide_edge_goes_the_way_that_fits_the_map(regions, geographic):
    assert read([feature(polygon(ring)) for ring in regions]).geographic == geographic


def test_geojson_is_written_back_as_typed():
    text = (
        '{"type":"FeatureCollection","title":"Côte \\ud800","features":[\n'
        '{"type":"Feature","id":"036","extra":[1.10,1E3,0.12345678901234567890123],"geometry":null,'
        '"properties":{"gone":null,"big":12345678901234567890123%s}}\n],"bbox":[0.0,0,1,1]}\n'
    )
    assert "".join(write_geojson(read(text % ""), [2])) == text % ',"color":2'


def test_a_property_is_not_overwritten_unasked():
    layer = read([EAST, feature(None, color="red")])
    assert has_property(layer, "color")
    with pytest.raises(InputError, match=r"--property.*--overwrite"):
        write_geojson(layer, [0, 1])
    assert written(layer, overwrite=True)["features"][1]["properties"] == {"color": 1}
    assert written(layer, property="n")["features"][1]["properties"] == {"color": "red", "n": 1}


def test_csv_holds_no_formula():
    names = ["=1+1", "@A1", "x;-A1", 'a, "b"', "-99", "036"]
    layer = read([feature(None, name=name) for name in names])
    rows = csv.DictReader(write_csv(layer, range(6)))
    assert [row["name"] for row in rows] == ["'=1+1", "'@A1", "x;'-A1", *names[3:]]


def test_objects_need_only_a_geo_interface():
    assert layer_of([shapely.box(0, 0, 1, 1), None, shapely.box(1, 0, 2, 1)]).count == 3
    source = feature(shapely.box(0, 0, 1, 1), people=np.int64(3), day=date(2000, 1, 2))
    [result] = written(layer_of(source))["features"]
    assert result["properties"] == {"people": 3, "day": "2000-01-02", "color": 1}
    assert "color" not in source["properties"]


def test_topojson_neighbors_share_their_floats():
    layer = read(TOPOLOGY)
    [west], [east], [] = rings(layer)
    assert west == [[10.1, 50], [10, 50], [10, 50.1], [10.1, 50.1]]
    assert east == [west[0], west[3], [10.2, 50.1]]
    assert (layer.layer, layer.layers) == ("fields", ("towns", "fields"))
    again = rings(read(written(layer)))
    assert [[*map(sorted, each)] for each in again] == [
        [*map(sorted, each)] for each in rings(layer)
    ]
    [towns] = written(read(TOPOLOGY, "towns"))["features"]
    assert towns["geometry"]["coordinates"] == [[10, 50], [11, 51]]
    with pytest.raises(InputError, match="one of towns, fields"):
        read(TOPOLOGY, "roads")


def test_a_topology_in_pixels_has_y_down():
    assert read(TOPOLOGY).y_up
    assert not read(TOPOLOGY | {"transform": {"scale": [400, -500], "translate": [0, 550]}}).y_up


def test_shapefile_rings_are_nested_again():
    land, lake, island, rock = box(0, 0, 9, 9), box(1, 1, 8, 8), box(2, 2, 3, 3), box(10, 0, 11, 1)
    layer = read_parts(shapefile_parts([lake[::-1], rock, island, land], None) | {"MAP.PRJ": UTM})
    result = written(layer)
    full, null = result["features"]
    assert full["geometry"]["coordinates"] == [[rock[::-1]], [island[::-1]], [land[::-1], lake]]
    assert full["properties"] == {"NAME": "Côte", "FOUNDED": "1790-03-04", "AREA": 1.5, "color": 1}
    assert null["geometry"] is None
    assert result["crs"]["properties"]["name"].endswith("EPSG::32633")


@pytest.mark.parametrize(("kind", "corner"), [("polyz", [0, 0, 7]), ("polym", [0, 0])])
def test_heights_stay_and_measures_go(kind, corner):
    layer = read_parts(shapefile_parts([[[x, y, 7] for x, y in box(0, 0, 1, 1)]], kind=kind))
    assert rings(layer) == [[box(0, 0, 1, 1)[:-1]]]
    assert written(layer)["features"][0]["geometry"]["coordinates"][0][0] == corner


@pytest.mark.parametrize(
    ("name", "encoding", "cpg"),
    [("Côte", "cp1252", b""), ("東京", "utf-8", b"?"), ("Тверь", "cp1251", b"ANSI 1251\r\n")],
)
def test_a_table_is_read_in_its_encoding(name, encoding, cpg):
    parts = shapefile_parts([box(0, 0, 1, 1)], name=name, encoding=encoding)
    assert read_parts(parts | {"map.cpg": cpg}).names == (name,)


def test_a_shapefile_needs_no_sidecars():
    layer = read(shapefile_parts([box(0, 0, 1, 1)])["map.shp"])
    assert layer.count == 1
    assert "no names" in layer.notes[0]


def test_zipped_shapefiles_are_layers():
    one, two = shapefile_parts([box(0, 0, 1, 1)]), shapefile_parts(*[[box(0, 0, 1, 1)]] * 2)
    data = zipped(one | {f"deep/TWO{name[3:].upper()}": two[name] for name in two})
    assert (read(data).layer, read(data).names) == ("TWO", ("Côte", "Côte"))
    assert read(data, "map").count == 1


def test_inflation_is_capped(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 2**20)
    with pytest.raises(InputError, match="unzipped"):
        read(zipped({"map.json": " " * 2**21}))


def test_graphs_and_tile_lists_state_their_borders():
    graph, tiles = read(GRAPH), read(TILES)
    assert (graph.stated, graph.outlines) == ([[1], [0, 2], [1]], None)
    assert graph.notes == ("Skipped 1 self-loop.",)
    assert "promises 9 edges" in read(GRAPH.replace("3 4", "3 9")).notes[1]
    assert [f["id"] for f in written(graph)["features"]] == [1, 2, 3]
    assert (tiles.stated, tiles.y_up) == ([[1], [0]], False)
    assert rings(read(written(tiles))) == rings(tiles)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("<?xml version='1.0'?>", "XML"),
        ('{"type": "FeatureCollection", "features": [{"ty', "line 1.*cut off"),
        (f'{json.dumps(WEST)}\n{json.dumps(EAST)}\n{{"type": }}\n', "line 3"),
        (collection(), "no regions"),
        ([EAST, feature(polygon([[0, "1"]]), name="Bad")], r"feature 1 \('Bad'\): a position"),
        ([EAST, feature(polygon([[0, float("nan")]]))], "feature 1: .* finite"),
        ([feature({"type": "Circle"})], "feature 0: 'Circle'"),
        (TOPOLOGY | {"arcs": [[[0, 0]]]}, r"feature 0 \('West'\): there is no arc 1"),
        (TOPOLOGY | {"arcs": [[[0, 0]], []]}, "arc 1"),
        ("p edge 2 1\ne 1 3\n", "line 2: a vertex"),
        ("p edge 2000000 0\n", "line 1: the number of vertices"),
        (zipped({"notes.txt": ""}), "holds no"),
    ],
    ids=lambda value: value if isinstance(value, str) else "file",
)
def test_a_fault_is_named(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


ODD_VALUES = [None, True, -1, 10**400, 1e99, 0.5, float("inf"), "", "Point", [], [[]], {}, {"a": 1}]


def with_odd_value(value, rng):
    if not value or not isinstance(value, dict | list) or rng.random() < 0.15:
        return rng.choice(ODD_VALUES)
    copy = value.copy()
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    copy[key] = with_odd_value(value[key], rng)
    if rng.random() < 0.05:
        del copy[key]
    return copy


def with_odd_bytes(data, rng):
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(data) + 1)
        new = rng.choice([rng.randbytes(1), b"\xff\xff\xff\x7f", b"\0", b"9", b"\n", b" ", b"*"])
        data = data[:start] + new + data[start + rng.choice([len(new)] * 6 + [0, 9999]) :]
    return data


def damaged_files(rng):
    parts = shapefile_parts([box(0, 0, 3, 3), box(1, 1, 2, 2)], None) | {"map.cpg": b"UTF-8"}
    while True:
        for document in (collection(WEST, EAST, crs={"properties": {"name": "x"}}), TOPOLOGY):
            yield with_odd_value(document, rng)
        for data in (GRAPH.encode(), TILES.encode(), json.dumps(TOPOLOGY).encode(), zipped(parts)):
            yield with_odd_bytes(data, rng)
        for name in parts:
            yield zipped(parts | {name: with_odd_bytes(parts[name], rng)})


@pytest.mark.filterwarnings("error", "ignore::UnicodeWarning")
@pytest.mark.slow
def test_a_damaged_file_gives_a_map_or_our_own_error():
    for _, content in zip(range(3000), damaged_files(Random(4))):
        try:
            layer = read(content)
            assert len(written(layer)["features"]) == layer.count
        except InputError:
            continue
        assert len(layer.names) == len(layer.ids) == layer.count
        assert "".join(write_csv(layer, [0] * layer.count)).encode()
        if layer.outlines:
            assert len(rings(layer)) == layer.count
            assert np.isfinite(layer.outlines.xy).all()


@pytest.mark.parametrize(
    "count_line",
    [
        "2 tiles",
        "2 0 2 0 1 is the count and then the window",
        "2 tiles, which lie side by side in a window of 2 by 1",
        "2 0 2 0 1 7 7 7",
    ],
)
def test_a_released_scene_opens_with_any_words_after_its_count(count_line):
    """The first release read the count, and nothing else on that line."""
    file = TILES.replace("2 0 2 0 1", count_line, 1)
    operations = Operations()
    scene = {"fourfold": 1, "type": "map", "name": "two.txt", "file": file, "colors": [2, 0]}
    finish(operations.load(scene))
    assert finish(operations.answer("map"))["sentence"].startswith("2 regions in 2 colors")
    assert read(file).stated == [[1], [0]]


@pytest.mark.parametrize("row", ["1 1 5 5", "1 1 1 5 5 5"])
def test_a_grid_of_numbers_is_no_tile_list(row):
    with pytest.raises(InputError, match="this is not GeoJSON"):
        finish(read_layer(f"{row}\n{row}\n{row}\n"))


def test_a_bare_tile_list_stays_on_the_globe():
    bridged = "0 0 9 0 9 9 0 0 20 0 29 0 29 9 20 0"
    tiles = read(f"t (longitude and latitude)\n2 0 30 0 9\n{bridged}\n1\n9 0 20 0 9 9\n0\n")
    again = read("".join(bare_text(tiles)))
    assert again.geographic
    assert [len(tile) for tile in again.outlines] == [2, 1]
    assert sorted(again.outlines.xy.tolist()) == sorted(tiles.outlines.xy.tolist())


def test_a_released_scene_opens_with_a_grid_of_numbers_as_its_tile_list():
    document = {"fourfold": 1, "type": "map", "file": "7 7 8 8\n1 7 8 8\n9 9 9 0\n", "colors": [2]}
    _, colors, _ = finish(parse(document).load())
    assert colors == [2]
    with pytest.raises(InputError):
        finish(read_layer(document["file"]))
