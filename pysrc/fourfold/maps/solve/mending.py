"""Mend a coloring after a small edit, at a cost that does not depend on the size of the map.

A region that takes a color *evicts* the neighbors that have it, and they must move in turn.
A Kempe swap is the special case in which only two colors are involved.
"""

from collections.abc import Collection, Iterable, Iterator
from random import Random
from typing import NamedTuple

from fourfold.core import InputError, Outcome, Progress, Search, Solved, limits, whole_number
from fourfold.geometry.graphs import Graph
from fourfold.maps.solve.graph import BLANK, Obstruction, Palette
from fourfold.maps.solve.greedy import unblock
from fourfold.maps.solve.kempe import PartialColoring
from fourfold.maps.solve.proofs import explain, impossible, neighboring_pins

NUDGING = Progress("Mending the colors")
BEAM = 64  # plans kept after each move
MOST_MOVES = 100


def repair(
    graph: Graph,
    colors: list[int],
    around: Iterable[int],
    *,
    palette: int,
    locked: Collection[int] = (),
    seed: int = 0,
) -> Search[Outcome[list[int]]]:
    """Color the blank regions among `around`, and mend every clash that touches them.

    It works in place with the colors below `palette`, changes few regions and never a locked
    one, and answers with those that changed. Blank regions elsewhere stay blank. Unless it
    is solved, `colors` ends as it began.

    >>> from fourfold.core import solve
    >>> path, colors = [[1], [0, 2], [1, 3], [2]], [1, 1, 0, 1]
    >>> solve(repair(path, colors, [0], palette=3, locked=[0])).answer, colors
    ([1], [1, 2, 0, 1])
    """
    if len(colors) != len(graph):
        raise InputError(f"expected one color for each region: {len(graph):,}, not {len(colors):,}")
    size = whole_number(palette, "the number of colors", 1, limits.COLORS)
    regions = {whole_number(r, "a region to repair", 0, len(graph) - 1) for r in around}
    fixed = locked if isinstance(locked, set | frozenset | dict) else set(locked)
    rng = Random(whole_number(seed, "the seed"))
    partial = PartialColoring(graph, colors, range(size), fixed, regions, rng)
    return _repair(partial, sorted(regions))


def _repair(partial: PartialColoring, regions: list[int]) -> Search[Outcome[list[int]]]:
    for region in regions:
        if region in partial.locked:
            for rival in _rivals(partial, region):
                if rival in partial.locked:
                    return impossible(neighboring_pins(region, rival))
    mended = False
    try:
        for region in regions:
            if obstruction := (yield from _mend(partial, region)):
                size = len(partial.palette)
                return impossible((yield from explain(partial.graph, obstruction, size)))
            if partial.pace.due(8 + len(partial.graph[region])):
                yield NUDGING
        yield from _take_back_needless_changes(partial)
        mended = True
        return Solved(partial.changed())
    finally:
        if not mended:
            partial.undo()


def _rivals(partial: PartialColoring, region: int) -> list[int]:
    """The neighbors that the region clashes with."""
    color = partial.colors[region]
    return [] if color == BLANK else partial.neighbors_with(color, region)


def _mend(partial: PartialColoring, region: int) -> Search[Obstruction | None]:
    """Leave the region with a color that no neighbor has: either it moves, or its rivals do."""
    rivals = _rivals(partial, region)
    if not rivals and (partial.colors[region] != BLANK or region in partial.locked):
        return None
    groups = [
        group
        for group in ([region], rivals)
        if group and not any(member in partial.locked for member in group)
    ]
    if changes := (yield from nudge(partial, groups)):
        partial.recolor(changes)
        return None
    for mover in groups[0]:
        if partial.colors[mover] == BLANK or _rivals(partial, mover):
            partial.recolor({mover: BLANK})
            if obstruction := (yield from unblock(partial, mover)):
                return obstruction
    return None


def _take_back_needless_changes(partial: PartialColoring) -> Search[None]:
    """Give back its first color to every region that can have it, until none can."""
    queue = partial.changed()
    for region in queue:
        color = partial.original.get(region, BLANK)
        moved = color not in (BLANK, partial.colors[region])
        if moved and not partial.neighbors_with(color, region):
            partial.recolor({region: color})
            queue += partial.graph[region]
        if partial.pace.due(8):
            yield NUDGING


class Plan(NamedTuple):
    """New colors that do not clash with each other, and the regions that still have to move."""

    moves: dict[int, int]
    evicted: list[int]


def nudge(partial: PartialColoring, groups: list[list[int]]) -> Search[dict[int, int] | None]:
    """A few changes that move all of one group and make no clash, if a short search finds them.

    All plans grow by one move at a time, so the first to finish is the shortest, unless
    a shorter one fell out of the beam for having too many regions waiting.

    >>> from random import Random
    >>> from fourfold.core import finish
    >>> path = PartialColoring([[1], [0, 2], [1, 3], [2]], [0, -1, 1, 0], [0, 1], (), (), Random(0))
    >>> finish(nudge(path, [[1]]))
    {1: 0, 0: 1}
    """
    palette = partial.rng.sample(partial.palette, len(partial.palette))
    plans = [Plan({}, group) for group in groups]
    for made in range(MOST_MOVES):
        longer = []
        for plan in plans:
            for sequel in _sequels(partial, plan, palette):
                if not sequel.evicted:
                    return sequel.moves
                longer.append(sequel)
            if partial.pace.due((8 + made // 4) * len(palette)):
                yield NUDGING
        if not longer:
            break
        plans = sorted(longer, key=lambda plan: len(plan.evicted))[:BEAM]
    return None


def _sequels(partial: PartialColoring, plan: Plan, palette: Palette) -> Iterator[Plan]:
    """Each way to move the region that has waited longest. No region moves twice."""
    colors, locked, moves = partial.colors, partial.locked, plan.moves
    region, *waiting = plan.evicted
    holders: dict[int, list[int]] = {color: [] for color in palette if color != colors[region]}
    partial.pace.work += 2 * len(partial.graph[region])
    for other in partial.graph[region]:
        if other in moves or other in locked:
            holders.pop(moves.get(other, colors[other]), None)
        elif colors[other] in holders and other not in waiting:
            holders[colors[other]].append(other)
    for color, evicted in holders.items():
        if len(moves) + len(waiting) + len(evicted) < MOST_MOVES:
            yield Plan({**moves, region: color}, waiting + evicted)
