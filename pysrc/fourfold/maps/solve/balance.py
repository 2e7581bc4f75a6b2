"""Even out a proper coloring, so that each color has about the same share of the map.

The regions in two colors fall into Kempe chains, and any of these may be swapped without a
clash. Choosing which is like splitting a pile of stones in two: place the largest first.
"""

from collections.abc import Collection, Sequence
from math import fsum
from random import Random
from typing import NamedTuple

from fourfold.core import Progress, Search
from fourfold.geometry.graphs import Graph

BALANCING = Progress("Balancing the colors")
CLOSE_ENOUGH = 1e-4  # a spread of weights, as a part of their total
STIRS = (0.0, 0.05, 0.2, 0.5)  # what part of the chains a turn first swaps at random
SETBACKS = 0.1  # how often a turn is kept though it widens the gap

# Work is counted in neighbors looked at.
SLICE = 20_000
PATIENCE = 1_500_000  # without a better coloring, plus a few passes over the map
PASSES = 6
STAMINA = 8  # in all, as a multiple of the patience


class Chain(NamedTuple):
    regions: list[int]
    surplus: float  # its weight in the first color, less its weight in the second


def shares(
    colors: Sequence[int], palette: int, weights: Sequence[float] | None = None
) -> list[float]:
    """The total weight in each color; without weights, the number of regions.

    >>> shares([0, 1, 0], 3, [1.5, 2.0, 1.0])
    [2.5, 2.0, 0.0]
    """
    totals = [0.0] * palette
    for region, color in enumerate(colors):
        totals[color] += 1 if weights is None else float(weights[region])
    return totals


def search_balance(
    graph: Graph,
    colors: Sequence[int],
    *,
    palette: int,
    weights: Sequence[float] | None = None,
    locked: Collection[int] = (),
    seed: int = 0,
) -> Search[list[int]]:
    """A proper coloring whose largest and smallest shares are as close as a short search gets.

    `colors` must be proper and below `palette`. Locked regions keep theirs.

    >>> from fourfold.core import finish
    >>> path = [[1], [0, 2], [1, 3], [2]]
    >>> sorted(finish(search_balance(path, [0, 1, 0, 1], palette=4)))
    [0, 1, 2, 3]
    """
    best = list(colors)
    if palette < 2:
        return best
    scales = Scales(graph, colors, palette, weights, locked, Random(seed))
    goal = 1 if weights is None else CLOSE_ENOUGH * fsum(scales.totals)
    patience = PATIENCE + PASSES * sum(4 + len(neighbors) for neighbors in graph)
    record, deadline, stuck = scales.unevenness(), patience, False
    yield BALANCING._replace(best=best)
    while record[0] > goal and scales.work < min(deadline, STAMINA * patience):
        yield from scales.take_turn(stuck)
        now = scales.unevenness()
        stuck = now >= record
        if not stuck:
            record, deadline, best = now, scales.work + patience, scales.colors.copy()
            yield BALANCING._replace(best=best)
    return best


class Scales:
    """A proper coloring, with the regions and the total weight of each color."""

    def __init__(
        self,
        graph: Graph,
        colors: Sequence[int],
        palette: int,
        weights: Sequence[float] | None,
        locked: Collection[int],
        rng: Random,
    ) -> None:
        self.graph, self.colors, self.locked, self.rng = graph, list(colors), set(locked), rng
        self.weights = [1.0] * len(graph) if weights is None else list(map(float, weights))
        self.totals = shares(colors, palette, self.weights)
        self.holders: list[list[int]] = [[] for _ in range(palette)]
        for region, color in enumerate(colors):
            self.holders[color].append(region)
        self.work = self.pause = 0

    def unevenness(self) -> tuple[float, float]:
        """The spread, and to break ties the sum of squares, which sees the middle colors too."""
        totals = self.totals
        return max(totals) - min(totals), fsum(total * total for total in totals)

    def take_turn(self, stuck: bool) -> Search[None]:
        """Level the heaviest color with the lightest, or when stuck stir and level any two."""
        totals, rng = self.totals, self.rng
        a, b = totals.index(max(totals)), totals.index(min(totals))
        if stuck and rng.random() < 0.7:
            a, b = rng.sample(range(len(totals)), 2)
        self.work += 100 + 2 * len(totals)
        chains = yield from self.free_chains(a, b)
        gap = totals[a] - totals[b]
        stir = rng.choice(STIRS) if stuck else 0.0
        swaps, new_gap = level(chains, gap, [rng.random() < stir for _ in chains])
        if abs(new_gap) > abs(gap) and rng.random() > SETBACKS:
            swaps, _ = level(chains, gap, [False] * len(chains))
        self.swap(swaps, a, b)

    def free_chains(self, a: int, b: int) -> Search[list[Chain]]:
        """The chains in two colors that hold no locked region, largest surplus first."""
        graph, colors, weights = self.graph, self.colors, self.weights
        chains, seen = [], set()
        for start in self.holders[a] + self.holders[b]:
            if start in seen:
                continue
            seen.add(start)
            regions, surplus = [start], 0.0
            for region in regions:
                opposite = a + b - colors[region]
                surplus += weights[region] if opposite == b else -weights[region]
                for other in graph[region]:
                    if colors[other] == opposite and other not in seen:
                        seen.add(other)
                        regions.append(other)
                self.work += 4 + len(graph[region])
                if self.work > self.pause:
                    self.pause = self.work + SLICE
                    yield BALANCING
            if self.locked.isdisjoint(regions):
                chains.append(Chain(regions, surplus))
        return sorted(chains, key=lambda chain: -abs(chain.surplus))

    def swap(self, chains: list[Chain], a: int, b: int) -> None:
        colors = self.colors
        for chain in chains:
            for region in chain.regions:
                colors[region] = a + b - colors[region]
        both = self.holders[a] + self.holders[b]
        for color in (a, b):
            self.holders[color] = [region for region in both if colors[region] == color]
            self.totals[color] = fsum(map(self.weights.__getitem__, self.holders[color]))


def level(chains: list[Chain], gap: float, stirred: list[bool]) -> tuple[list[Chain], float]:
    """The chains to swap, and the gap between the two colors that this leaves.

    Starts with the stirred chains swapped, then turns over each one that narrows the gap.
    """
    gap -= 2 * fsum(chain.surplus for chain, swap in zip(chains, stirred, strict=True) if swap)
    swaps = []
    for chain, swap in zip(chains, stirred, strict=True):
        turned = gap + 2 * chain.surplus if swap else gap - 2 * chain.surplus
        narrows = abs(turned) < abs(gap)
        if narrows:
            gap = turned
        if swap != narrows:
            swaps.append(chain)
    return swaps, gap
