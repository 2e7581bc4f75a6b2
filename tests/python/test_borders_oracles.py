"""Borders of random polygons and of roughened maps, against GEOS."""

from itertools import combinations, pairwise
from random import Random

import numpy as np
import pytest
import shapely

from fourfold.core import finish
from fourfold.geometry.graphs import graph_of
from fourfold.geometry.outlines import Outlines
from fourfold.maps.borders import find_borders
from fourfold.maps.solve import search_coloring


def borders(rings, **options):
    found = finish(find_borders(Outlines.of([ring] for ring in rings), **options))
    return {(i, j) for i, j in found.pairs.tolist()}


def share_a_line(a, b):
    return a.boundary.intersection(b.boundary).length > 0


def at_a_corner(a, b):
    """A line or a vertex in common, or a touch between outlines that nowhere cross."""
    ours, theirs = set(a.exterior.coords), set(b.exterior.coords)
    common = a.boundary.intersection(b.boundary)
    if common.length or ours & theirs:
        return True
    return not common.is_empty and not any(s.crosses(t) for s in sides(a) for t in sides(b))


def sides(polygon):
    return [shapely.LineString(ends) for ends in pairwise(polygon.exterior.coords)]


def visible(rings):
    """The rule: the pairs within a pixel for ten pixels, and the size of a pixel."""
    pixel = np.ptp(np.concatenate(rings), axis=0).max() / 1000
    lines = [shapely.LineString([*ring, ring[0]]) for ring in rings]
    halos = shapely.buffer(shapely.simplify(lines, pixel / 1000), pixel)
    near = shapely.STRtree(lines).query(halos, "intersects").T.tolist()
    long = {(i, j) for i, j in near if lines[i].intersection(halos[j]).length >= 10 * pixel}
    return {(i, j) for i, j in long if i < j and (j, i) in long}, pixel


def random_polygons(rng):
    polygons = []
    while len(polygons) < 40:
        x, y, size = rng.randrange(10), rng.randrange(10), rng.choice([2, 3, 5, 12])
        count = rng.randint(3, 6)
        ring = [(x + rng.randrange(size), y + rng.randrange(size)) for _ in range(count)]
        if (polygon := shapely.Polygon(ring)).is_valid:
            polygons.append(polygon)
    return polygons


@pytest.mark.parametrize(("adjacency", "rule"), [("edge", share_a_line), ("corner", at_a_corner)])
@pytest.mark.parametrize("seed", range(10))
def test_whole_numbers_and_their_decimals_coincide_alike(seed, adjacency, rule):
    polygons = random_polygons(Random(seed))
    expected = {(i, j) for (i, a), (j, b) in combinations(enumerate(polygons), 2) if rule(a, b)}
    rings = [shapely.get_coordinates(polygon) for polygon in polygons]
    for shift, scale in ((0, 1), (-7, 10), (12345, 100)):
        moved = [(ring + shift) / scale for ring in rings]
        assert borders(moved, adjacency=adjacency, tolerance=0) == expected


@pytest.mark.parametrize("seed", range(5))
def test_polygons_that_overlap(seed):
    polygons = random_polygons(Random(seed))
    found = borders([shapely.get_coordinates(polygon) for polygon in polygons], tolerance=1e-7)
    for (i, a), (j, b) in combinations(enumerate(polygons), 2):
        common = a.intersection(b)
        if (i, j) in found:
            assert common.length > 0
        else:
            assert common.buffer(-0.05).is_empty


def clean_map(rng):
    """Voronoi cells, some of them small, with sides that wind."""
    sites = np.concatenate([rng.uniform(0, 1000, (30, 2)), rng.normal(500, 12, (15, 2))])
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(sites)))
    cells = shapely.segmentize(shapely.clip_by_rect(cells, 0, 0, 1000, 1000), 5)
    rings = [shapely.get_coordinates(cell)[:-1] for cell in cells]
    return [(ring + 3 * np.sin(ring[:, ::-1] / 9)).round(6) for ring in rings]


def reshaped(change):
    return lambda ring, _: shapely.get_coordinates(change(shapely.Polygon(ring)))


FLAWS = {
    "jittered": lambda ring, rng: ring + rng.uniform(-0.6, 0.6, ring.shape),
    "shifted": lambda ring, rng: ring + rng.uniform(-0.8, 0.8, 2),
    "rounded": lambda ring, rng: ring.round(rng.integers(3)),
    "in degrees": lambda ring, rng: (ring + rng.normal(0, 0.1, 2)) / 1e4 + (-87, 33),
    "simplified": reshaped(lambda polygon: polygon.simplify(1.5)),
    "shrunk": reshaped(lambda polygon: polygon.buffer(-0.45)),
    "grown": reshaped(lambda polygon: polygon.buffer(0.4)),
    "dense": reshaped(lambda polygon: polygon.buffer(0.2).segmentize(0.5)),
}


@pytest.mark.parametrize("flaw", FLAWS)
def test_an_untidy_map_has_the_borders_that_one_sees(flaw):
    rng = np.random.default_rng(list(FLAWS).index(flaw))
    rings = [FLAWS[flaw](ring, rng) for ring in clean_map(rng)]
    found, (seen, pixel) = borders(rings), visible(rings)
    assert len(seen) > 70
    assert seen <= found
    lines = [shapely.LinearRing(ring) for ring in rings]
    assert all(lines[i].dwithin(lines[j], 3 * pixel) for i, j in found)
    assert finish(search_coloring(graph_of(len(rings), sorted(found)), colors=4))


@pytest.mark.parametrize("seed", range(3))
def test_a_clean_map_gains_no_border(seed):
    rings = clean_map(np.random.default_rng(seed))
    assert borders(rings) == borders(rings, tolerance=0)


@pytest.mark.parametrize("adjacency", ["edge", "corner"])
@pytest.mark.parametrize("flaw", ["jittered", "rounded", "simplified"])
def test_a_wider_tolerance_loses_no_border(flaw, adjacency):
    rng = np.random.default_rng(1)
    rings = [FLAWS[flaw](ring, rng) for ring in clean_map(rng)]
    gaps = (0, 1e-6, 0.01, 0.1, 0.5, 0.99, 1.1, 4, 30)
    found = [borders(rings, adjacency=adjacency, tolerance=gap) for gap in gaps]
    assert all(narrow <= wide for narrow, wide in pairwise(found))
    assert found[0] < found[-1]
