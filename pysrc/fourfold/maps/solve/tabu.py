"""Local search: color everything, clashes and all, then move the clashes until they vanish.

Hertz and de Werra, "Using tabu search techniques for graph coloring", 1987, with the tenure
of Galinier and Hao, "Hybrid evolutionary algorithms for graph coloring", 1999.

It also improves on DSATUR for graphs that are no maps, by emptying one color at a time.
There the colors are 0, 1, 2, ... with the pinned ones first.
"""

from collections import Counter
from heapq import heapify, heappop, heappush
from random import Random

from fourfold.core import Progress, Search
from fourfold.geometry.graphs import Graph
from fourfold.maps.solve.graph import (
    BLANK,
    Decision,
    ListColoring,
    Pins,
    least_clashing,
    pinned_colors,
)
from fourfold.maps.solve.pace import Pace

MOVING = Progress("Moving clashes around")
COLORING = Progress("Coloring greedily")


def tabu_search(lists: ListColoring, rng: Random) -> Search[Decision]:
    """Keep making the best move that does not undo a recent one. It never gives up.

    >>> from fourfold.core import finish
    >>> path = ListColoring([[1], [0, 2], [1]], 2, [[0, 1]] * 3, hints=[0, 0, 0])
    >>> finish(tabu_search(path, Random(0))).colors
    [0, 1, 0]
    """
    state, pace = _Clashes(lists), Pace()
    for region, hint in enumerate(lists.hints):
        options = lists.options[region]
        color = hint if hint in options else least_clashing(lists, state.colors, region, options)
        state.move(region, color)
        if pace.due(8 + 2 * len(lists.graph[region])):
            yield MOVING

    turn = 0
    while state.clashing:
        turn += 1
        work = 16 + 2 * len(state.clashing) * lists.color_count
        if moves := state.best_moves(turn):
            region, color = rng.choice(moves)
            tenure = 1 + rng.randrange(10) + 6 * len(state.clashing) // 10
            state.banned_until[region][state.colors[region]] = turn + tenure
            state.move(region, color)
            work += 3 * len(lists.graph[region])
        if pace.due(work):
            yield MOVING
    return Decision(state.colors, [])


class _Clashes:
    """A coloring with clashes. `seen[region][color]` counts the neighbors that have the color."""

    def __init__(self, lists: ListColoring) -> None:
        self.lists = lists
        self.colors = [BLANK] * len(lists.graph)
        self.seen = [[0] * lists.color_count for _ in lists.graph]
        self.banned_until = [[0] * lists.color_count for _ in lists.graph]
        self.clashing: dict[int, None] = {}  # a set with a dependable order

    def best_moves(self, turn: int) -> list[tuple[int, int]]:
        """The allowed changes to one clashing region that leave the fewest clashes."""
        moves: list[tuple[int, int]] = []
        least = len(self.colors)
        for region in self.clashing:
            seen, banned_until = self.seen[region], self.banned_until[region]
            current = self.colors[region]
            for color in self.lists.options[region]:
                growth = seen[color] - seen[current]
                if growth <= least and color != current and banned_until[color] < turn:
                    if growth < least:
                        least, moves = growth, []
                    moves.append((region, color))
        return moves

    def move(self, region: int, color: int) -> None:
        """Change one region's color."""
        colors, old = self.colors, self.colors[region]
        colors[region] = color
        for other in self.lists.graph[region]:
            seen = self.seen[other]
            seen[color] += 1
            if colors[other] == color:
                self.clashing[other] = None
            if old != BLANK:
                seen[old] -= 1
                if colors[other] == old and not seen[old]:
                    del self.clashing[other]
        if self.seen[region][color]:
            self.clashing[region] = None
        else:
            self.clashing.pop(region, None)


def dsatur(graph: Graph, pins: Pins) -> Search[dict[int, int]]:
    """Give the lowest free color to the region that sees the most colors, again and again.

    The answer has each unpinned region's color, in the order of their coloring.
    Brélaz, "New methods to color the vertices of a graph", 1979.

    >>> from fourfold.core import finish
    >>> finish(dsatur([[1], [0, 2], [1]], {}))
    {1: 0, 0: 1, 2: 1}
    """
    colors, pace = pinned_colors(graph, pins), Pace()
    seen = [0] * len(graph)  # bit c is set if a neighbor has color c
    for region, color in pins.items():
        for other in graph[region]:
            seen[other] |= 1 << color

    def urgency(region: int) -> tuple[int, int, int]:
        return -seen[region].bit_count(), -len(graph[region]), region

    chosen: dict[int, int] = {}
    heap = [urgency(region) for region in range(len(graph))]
    heapify(heap)
    while heap:
        *_, region = heappop(heap)
        if colors[region] == BLANK:
            free = ~seen[region] & (seen[region] + 1)
            chosen[region] = colors[region] = free.bit_length() - 1
            for other in graph[region]:
                if colors[other] == BLANK and not seen[other] & free:
                    seen[other] |= free
                    heappush(heap, urgency(other))
            pace.work += 4 * len(graph[region])
        if pace.due(8):
            yield COLORING
    return chosen


def one_fewer(graph: Graph, colors: list[int], pins: Pins, rng: Random) -> Search[list[int]]:
    """Blank the rarest unpinned color, and let tabu search find room. It never gives up."""
    sizes = Counter(colors)
    kept = sorted(sizes, key=lambda color: (color not in pins.values(), -sizes[color]))[:-1]
    renamed = {color: index for index, color in enumerate(sorted(kept))}
    anything = list(range(len(kept)))
    options = [[pins[region]] if region in pins else anything for region in range(len(graph))]
    hints = [renamed.get(color, BLANK) for color in colors]
    found = yield from tabu_search(ListColoring(graph, len(kept), options, hints), rng)
    assert found.colors is not None
    return found.colors
