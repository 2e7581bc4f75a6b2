"""Map files as people and their programs really publish them."""

import json
import unicodedata
from random import Random

import pytest

from fourfold.core import InputError, finish
from fourfold.formats.maps.crs import is_geographic
from fourfold.formats.maps.export import bare_text, write_csv
from fourfold.formats.maps.reading import layer_of, read_layer
from fourfold.problems import parse
from test_map_files import (
    EAST,
    TOPOLOGY,
    WEST,
    box,
    collection,
    feature,
    read,
    read_parts,
    rings,
    shapefile_parts,
    with_odd_value,
    written,
    zipped,
)

SQUARES = [box(0, 0, 1, 1)], [box(1, 0, 2, 1)]
ESRI_FEATURES = [
    {"attributes": {"NAME": "Moat"}, "geometry": {"rings": [box(1, 1, 2, 2), box(0, 0, 3, 3)]}},
    {"attributes": {"NAME": "Well"}, "geometry": {"x": 1, "y": 2}},
    {"attributes": {"NAME": "Lost"}},
]
ESRI = {"spatialReference": {"wkid": 102100}, "features": ESRI_FEATURES}


@pytest.mark.parametrize(
    "document", [ESRI, ESRI_FEATURES, {"featureCollection": {"layers": [{"featureSet": ESRI}]}}]
)
def test_esri_json_is_read_and_written_as_geojson(document):
    layer = read(document)
    assert layer.names == ("Moat", "Well", "Lost")
    assert [each["geometry"] for each in written(layer)["features"]] == [
        {"type": "Polygon", "coordinates": [box(0, 0, 3, 3)[::-1], box(1, 1, 2, 2)]},
        {"type": "Point", "coordinates": [1, 2]},
        None,
    ]


def test_esri_json_keeps_its_system_and_heights_but_no_measures():
    assert written(read(ESRI))["crs"]["properties"]["name"] == "urn:ogc:def:crs:EPSG::3857"
    ring = [[0, 0, 7], [1, 0, 7], [1, 1, 7], [0, 0, 7]]
    for flag, expected in {"hasZ": ring, "hasM": [each[:2] for each in ring]}.items():
        [only] = written(read({"rings": [ring], flag: True}))["features"]
        assert only["geometry"]["coordinates"] == [expected]


def test_quantized_esri_json_from_a_server_at_its_limit():
    layer = read(
        {
            "exceededTransferLimit": True,
            "transform": {"originPosition": "upperLeft", "scale": [2, 2], "translate": [10, 50]},
            "features": [{"geometry": {"rings": [[[1, 1], [1, 0], [0, 1], [-1, -1]]]}}],
        }
    )
    assert rings(layer) == [[[[12, 48], [14, 48], [14, 46]]]]
    assert "some regions are missing" in layer.notes[0]


def test_a_map_with_no_polygon_is_refused_unless_a_scene_holds_it():
    points = collection(feature({"type": "Point", "coordinates": [0, 0]}), feature(None))
    with pytest.raises(InputError, match="this file has no polygons"):
        layer_of(points)
    with pytest.raises(InputError, match="the layer 'towns' has no polygons"):
        finish(read_layer(json.dumps(TOPOLOGY), "towns"))
    scene = parse({"fourfold": 1, "type": "map", "file": json.dumps(points), "colors": [0, 0]})
    assert finish(scene.load())[1] == [0, 0]


@pytest.mark.parametrize(
    ("name", "encoding", "language", "cpg"),
    [
        ("Москва", "cp866", 0x26, b""),
        ("Москва", "cp1251", 0xC9, b"UTF-8"),
        ("Москва", "utf-8", 0x26, b""),
        ("Москва", "koi8_r", 0, b"KOI8-R"),
        ("Москва", "koi8_r", 0, b"20866"),
        ("Москва", "cp1251", 0, "win-1251".encode("utf-16")),
        ("東京都", "cp932", 0x7B, b""),
        ("髙島", "cp932", 0, b"Shift_JIS"),
        ("東京都", "cp932", 0, b"SJIS\r\n"),
        ("臺北市", "cp950", 0, b"Big-5"),
        ("臺北市", "cp950", 0x78, b"System"),
        ("深圳", "gbk", 0x7A, b""),
        ("서울", "cp949", 0, b"EUC-KR"),
        ("Łódź", "iso8859_2", 0, b"ISO 88592"),
        ("Rīga", "cp1257", 0xCC, b""),
        ("Köln", "cp850", 0x02, b""),
        ("Bogotá", "cp1252", 0x57, b""),
        ("ระนอง", "cp874", 0, b"874"),
    ],
)
def test_names_are_read_in_their_code_page(name, encoding, language, cpg):
    parts = shapefile_parts(*SQUARES, name=name, encoding=encoding)
    dbf = parts["map.dbf"][:29] + bytes([language]) + parts["map.dbf"][30:]
    layer = read_parts(parts | {"map.dbf": dbf, "map.cpg": cpg})
    assert (layer.names, layer.notes) == ((name, name), ())


