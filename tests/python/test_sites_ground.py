"""Cells on the globe, against great-circle distances and GEOS."""

import json
import random
from itertools import product

import numpy as np
import pytest
import shapely
from shapely.geometry import shape

from fourfold.core import finish
from fourfold.formats.points import PointsFile
from fourfold.geometry.points import as_points
from fourfold.maps.export import export
from fourfold.maps.sites.ground import Chart
from fourfold.maps.sites.sited import build_sites
from fourfold.maps.sources import build

WORLD = (-180, -90, 180, 90)


def scattered(count, west, south, east, north, seed=0):
    rng = random.Random(seed)
    places = [(rng.uniform(west, east), rng.uniform(south, north)) for _ in range(count)]
    return [(round((x + 180) % 360 - 180, 6), round(y, 6)) for x, y in places]


def made(sites, window=None, tiles=None, relax=0):
    file = PointsFile(as_points(sites), degrees=True)
    return finish(build_sites(file, window, tiles, 1, relax))[0]


def haversine(places, sites):
    (x0, y0), (x1, y1) = np.radians(places).T[:, :, None], np.radians(sites).T[:, None, :]
    half = np.sin((y1 - y0) / 2) ** 2 + np.cos(y0) * np.cos(y1) * np.sin((x1 - x0) / 2) ** 2
    return 2 * np.arcsin(np.sqrt(np.minimum(half, 1)))


def polygons_of(built):
    collection = json.loads("".join(export(built, [0] * len(built.graph), ".geojson")))
    return np.array([shape(feature["geometry"]) for feature in collection["features"]])


def check(built):
    """Valid polygons fill the window, hold their nearest places, and touch their neighbors."""
    tiles, polygons = built.tiles, polygons_of(built)
    west, south, east, north = map(float, tiles.window.bounds)
    assert shapely.is_valid(polygons).all(), set(shapely.is_valid_reason(polygons))
    for part in shapely.get_parts(polygons):
        assert part.exterior.is_ccw
        assert not any(hole.is_ccw for hole in part.interiors)
    assert (np.abs(shapely.total_bounds(polygons)) <= (180, 90, 180, 90)).all()
    assert shapely.area(polygons).sum() == pytest.approx((east - west) * (north - south))

    tile_of = np.array(tiles.tile_of)
    for tile, polygon in enumerate(polygons):
        # A cell is at its worst on its border, halfway between two corners.
        rings = [shapely.get_coordinates(r) for r in shapely.get_rings(shapely.get_parts(polygon))]
        places = np.concatenate([part for r in rings for part in (r, (r[1:] + r[:-1]) / 2)])
        distances = haversine(places, tiles.sites.xy)
        own = distances[:, tile_of == tile].min(axis=1)
        assert (own <= 1.005 * distances.min(axis=1) + 1e-9).all()

    turned = shapely.transform(polygons, lambda xy: xy + np.array([360, 0]))
    touching = set()
    for others in (polygons, turned):
        ones, twos = shapely.STRtree(others).query(polygons, "intersects")
        lengths = shapely.length(shapely.intersection(polygons[ones], others[twos]))
        pairs = zip(ones.tolist(), twos.tolist(), lengths, strict=True)
        touching |= {frozenset((i, j)) for i, j, length in pairs if i != j and length > 1e-8}
    listed = [(i, j) for i, neighbors in enumerate(built.graph) for j in neighbors]
    assert set(map(frozenset, listed)) == touching
    assert len(listed) == 2 * len(touching)


