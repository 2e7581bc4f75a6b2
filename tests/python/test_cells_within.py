"""Voronoi cells inside an outline, judged by GEOS."""

from random import Random

import numpy as np
import pytest
import shapely
from shapely.geometry import shape

from fourfold.core import InputError, finish
from fourfold.formats.points import PointsFile
from fourfold.geometry.outline.union import unite
from fourfold.geometry.outlines import Outlines
from fourfold.geometry.points import as_points
from fourfold.geometry.sphere.vectors import vectors_of
from fourfold.maps.sites.generate import scatter
from fourfold.maps.sites.sited import build_sites
from map_checks import AWKWARD

SEEDS = 20
COMB = shapely.Polygon(
    [(0, 0), (100, 0), (100, 100), (80, 100), (80, 30), (70, 30), (50, 100), (0, 100)],
    [[(10, 10), (20, 10), (20, 20), (10, 20)], [(0, 50), (30, 50), (25, 75)]],
).union(shapely.box(12, 12, 14, 14))
FIJI = shapely.MultiPolygon(
    [
        shapely.box(177, -19, 180, -16).difference(shapely.box(179, -18, 180, -17)),
        shapely.box(-180, -18.5, -178, -15).difference(shapely.box(-180, -18, -179.5, -17)),
        shapely.box(-177.5, -20, -177, -19),
    ]
)


def outline_of(area, degrees=False):
    area = area.segmentize(90) if degrees else area  # a longer edge would go the short way round
    rings = [np.array(ring.coords)[:-1] for ring in shapely.get_rings(shapely.get_parts(area))]
    return finish(unite(Outlines.of([rings]), degrees))


def clipped(sites, area, degrees=False, **options):
    file = PointsFile(as_points(sites), degrees=degrees)
    return finish(build_sites(file, within=outline_of(area, degrees), **options))[0]


def check_cover(made, area, seam=False):
    """The tiles are valid, fit together to the bit, fill the area, and know their neighbors."""
    tiles = np.array([shape(f["geometry"]) for f in made.layer.collection()["features"]])
    assert shapely.is_valid(tiles).all(), set(shapely.is_valid_reason(tiles))
    assert shapely.coverage_is_valid(tiles)
    assert shapely.area(tiles).sum() == pytest.approx(area.area, rel=1e-9)
    assert shapely.union_all(tiles).symmetric_difference(area).area <= 1e-9 * area.area
    one, other = shapely.STRtree(tiles).query(tiles, "touches")
    shared = shapely.length(shapely.intersection(tiles[one], tiles[other]))
    borders = {(i, j) for i, others in enumerate(made.graph) for j in others}
    assert borders == {(j, i) for i, j in borders}
    assert borders >= set(zip(one[shared > 1e-8], other[shared > 1e-8]))
    assert seam or borders <= set(zip(one, other))
    return tiles, borders == set(zip(one[shared > 0], other[shared > 0]))


def check(made, area, seam=False):
    """Besides, spots inside belong to their nearest sites, and no corner makes neighbors."""
    tiles, exact = check_cover(made, area, seam)
    assert exact or seam
    sites, tile_of = made.tiles.sites.xy, np.array(made.tiles.tile_of)
    spots = shapely.get_coordinates(shapely.point_on_surface(shapely.get_parts(tiles)))
    owners = shapely.get_parts(tiles, return_index=True)[1]
    lift = vectors_of if made.tiles.degrees else np.asarray
    far = np.linalg.norm(lift(spots)[:, None] - lift(sites), axis=2)
    own = np.where(tile_of == owners[:, None], far, np.inf).min(axis=1)
    assert (own <= far.min(axis=1) * (1.003 if made.tiles.degrees else 1 + 1e-9)).all()


