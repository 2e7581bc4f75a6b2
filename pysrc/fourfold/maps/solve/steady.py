"""A proper coloring that changes as few of some earlier colors as can be.

`costs[region, color]` counts the changes that it takes for a region to have a color. A fraction
in it only breaks ties, and infinity forbids.

Loosen the regions that clash or are new. Each connected patch of them is solved twice: once to
fit its *rim*, which keeps its colors, and once as if it had no rim. No coloring can do better on
the patch than the second. So where the two agree the patch is done, and elsewhere it grows. If a
patch grows too wide to solve, the proof is lost, and the best coloring known is polished instead.
"""

from collections.abc import Iterable, Sequence
from itertools import islice
from math import inf

import numpy as np

from fourfold.core import Search, Solved
from fourfold.geometry.graphs import Graph, borders_of
from fourfold.geometry.outlines import Floats
from fourfold.maps.solve.elimination import WEIGHING, cheapest, narrow_order
from fourfold.maps.solve.graph import BLANK, subgraph
from fourfold.maps.solve.mending import repair
from fourfold.maps.solve.pace import race

PATCH = 80  # regions that are polished at once
ROUNDS = 6  # of polishing, at most
MENDING_BEATS = 500  # and one more for each region


def search_steady(
    graph: Graph, costs: Floats, known: Sequence[int]
) -> Search[tuple[list[int], bool]]:
    """Cheap colors, and whether none have fewer changes. `known` are proper, at a finite cost.

    >>> from fourfold.core import finish
    >>> all_were_0 = np.array([[0.0, 1], [0, 1], [0, 1]])
    >>> finish(search_steady([[1], [0, 2], [1]], all_were_0, [1, 0, 1]))
    ([0, 1, 0], True)
    """
    preferred = np.where(np.ptp(costs, axis=1) > 0, costs.argmin(axis=1), BLANK).tolist()
    colors = preferred.copy()
    unproved = yield from _solve_patches(graph, costs, preferred, colors)
    if not unproved:
        return colors, True
    pinned = set(np.flatnonzero(np.isinf(costs).any(axis=1)).tolist())
    mending = repair(graph, colors, unproved, palette=costs.shape[1], locked=pinned)
    mended = yield from race(mending, beats=MENDING_BEATS + len(graph))
    if not isinstance(mended, Solved) or cost_of(costs, known) < cost_of(costs, colors):
        colors = list(known)
    yield from _polish(graph, costs, preferred, colors)
    return colors, False


def cost_of(costs: Floats, colors: Sequence[int]) -> float:
    """What a color for each row costs."""
    return float(costs[np.arange(len(colors)), np.array(colors, dtype=np.intp)].sum())


def _solve_patches(
    graph: Graph, costs: Floats, preferred: list[int], colors: list[int]
) -> Search[list[int]]:
    """Put each patch's best into `colors`, and give the regions of those that grew too wide."""
    loose = {region for region, color in enumerate(preferred) if color == BLANK}
    loose.update(*(pair for pair in borders_of(graph) if preferred[pair[0]] == preferred[pair[1]]))
    done: set[tuple[int, ...]] = set()
    while True:
        rims, unproved = set[int](), list[int]()
        for patch in _patches(graph, loose):
            if patch in done:
                continue
            part = subgraph(graph, patch)
            if (order := narrow_order(part, costs.shape[1])) is None:
                unproved += patch
                continue
            bound, _ = yield from cheapest(part, order, costs[list(patch)])
            cost, found = yield from cheapest(part, order, _fitted(graph, costs, patch, preferred))
            if cost < inf:
                _put(colors, patch, found)
            if cost < int(bound) + 1:
                done.add(patch)
            else:
                rims.update(other for region in patch for other in graph[region])
            yield WEIGHING
        if rims <= loose:
            return unproved
        loose |= rims


def _patches(graph: Graph, loose: set[int]) -> Iterable[tuple[int, ...]]:
    unseen = loose.copy()
    for start in sorted(loose):
        if start in unseen:
            unseen.remove(start)
            patch = [start]
            for region in patch:
                patch += (fresh := [other for other in graph[region] if other in unseen])
                unseen.difference_update(fresh)
            yield tuple(patch)


def _fitted(graph: Graph, costs: Floats, patch: Sequence[int], colors: list[int]) -> Floats:
    """The costs of a patch, with the colors of its rim forbidden."""
    fitted, inside = costs[list(patch)], set(patch)
    for row, region in enumerate(patch):
        fitted[row, [colors[other] for other in graph[region] if other not in inside]] = inf
    return fitted


def _put(colors: list[int], patch: Sequence[int], found: list[int]) -> None:
    for region, color in zip(patch, found, strict=True):
        colors[region] = color


def _polish(graph: Graph, costs: Floats, preferred: list[int], colors: list[int]) -> Search[None]:
    """Solve a patch around each change, for as long as that saves some."""
    for _ in range(ROUNDS):
        before, covered = cost_of(costs, colors), set[int]()
        yield WEIGHING._replace(best=colors.copy())
        for center, color in enumerate(preferred):
            if center in covered or color in (BLANK, colors[center]):
                continue
            patch = list(islice(_nearest(graph, center), PATCH))
            while (order := narrow_order(part := subgraph(graph, patch), costs.shape[1])) is None:
                patch = patch[: len(patch) * 3 // 4]
            _, found = yield from cheapest(part, order, _fitted(graph, costs, patch, colors))
            _put(colors, patch, found)
            covered.update(patch[: len(patch) // 3])
        if cost_of(costs, colors) >= before:
            return


def _nearest(graph: Graph, center: int) -> Iterable[int]:
    queue, seen = [center], {center}
    for region in queue:
        yield region
        queue += (fresh := [other for other in graph[region] if other not in seen])
        seen.update(fresh)
