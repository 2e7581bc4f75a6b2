"""Kempe chains: free a color for a region whose neighbors have them all.

A chain is a connected group of regions in two colors that cannot be extended. Swapping
its colors makes no clash. Kempe thought that swaps always free one of four colors ("On the
geographical problem of the four colours", 1879) and Heawood showed the gap in 1890. But with
a few random swaps in between they nearly always do (Morgenstern and Shapiro, "Heuristics
for rapidly four-coloring large planar graphs", 1991).
"""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from fourfold.core import Progress, Search, Step
from fourfold.geometry.graphs import Graph
from fourfold.maps.solve.graph import BLANK, Palette
from fourfold.maps.solve.pace import Pace

SWAPPING = Progress("Swapping colors")


@dataclass
class PartialColoring:
    """The state that Kempe swaps, patches and repairs all work on.

    No move changes a locked region or makes a new clash. A blank region that is not
    `wanted` is treated as if it were not on the map.
    """

    graph: Graph
    colors: list[int]
    palette: Palette
    locked: Container[int]
    wanted: Container[int]
    rng: Random
    trace: bool = False
    pace: Pace = field(default_factory=Pace)
    original: dict[int, int] = field(default_factory=dict)  # of each region that a move touched
    steps: list[Step] = field(default_factory=list)  # not yet yielded; empty unless `trace`

    def neighbors_with(self, color: int, region: int) -> list[int]:
        """The region's neighbors that have this color."""
        colors = self.colors
        return [other for other in self.graph[region] if colors[other] == color]

    def nearby(self, center: int) -> Iterator[int]:
        """The regions that can be reached without crossing a locked one, nearest first."""
        queue, seen = [center], {center}
        for region in queue:
            yield region
            for other in self.graph[region]:
                present = self.colors[other] != BLANK or other in self.wanted
                if present and other not in seen and other not in self.locked:
                    seen.add(other)
                    queue.append(other)

    def place(self, region: int, color: int) -> None:
        """Color a blank region."""
        self.original.setdefault(region, BLANK)
        self.colors[region] = color
        if self.trace:
            self.steps.append(Step("paint", (region, color)))

    def swap(self, chain: Sequence[int], a: int, b: int) -> None:
        """Exchange two colors along a chain."""
        colors = self.colors
        for region in chain:
            self.original.setdefault(region, colors[region])
            colors[region] = a + b - colors[region]
        if self.trace:
            self.steps.append(Step("swap", (tuple(chain), a, b)))

    def recolor(self, new: Mapping[int, int]) -> None:
        """Change several regions at once."""
        colors = self.colors
        changes = tuple((r, colors[r], color) for r, color in new.items() if colors[r] != color)
        for region, old, color in changes:
            self.original.setdefault(region, old)
            colors[region] = color
        if self.trace:
            self.steps.append(Step("recolor", changes))

    def changed(self) -> list[int]:
        """The regions that the moves have left with another color."""
        return sorted(r for r, color in self.original.items() if self.colors[r] != color)

    def undo(self) -> None:
        """Take back every move."""
        for region, color in self.original.items():
            self.colors[region] = color


def chains(
    partial: PartialColoring,
    starts: list[int],
    a: int,
    b: int,
    cap: int,
    avoid: Container[int] = (),
) -> list[int] | None:
    """The regions of the chains in colors `a` and `b` that pass through `starts`.

    None if they are more than `cap`, or if one is locked or is to be avoided.
    """
    graph, colors, locked = partial.graph, partial.colors, partial.locked
    members, seen = starts.copy(), set(starts)
    for region in members:
        if len(members) > cap or region in locked:
            return None
        partial.pace.work += 4 + len(graph[region])
        opposite = a + b - colors[region]
        for other in graph[region]:
            if colors[other] == opposite and other not in seen:
                if other in avoid:
                    return None
                seen.add(other)
                members.append(other)
    return members


def swap_and_place(partial: PartialColoring, region: int, cap: int) -> Search[bool]:
    """Color a blank region, if one swap of at most `cap` regions frees a color.

    To free `a`, swap it with `b` along the chains through the neighbors colored `a`. That
    works unless those chains also reach a neighbor colored `b`, which would turn to `a`.

    >>> from random import Random
    >>> from fourfold.core import finish
    >>> path = PartialColoring([[1], [0, 2], [1]], [0, BLANK, 1], [0, 1], (), (), Random(0))
    >>> finish(swap_and_place(path, 1, cap=8)), path.colors
    (True, [1, 0, 1])
    """
    colors = partial.colors
    holders: dict[int, list[int]] = {color: [] for color in partial.palette}
    for other in partial.graph[region]:
        if colors[other] in holders:
            holders[colors[other]].append(other)
    for a in sorted(holders, key=lambda color: len(holders[color])):
        if not holders[a]:
            partial.place(region, a)
            return True
        for b, avoid in holders.items():
            if b != a and (chain := chains(partial, holders[a], a, b, cap, avoid)):
                partial.swap(chain, a, b)
                partial.place(region, a)
                return True
        if partial.pace.due(len(holders)):
            yield SWAPPING
    return False


def shake(partial: PartialColoring, region: int, cap: int, tries: int) -> Search[bool]:
    """Make random swaps near a blocked region, until one more swap can color it."""
    graph, rng, palette = partial.graph, partial.rng, partial.palette
    for _ in range(tries):
        start = rng.choice(graph[region])
        if rng.random() < 0.5:
            start = rng.choice(graph[start])
        a = partial.colors[start]
        if a == BLANK or a not in palette or len(palette) < 2:
            continue
        b = rng.choice([color for color in palette if color != a])
        if chain := chains(partial, [start], a, b, cap):
            partial.swap(chain, a, b)
            if (yield from swap_and_place(partial, region, cap)):
                return True
        if partial.pace.due():
            yield SWAPPING
    return False
