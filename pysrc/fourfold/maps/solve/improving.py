"""Good colorings of graphs that are no maps: start greedily, then empty one color at a time.

Here the colors are 0, 1, 2, ... with the pinned ones first.
"""

from collections import Counter
from heapq import heapify, heappop, heappush
from random import Random

from fourfold.core import Progress, Search
from fourfold.geometry.graphs import Graph
from fourfold.maps.solve.graph import BLANK, Pins, pinned_colors
from fourfold.maps.solve.pace import Pace
from fourfold.maps.solve.puzzle import Puzzle
from fourfold.maps.solve.tabu import tabu_search

COLORING = Progress("Coloring greedily")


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
    found = yield from tabu_search(Puzzle(graph, len(kept), options, hints), rng)
    assert found.colors is not None
    return found.colors