def test_a_guess_at_a_code_page_is_told():
    [note] = read_parts(shapefile_parts(*SQUARES, encoding="cp1252")).notes
    assert "Windows-1252" in note


def test_a_table_that_is_cut_off_keeps_the_rows_that_it_has():
    parts = shapefile_parts(*SQUARES)
    layer = read_parts(parts | {"map.dbf": parts["map.dbf"][:-9]})
    assert layer.names == ("Côte", "")
    assert "after 1 of its 2 rows" in layer.notes[0]
    with pytest.raises(InputError, match=r"has 1 row, but the \.shp file has 2 shapes"):
        read_parts(parts | {"map.dbf": shapefile_parts(SQUARES[0])["map.dbf"]})


@pytest.mark.parametrize(
    ("datum", "is_kept"),
    [('"D_WGS_1984"', False), ('"WGS_1984"', False), ('"Tokyo",TOWGS84[-146,507,680]', True)],
)
def test_another_datum_than_wgs_84_is_named(datum, is_kept):
    prj = f'GEOGCS["Degrees",DATUM[{datum}]]'.encode()
    layer = read_parts(shapefile_parts(*SQUARES) | {"map.prj": prj})
    assert layer.geographic
    assert ("crs" in written(layer)) == is_kept


def test_codes_of_systems_in_degrees():
    degrees = ["EPSG:4326", "urn:ogc:def:crs:EPSG::9755", "EPSG:5498", "ESRI:104199", "OGC:CRS84"]
    degrees += ["http://www.opengis.net/def/crs/EPSG/0/7844"]
    assert all(map(is_geographic, degrees))
    assert {is_geographic(f"EPSG:{code}") for code in (3857, 4087, 4839, 27700, 7405)} == {False}


@pytest.mark.parametrize("separator", ["", "\x1e"])
@pytest.mark.parametrize("indent", [0, 2])
def test_a_pretty_sequence(separator, indent):
    text = "".join(f"{separator}{json.dumps(each, indent=indent)}\n" for each in (WEST, EAST))
    assert rings(read(text)) == rings(read([WEST, EAST]))


def test_a_crs_among_the_features():
    crs = {"type": "name", "properties": {"name": "EPSG:4283"}}
    layer = read(collection(WEST, crs, EAST))
    assert (layer.count, layer.geographic, written(layer)["crs"]) == (2, True, crs)


def test_a_zip_in_a_zip():
    inner = zipped(shapefile_parts(*SQUARES))
    assert read(zipped({"lots.zip": inner, "metadata.json": b"{}"})).names == ("Côte", "Côte")
    assert read(zipped({"lots.zip": inner, "west.json": json.dumps(WEST)})).names == ("West",)


def test_sidecars_whose_accents_are_decomposed():
    parts = shapefile_parts(*SQUARES)
    files = {"é.shp": parts["map.shp"], unicodedata.normalize("NFD", "é.dbf"): parts["map.dbf"]}
    assert read(files["é.shp"], name="é.shp", sidecars=files).names == ("Côte", "Côte")
    assert read(zipped(files), layer="é").names == ("Côte", "Côte")
    unmarked = zipped({"AA.shp": parts["map.shp"], "BBB.dbf": parts["map.dbf"]})
    unmarked = unmarked.replace(b"AA.shp", "é.shp".encode())
    layer = read(unmarked.replace(b"BBB.dbf", "e\u0301.dbf".encode()))
    assert (layer.layer, layer.names) == ("é", ("Côte", "Côte"))


def test_csv_tells_excel_that_it_is_utf_8():
    assert "".join(write_csv(read(WEST), [0])).encode().startswith(b"\xef\xbb\xbfindex,")


@pytest.mark.filterwarnings("error")
@pytest.mark.slow
def test_odd_values_give_a_map_that_can_be_shared_or_our_own_error():
    rng, opened = Random(1), 0
    grid = {"transform": {"scale": [1, 1], "translate": [0, 0]}, "hasM": True}
    loose = collection(WEST, EAST, loose_rings=True)
    for document in [ESRI, ESRI | grid, {"layers": [{"featureSet": ESRI}]}, TOPOLOGY, loose] * 400:
        try:
            layer = read(with_odd_value(document, rng))
            written(layer)
        except InputError:
            continue
        again = read("".join(bare_text(layer)))
        assert (rings(again), again.names) == (rings(layer), layer.names)
        opened += 1
    assert opened > 200


@pytest.mark.parametrize("before", ["// exported\n", "```json\n", "var states = "])
def test_what_stands_before_json_is_named(before):
    with pytest.raises(InputError, match="line 1: JSON must stand alone"):
        read(before + json.dumps(WEST, indent=1))
