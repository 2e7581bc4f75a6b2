"""The orders in which to sweep a board. They are the same however the board is turned."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import TypeAlias

from fourfold.core import Progress, Search
from fourfold.polyforms.lattice import Cell, Lattice

View: TypeAlias = list[tuple[Cell, int]]
"""The board turned some way and normalized: each cell as it then lies, with its number."""

PLANNING = Progress("Planning a sweep")


def neighbors_of(cells: Sequence[Cell], lattice: Lattice) -> list[list[int]]:
    """The numbers of the cells beside each cell."""
    numbers = {cell: k for k, cell in enumerate(cells)}
    return [[numbers[c] for c in lattice.neighbors(cell) if c in numbers] for cell in cells]


def search_views(cells: Sequence[Cell], lattice: Lattice) -> Search[Iterator[View]]:
    """The different views in which the board is longest along x, in turn and without end."""
    views: dict[tuple[Cell, ...], View] = {}
    for motion in lattice.motions():
        moved = motion.apply(cells)
        shape = lattice.normalized(moved)
        views.setdefault(shape, list(zip(shape, sorted(range(len(cells)), key=moved.__getitem__))))
        yield PLANNING
    length = max(shape[-1][0] for shape in views)
    return cycle(views[shape] for shape in sorted(views) if shape[-1][0] == length)


def route(view: View, neighbors: list[list[int]], from_corner: bool) -> list[int]:
    """The cells as a flood reaches them, from the view's first corner or from its whole first side.

    >>> from fourfold.polyforms.lattice import SQUARE
    >>> cells = [(x, y) for x in range(3) for y in range(3)]
    >>> route(list(zip(cells, range(9))), neighbors_of(cells, SQUARE), from_corner=True)
    [0, 1, 3, 2, 4, 6, 5, 7, 8]
    """
    distance: dict[int, int] = {}
    side = [k for cell, k in view if cell[0] == 0]
    for sources in [side[:1] if from_corner else side, *([k] for _, k in view)]:
        flood = [k for k in sources if k not in distance]
        distance.update(dict.fromkeys(flood, 0))
        for cell in flood:
            reached = [near for near in neighbors[cell] if near not in distance]
            distance.update(dict.fromkeys(reached, distance[cell] + 1))
            flood += reached
    return _arm_by_arm(sorted((k for _, k in view), key=distance.__getitem__), neighbors)


def _arm_by_arm(order: list[int], neighbors: list[list[int]]) -> list[int]:
    """The same order, but where the open cells fall apart, the smallest part is finished first.

    It is built backwards, so that parts join and never split. Each is a list, last cell first.
    """
    parts: dict[int, list[int]] = {}  # by the cell that began each
    part_of: dict[int, int] = {}
    rank = {cell: k for k, cell in enumerate(order)}
    for cell in reversed(order):
        touched = {part_of[near] for near in neighbors[cell] if near in part_of}
        names = sorted(touched, key=lambda name: (-len(parts[name]), rank[name]))
        largest, *others = names or [cell]
        joining = [*(each for name in others for each in parts.pop(name)), cell]
        parts.setdefault(largest, []).extend(joining)
        part_of.update(dict.fromkeys(joining, largest))
    return [cell for part in sorted(parts.values(), key=len) for cell in reversed(part)]
