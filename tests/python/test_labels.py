"""Labels lie in their regions or beside them, and never on each other. Shapely is the judge."""

import re
from functools import reduce
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from shapely import LineString, Point, Polygon, box, make_valid

from fourfold.core import finish
from fourfold.geometry.outlines import Outlines
from fourfold.maps.draw.labels import place_labels
from fourfold.maps.draw.layout import drawn
from fourfold.maps.draw.poles import reach
from fourfold.maps.draw.svg import draw_map
from fourfold.maps.regions import Map
from fourfold.maps.sites.generate import MAP_WINDOW, build_map, random_sites
from fourfold.maps.sites.sited import VoronoiMap
from fourfold.maps.sources import MapFile, build


def tiles(points, count, seed):
    sites = random_sites(points, seed, MAP_WINDOW)
    return VoronoiMap(finish(build_map(sites, MAP_WINDOW, count, seed))).regions


MAPS = {
    "12 tiles": lambda: tiles(100, 12, 3),
    "200 tiles": lambda: tiles(600, 200, 1),
    "states": lambda: finish(build(MapFile("us-states", None))).regions,
    "world": lambda: finish(build(MapFile("world-countries", None))).regions,
    "graph": lambda: Map([[1, 2], [0, 2], [0, 1]], None, names=("Linear algebra", "Art", "東京")),
}


@pytest.mark.parametrize("name", MAPS)
@pytest.mark.slow
def test_each_label_is_inside_its_region_or_has_a_leader_from_it(name):
    regions = MAPS[name]()
    outlines, count = finish(drawn(regions)), len(regions.neighbors)
    texts = {region: regions.label(region) for region in range(count)}
    labels = finish(place_labels(outlines, texts, pinned={0, 2}))
    assert [label.region for label in labels] == list(range(count))
    x0, y0, x1, y1 = outlines.bounds()
    pixel = max(x1 - x0, y1 - y0) / 800
    for label, rings in zip(labels, outlines, strict=True):
        parts = [make_valid(Polygon(ring)).buffer(0) for ring in rings if len(ring) > 2]
        land = reduce(lambda a, b: a.symmetric_difference(b), parts).buffer(pixel)
        assert land.contains(Point(label.spot) if label.leader else box(*label.box)), label
        assert "".join(label.lines).replace(" ", "") == texts[label.region].replace(" ", "")
        if label.leader:
            assert box(*label.box).exterior.distance(Point(label.leader)) < pixel / 100
    boxes = [box(*label.box) for label in labels]
    assert not any(a.intersects(b) for a, b in combinations(boxes, 2))
    assert name != "12 tiles" or not any(label.leader for label in labels)


def test_a_ring_is_labeled_on_its_land_and_odd_regions_do_no_harm():
    square = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]], dtype=np.float64)
    outlines = Outlines.of([[5 * square, 3 * square], [], [square], [square], [square[:1] * 2]])
    ring, one, twin, dot = finish(place_labels(outlines, dict(enumerate("abcde"))))
    assert 3 < max(abs(ring.x), abs(ring.y)) < 5
    assert (ring.leader, one.leader) == (None, None)
    assert twin.leader
    assert dot.spot == (-2, -2)


def test_no_label_is_cut_off_beside_a_thin_map():
    strips = [[np.array([[0, y], [1, y], [1, y + 50], [0, y + 50.0]])] for y in (0, 50)]
    regions = Map([[1], [0]], Outlines.of(strips), names=("Antofagasta", "<Magallanes>"))
    svg = ElementTree.fromstring(finish(draw_map(regions, [-1, -1])))
    width, texts = float(svg.get("viewBox").split()[2]), svg.findall("{*}text")
    assert ["".join(text.itertext()) for text in texts] == list(regions.names)
    for text in texts:
        assert 20 < float(re.search(r"[\d.]+", text.get("transform"))[0]) < width - 40


def test_a_square_of_that_reach_just_touches_the_segment():
    for spot, start, end in np.random.default_rng(1).uniform(-5, 5, (200, 3, 2)):
        half, line = reach(spot, start, end), LineString([start, end])
        assert line.intersects(box(*(spot - 1.001 * half), *(spot + 1.001 * half)))
        assert not line.intersects(box(*(spot - 0.999 * half), *(spot + 0.999 * half)))
