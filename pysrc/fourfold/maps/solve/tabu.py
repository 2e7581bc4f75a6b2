"""Local search: color everything, clashes and all, then move the clashes until they vanish.

Hertz and de Werra, "Using tabu search techniques for graph coloring", 1987, with the tenure
of Galinier and Hao, "Hybrid evolutionary algorithms for graph coloring", 1999.

It also improves on DSATUR for graphs that are no maps, by emptying the rarest colors.
There the colors are 0, 1, 2, ... with the pinned ones first.
"""

from collections import Counter
from itertools import count
from random import Random

import numpy as np
from numpy.typing import NDArray

from fourfold.core import Progress, Search
from fourfold.geometry.graphs import Graph
from fourfold.geometry.outlines import Indices
from fourfold.maps.solve.graph import BLANK, Decision, ListColoring, Pins
from fourfold.maps.solve.pace import Pace

MOVING = Progress("Moving clashes around")
STEP = 64  # what a clash costs. Below it there is room for chance, to settle ties.
BAN = 2**28  # more than any number of clashes can cost


def tabu_search(lists: ListColoring, rng: Random) -> Search[Decision]:
    """Keep making the best move that does not undo a recent one. It never gives up.

    >>> from fourfold.core import finish
    >>> path = ListColoring([[1], [0, 2], [1]], 2, [[0, 1]] * 3, hints=[0, 0, 0])
    >>> first, middle, last = finish(tabu_search(path, Random(0))).colors
    >>> first == last != middle
    True
    """
    state, pace = _Clashes(lists, rng), Pace()
    yield from state.start(pace)
    releases: dict[int, list[int]] = {}  # the bans that end at each turn
    for turn in count():
        for place in releases.pop(turn, ()):
            state.flat[place] -= BAN
        held = state.flat.take(state.places)
        clashing = (held > BAN).nonzero()[0]
        if not len(clashing):
            break
        region, color = state.best_move(clashing, held)
        if state.cost.item(region, color) < BAN:
            tenure = 1 + int(10 * rng.random()) + 6 * len(clashing) // 10
            releases.setdefault(turn + 1 + tenure, []).append(state.places.item(region))
            state.move(region, color)
        looks = len(held) + len(clashing) * lists.color_count + 4 * len(lists.graph[region])
        if pace.due(50 + looks // 100):
            yield MOVING
    return Decision(state.colors, [])


class _Clashes:
    """A coloring with clashes, and what each change to it would cost.

    `cost[region, color]` has a STEP for each neighbor with the color. It has a BAN if the region
    may not take the color: it is no option, or the region has it, or had it lately.
    `places[region]` is where the region's own color lies in `flat`, the same table in one row.
    """

    def __init__(self, lists: ListColoring, rng: Random) -> None:
        self.lists, self.rng, self.colors = lists, rng, [BLANK] * len(lists.graph)
        self.cost = np.zeros((len(lists.graph), lists.color_count), dtype=np.int32)
        self.flat, self.columns = self.cost.ravel(), list(self.cost.T)
        self.places = np.zeros(len(lists.graph), dtype=np.intp)
        self.neighbors: list[Indices] = []
        self.noise = np.frombuffer(rng.randbytes(2 * self.cost.size), dtype=np.uint8) % STEP

    def start(self, pace: Pace) -> Search[None]:
        """Give each region its hint if it may have it, and then the others what clashes least."""
        graph, color_count, options, hints = self.lists
        for region, others in enumerate(graph):
            self.neighbors.append(np.array(others, dtype=np.intp))
            if len(options[region]) < color_count:
                self.cost[region] += BAN
                self.cost[region, options[region]] -= BAN
            if hints[region] in options[region]:
                self.move(region, hints[region])
            if pace.due(20 + len(others) // 4):
                yield MOVING
        for region in range(len(graph)):
            if self.colors[region] == BLANK:
                self.move(region, int(self.cost[region].argmin()))
                if pace.due(20):
                    yield MOVING

    def best_move(self, clashing: Indices, held: NDArray[np.int32]) -> tuple[int, int]:
        """The change to one clashing region that leaves the fewest clashes."""
        growth = (self.cost.take(clashing, axis=0) - held.take(clashing)[:, None]).ravel()
        start = int(self.cost.size * self.rng.random())
        growth += self.noise[start : start + len(growth)]
        row, color = divmod(int(growth.argmin()), self.lists.color_count)
        return clashing.item(row), color

    def move(self, region: int, color: int) -> None:
        """Change one region's color. The old one stays banned."""
        old, neighbors = self.colors[region], self.neighbors[region]
        if old != BLANK:
            self.columns[old][neighbors] -= STEP
        self.columns[color][neighbors] += STEP
        self.colors[region] = color
        self.places[region] = place = region * self.lists.color_count + color
        self.flat[place] += BAN


def squeeze(
    graph: Graph, colors: list[int], pins: Pins, size: int, rng: Random
) -> Search[list[int]]:
    """Keep so many colors, the pinned and the commonest, and find room for the rest in them."""
    sizes = Counter(colors)
    kept = sorted(sizes, key=lambda color: (color not in pins.values(), -sizes[color]))[:size]
    renamed = {color: index for index, color in enumerate(sorted(kept))}
    anything = list(range(len(kept)))
    options = [[pins[region]] if region in pins else anything for region in range(len(graph))]
    hints = [renamed.get(color, BLANK) for color in colors]
    found = yield from tabu_search(ListColoring(graph, len(kept), options, hints), rng)
    assert found.colors is not None
    return found.colors
