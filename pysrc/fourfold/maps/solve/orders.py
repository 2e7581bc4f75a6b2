"""The orders in which regions can be colored."""

from collections.abc import Collection, Sequence

from fourfold.core import Progress, Search
from fourfold.geometry.graphs import Graph
from fourfold.maps.solve.graph import BLANK
from fourfold.maps.solve.pace import regions_per_beat

GONE = -1


def most_neighbors_first(graph: Graph) -> list[int]:
    """The regions with the most neighbors first (Welsh and Powell, 1967).

    >>> most_neighbors_first([[1], [0, 2], [1]])
    [1, 0, 2]
    """
    return sorted(range(len(graph)), key=lambda region: -len(graph[region]))


def left_to_right(xs: Sequence[float]) -> list[int]:
    """The regions by their x.

    >>> left_to_right([2.5, 0.5, 1.0])
    [1, 2, 0]
    """
    return sorted(range(len(xs)), key=xs.__getitem__)


def saturation(graph: Graph, colors: Sequence[int], region: int) -> tuple[int, int]:
    """How urgent DSATUR finds a region: the colors it sees, then its blank neighbors.

    Brélaz, "New methods to color the vertices of a graph", 1979.

    >>> saturation([[1, 2, 3], [0], [0], [0]], [BLANK, 2, 2, BLANK], 0)
    (1, 1)
    """
    seen = [colors[other] for other in graph[region]]
    return len(set(seen) - {BLANK}), seen.count(BLANK)


def smallest_last(graph: Graph, pinned: Collection[int] = ()) -> Search[list[int]]:
    """Keep removing a region with the fewest neighbors left, then reverse the order.

    Every planar map has a region with at most five neighbors, so in this order no region
    comes after more than five of its own. Pinned regions are never removed, nor listed.

    Matula and Beck, "Smallest-last ordering and clustering and graph coloring algorithms", 1983.

    >>> from fourfold.core import finish
    >>> finish(smallest_last([[1, 2], [0, 2], [0, 1, 3], [2]]))
    [0, 1, 2, 3]
    """
    degree = list(map(len, graph))
    # A region joins a new bucket each time it loses a neighbor. Its older entries go stale.
    buckets: list[list[int]] = [[] for _ in range(max(degree, default=0) + 1)]
    for region, count in enumerate(degree):
        buckets[count].append(region)
    for region in pinned:
        degree[region] = GONE

    removed: list[int] = []
    total, stride = len(graph) - len(pinned), regions_per_beat(graph)
    fewest = 0  # no region has fewer neighbors left than this
    for start in range(0, total, stride):
        yield Progress("Ordering the regions")
        for _ in range(min(stride, total - start)):
            while True:
                if not buckets[fewest]:
                    fewest += 1
                elif degree[region := buckets[fewest].pop()] == fewest:
                    break
            removed.append(region)
            degree[region] = GONE
            for other in graph[region]:
                if (count := degree[other] - 1) >= 0:
                    degree[other] = count
                    buckets[count].append(other)
            if fewest:
                fewest -= 1
    removed.reverse()
    return removed
