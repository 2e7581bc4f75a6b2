"""Mend a coloring after a small edit, at a cost that does not depend on the size of the map."""

from collections.abc import Collection, Iterable
from random import Random

from fourfold.core import InputError, Outcome, Search, Solved, limits, whole_number
from fourfold.geometry.graphs import Graph
from fourfold.maps.solve.answers import Obstruction
from fourfold.maps.solve.graph import BLANK
from fourfold.maps.solve.greedy import unblock
from fourfold.maps.solve.nudging import NUDGING, nudge
from fourfold.maps.solve.painting import Painting
from fourfold.maps.solve.proofs import explain, impossible, neighboring_pins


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
    return _repair(Painting(graph, colors, range(size), fixed, regions, rng), sorted(regions))


def _repair(painting: Painting, regions: list[int]) -> Search[Outcome[list[int]]]:
    for region in regions:
        if region in painting.locked:
            for rival in _rivals(painting, region):
                if rival in painting.locked:
                    return impossible(neighboring_pins(region, rival))
    mended = False
    try:
        for region in regions:
            if obstruction := (yield from _mend(painting, region)):
                size = len(painting.palette)
                return impossible((yield from explain(painting.graph, obstruction, size)))
            if painting.pace.due(8 + len(painting.graph[region])):
                yield NUDGING
        yield from _take_back_needless_changes(painting)
        mended = True
        return Solved(painting.changed())
    finally:
        if not mended:
            painting.undo()


def _rivals(painting: Painting, region: int) -> list[int]:
    """The neighbors that the region clashes with."""
    color = painting.colors[region]
    return [] if color == BLANK else painting.neighbors_with(color, region)


def _mend(painting: Painting, region: int) -> Search[Obstruction | None]:
    """Leave the region with a color that no neighbor has: either it moves, or its rivals do."""
    rivals = _rivals(painting, region)
    if not rivals and (painting.colors[region] != BLANK or region in painting.locked):
        return None
    groups = [
        group
        for group in ([region], rivals)
        if group and not any(member in painting.locked for member in group)
    ]
    if changes := (yield from nudge(painting, groups)):
        painting.recolor(changes)
        return None
    for mover in groups[0]:
        if painting.colors[mover] == BLANK or _rivals(painting, mover):
            painting.recolor({mover: BLANK})
            if obstruction := (yield from unblock(painting, mover)):
                return obstruction
    return None


def _take_back_needless_changes(painting: Painting) -> Search[None]:
    """Give back its first color to every region that can have it, until none can."""
    queue = painting.changed()
    for region in queue:
        color = painting.original.get(region, BLANK)
        moved = color not in (BLANK, painting.colors[region])
        if moved and not painting.neighbors_with(color, region):
            painting.recolor({region: color})
            queue += painting.graph[region]
        if painting.pace.due(8):
            yield NUDGING
