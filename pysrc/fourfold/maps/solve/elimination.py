"""The cheapest proper coloring of a patch, by taking its regions out one at a time.

To take a region out, make a table: for each way to color its neighbors, the least that it can
cost. That table ties those neighbors together, so they count as neighbors from then on. With k
colors and w neighbors a table has k^w entries, so it is the patch's width that is limited, and
not its size. Maps are narrow: a few dozen regions seldom need a w above 8.
"""

from collections.abc import Sequence
from heapq import heapify, heappop, heappush

import numpy as np
from numpy.typing import NDArray

from fourfold.core import Progress, Search
from fourfold.geometry.graphs import Graph
from fourfold.geometry.outlines import Floats
from fourfold.maps.solve.pace import Pace

WEIGHING = Progress("Keeping colors")
LARGEST_TABLE = 400_000  # entries, for a region and its neighbors


def narrow_order(graph: Graph, color_count: int) -> list[int] | None:
    """Always a region with the fewest neighbors left; or None if its table would be too large.

    >>> narrow_order([[1, 2], [0], [0]], 4)
    [1, 0, 2]
    """
    around = [set(neighbors) for neighbors in graph]
    heap = [(len(neighbors), region) for region, neighbors in enumerate(around)]
    heapify(heap)
    order: dict[int, None] = {}
    while heap:
        width, region = heappop(heap)
        if region in order or width != len(around[region]):
            continue
        if max(2, color_count) ** (width + 1) > LARGEST_TABLE:
            return None
        order[region] = None
        for other in around[region]:
            around[other] |= around[region]
            around[other] -= {region, other}
            heappush(heap, (len(around[other]), other))
    return list(order)


def cheapest(graph: Graph, order: Sequence[int], costs: Floats) -> Search[tuple[float, list[int]]]:
    """The least sum of `costs[region, color]`, and its colors. It is infinite if there are none.

    >>> from fourfold.core import finish
    >>> costs = np.array([[0.0, 1], [0, 1], [0, 1]])
    >>> finish(cheapest([[1], [0, 2], [1]], [0, 1, 2], costs))
    (1.0, [0, 1, 0])
    """
    count, pace = costs.shape[1], Pace()
    turn_of = {region: turn for turn, region in enumerate(order)}
    clash = np.diag(np.full(count, np.inf))
    # A table has an axis for each of its turns, in order, and waits for the first of them.
    waiting: list[list[tuple[list[int], Floats]]] = [
        [([turn, turn_of[other]], clash) for other in graph[region] if turn_of[other] > turn]
        for turn, region in enumerate(order)
    ]
    choices: list[tuple[list[int], NDArray[np.int16]]] = []
    least = 0.0
    for turn, region in enumerate(order):
        later = sorted({other for turns, _ in waiting[turn] for other in turns[1:]})
        total = costs[region].reshape([count] + [1] * len(later))
        for turns, table in waiting[turn]:
            total = total + table.reshape([count] + [count if t in turns else 1 for t in later])
        waiting[turn].clear()
        choices.append((later, total.argmin(axis=0).astype(np.int16)))
        if later:
            waiting[later[0]].append((later, total.min(axis=0)))
        else:
            least += float(total.min())
        if pace.due(200 + total.size // 8):
            yield WEIGHING
    chosen = [0] * len(order)
    for turn, (later, choice) in reversed(list(enumerate(choices))):
        chosen[turn] = int(choice[tuple(chosen[other] for other in later)])
    return least, [chosen[turn_of[region]] for region in range(len(graph))]
