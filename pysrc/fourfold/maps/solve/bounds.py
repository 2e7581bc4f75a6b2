"""Lower bounds that can be seen at a glance: cliques, odd cycles and odd wheels."""

from collections.abc import Callable, Iterable, Sequence

from fourfold.core import Progress, Search
from fourfold.geometry.graphs import Graph
from fourfold.maps.solve.graph import Bound, Witness
from fourfold.maps.solve.pace import Pace, race

LOOKING = Progress("Looking for a lower bound")
BRANCHES = 200  # that the clique search may take from one region


def lower_bound(graph: Graph, order: Sequence[int], goal: int, beats: int) -> Search[Bound]:
    """The best bound found in about `beats` for each kind of witness. It is content with `goal`.

    `order` lists every region; smallest-last is best, since it starts where the map is densest.

    >>> from fourfold.core import finish
    >>> pentagon = [[1, 4], [0, 2], [1, 3], [2, 4], [0, 3]]
    >>> bound = finish(lower_bound(pentagon, range(5), goal=4, beats=10))
    >>> bound.colors, bound.witness.kind, bound.witness.regions
    (3, 'odd cycle', (0, 1, 2, 3, 4))
    """
    wheel = yield from race(odd_wheel(graph, order), beats=beats)
    if wheel and goal <= 4:
        return _wheel_bound(wheel)
    clique = yield from large_clique(graph, order, goal, beats)
    if wheel and len(clique) < 4:
        return _wheel_bound(wheel)
    if len(clique) == 2 < goal and (ring := (yield from odd_cycle(order, graph.__getitem__))):
        return _cycle_bound(ring)
    return clique_bound(clique)


def clique_bound(clique: Sequence[int]) -> Bound:
    """Regions that all border each other need a color each."""
    size = len(clique)
    if size < 2:
        return Bound(size)
    who = "These 2 regions" if size == 2 else f"These {size:,} regions all"
    reason = f"{who} border each other, so they need {size:,} colors."
    return Bound(size, Witness("clique", tuple(sorted(clique)), reason))


def _cycle_bound(ring: list[int]) -> Bound:
    if len(ring) == 3:
        return clique_bound(ring)
    reason = (
        f"Two colors cannot alternate around this ring of {len(ring):,} regions, so it needs 3."
    )
    return Bound(3, Witness("odd cycle", tuple(ring), reason))


def _wheel_bound(wheel: list[int]) -> Bound:
    if len(wheel) == 4:
        return clique_bound(wheel)
    reason = (
        f"Region {wheel[0]} borders the other {len(wheel) - 1:,}. "
        "They form an odd ring, which needs 3 colors, so it needs a fourth."
    )
    return Bound(4, Witness("odd wheel", tuple(wheel), reason))


class _NeighborSets(dict[int, set[int]]):
    """Each region's neighbors as a set, made when first asked for."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph

    def __missing__(self, region: int) -> set[int]:
        self[region] = set(self.graph[region])
        return self[region]


def odd_cycle(
    regions: Iterable[int], neighbors: Callable[[int], list[int]], pace: Pace | None = None
) -> Search[list[int] | None]:
    """A ring of odd length, if there is one.

    Search breadth first. Two neighbors at one depth close such a ring, through the
    region where their paths from the root part.
    """
    pace = pace or Pace()
    parent: dict[int, int] = {}
    depth: dict[int, int] = {}
    for root in regions:
        if root in depth:
            continue
        depth[root] = 0
        queue = [root]
        for region in queue:
            others = neighbors(region)
            for other in others:
                if other not in depth:
                    parent[other], depth[other] = region, depth[region] + 1
                    queue.append(other)
                elif depth[other] == depth[region]:
                    return _close_ring(parent, region, other)
            if pace.due(12 + 2 * len(others)):
                yield LOOKING
    return None


def _close_ring(parent: dict[int, int], a: int, b: int) -> list[int]:
    left, right = [a], [b]
    while left[-1] != right[-1]:
        left.append(parent[left[-1]])
        right.append(parent[right[-1]])
    return left[::-1] + right[:-1]


def odd_wheel(graph: Graph, hubs: Iterable[int]) -> Search[list[int] | None]:
    """A hub followed by an odd ring of its neighbors, if there is one."""
    around, pace = _NeighborSets(graph), Pace()

    def within(spokes: set[int]) -> Callable[[int], list[int]]:
        return lambda region: sorted(around[region] & spokes)

    for hub in hubs:
        if len(graph[hub]) >= 3:
            if ring := (yield from odd_cycle(graph[hub], within(around[hub]), pace)):
                return [hub, *ring]
        elif pace.due(1):
            yield LOOKING
    return None


def _opening_clique(around: _NeighborSets, order: Sequence[int]) -> list[int]:
    """The first regions of the order, for as long as they all border each other."""
    clique: list[int] = []
    for region in order:
        if not around[region].issuperset(clique):
            break
        clique.append(region)
    return clique


def large_clique(graph: Graph, order: Sequence[int], goal: int, beats: int) -> Search[list[int]]:
    """The largest clique found in so many beats, or the first that reaches `goal`.

    Each region is tried as a clique's last in `order`, by a short branch and bound among its
    earlier neighbors (Carraghan and Pardalos, "An exact algorithm for the maximum clique
    problem", 1990). In smallest-last order those are few.
    """
    around, pace = _NeighborSets(graph), Pace()
    best = _opening_clique(around, order)
    earlier: set[int] = set()
    for last in order:
        earlier.add(last)
        # Each entry is a clique, and the untried regions that border all of it.
        stack = [([last], [other for other in graph[last] if other in earlier])]
        pace.work += 8 + len(graph[last])
        for _ in range(BRANCHES + 2 * len(stack[0][1])):
            clique, candidates = stack[-1]
            if len(clique) > len(best):
                best = clique
            if len(clique) + len(candidates) > len(best):
                region = candidates.pop()
                neighbors = around[region]
                stack.append(([*clique, region], [c for c in candidates if c in neighbors]))
            else:
                stack.pop()
            if pace.due(4 + len(candidates) // 2):
                yield LOOKING
            if not stack or len(best) >= goal:
                break
        if len(best) >= goal or pace.beats >= beats:
            break
    return best
