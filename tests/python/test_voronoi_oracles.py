"""Cells against SciPy, and tiles and centroids against Shapely."""

import numpy as np
import pytest
import shapely
from scipy.spatial import Voronoi

from fourfold.core import finish
from fourfold.geometry.points import as_points
from fourfold.maps.sites.generate import MAP_WINDOW, build_map, random_sites, relaxed
from fourfold.maps.sites.tiles import TileMap
from map_checks import lattice, map_of

BOX = shapely.box(0, 0, 10000, 10000)


def polygons(tile_map: TileMap) -> list[shapely.Polygon]:
    xy, starts = tile_map.outlines()
    return [shapely.Polygon(ring) for ring in np.split(xy, starts[1:-1])]


def test_borders_are_scipys_ridges_within_the_window() -> None:
    xy = random_sites(5000, 1, MAP_WINDOW).xy / np.pi * 3.14  # floats of full length
    tile_map = finish(build_map(as_points(xy), MAP_WINDOW, None, 0))
    theirs = Voronoi(np.concatenate([xy, [[-1e5, -1e5], [1e5, -1e5], [0, 1e5]]]))
    ends = np.array(theirs.ridge_vertices)
    ridges = shapely.linestrings(theirs.vertices[ends])
    shown = (ends >= 0).all(axis=1) & shapely.intersects(ridges, BOX)
    expected = {(min(pair), max(pair)) for pair in theirs.ridge_points[shown].tolist()}
    assert {(i, j) for i, row in enumerate(tile_map.neighbors) for j in row if i < j} == expected


def test_cells_and_their_centroids_are_shapelys() -> None:
    sites = random_sites(400, 2, MAP_WINDOW)
    tile_map = finish(build_map(sites, MAP_WINDOW, None, 0))
    regions = shapely.voronoi_polygons(shapely.multipoints(sites.xy), extend_to=BOX, ordered=True)
    theirs = shapely.intersection(shapely.get_parts(regions), BOX)
    assert shapely.hausdorff_distance(polygons(tile_map), theirs).max() < 1e-6
    centers = shapely.get_coordinates(shapely.centroid(theirs))
    assert np.abs(finish(relaxed(tile_map)).xy - centers).max() <= 0.5 + 1e-6


@pytest.mark.parametrize("seed", range(6))
def test_a_tile_is_the_union_of_its_cells(seed: int) -> None:
    sites = lattice(20, 500, start=250) if seed % 2 else random_sites(400, seed, MAP_WINDOW)
    tile_map = map_of(sites, 25, seed, MAP_WINDOW)
    cells = np.array([shapely.Polygon(cell.corners) for cell in tile_map.cells])
    tiles = polygons(tile_map)
    for tile, polygon in enumerate(tiles):
        assert polygon.is_valid
        assert polygon.equals(shapely.union_all(cells[np.equal(tile_map.tile_of, tile)]))
        shared = shapely.length(shapely.intersection(polygon, tiles))
        assert sorted([tile, *tile_map.neighbors[tile]]) == np.flatnonzero(shared).tolist()
