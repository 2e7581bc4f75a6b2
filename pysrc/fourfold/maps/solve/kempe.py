"""Kempe chains: free a color for a region whose neighbors have them all.

A chain is a connected group of regions in two colors that cannot be extended. Swapping
its colors makes no clash. Kempe thought that swaps always free one of four colors ("On the
geographical problem of the four colours", 1879) and Heawood showed the gap in 1890. But with
a few random swaps in between they nearly always do (Morgenstern and Shapiro, "Heuristics
for rapidly four-coloring large planar graphs", 1991).
"""

from collections.abc import Container

from fourfold.core import Progress, Search
from fourfold.maps.solve.graph import BLANK
from fourfold.maps.solve.painting import Painting

SWAPPING = Progress("Swapping colors")


def chains(
    painting: Painting, starts: list[int], a: int, b: int, cap: int, avoid: Container[int] = ()
) -> list[int] | None:
    """The regions of the chains in colors `a` and `b` that pass through `starts`.

    None if they are more than `cap`, or if one is locked or is to be avoided.
    """
    graph, colors, locked = painting.graph, painting.colors, painting.locked
    members, seen = starts.copy(), set(starts)
    for region in members:
        if len(members) > cap or region in locked:
            return None
        painting.pace.work += 4 + len(graph[region])
        opposite = a + b - colors[region]
        for other in graph[region]:
            if colors[other] == opposite and other not in seen:
                if other in avoid:
                    return None
                seen.add(other)
                members.append(other)
    return members


def swap_and_place(painting: Painting, region: int, cap: int) -> Search[bool]:
    """Color a blank region, if one swap of at most `cap` regions frees a color.

    To free `a`, swap it with `b` along the chains through the neighbors colored `a`. That
    works unless those chains also reach a neighbor colored `b`, which would turn to `a`.

    >>> from random import Random
    >>> from fourfold.core import finish
    >>> path = Painting([[1], [0, 2], [1]], [0, BLANK, 1], [0, 1], (), (), Random(0))
    >>> finish(swap_and_place(path, 1, cap=8)), path.colors
    (True, [1, 0, 1])
    """
    colors = painting.colors
    holders: dict[int, list[int]] = {color: [] for color in painting.palette}
    for other in painting.graph[region]:
        if colors[other] in holders:
            holders[colors[other]].append(other)
    for a in sorted(holders, key=lambda color: len(holders[color])):
        if not holders[a]:
            painting.place(region, a)
            return True
        for b, avoid in holders.items():
            if b != a and (chain := chains(painting, holders[a], a, b, cap, avoid)):
                painting.swap(chain, a, b)
                painting.place(region, a)
                return True
        if painting.pace.due(len(holders)):
            yield SWAPPING
    return False


def shake(painting: Painting, region: int, cap: int, tries: int) -> Search[bool]:
    """Make random swaps near a blocked region, until one more swap can color it."""
    graph, rng, palette = painting.graph, painting.rng, painting.palette
    for _ in range(tries):
        start = rng.choice(graph[region])
        if rng.random() < 0.5:
            start = rng.choice(graph[start])
        a = painting.colors[start]
        if a == BLANK or a not in palette or len(palette) < 2:
            continue
        b = rng.choice([color for color in palette if color != a])
        if chain := chains(painting, [start], a, b, cap):
            painting.swap(chain, a, b)
            if (yield from swap_and_place(painting, region, cap)):
                return True
        if painting.pace.due():
            yield SWAPPING
    return False
