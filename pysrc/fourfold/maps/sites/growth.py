"""Merge cells into tiles that look like countries.

Capitals are spread over the map, and each claims the cells that it reaches
first, as in Dijkstra's algorithm. Capitals differ in pace, which varies the
sizes, and cells in the toll for entering them, which roughens the borders.

The race is Dijkstra's algorithm in rounds. Where that would claim the one cell that is reached
soonest, a round claims a share of the whole frontier, in a few operations on arrays.
Only +, *, / and square roots are used, since those round alike everywhere.
"""

from collections import Counter
from heapq import heappop, heappush
from itertools import chain, pairwise
from random import Random

import numpy as np

from fourfold.core import Progress, Search
from fourfold.geometry.clipping import Cell
from fourfold.geometry.morton import z_order
from fourfold.geometry.outlines import Floats, Indices
from fourfold.maps.sites.partition import NO_TILE, Partition, close_gaps, mend
from fourfold.maps.sites.tiles import AnyDiagram, partition_of

ROUGHNESS = 5  # the greatest toll over the least
ROUND_SHARE = 8  # a round claims one in so many cells of the frontier
LARGEST_ROUND = 8192  # keeps each step short enough to cancel
CLAIMED = -np.inf  # as a cell's time of arrival, which no other can beat
RECENTERINGS = 2
PACES = 0.85, 1.15  # the least and greatest time that a capital takes per unit of distance


class Land:
    """The roads out of a cell are numbered from `_first[site]` up to `_first[site + 1]`.

    A road costs its length times the toll of the cell at its end. Between races, every
    cell counts as claimed.
    """

    def __init__(self, cells: list[Cell], centers: Floats, rng: Random) -> None:
        self._centers = centers
        sides = [cell.across for cell in cells]
        starts = np.arange(len(cells), dtype=np.intp).repeat(list(map(len, sides)))
        ends = np.fromiter(chain.from_iterable(sides), dtype=np.intp, count=len(starts))
        self._starts, self._ends = starts[ends >= 0], ends[ends >= 0]
        self._first = np.searchsorted(self._starts, np.arange(len(cells) + 1, dtype=np.intp))
        tolls = np.array([1 + (ROUGHNESS - 1) * rng.random() * rng.random() for _ in cells])
        self._costs = tolls[self._ends] * self._distances(self._ends, centers[self._starts])
        self._soonest = np.full(len(cells), CLAIMED, dtype=np.float64)
        self._owner = np.zeros(len(cells), dtype=np.intp)
        self._way_in = np.zeros(len(cells), dtype=np.intp)

    def race(self, capitals: Indices, paces: Floats, sites: Indices) -> Search[Indices]:
        """Which capital claims each of these cells. A claim is one piece, and never empty."""
        soonest = self._soonest
        soonest[sites], soonest[capitals] = np.inf, 0
        self._owner[capitals] = np.arange(len(capitals), dtype=np.intp)
        frontier, claimed = capitals, 0
        while len(frontier):
            times, rank = soonest[frontier], min(len(frontier) // ROUND_SHARE, LARGEST_ROUND)
            early = times <= np.partition(times, rank)[rank]
            claimed += int(np.count_nonzero(early))
            frontier = np.concatenate([frontier[~early], self._claim(frontier[early], paces)])
            yield Progress("Growing tiles", claimed / len(sites))
        return self._owner[sites]

    def middles(self, sites: Indices, owners: Indices) -> Indices:
        """For each owner, its cell that is nearest to the average of them all."""
        sizes = np.bincount(owners)
        means = np.stack([np.bincount(owners, axis) / sizes for axis in self._centers[sites].T])
        distances = self._distances(sites, means.T[owners])
        least = np.full(len(sizes), np.inf, dtype=np.float64)
        np.minimum.at(least, owners, distances)
        nearest = distances == least[owners]
        middles = np.empty(len(sizes), dtype=np.intp)
        middles[owners[nearest]] = sites[nearest]
        return middles

    def farthest(self, site: int, sites: list[int]) -> int:
        """The other cell that is farthest from this one."""
        others = np.array([other for other in sites if other != site], dtype=np.intp)
        return int(others[self._distances(others, self._centers[site]).argmax()])

    def _claim(self, sites: Indices, paces: Floats) -> Indices:
        """Settle these cells and set out from them. Return the cells newly reached."""
        soonest, owner = self._soonest, self._owner
        roads = self._roads_from(sites)
        starts, ends = self._starts[roads], self._ends[roads]
        arrivals = soonest[starts] + paces[owner[starts]] * self._costs[roads]
        soonest[sites] = CLAIMED
        before = soonest[ends]
        np.minimum.at(soonest, ends, arrivals)
        won = np.flatnonzero(arrivals == soonest[ends])
        self._way_in[ends[won]] = won
        won = won[self._way_in[ends[won]] == won]  # in a tie, only the last
        owner[ends[won]] = owner[starts[won]]
        reached: Indices = ends[won[before[won] == np.inf]]
        return reached

    def _roads_from(self, sites: Indices) -> Indices:
        stops = self._first[sites + 1]
        counts = stops - self._first[sites]
        shifts = (stops - counts.cumsum()).repeat(counts)
        roads: Indices = shifts + np.arange(len(shifts), dtype=np.intp)
        return roads

    def _distances(self, sites: Indices, spots: Floats) -> Floats:
        dx, dy = (self._centers[sites] - spots).T
        distances: Floats = np.sqrt(dx * dx + dy * dy)
        return distances


def grow_tiles(diagram: AnyDiagram, centers: Floats, count: int, rng: Random) -> Search[Partition]:
    """Exactly so many whole tiles, from more cells than that, given those cells' centers.

    An outline may leave groups of cells that no side joins. Each takes at least one tile.
    """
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
    partition = yield from partition_of(diagram, tile_of.tolist(), count)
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
