"""GeoJSON that is made here follows RFC 7946, as shapely judges it."""

import json
import random

import numpy as np
import pytest
import shapely
from shapely.geometry import shape

from fourfold.core import finish
from fourfold.formats.files import read_asset
from fourfold.formats.maps.export import write_geojson
from fourfold.formats.maps.geometries import line_geometry, polygon_geometry
from fourfold.formats.maps.reading import read_layer


def exported(text, layer=None):
    found = finish(read_layer(text, layer))
    return json.loads("".join(write_geojson(found, [0] * found.count)))["features"]


def is_wound(geometry):
    polygons = shapely.get_parts(shape(geometry))
    return all(p.exterior.is_ccw and not any(r.is_ccw for r in p.interiors) for p in polygons)


def on_globe(*rings):
    geometry = polygon_geometry([np.array(ring, dtype=np.float64) for ring in rings], True)
    assert is_wound(geometry)
    assert shape(geometry).is_valid
    assert shapely.box(-180, -90, 180, 90).covers(shape(geometry))
    return shape(geometry)


def box(x0, y0, x1, y1):
    return [[x0, y0], [x1, y0], [x1, y1], [x0, y1]]


def parallel(latitude):
    return [[longitude, latitude] for longitude in range(-170, 180, 40)]


CASES = {
    "across": ([box(170, 0, -170, 10)], 200),
    "past 180": ([box(170, 0, 190, 10)], 200),
    "up to the cut, from the wrong side": ([box(170, 0, -180, 10)], 100),
    "a hole across": ([box(170, 0, -170, 10), box(175, 2, -175, 4)], 180),
    "a hole on one side": ([box(170, 0, -170, 10), box(-178, 2, -175, 4)], 194),
    "along the cut": ([[[170, 0], [-180, 0], [-180, 5], [-170, 5], [-170, 10], [170, 10]]], 150),
    "the north pole": ([parallel(80)], 3600),
    "the south pole": ([parallel(-70)], 7200),
    "a collar": ([parallel(-89), parallel(-70)], 19 * 360),
    "a belt": ([box(-180, -10, 180, 10)], 7200),
    "the globe": ([box(-180, -90, 180, 90)], 180 * 360),
    "cut already": ([[[-180, -85], [180, -85], [180, -70], [0, -70], [-180, -70]]], 15 * 360),
    "a wedge at a pole": ([box(170, 80, -170, 90)], 200),
}


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("winding", [1, -1])
def test_rings_are_cut_at_the_antimeridian(name, winding):
    rings, area = CASES[name]
    assert on_globe(*[ring[::winding] for ring in rings]).area == pytest.approx(area)


@pytest.mark.parametrize("seed", range(30))
def test_a_cut_star_is_the_star(seed):
    rng = random.Random(seed)
    angles = np.linspace(0, 2 * np.pi, 20, endpoint=False)
    star = np.array([rng.uniform(1, 30) * np.array([np.cos(a), np.sin(a)]) for a in angles])
    star[:, 0] += rng.uniform(165, 195)
    cut = on_globe(star)
    rejoined = shapely.union(cut, shapely.transform(cut, lambda xy: xy + np.array([360, 0])))
    assert cut.area == pytest.approx(shapely.Polygon(star).area)
    assert rejoined.intersection(shapely.Polygon(star)).area == pytest.approx(cut.area)


def test_a_line_is_cut_with_its_heights():
    line = np.array([[170, 0, 100], [-170, 10, 200]], dtype=np.float64)
    assert line_geometry([line], True)["coordinates"] == [
        [[170, 0, 100], [180, 5, 150]],
        [[-180, 5, 150], [-170, 10, 200]],
    ]


def test_a_topology_keeps_heights_and_gains_winding():
    shapes = [{"type": "Polygon", "arcs": [[0]]}, {"type": "Point", "coordinates": [1, 1, 9]}]
    topology = {
        "type": "Topology",
        "transform": {"scale": [2, 2], "translate": [0, 0]},
        "arcs": [[[0, 0, 5], [0, 1, 6], [1, 0], [-1, -1, 5]]],
        "objects": {"a": {"type": "GeometryCollection", "geometries": shapes}},
    }
    polygon, point = (each["geometry"]["coordinates"] for each in exported(json.dumps(topology)))
    assert polygon == [[[0, 0, 5], [2, 2], [0, 2, 6], [0, 0, 5]]]
    assert point == [2, 2, 9]


def test_the_world_is_right_on_a_plane():
    features = exported(read_asset("countries-50m.json").decode(), "countries")
    countries = {each["properties"]["name"]: shape(each["geometry"]) for each in features}
    owners = {
        (-30, 66): [],
        (0, -17): [],
        (100, 62): ["Russia"],
        (-176, 67): ["Russia"],
        (0, -85): ["Antarctica"],
        (178, -17.8): ["Fiji"],
    }
    for spot, names in owners.items():
        assert [name for name in countries if shapely.contains_xy(countries[name], *spot)] == names
    assert all(is_wound(each["geometry"]) for each in features)
    assert countries["Antarctica"].is_valid
    assert countries["Fiji"].is_valid
