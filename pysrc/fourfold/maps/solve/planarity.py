"""Can the graph be drawn with no crossings? If so, four colors are sure to do.

A depth-first search splits the edges into a tree and *back edges*, which return to an ancestor.
Each back edge must pass the tree on its left or its right. Some pairs must take the same side and
some opposite sides, and the graph is planar exactly when those demands agree.

Brandes, "The left-right planarity test", 2009, after de Fraysseix and Rosenstiehl.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from fourfold.core import Progress, Search
from fourfold.geometry.graphs import Graph
from fourfold.maps.solve.pace import Pace

TESTING = Progress("Testing whether the map is planar")
UNSEEN = -1


def is_planar(graph: Graph) -> Search[bool]:
    """Whether the graph has a drawing in the plane with no crossings.

    >>> from fourfold.core import finish
    >>> three_houses_three_wells = [[3, 4, 5]] * 3 + [[0, 1, 2]] * 3
    >>> finish(is_planar(three_houses_three_wells)), finish(is_planar([[1], [0]]))
    (False, True)
    """
    depth, pace = [UNSEEN] * len(graph), Pace()
    for root in range(len(graph)):
        if depth[root] != UNSEEN:
            continue
        depth[root] = 0
        # The path from the root: each region, its untried neighbors and its finished branches.
        path = [(root, iter(graph[root]), list[list[Sides]]())]
        while path:
            region, untried, branches = path[-1]
            other = next(untried, None)
            if other is None:
                path.pop()
                fringe = _joined(branches)
                if fringe is None:
                    return False
                if _trimmed(fringe, depth[region] - 1):
                    path[-1][2].append(fringe)
            elif depth[other] == UNSEEN:
                depth[other] = len(path)
                path.append((other, iter(graph[other]), []))
            elif depth[other] < depth[region] - 1:
                branches.append([Sides([depth[other]])])
            if pace.due(8):
                yield TESTING
    return True


@dataclass
class Sides:
    """Back edges whose sides are tied: all of `one` go opposite to all of `other`.

    An edge is known by the depth that it returns to. Both lists ascend, and `one` starts lowest.
    A *fringe* is a list of these, lowest first, for the edges that leave one branch of the tree.
    """

    one: list[int]
    other: list[int] = field(default_factory=list)

    @property
    def highest(self) -> int:
        return max(self.one[-1:] + self.other[-1:])


class _Reach(NamedTuple):
    lowest: int
    highest: int


def _reach(fringe: list[Sides]) -> _Reach:
    return _Reach(fringe[0].one[0], fringe[-1].highest)


def _joined(branches: list[list[Sides]]) -> list[Sides] | None:
    """One fringe for all of a region's branches, or None if their demands conflict."""
    if not branches:
        return []
    fringe, *others = sorted(branches, key=_reach)
    lowest = _reach(fringe).lowest
    for branch in others:
        # This branch lies within the first, so its edges that end above `lowest` take one side.
        if any(sides.other for sides in branch):
            return None
        own = [end for sides in branch for end in sides.one if end > lowest]
        start = _reach(branch).lowest
        # The earlier edges that end above its lowest one must all take the opposite side.
        crossed: list[list[int]] = []
        while fringe[-1].highest > start:
            sides = fringe.pop()
            above, below = sorted((sides.one, sides.other), key=lambda ends: ends[-1:])[::-1]
            if below and below[-1] > start:
                return None
            crossed.append(above)
            own = below + own
            if not fringe:
                break
        opposite = crossed.pop() if crossed else []
        for ends in reversed(crossed):
            opposite += ends
        if own or opposite:
            fringe.append(_tied(own, opposite))
    return fringe


def _tied(one: list[int], other: list[int]) -> Sides:
    return Sides(one, other) if one and (not other or one[0] <= other[0]) else Sides(other, one)


def _trimmed(fringe: list[Sides], depth: int) -> list[Sides]:
    """Drop, in place, the edges that end at this depth: the search has climbed back to them."""
    while fringe:
        sides = fringe[-1]
        for ends in (sides.one, sides.other):
            while ends and ends[-1] >= depth:
                ends.pop()
        if sides.one:
            break
        fringe.pop()
    return fringe
