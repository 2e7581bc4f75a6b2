"""Decide a list coloring: peel off what is easy, break the symmetry, and race two searches."""

from random import Random

from fourfold.core import Progress, Search
from fourfold.maps.solve.bounds import large_clique
from fourfold.maps.solve.graph import BLANK, Decision, ListColoring, least_clashing
from fourfold.maps.solve.learning import learn
from fourfold.maps.solve.orders import smallest_last
from fourfold.maps.solve.pace import Pace, race
from fourfold.maps.solve.tabu import tabu_search

PEELING = Progress("Setting easy regions aside")
CLIQUE_BEATS = 20


def decide(lists: ListColoring, rng: Random, beats: int | None = None) -> Search[Decision | None]:
    """The decision, or None if the searches need more than `beats` each.

    >>> from fourfold.core import finish
    >>> triangle_and_tail = [[1, 2], [0, 2], [0, 1, 3], [2]]
    >>> finish(decide(ListColoring(triangle_and_tail, 2, [[0, 1]] * 4, [BLANK] * 4), Random(0)))
    Decision(colors=None, core=[0, 1, 2])
    """
    easy = yield from _peel(lists)
    hard = sorted(set(range(len(lists.graph))).difference(easy))
    decision = yield from _solve_hard_part((yield from _part(lists, hard)), rng, beats)
    if decision is None:
        return None
    if decision.colors is None:
        return Decision(None, sorted(hard[place] for place in decision.core))

    colors, pace = [BLANK] * len(lists.graph), Pace()
    for region, color in zip(hard, decision.colors, strict=True):
        colors[region] = color
    for region in reversed(easy):
        colors[region] = least_clashing(lists, colors, region, lists.options[region])
        if pace.due(lists.color_count * len(lists.graph[region]) + 8):
            yield PEELING
    return Decision(colors, [])


def _peel(lists: ListColoring) -> Search[list[int]]:
    """Keep removing regions that have more options than neighbors left.

    Put back in the opposite order, each is sure to find a color.
    """
    graph, pace = lists.graph, Pace()
    slack = [len(options) - len(graph[region]) for region, options in enumerate(lists.options)]
    easy = [region for region, spare in enumerate(slack) if spare > 0]
    for region in easy:
        for other in graph[region]:
            slack[other] += 1
            if slack[other] == 1:
                easy.append(other)
        if pace.due(1 + len(graph[region])):
            yield PEELING
    return easy


def _part(lists: ListColoring, regions: list[int]) -> Search[ListColoring]:
    """The same question for these regions alone, renumbered."""
    place, pace = {region: i for i, region in enumerate(regions)}, Pace()
    part = ListColoring([], lists.color_count, [], [])
    for region in regions:
        part.graph.append([place[other] for other in lists.graph[region] if other in place])
        part.options.append(lists.options[region])
        part.hints.append(lists.hints[region])
        if pace.due(4 + 2 * len(lists.graph[region])):
            yield PEELING
    return part


def _solve_hard_part(
    lists: ListColoring, rng: Random, beats: int | None
) -> Search[Decision | None]:
    """Clause learning can prove either answer. Tabu search only finds colors, often sooner."""
    for region, options in enumerate(lists.options):
        if not options:
            return Decision(None, [region])
    order = yield from smallest_last(lists.graph)
    clique = yield from large_clique(lists.graph, order, lists.color_count + 1, CLIQUE_BEATS)
    if len(clique) > len({color for region in clique for color in lists.options[region]}):
        return Decision(None, clique)

    symmetric = all(len(options) == lists.color_count for options in lists.options)
    anchors = clique if symmetric else []
    decision = yield from race(
        learn(_anchored(lists, anchors)), tabu_search(lists, rng), beats=beats
    )
    if decision and decision.colors is None:
        return Decision(None, sorted({*decision.core, *anchors}))
    return decision


def _anchored(lists: ListColoring, clique: list[int]) -> ListColoring:
    """Fix a clique's colors, as hinted where possible.

    While all colors are alike this loses nothing: any answer can be renamed to agree.
    """
    options, unused = lists.options.copy(), list(range(lists.color_count))
    for region in sorted(clique, key=lambda region: lists.hints[region] == BLANK):
        color = lists.hints[region] if lists.hints[region] in unused else unused[0]
        unused.remove(color)
        options[region] = [color]
    return lists._replace(options=options)
