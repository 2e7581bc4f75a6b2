"""Borders of random lattice polygons, against shapely."""

from itertools import combinations, pairwise
from random import Random

import numpy as np
import pytest
import shapely

from fourfold.maps.borders import find_borders
from fourfold.maps.regions import Outlines
from fourfold.search import finish


def at_a_corner(a, b):
    """A line or a vertex in common, or a touch between outlines that nowhere cross."""
    ours, theirs = set(a.exterior.coords), set(b.exterior.coords)
    common = a.boundary.intersection(b.boundary)
    if common.length or ours & theirs:
        return True
    return not common.is_empty and not any(s.crosses(t) for s in sides(a) for t in sides(b))


def sides(polygon):
    return [shapely.LineString(ends) for ends in pairwise(polygon.exterior.coords)]


RULES = [
    ("edge", 0, lambda a, b: a.boundary.intersection(b.boundary).length > 0),
    ("corner", 0, at_a_corner),
    ("edge", 1e-7, lambda a, b: a.intersection(b).length > 0),
    ("corner", 1e-7, lambda a, b: a.intersects(b)),
]


def random_polygons(rng):
    polygons = []
    while len(polygons) < 40:
        x, y, size = rng.randrange(10), rng.randrange(10), rng.choice([2, 3, 5, 12])
        count = rng.randint(3, 6)
        ring = [(x + rng.randrange(size), y + rng.randrange(size)) for _ in range(count)]
        if (polygon := shapely.Polygon(ring)).is_valid:
            polygons.append(polygon)
    return polygons


@pytest.mark.parametrize(("adjacency", "tolerance", "rule"), RULES)
@pytest.mark.parametrize("seed", range(10))
def test_whole_numbers_and_their_decimals_agree_with_shapely(seed, adjacency, tolerance, rule):
    polygons = random_polygons(Random(seed))
    expected = [[i, j] for (i, a), (j, b) in combinations(enumerate(polygons), 2) if rule(a, b)]
    rings = [np.array(polygon.exterior.coords, dtype=np.float64) for polygon in polygons]
    for shift, scale in ((0, 1), (-7, 10), (12345, 100)):
        outlines = Outlines.of([(ring + shift) / scale] for ring in rings)
        found = finish(find_borders(outlines, adjacency=adjacency, tolerance=tolerance / scale))
        assert found.pairs.tolist() == expected
