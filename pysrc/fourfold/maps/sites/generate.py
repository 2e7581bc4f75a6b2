"""Make a map: scatter sites, merge their cells into tiles, and even the sites out."""

from collections.abc import Iterator
from itertools import count as counting
from random import Random
from typing import TYPE_CHECKING

import numpy as np

from fourfold.core import Progress, Search, limits, whole_number
from fourfold.geometry.globe import WORLD, unwrapped
from fourfold.geometry.lattice import DecimalLattice, Node, lattice_for
from fourfold.geometry.measure import centroids
from fourfold.geometry.outlines import Floats
from fourfold.geometry.points import Points
from fourfold.geometry.rectangle import Rectangle
from fourfold.geometry.sphere.walls import bridged
from fourfold.geometry.voronoi import Diagram
from fourfold.maps.sites.ground import Chart, ground_centroids, without_twins
from fourfold.maps.sites.growth import grow_tiles
from fourfold.maps.sites.partition import NO_TILE
from fourfold.maps.sites.tiles import (
    AnyDiagram,
    TileMap,
    check_site_count,
    diagram_of,
    firsts_of,
    partition_of,
)

if TYPE_CHECKING:
    from fourfold.geometry.outline import Outline

MAP_WINDOW = Rectangle(0, 0, 10000, 10000)
SITES_PER_STEP = 1024


def random_sites(count: int, seed: int, window: Rectangle = MAP_WINDOW) -> Points:
    """So many different points of the window's lattice, or of a finer one if they crowd it."""
    count = whole_number(count, "the number of points", 1, limits.SITES)
    rng, lattice = _generator(seed), lattice_for(window, count)
    i0, j0, i1, j1 = lattice.box
    nodes: dict[Node, None] = {}
    while len(nodes) < count:
        nodes[rng.randint(i0, i1), rng.randint(j0, j1)] = None
    return lattice.points(list(nodes))


def scatter(count: int, seed: int, area: "Rectangle | Outline") -> Search[Points]:
    """So many different points in a window, or inside an outline."""
    if isinstance(area, Rectangle):
        return random_sites(count, seed, area)
    from fourfold.maps.sites.within import sites_inside

    return (yield from sites_inside(area, count, seed))


def build_map(
    sites: Points,
    window: Rectangle,
    tiles: int | None,
    seed: int,
    degrees: bool = False,
    within: "Outline | None" = None,
) -> Search[TileMap]:
    """Merge the sites' cells into so many tiles. Equal sites count once.

    With no number of tiles, or too few cells, each cell is a tile, in the order of the sites.

    >>> from fourfold.core import finish
    >>> len(finish(build_map(random_sites(200, seed=1), MAP_WINDOW, tiles=12, seed=1)))
    12
    """
    if tiles is not None:
        tiles = whole_number(tiles, "the number of tiles", 1)
    rng = _generator(seed)
    check_site_count(sites)
    is_first = np.equal(firsts_of(sites, degrees), np.arange(len(sites), dtype=np.intp))
    diagram = yield from diagram_of(sites.take(np.flatnonzero(is_first)), window, degrees, within)
    numbers = counting()
    tile_of = [next(numbers) if cell.across else NO_TILE for cell in diagram.cells]
    cell_count = next(numbers)
    if tiles is None or tiles >= cell_count:
        partition = yield from partition_of(diagram, tile_of, cell_count)
    else:
        centers = yield from _centers(diagram)
        spots = Chart(window).spots(centers) if degrees else centers
        partition = yield from grow_tiles(diagram, spots, tiles, rng)
    return TileMap(diagram, partition)


def relaxed(tile_map: TileMap) -> Search[Points]:
    """One step of Lloyd's method: each site goes to the free lattice point by its cell's center.

    A site with no cell in the window stays where it is.
    """
    sites, cells = tile_map.sites, tile_map.cells
    shown = [site for site, cell in enumerate(cells) if cell.across]
    lattice = lattice_for(tile_map.window, len(shown))
    lattice = without_twins(lattice) if tile_map.degrees else lattice
    centers = yield from _centers(tile_map.diagram)
    moved = lattice.points((yield from _free_nodes(lattice, centers.tolist())))
    moved = unwrapped(moved, WORLD) if tile_map.degrees else moved
    xy = sites.xy.copy()
    xy[shown] = moved.xy
    long = {site: point for site, point in sites.long.items() if not cells[site].across}
    return Points(xy, long | {shown[index]: point for index, point in moved.long.items()})


def _centers(diagram: AnyDiagram) -> Search[Floats]:
    """The center of mass of each cell that is in the window."""
    shown = [site for site, cell in enumerate(diagram.cells) if cell.across]
    if isinstance(diagram, Diagram):
        return centroids([diagram.cells[site].corners for site in shown])
    if diagram.degrees:
        return ground_centroids(diagram, shown)
    return centroids([bridged(diagram.rings([site])) for site in shown])


def _free_nodes(lattice: DecimalLattice, points: list[list[float]]) -> Search[list[Node]]:
    """A different node near each point. Those who want the same one share one search around it."""
    taken: dict[Node, None] = {}
    searches: dict[Node, Iterator[Node]] = {}
    for x, y in points:
        node = lattice.nearest(x, y)
        if node in taken:
            search = searches.setdefault(node, lattice.around(node))
            node = next(other for other in search if other not in taken)
        taken[node] = None
        if len(taken) % SITES_PER_STEP == 0:
            yield Progress("Relaxing sites", len(taken) / len(points))
    return list(taken)


def _generator(seed: int) -> Random:
    return Random(whole_number(seed, "the seed"))