def patchwork(rng, side=8):
    """Half-squares of a grid: holes, islands, and parts that touch at corners."""
    halves = [
        shapely.Polygon([(x + a, y + b) for a, b in half])
        for x in range(0, side, 2)
        for y in range(0, side, 2)
        for half in rng.choice(
            [
                [[(0, 0), (2, 0), (2, 2)], [(0, 0), (2, 2), (0, 2)]],
                [[(0, 0), (2, 0), (0, 2)], [(2, 0), (2, 2), (0, 2)]],
            ]
        )
    ]
    return shapely.union_all(rng.sample(halves, len(halves) * 2 // 3))


@pytest.mark.parametrize(
    "name", [name for name in AWKWARD if "hair" not in name and "nearly" not in name]
)
def test_awkward_sites_cover_a_comb_with_a_lake_and_an_island(name):
    check(clipped(AWKWARD[name], COMB), COMB)


@pytest.mark.parametrize(("unit", "east"), [(1, 0), (0.1, 0), (0.1, 4_500_000)])
def test_corners_and_edges_may_fall_on_borders(unit, east):
    for seed in range(SEEDS):
        rng = Random(seed)
        area = shapely.transform(patchwork(rng), lambda xy: (xy * unit + east).round(1))
        sites = [(rng.randint(-1, 9), rng.randint(-1, 9)) for _ in range(rng.choice([2, 6, 40]))]
        made = clipped((np.array(sites) * unit + east).round(1), area, tiles=rng.choice([None, 4]))
        if east:  # GEOS itself is off by a rounding there.
            tiles = np.array([shape(f["geometry"]) for f in made.layer.collection()["features"]])
            assert shapely.is_valid(tiles).all()
            assert shapely.coverage_is_valid(tiles)
            assert shapely.area(tiles).sum() == pytest.approx(area.area, rel=1e-6)
        else:
            check(made, area)


def test_a_grid_with_rounding_errors_is_covered_too():
    sites = np.indices((9, 9)).reshape(2, -1).T * 0.1 - 0.05
    for seed in range(SEEDS // 4):
        area = shapely.transform(patchwork(Random(seed)), lambda xy: xy * 0.1)
        check_cover(clipped(sites, area), area)


def test_cells_that_meet_only_outside_are_no_neighbors():
    banks = shapely.box(0, 0, 4, 9).union(shapely.box(6, 0, 9, 9))
    assert clipped([(1, 1), (9, 1)], banks).graph == [[], []]
    assert clipped([(1, 1), (7, 1)], banks).graph == [[], []]
    assert clipped([(1, 1), (5, 1)], banks).graph == [[1], [0]]


@pytest.mark.parametrize("tiles", [None, 5])
@pytest.mark.parametrize("degrees", [False, True])
def test_edits_give_the_map_that_a_fresh_start_would(tiles, degrees):
    for seed in range(SEEDS // 10):
        rng = Random(seed)
        area = patchwork(rng)
        sites = [(rng.randint(0, 8), rng.randint(0, 8)) for _ in range(15)]
        made = clipped(sites, area, degrees, tiles=tiles, window=(0, 0, 8, 8))
        for _ in range(12):
            site = rng.randrange(len(made.tiles.tile_of))
            point = rng.randint(0, 8), rng.randint(0, 8)
            edit, *arguments = rng.choice([("move", site, point), ("add", point), ("delete", site)])
            getattr(made.tiles, edit)(*arguments)
            fresh = finish(made.source.build())
            assert fresh.graph == made.graph
            assert degrees or np.array_equal(fresh.regions.outlines.xy, made.regions.outlines.xy)
        check(made, area)


@pytest.mark.parametrize(
    "area",
    [
        FIJI,
        shapely.box(-180, -90, 180, -70).union(shapely.box(-70, -71, -60, -62)),
        shapely.box(-109, 37, -102, 41),
        shapely.box(-180, -60, 180, 70).difference(shapely.box(-40, -10, 50, 30)),
    ],
    ids=["antimeridian", "pole", "four corners", "belt"],
)
def test_random_sites_fall_inside_and_cover_an_outline_on_the_ground(area):
    for count, tiles in [(1, None), (3, None), (40, None), (40, 6)]:
        sites = finish(scatter(count, count, outline_of(area, True)))
        assert shapely.intersects_xy(area, sites.xy).all()
        made = clipped(sites, area, True, tiles=tiles)
        assert len(made.graph) == (tiles or count)
        check(made, area, seam=True)


def test_a_border_along_the_antimeridian_counts_only_inside():
    belt = shapely.box(-180, -5, 180, 5)
    sites = [(170, 0), (-170, 0), (0, 0)]
    assert clipped(sites, belt, True).graph[0] == [1, 2]
    assert clipped(sites, belt - shapely.box(175, -5, 180, 5), True).graph[0] == [2]
    assert clipped([(179, -17), (-179, -17)], FIJI, True).graph == [[1], [0]]


def test_relaxing_takes_a_site_to_the_middle_of_what_it_serves():
    corner = shapely.box(0, 0, 600, 600) - shapely.box(300, 300, 600, 600)
    assert clipped([(1, 1)], corner, relax=1).tiles.sites.xy.tolist() == [[250, 250]]


def test_a_window_cuts_the_outline_and_must_meet_it():
    sites = AWKWARD["scattered"]
    check(clipped(sites, COMB, window=(10, 15, 90, 50)), COMB & shapely.box(10, 15, 90, 50))
    with pytest.raises(InputError, match="outline lies outside the window"):
        clipped(sites, COMB, window=(100, 0, 200, 100))


def test_islands_far_apart_take_a_tile_each():
    islands = shapely.box(0, 0, 10, 10).union(shapely.box(90, 0, 100, 10))
    made = clipped([(2, 2), (8, 8), (50, 5), (92, 2), (98, 8)], islands, tiles=1)
    assert sorted(made.tiles.tile_of) == [-1, 0, 0, 1, 1]
    check(made, islands)
