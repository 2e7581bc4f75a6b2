"""Four colors for a large map, by the two reductions that Kempe got right, many at a time.

A region with three neighbors or fewer can be set aside: whatever they take, a color is left.
One with four can be set aside too, if two of them that do not border each other are *merged*, so
that they take one color. Both leave a smaller planar map. Rounds of this soon leave a small
*kernel*, and its colors are handed back through the rounds in the opposite order.

Each round numbers its regions afresh. A pair of numbers is one integer, `first << 32 | second`, so
that pairs sort quickly. A border is a pair with its lower region first.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.core import Progress, Search
from fourfold.geometry.graphs import Graph, border_tables, graph_of
from fourfold.geometry.outlines import Indices

Pairs: TypeAlias = NDArray[np.int64]

KERNEL = 200  # regions: so few are colored sooner one by one
STALL = 16  # The rounds end when one sets aside less than one region in so many.
REDUCING = Progress("Setting easy regions aside")


class Round(NamedTuple):
    """The regions set `aside`, with a row of four `neighbors` each, -1 where there are fewer.

    `becomes` has each other region's number in the next round.
    """

    aside: Indices
    neighbors: Indices
    becomes: Indices


class Reduction(NamedTuple):
    """A map is colored by coloring its kernel. If it is not planar, the kernel may need more."""

    rounds: list[Round]
    kernel: Graph

    def colors(self, kernel_colors: Sequence[int]) -> list[int]:
        """The map's colors from the kernel's, which must be 0 to 3."""
        colors = np.array([*kernel_colors, 4], dtype=np.intp)  # The last is that of no region, -1.
        for turn, (aside, neighbors, becomes) in enumerate(reversed(self.rounds)):
            colors = np.append(colors[becomes], 4)
            taken = np.bitwise_or.reduce(1 << colors[neighbors], axis=1)
            preference = np.roll(np.arange(4), turn)  # so that no color is the rare one
            colors[aside] = preference[(taken[:, None] >> preference & 1).argmin(axis=1)]
        found: list[int] = colors[:-1].tolist()
        return found

    def order(self) -> list[int]:
        """The regions in the order in which they get their colors."""
        turns = np.zeros(len(self.kernel), dtype=np.intp)
        for turn, (aside, _, becomes) in enumerate(reversed(self.rounds), 1):
            turns = turns[becomes]
            turns[aside] = turn
        found: list[int] = np.argsort(turns, kind="stable").tolist()
        return found


def reduce_map(graph: Graph) -> Search[Reduction]:
    """Reduce the map for as long as that is quick."""
    borders, count, rounds = (yield from _borders(graph)), len(graph), list[Round]()
    while count > KERNEL and len(borders):
        low, high = _unpaired(borders)
        degree = np.bincount(low, minlength=count) + np.bincount(high, minlength=count)
        easy, neighbors = _easy_regions(low, high, degree)
        yield REDUCING
        fours = np.flatnonzero(neighbors[:, 3] >= 0)
        hubs, others = _strangers(neighbors[fours], borders, degree)
        into = _merges(hubs, others, low, high, count)
        can_go = np.ones(len(easy), dtype=np.bool_)
        can_go[fours] = (others >= 0) & (into[others] == hubs)
        aside, merged = easy[can_go], np.flatnonzero(into >= 0)
        if len(aside) * STALL < count:
            break
        stays = into < 0
        stays[aside] = False
        becomes = np.cumsum(stays, dtype=np.intp) - 1
        becomes[aside], becomes[merged] = -1, becomes[into[merged]]
        rounds.append(Round(aside, neighbors[can_go], becomes))
        count -= len(aside) + len(merged)
        borders = _tidied(_border(becomes[low], becomes[high]))
        yield REDUCING
    return Reduction(
        rounds, graph_of(count, np.column_stack(_unpaired(borders))) if rounds else graph
    )


def _easy_regions(low: Indices, high: Indices, degree: Indices) -> tuple[Indices, Indices]:
    """Regions with at most four neighbors, no two of them neighbors, and their rows of four."""
    is_easy = degree <= 4
    easy, up, down = (np.flatnonzero(each) for each in (is_easy, is_easy[low], is_easy[high]))
    outward = np.concatenate([_paired(low[up], high[up]), _paired(high[down], low[down])])
    neighbors = np.full((len(easy), 4), -1, dtype=np.intp)
    neighbors[np.arange(4) < degree[easy, None]] = _unpaired(np.sort(outward))[1]
    lots = np.full(len(degree) + 1, -1, dtype=np.int64)  # Of two neighbors, the higher lot goes.
    lots[easy] = easy.astype(np.int64) * 2_654_435_761 % 2**32
    goes = np.flatnonzero(lots[easy] > lots[neighbors.T].max(axis=0))
    return easy[goes], neighbors[goes]


def _strangers(fours: Indices, borders: Pairs, degree: Indices) -> tuple[Indices, Indices]:
    """From each row of four, a hub and another that does not border it, or else -1.

    The hub has as high a degree as can be. That drains the rest, so that more become easy.
    """
    _, ranked = _unpaired(np.sort(_paired(degree[fours], fours)))
    hubs, others = ranked[:, 3].copy(), np.full(len(fours), -1, dtype=np.intp)
    rows = np.arange(len(fours))
    for hub, other in (3, 0), (3, 1), (3, 2), (2, 0), (2, 1), (1, 0):
        wanted = _border(ranked[rows, hub], ranked[rows, other])
        order = np.argsort(wanted)  # Looking them up in order keeps to the cache.
        rows, wanted = rows[order], wanted[order]
        touch = borders.take(borders.searchsorted(wanted), mode="clip") == wanted
        found, rows = rows[~touch], rows[touch]
        hubs[found], others[found] = ranked[found, hub], ranked[found, other]
    return hubs, others


def _merges(hubs: Indices, others: Indices, low: Indices, high: Indices, count: int) -> Indices:
    """The hub that each region merges into, or -1. No two that border each other become one."""
    into = np.full(count + 1, -1, dtype=np.intp)
    np.maximum.at(into, others, hubs)
    into[hubs] = -1
    merging = np.flatnonzero((into >= 0)[low])
    into[low[merging[into[low[merging]] == into[high[merging]]]]] = -1
    return into[:count]


def _borders(graph: Graph) -> Search[Pairs]:
    parts = [np.zeros(0, dtype=np.int64)]
    for table in border_tables(graph):
        parts.append(_paired(*table.T))
        yield REDUCING
    return np.sort(np.concatenate(parts), kind="stable")  # quick on what is nearly sorted


def _tidied(borders: Pairs) -> Pairs:
    """The borders, sorted and each once, without those of a region that has become -1."""
    borders.sort()
    borders = borders[borders.searchsorted(0) :]
    return borders.compress(np.append(borders[:-1] != borders[1:], True)[: len(borders)])


def _border(one: Indices, other: Indices) -> Pairs:
    return _paired(np.minimum(one, other), np.maximum(one, other))


def _paired(first: Indices, second: Indices) -> Pairs:
    return first.astype(np.int64, copy=False) << 32 | second


def _unpaired(pairs: Pairs) -> tuple[Indices, Indices]:
    first, second = pairs >> 32, pairs & 2**32 - 1
    return first.astype(np.intp, copy=False), second.astype(np.intp, copy=False)
