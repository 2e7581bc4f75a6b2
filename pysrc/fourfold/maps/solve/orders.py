"""The order in which the default method colors the regions."""

from collections.abc import Collection

from fourfold.core import Progress, Search
from fourfold.geometry.graphs import Graph
from fourfold.maps.solve.pace import regions_per_beat

GONE = -1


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
