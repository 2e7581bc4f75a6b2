"""A part of a map, cut out to be solved on its own."""

from typing import NamedTuple

from fourfold.geometry.graphs import Graph


class Puzzle(NamedTuple):
    """Give each region one of its `options`, which are colors below `color_count`.

    `hints` are the colors that the regions would like to keep; some may be blank.
    """

    graph: Graph
    color_count: int
    options: list[list[int]]
    hints: list[int]


class Verdict(NamedTuple):
    """A puzzle's colors, or else None and a `core` of regions that cannot be colored."""

    colors: list[int] | None
    core: list[int]


def least_clashing(puzzle: Puzzle, colors: list[int], region: int, options: list[int]) -> int:
    """The option that the fewest neighbors have, and the region's hint if that is one of them.

    >>> path = Puzzle([[1], [0, 2], [1]], 3, [[0, 1, 2]] * 3, hints=[0, 2, 0])
    >>> least_clashing(path, [0, -1, 0], 1, [0, 1, 2])
    2
    """
    seen = [colors[other] for other in puzzle.graph[region]]
    return min(options, key=lambda color: (seen.count(color), color != puzzle.hints[region]))