CASES = {
    "a street": (scattered(40, -0.1, 51.5, -0.0995, 51.5003), None),
    "a city": (scattered(150, -0.24, 51.45, 0, 51.55), None),
    "a continent": (scattered(150, -124, 25, -67, 49), None),
    "the world": (scattered(80, *WORLD), None),
    "the antimeridian": (scattered(60, 176, -20, 183, -15), None),
    "the Pacific": (scattered(40, 100, -60, 290, 60), (100, -70, -60, 70)),
    "near a pole": (scattered(30, 10, 85, 120, 90), None),
    "around a pole": (scattered(40, -180, -89.9, 180, -65), None),
    "a belt": (scattered(30, *WORLD), (0, -20, 360, 30)),
    "a city in the world": (scattered(40, 2, 48, 2.1, 48.1), WORLD),
    "sites outside": (scattered(40, *WORLD), (10, 40, 40, 60)),
    "one cell in view": ([(0, 0), (90, 0), (100, 5)], (80, -5, 85, 5)),
    "one site": ([(10, 89.999)], None),
    "two sites": ([(0, 0), (10, 10)], WORLD),
    "both poles": ([(0, 90), (33, -90), (50, 90)], WORLD),
    "a border on the seam": ([(170, 0), (-170, 0), (0, 0)], WORLD),
    "the equator": ([(x, 0) for x in range(-180, 181, 30)], WORLD),
    "a meridian": ([(20, y) for y in range(-80, 81, 20)], WORLD),
    "a parallel": ([(x, 80) for x in range(-165, 180, 30)], None),
    "a graticule": (list(product(range(-180, 180, 45), range(-90, 91, 30))), None),
    "a small grid": (list(product(np.arange(10, 10.055, 0.01), np.arange(60, 60.055, 0.01))), None),
    "walls on borders": (list(product(range(0, 10, 2), range(-3, 4, 2))), (1, 0, 7, 3)),
    "close triples": (
        [(x + k * 1e-4, y + k * 1e-4) for x, y in scattered(8, 0, 0, 90, 80) for k in range(3)],
        None,
    ),
}


@pytest.mark.parametrize("tiles", [None, 5])
@pytest.mark.parametrize("case", CASES)
@pytest.mark.slow
def test_cells_hold_their_nearest_places(case, tiles):
    built = made(*CASES[case], tiles)
    check(built)
    assert not tiles or len(built.graph) == min(tiles, len(made(*CASES[case]).graph))


def test_cells_that_meet_at_a_corner_or_a_pole_are_not_neighbors():
    assert {len(neighbors) for neighbors in made(*CASES["a parallel"]).graph} == {2}
    assert sum(map(len, made(*CASES["a small grid"]).graph)) == 2 * 2 * 6 * 5


def test_a_tile_that_touches_itself_at_a_corner_is_valid():
    east = [-4, -2, -3, 4, -3, -2, 1, -4, -1, 3, -2, 4, 2, 1, -4, -1, -3, 4, 1, 4, 0, -4]
    north = [2, 0, -2, 1, 1, -1, -1, -2, 2, -1, 2, 0, -1, 2, 0, 0, 0, -2, -2, 2, 1, -1]
    sites = 45 * np.column_stack([east, north])
    check(made(sites, WORLD, 2))


def test_sites_round_a_pole_get_its_cap():
    assert made([(0, 70), (120, 75), (-120, 80)]).tiles.window.bounds == (-180, 70, 180, 90)


@pytest.mark.parametrize("tiles", [None, 4])
@pytest.mark.parametrize("box", [(-1, 51, 0, 52), (170, -9, 190, 9), (-180, 60, 180, 90), WORLD])
@pytest.mark.slow
def test_edits_leave_the_map_that_its_scene_gives(box, tiles):
    rng, built = random.Random(2), made(scattered(12, *box), box, tiles)
    for step in range(24):
        site = rng.randrange(len(built.tiles.tile_of)) if step > 2 else step % 2
        spot = built.spots(np.array(scattered(1, *box, seed=step + 1)))[0]
        if step % 3 == 2:
            built.delete(site)
        elif step % 3:
            built.add(*spot)
        else:
            built.move(site, *spot)
            assert np.hypot(*(built.spots(built.tiles.sites.xy)[site] - spot)) <= built.step
        assert built.graph == finish(build(built.source)).graph
    check(built)
    check(finish(built.relaxed()))


@pytest.mark.parametrize("box", [(0, 51, 0.002, 51.001), (170, 60, 195, 75)])
def test_relaxing_takes_each_site_to_its_center_on_the_ground(box):
    built = made(scattered(20, *box), box)
    cells = [shapely.Polygon(np.reshape(built.rings(tile)[0], (-1, 2))) for tile in range(20)]
    moved = built.spots(finish(built.relaxed()).tiles.sites.xy)
    assert np.abs(moved - shapely.get_coordinates(shapely.centroid(cells))).max() < built.step


def test_a_chart_has_north_up_and_is_not_stretched():
    chart = Chart(made([(10, 60), (10.2, 60.1)]).tiles.window)
    here, east, north = chart.spots(np.array([[10.1, 60.05], [10.12, 60.05], [10.1, 60.06]]))
    assert east - here == pytest.approx((1.11, 0), abs=0.005)
    assert north - here == pytest.approx((0, -1.11), abs=0.005)
