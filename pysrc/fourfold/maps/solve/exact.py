"""Decide a puzzle: peel off what is easy, break the symmetry, and race two searches."""

from random import Random

from fourfold.core import Progress, Search
from fourfold.maps.solve.bounds import large_clique
from fourfold.maps.solve.graph import BLANK
from fourfold.maps.solve.learning import learn
from fourfold.maps.solve.orders import smallest_last
from fourfold.maps.solve.pace import Pace, race
from fourfold.maps.solve.puzzle import Puzzle, Verdict, least_clashing
from fourfold.maps.solve.tabu import tabu_search

PEELING = Progress("Setting easy regions aside")
CLIQUE_BEATS = 20


def solve_puzzle(puzzle: Puzzle, rng: Random, beats: int | None = None) -> Search[Verdict | None]:
    """The puzzle's verdict, or None if the searches need more than `beats` each.

    >>> from fourfold.core import finish
    >>> triangle_and_tail = [[1, 2], [0, 2], [0, 1, 3], [2]]
    >>> finish(solve_puzzle(Puzzle(triangle_and_tail, 2, [[0, 1]] * 4, [BLANK] * 4), Random(0)))
    Verdict(colors=None, core=[0, 1, 2])
    """
    easy = yield from _peel(puzzle)
    hard = sorted(set(range(len(puzzle.graph))).difference(easy))
    verdict = yield from _solve_hard_part((yield from _part(puzzle, hard)), rng, beats)
    if verdict is None:
        return None
    if verdict.colors is None:
        return Verdict(None, sorted(hard[place] for place in verdict.core))

    colors, pace = [BLANK] * len(puzzle.graph), Pace()
    for region, color in zip(hard, verdict.colors, strict=True):
        colors[region] = color
    for region in reversed(easy):
        colors[region] = least_clashing(puzzle, colors, region, puzzle.options[region])
        if pace.due(puzzle.color_count * len(puzzle.graph[region]) + 8):
            yield PEELING
    return Verdict(colors, [])


def _peel(puzzle: Puzzle) -> Search[list[int]]:
    """Keep removing regions that have more options than neighbors left.

    Put back in the opposite order, each is sure to find a color.
    """
    graph, pace = puzzle.graph, Pace()
    slack = [len(options) - len(graph[region]) for region, options in enumerate(puzzle.options)]
    easy = [region for region, spare in enumerate(slack) if spare > 0]
    for region in easy:
        for other in graph[region]:
            slack[other] += 1
            if slack[other] == 1:
                easy.append(other)
        if pace.due(1 + len(graph[region])):
            yield PEELING
    return easy


def _part(puzzle: Puzzle, regions: list[int]) -> Search[Puzzle]:
    """The puzzle on these regions alone, renumbered."""
    place, pace = {region: i for i, region in enumerate(regions)}, Pace()
    part = Puzzle([], puzzle.color_count, [], [])
    for region in regions:
        part.graph.append([place[other] for other in puzzle.graph[region] if other in place])
        part.options.append(puzzle.options[region])
        part.hints.append(puzzle.hints[region])
        if pace.due(4 + 2 * len(puzzle.graph[region])):
            yield PEELING
    return part


def _solve_hard_part(puzzle: Puzzle, rng: Random, beats: int | None) -> Search[Verdict | None]:
    """Clause learning can prove either answer. Tabu search only finds colors, often sooner."""
    for region, options in enumerate(puzzle.options):
        if not options:
            return Verdict(None, [region])
    order = yield from smallest_last(puzzle.graph)
    clique = yield from large_clique(puzzle.graph, order, puzzle.color_count + 1, CLIQUE_BEATS)
    if len(clique) > len({color for region in clique for color in puzzle.options[region]}):
        return Verdict(None, clique)

    symmetric = all(len(options) == puzzle.color_count for options in puzzle.options)
    anchors = clique if symmetric else []
    verdict = yield from race(
        learn(_anchored(puzzle, anchors)), tabu_search(puzzle, rng), beats=beats
    )
    if verdict and verdict.colors is None:
        return Verdict(None, sorted({*verdict.core, *anchors}))
    return verdict


def _anchored(puzzle: Puzzle, clique: list[int]) -> Puzzle:
    """Fix a clique's colors, as hinted where possible.

    While all colors are alike this loses nothing: any answer can be renamed to agree.
    """
    options, unused = puzzle.options.copy(), list(range(puzzle.color_count))
    for region in sorted(clique, key=lambda region: puzzle.hints[region] == BLANK):
        color = puzzle.hints[region] if puzzle.hints[region] in unused else unused[0]
        unused.remove(color)
        options[region] = [color]
    return puzzle._replace(options=options)
