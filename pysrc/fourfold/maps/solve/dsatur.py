"""DSATUR with no backtracking: a first coloring of a graph that is no map.

Brélaz, "New methods to color the vertices of a graph", 1979.
"""

from heapq import heapify, heappop, heappush

from fourfold.core import Progress, Search
from fourfold.geometry.graphs import Graph
from fourfold.maps.solve.graph import BLANK, Pins, pinned_colors
from fourfold.maps.solve.pace import Pace

COLORING = Progress("Coloring greedily")


def dsatur(graph: Graph, pins: Pins) -> Search[dict[int, int]]:
    """Give the lowest free color to the region that sees the most colors, again and again.

    The answer has each unpinned region's color, in the order of their coloring.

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
