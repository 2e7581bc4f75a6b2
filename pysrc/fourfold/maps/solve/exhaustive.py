"""DSATUR backtracking on sets of bits: the quickest proof for a small graph with no structure.

Clause learning spends long on each dead end, which pays only where the lessons are short. This
search learns nothing, and takes a few microseconds a step. Colors that are not yet used are all
alike, so only one of them is tried. Brélaz, "New methods to color the vertices of a graph", 1979.
"""

from itertools import pairwise
from typing import NamedTuple

from fourfold.core import Progress, Search
from fourfold.geometry.graphs import Graph
from fourfold.maps.solve.pace import Pace

TRYING = Progress("Searching every possibility")


class Position(NamedTuple):
    """Sets of regions, a bit for each.

    `barred[c]` have a neighbor of color c, and `seeing[n]` have neighbors of n colors or more.
    """

    blank: int
    barred: list[int]
    seeing: list[int]


def can_be_colored(graph: Graph, color_count: int) -> Search[bool]:
    """Whether so many colors will do.

    >>> from fourfold.core import finish
    >>> pentagon = [[1, 4], [0, 2], [1, 3], [2, 4], [0, 3]]
    >>> [finish(can_be_colored(pentagon, colors)) for colors in (2, 3)]
    [False, True]
    """
    around, pace = [sum(1 << other for other in others) for others in graph], Pace()
    everyone = (1 << len(graph)) - 1
    stack = [Position(everyone, [], [everyone] + [0] * (color_count - 1))]
    while stack:
        blank, barred, seeing = stack.pop()
        if not blank:
            return True
        region = _most_urgent(blank, seeing, around)
        blank ^= 1 << region
        neighbors = around[region] & blank
        barred = [*barred, 0][:color_count]
        for color, regions in enumerate(barred):
            fresh = neighbors & ~regions  # These would see one color more.
            if not regions >> region & 1 and not fresh & seeing[-1]:
                now_barred = barred.copy()
                now_barred[color] |= around[region]
                more = [those | fewer & fresh for fewer, those in pairwise(seeing)]
                stack.append(Position(blank, _used(now_barred), [everyone, *more]))
        if pace.due(10 + 3 * color_count):
            yield TRYING
    return False


def _used(barred: list[int]) -> list[int]:
    """A color that bars no region is as good as unused."""
    return barred if barred[-1] else barred[:-1]


def _most_urgent(blank: int, seeing: list[int], around: list[int]) -> int:
    """Of the blank regions that see the most colors, the one with the most blank neighbors."""
    level = len(seeing) - 1
    while not (tied := seeing[level] & blank):
        level -= 1
    best, most = 0, -1
    while tied:
        region = tied.bit_length() - 1
        tied ^= 1 << region
        if (degree := (around[region] & blank).bit_count()) > most:
            best, most = region, degree
    return best
