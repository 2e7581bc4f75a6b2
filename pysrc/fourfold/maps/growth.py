"""Merge cells into tiles that look like countries.

Capitals are spread over the map, and each claims the cells that it reaches
first, as in Dijkstra's algorithm. Capitals differ in pace, which varies the
sizes, and cells in the toll for entering them, which roughens the borders.
Only +, *, / and square roots are used, since those round alike everywhere.
"""

from collections import Counter
from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import pairwise
from math import fsum, inf, sqrt
from random import Random

import numpy as np

from fourfold.geometry.centroids import centroids
from fourfold.geometry.clipping import Cell
from fourfold.geometry.delaunay import z_order
from fourfold.maps.mending import close_gaps, mend
from fourfold.maps.partition import NO_TILE, Partition
from fourfold.search import Progress, Search

RECENTERINGS = 2
PACES = 0.85, 1.15  # the least and greatest time that a capital takes per unit of distance
ROUGHNESS = 5  # the greatest toll over the least
CELLS_PER_STEP = 512


def grow_tiles(cells: list[Cell], count: int, rng: Random) -> Search[Partition]:
    """Exactly so many whole tiles, from more cells than that."""
    shown = [site for site, cell in enumerate(cells) if cell.across]
    xy = np.zeros((len(cells), 2), dtype=np.float64)
    xy[shown] = yield from centroids([cells[site] for site in shown])
    land = _Land(cells, xy[:, 0].tolist(), xy[:, 1].tolist(), rng)
    capitals = _spread([shown[i] for i in z_order(*xy[shown].T).tolist()], count, rng)
    paces = [rng.uniform(*PACES) for _ in capitals]
    for _ in range(RECENTERINGS):
        claims = yield from land.race(capitals, paces, shown)
        capitals = [land.middle(claim) for claim in claims]
    tile_of = [NO_TILE] * len(cells)
    for tile, claim in enumerate((yield from land.race(capitals, paces, shown))):
        for site in claim:
            tile_of[site] = tile
    partition = Partition(cells, tile_of, count)
    yield from mend(partition)
    close_gaps(partition)
    yield from _split_until(count, partition, land)
    return partition


class _Land:
    """The cells as places to travel between."""

    def __init__(self, cells: list[Cell], x: list[float], y: list[float], rng: Random) -> None:
        self._cells, self._x, self._y = cells, x, y
        self._tolls = [1 + (ROUGHNESS - 1) * rng.random() * rng.random() for _ in cells]

    def race(
        self, capitals: list[int], paces: Sequence[float], sites: list[int]
    ) -> Search[list[list[int]]]:
        """Share out these cells. Each capital's claim is one piece, and never empty."""
        cells, tolls = self._cells, self._tolls
        claims: list[list[int]] = [[] for _ in capitals]
        soonest = dict.fromkeys(sites, inf) | dict.fromkeys(capitals, 0.0)  # of unclaimed cells
        arrivals = sorted((0.0, site, tile) for tile, site in enumerate(capitals))
        while arrivals:
            time, site, tile = heappop(arrivals)
            if soonest.pop(site, None) is None:
                continue
            claims[tile].append(site)
            for other in cells[site].across:
                if other in soonest:
                    arrival = time + paces[tile] * tolls[other] * self.distance(site, other)
                    if arrival < soonest[other]:
                        soonest[other] = arrival
                        heappush(arrivals, (arrival, other, tile))
            if len(soonest) % CELLS_PER_STEP == 0:
                yield Progress("Growing tiles", 1 - len(soonest) / len(sites))
        return claims

    def distance(self, a: int, b: int) -> float:
        """How far apart the centers of two cells are."""
        dx, dy = self._x[a] - self._x[b], self._y[a] - self._y[b]
        return sqrt(dx * dx + dy * dy)

    def middle(self, sites: list[int]) -> int:
        """The cell that is nearest to the average of them all."""
        xs, ys = self._x, self._y
        x, y = (fsum([axis[site] for site in sites]) / len(sites) for axis in (xs, ys))
        return min(sites, key=lambda s: (xs[s] - x) * (xs[s] - x) + (ys[s] - y) * (ys[s] - y))

    def farthest(self, site: int, others: list[int]) -> int:
        """The other cell that is farthest from this one."""
        return max((o for o in others if o != site), key=lambda other: self.distance(site, other))


def _spread(curve: list[int], count: int, rng: Random) -> list[int]:
    """One random cell from each of so many equal stretches of a space-filling curve."""
    cuts = [len(curve) * k // count for k in range(count + 1)]
    return [curve[rng.randrange(start, end)] for start, end in pairwise(cuts)]


def _split_until(count: int, partition: Partition, land: _Land) -> Search[None]:
    """Make up for tiles that were enclosed and lost, by halving the largest ones.

    Both halves grow from the rim, so neither can enclose the other.
    """
    sizes = Counter(partition.tile_of)
    largest = sorted((-sizes[tile], tile) for tile in range(len(partition)))
    while len(partition) < count:
        _, tile = heappop(largest)
        rim = partition.rim(tile)
        end = land.farthest(rim[0], rim)
        capitals = [end, land.farthest(end, rim)]
        kept, lost = yield from land.race(capitals, (1, 1), partition.pieces(tile)[0])
        partition.assign(lost, partition.new_tile())
        heappush(largest, (-len(kept), tile))
        heappush(largest, (-len(lost), len(partition) - 1))
