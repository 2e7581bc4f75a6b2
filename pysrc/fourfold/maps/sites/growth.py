"""Merge cells into tiles that look like countries.

Capitals are spread over the map, and each claims the cells that it reaches
first, as in Dijkstra's algorithm. Capitals differ in pace, which varies the
sizes, and cells in the toll for entering them, which roughens the borders.
"""

from collections import Counter
from heapq import heappop, heappush
from itertools import pairwise
from random import Random

import numpy as np

from fourfold.core import Search
from fourfold.geometry.delaunay import z_order
from fourfold.geometry.predicates import Indices
from fourfold.geometry.sphere.diagram import GlobeDiagram
from fourfold.geometry.voronoi import Diagram
from fourfold.maps.sites.land import Floats, Land
from fourfold.maps.sites.mending import close_gaps, mend
from fourfold.maps.sites.partition import NO_TILE, Partition
from fourfold.maps.sites.tiles import partition_of

RECENTERINGS = 2
PACES = 0.85, 1.15  # the least and greatest time that a capital takes per unit of distance


def grow_tiles(
    diagram: Diagram | GlobeDiagram, centers: Floats, count: int, rng: Random
) -> Search[Partition]:
    """Exactly so many whole tiles, from more cells than that, given those cells' centers."""
    cells = diagram.cells
    shown = np.flatnonzero([bool(cell.across) for cell in cells])
    xy = np.zeros((len(cells), 2), dtype=np.float64)
    xy[shown] = centers
    land, curve = Land(cells, xy, rng), shown[z_order(*xy[shown].T)]
    capitals = _spread(curve, count, rng)
    paces = np.array([rng.uniform(*PACES) for _ in range(count)], dtype=np.float64)
    for _ in range(RECENTERINGS):
        capitals = land.middles(shown, (yield from land.race(capitals, paces, shown)))
    tile_of = np.full(len(cells), NO_TILE, dtype=np.intp)
    tile_of[shown] = yield from land.race(capitals, paces, shown)
    partition = partition_of(diagram, tile_of.tolist(), count)
    yield from mend(partition)
    close_gaps(partition)
    yield from _split_until(count, partition, land)
    return partition


def _spread(curve: Indices, count: int, rng: Random) -> Indices:
    """One random cell from each of so many equal stretches of a space-filling curve.

    They come in random order: numbered along the curve, tiles would be too easy to color by index.
    """
    cuts = [len(curve) * k // count for k in range(count + 1)]
    picks = [rng.randrange(start, end) for start, end in pairwise(cuts)]
    rng.shuffle(picks)
    return curve[picks]


def _split_until(count: int, partition: Partition, land: Land) -> Search[None]:
    """Make up for tiles that were enclosed and lost, by halving the largest ones.

    Both halves grow from the rim, so neither can enclose the other.
    """
    sizes = Counter(partition.tile_of)
    largest = sorted((-sizes[tile], tile) for tile in range(len(partition)))
    while len(partition) < count:
        _, tile = heappop(largest)
        rim = partition.rim(tile)
        end = land.farthest(rim[0], rim)
        capitals = np.array([end, land.farthest(end, rim)], dtype=np.intp)
        sites = np.array(partition.pieces(tile)[0], dtype=np.intp)
        halves = yield from land.race(capitals, np.ones(2, dtype=np.float64), sites)
        kept, lost = (sites[halves == half].tolist() for half in (0, 1))
        partition.assign(lost, partition.new_tile())
        heappush(largest, (-len(kept), tile))
        heappush(largest, (-len(lost), len(partition) - 1))
