"""Tiles as they are grown, restored and edited."""

from collections import Counter
from fractions import Fraction
from random import Random
from zlib import crc32

import pytest

from fourfold.core import InputError, finish
from fourfold.geometry.points import Point, as_points
from fourfold.maps.sites import growth
from fourfold.maps.sites.generate import MAP_WINDOW, build_map, random_sites
from fourfold.maps.sites.tiles import Change, TileMap, restore_map
from map_checks import AWKWARD, WINDOW, check_map, lattice, map_of, scattered

STARTS = AWKWARD | {"a fine lattice": lattice(9, 10, start=10), "many": scattered(90, 7)}


def restored(sites: list[Point], tile_of: list[int]) -> TileMap:
    return finish(restore_map(as_points(sites), WINDOW, tile_of))


def drawn(picture: str) -> TileMap:
    """A map of square cells, from rows of tile numbers. A dot is a cell with no tile."""
    rows = picture.split()
    step = 100 // len(rows)
    tile_of = [-1 if mark == "." else int(mark) for row in rows for mark in row]
    return restored(lattice(len(rows), step, start=step // 2), tile_of)


def shapes(tile_map: TileMap) -> list[tuple[list[float], list[int]]]:
    return [(tile_map.outline(tile), row[:]) for tile, row in enumerate(tile_map.neighbors)]


@pytest.mark.parametrize("name", STARTS)
@pytest.mark.parametrize("tiles", [1, 2, 5, 19, 1000])
def test_a_map_has_exactly_the_tiles_asked_for(name: str, tiles: int) -> None:
    tile_map = map_of(STARTS[name], tiles, seed=tiles)
    check_map(tile_map)
    assert len(tile_map) == min(tiles, sum(tile != -1 for tile in tile_map.tile_of))


@pytest.mark.parametrize("seed", range(5))
def test_tiles_lost_to_enclosure_are_made_up(seed: int, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(growth, "PACES", (0.001, 1))
    tile_map = map_of(lattice(20, 5) if seed % 2 else scattered(400, seed), 40, seed)
    check_map(tile_map)
    assert len(tile_map) == 40


def test_a_seed_gives_one_map_everywhere_with_tiles_of_comparable_size() -> None:
    tile_map = finish(build_map(random_sites(1200, 1, MAP_WINDOW), MAP_WINDOW, 40, 1))
    sizes = Counter(tile_map.tile_of).values()
    assert min(sizes) >= 8
    assert max(sizes) <= 75
    assert crc32(repr((tile_map.tile_of, shapes(tile_map))).encode()) == 1307044552


def test_one_tile_is_just_the_window() -> None:
    assert map_of(scattered(50, 1), 1).outline(0) == [0, 0, 100, 0, 100, 100, 0, 100]


@pytest.mark.parametrize(
    ("given", "mended", "origin"),
    [
        ("220 210 110", "220 210 110", [0, 1, 2]),
        ("001 011 110", "001 011 111", [0, 1]),  # cut off
        ("111 101 111", "000 000 000", [1]),  # enclosed
        ("000 010 002", "000 000 001", [0, 2]),  # enclosed by a pinch
        ("010 000 000", "010 000 000", [0, 1]),  # a wall is a way out
        ("..0 ..0 ..0", "000 000 000", [0]),
    ],
)
def test_restoring_mends_only_what_is_broken(given: str, mended: str, origin: list[int]) -> None:
    tile_map = drawn(given)
    check_map(tile_map)
    assert "".join(map(str, tile_map.tile_of)) == mended.replace(" ", "")
    assert tile_map.origin == origin


@pytest.mark.parametrize("name", STARTS)
def test_any_numbering_can_be_mended(name: str) -> None:
    rng, sites = Random(1), STARTS[name]
    for tiles in (2, 3, 8):
        tile_of = [site % tiles for site in range(len(sites))]
        rng.shuffle(tile_of)
        check_map(restored(sites, tile_of))


@pytest.mark.parametrize(
    ("sites", "tile_of", "cause"),
    [
        ([], [], "from 1 to"),
        ([(1, 1), (2, 2), (1, 1)], [0, 1, 2], "sites 0 and 2 are at the same point"),
        ([(1, 1), (2, 2)], [0], "2 sites, but tiles are given for 1"),
        ([(1, 1), (2, 2)], [0, 10**12], "no site is in tile 1"),
        ([(1, 1), (2, 2)], [0, -2], "the tile of site 1"),
        ([(1, 1), (2, 2)], [0, True], "the tile of site 1"),
        ([(1, 1), (900, 900)], [-1, 0], "no site that has a cell"),
    ],
)
def test_restoring_names_what_is_wrong(sites: list[Point], tile_of: list[int], cause: str) -> None:
    with pytest.raises(InputError, match=cause):
        restored(sites, tile_of)


def test_a_new_site_starts_a_tile_unless_it_is_enclosed() -> None:
    tile_map = drawn("00001 00001 00001 00001 00001")
    assert tile_map.add((40, 40)) == Change()
    assert tile_map.tile_of[-1] == 0
    assert tile_map.add((80, 40)) == Change([0, 1, 2], {2: None})


def test_a_site_dragged_away_leaves_its_tile_behind() -> None:
    tile_map = drawn("00111 22111 22111 22111 22111")
    tile_map.move(0, (80, 80))
    assert tile_map.tile_of[:2] == [1, 0]


def test_the_last_site_and_tile_take_a_vacated_number() -> None:
    tile_map = map_of([(10, 50), (30, 50), (50, 50), (70, 50), (90, 50)])
    assert tile_map.delete(0) == Change([0, 1, 3], {0: 4})
    assert tile_map.sites[0] == (90, 50)
    assert tile_map.tile_of == [0, 1, 2, 3]


def test_edits_that_cannot_be_made_change_nothing() -> None:
    tile_map = map_of([(10, 10), (900, 900), (20, 20)])
    assert tile_map.move(0, (20, 20)) == tile_map.add((10, 10)) == Change()
    tile_map.delete(2)
    with pytest.raises(InputError, match="last site"):
        tile_map.delete(0)
    with pytest.raises(InputError, match="the site must be"):
        tile_map.move(2, (5, 5))
    for point in ((101, 5), (Fraction(1, 1000), 5)):
        with pytest.raises(InputError, match="not snapped"):
            tile_map.add(point)
    assert list(tile_map.sites) == [(10, 10), (900, 900)]
    check_map(tile_map)


def random_edit(tile_map: TileMap, sites: list[Point], rng: Random) -> Change:
    """Make one edit to the map, and the same to a plain list of its sites."""
    step, site, dice = rng.choice((1, 10, 10)), rng.randrange(len(sites)), rng.random()
    point = rng.randrange(0, 101, step), rng.randrange(0, 101, step)
    if dice < 0.25 and sum(tile != -1 for tile in tile_map.tile_of) > 1:
        sites[site] = sites[-1]
        sites.pop()
        return tile_map.delete(site)
    if dice < 0.5:
        sites += [] if point in sites else [point]
        return tile_map.add(point)
    if dice < 0.8:
        x, y = (min(max(int(v) + step * rng.randint(-1, 1), 0), 100) for v in sites[site])
        point = x, y
    sites[site] = sites[site] if point in sites else point
    return tile_map.move(site, point)


@pytest.mark.parametrize("name", STARTS)
@pytest.mark.parametrize(("tiles", "seed"), [(None, 1), (4, 2), (9, 3)])
@pytest.mark.slow
def test_edits_agree_with_a_rebuild(name: str, tiles: int | None, seed: int) -> None:
    rng, sites = Random(seed), list(STARTS[name])
    tile_map = map_of(sites, tiles, seed)
    neighbors = tile_map.neighbors
    for step in range(40):
        before = shapes(tile_map)
        change = random_edit(tile_map, sites, rng)
        check_map(tile_map)
        after = shapes(tile_map)
        changed = [k for k, shape in enumerate(after) if k in change.origin or shape != before[k]]
        assert change.tiles == changed
        olds = [change.origin.get(tile, tile) for tile in range(len(after))]
        assert all(old is None or (old < len(before) and olds.count(old) == 1) for old in olds)
        if step % 8 == 7:
            assert list(tile_map.sites) == sites
            rebuilt = restored(sites, tile_map.tile_of)
            assert (rebuilt.tile_of, shapes(rebuilt)) == (tile_map.tile_of, after)
    assert tile_map.neighbors is neighbors
