"""Clipped cells against exact brute force, and the lattice that sites are made on."""

from fractions import Fraction

import pytest

from fourfold.core import InputError, finish
from fourfold.geometry.clipping import clipped_cell
from fourfold.geometry.points import Point, as_points
from fourfold.geometry.rectangle import Rectangle, scaled_box, snapped
from fourfold.geometry.voronoi import build_diagram
from fourfold.maps.sites.generate import MAP_WINDOW, random_sites, relaxed
from map_checks import AWKWARD, HAIR, WINDOW, check_map, lattice, map_of, scattered, true_borders

SMALL_WINDOW = Rectangle(Fraction(-1, 8), Fraction(1, 1000), Fraction(1, 4), Fraction(1, 50))


@pytest.mark.parametrize("name", AWKWARD)
def test_borders_match_brute_force(name: str) -> None:
    tile_map = map_of(AWKWARD[name])
    check_map(tile_map)
    found = {(i, j) for i, cell in enumerate(tile_map.cells) for j in cell.across if i < j}
    assert found == true_borders(AWKWARD[name], WINDOW)


@pytest.mark.parametrize("name", AWKWARD)
def test_bulk_cells_are_the_clipped_ones_to_the_last_bit(name: str) -> None:
    sites = as_points(AWKWARD[name])
    diagram, (_, places) = finish(build_diagram(sites, WINDOW)), sites.whole(1)
    box = scaled_box(WINDOW, places)
    for site, cell in enumerate(diagram.cells):
        assert cell == clipped_cell(diagram.mesh, site, box, 10**places)


def test_squares_that_meet_at_a_point_are_not_neighbors() -> None:
    tile_map = map_of(lattice(2, 50, start=25))
    assert tile_map.neighbors == [[1, 2], [0, 3], [0, 3], [1, 2]]
    assert tile_map.outline(0) == [0, 0, 50, 0, 50, 50, 0, 50]


def test_a_border_far_shorter_than_a_float_can_show_still_counts() -> None:
    assert map_of([(25 + HAIR, 25), (75, 25), (25, 75), (75, 75)]).neighbors[0] == [1, 2, 3]


def test_equal_sites_count_once_and_nearly_equal_ones_twice() -> None:
    sites: list[Point] = [(9, 9), (7, 2), (9, 9), (9 + HAIR, 9), (7, 2), (9 + HAIR, 9)]
    assert list(map_of(sites).sites) == [(9, 9), (7, 2), (9 + HAIR, 9)]


def test_a_site_whose_cell_misses_the_window_has_no_tile() -> None:
    assert map_of([(-10, 50), (10, 50), (500, 50), (90, 50)]).tile_of == [-1, 0, -1, 1]


@pytest.mark.parametrize("window", [MAP_WINDOW, SMALL_WINDOW, Rectangle(10**20, 0, 900, 900)])
def test_random_sites_are_different_and_snapped(window: Rectangle) -> None:
    sites = list(random_sites(300, 1, window))
    assert len(set(sites)) == 300
    assert all(snapped(x, y, window) == (x, y) for x, y in sites)
    assert sites == list(random_sites(300, 1, window)) != list(random_sites(300, 2, window))


def test_crowded_sites_get_a_finer_lattice() -> None:
    xy = random_sites(6000, 1, Rectangle(0, 0, 500, 10)).xy
    assert len({(x, y) for x, y in xy.tolist()}) == 6000
    assert xy.min() >= 0
    assert (xy.max(axis=0) <= (500, 10)).all()


@pytest.mark.parametrize(("count", "seed"), [(0, 1), (10**7, 1), (5, -1)])
def test_random_sites_refuse_bad_arguments(count: int, seed: int) -> None:
    with pytest.raises(InputError, match="must be a whole number"):
        random_sites(count, seed, MAP_WINDOW)


def test_relaxing_moves_sites_to_their_centers_but_leaves_hidden_ones() -> None:
    sites: list[Point] = [(10, 7), (900 + HAIR, 7), (30, 7)]
    assert list(finish(relaxed(map_of(sites)))) == [(10, 50), (900 + HAIR, 7), (60, 50)]


def test_relaxing_keeps_a_tight_cluster_different_and_snapped() -> None:
    cluster = [(x * HAIR, y * HAIR) for x, y in scattered(200, 1)]
    sites = list(finish(relaxed(map_of(cluster))))
    assert len(set(sites)) == len(cluster)
    assert all(snapped(x, y, WINDOW) == (x, y) for x, y in sites)
