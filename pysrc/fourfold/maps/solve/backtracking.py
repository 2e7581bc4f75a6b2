"""Plain backtracking, one visible step at a time. It is here to be watched, and it blows up.

Every step's data begins `(region, color, depth)`, where `depth` counts the regions
below this one on the stack.

    try      the color is considered
    clash    a neighbor has it; that neighbor is a fourth item
    place    the region takes it; to undo, blank the region
    retreat  the region gives it up, since the next had no color left; to undo, put it back
"""

from collections.abc import Callable, Iterator, Sequence
from heapq import heapify, heappop, heappush
from typing import Protocol

from fourfold.core import Impossible, Outcome, Search, Solved, Step, Stopped, limits
from fourfold.geometry.graphs import Graph
from fourfold.maps.solve.graph import BLANK, Palette
from fourfold.maps.solve.orders import saturation


class Chooser(Protocol):
    """Decides which blank region comes next."""

    def choose(self, depth: int) -> int:
        """The region to color once `depth` others are on the stack."""

    def notice(self, region: int) -> None:
        """Hear that a region has gained or lost its color."""


class InOrder:
    """Takes the regions in an order that is fixed beforehand."""

    def __init__(self, order: Sequence[int], colors: Sequence[int]) -> None:
        self.order = [region for region in order if colors[region] == BLANK]

    def choose(self, depth: int) -> int:
        return self.order[depth]

    def notice(self, region: int) -> None:
        pass


class MostSaturated:
    """DSATUR: takes the blank region that sees the most colors. It reads `colors` as they change.

    Every blank region has an entry in the heap that is up to date. Others are skipped.
    """

    def __init__(self, graph: Graph, colors: Sequence[int]) -> None:
        self.graph = graph
        self.colors = colors
        self._rebuild()

    def choose(self, depth: int) -> int:
        while True:
            region = self.heap[0][-1]
            if self.colors[region] == BLANK and self.heap[0] == self._entry(region):
                return region
            heappop(self.heap)

    def notice(self, region: int) -> None:
        for other in (region, *self.graph[region]):
            if self.colors[other] == BLANK:
                heappush(self.heap, self._entry(other))
        if len(self.heap) > 8 * len(self.graph):
            self._rebuild()

    def _entry(self, region: int) -> tuple[int, int, int]:
        colors_seen, blank_neighbors = saturation(self.graph, self.colors, region)
        return -colors_seen, -blank_neighbors, region

    def _rebuild(self) -> None:
        self.heap = [self._entry(r) for r, color in enumerate(self.colors) if color == BLANK]
        heapify(self.heap)


def backtrack(
    graph: Graph, colors: list[int], chooser: Chooser, choices: Callable[[int], Palette]
) -> Search[Outcome[list[int]]]:
    """Fill the blanks of `colors`, trying for each region its `choices` in turn.

    >>> colors = [0, BLANK]
    >>> for step in backtrack([[1], [0]], colors, InOrder([0, 1], colors), lambda _: [0, 1]):
    ...     print(step.kind, step.data)
    try (1, 0, 0)
    clash (1, 0, 0, 0)
    try (1, 1, 0)
    place (1, 1, 0)
    """
    blanks = colors.count(BLANK)
    stack: list[tuple[int, Iterator[int]]] = []  # colored regions, each with its untried colors
    placements = 0
    while len(stack) < blanks:
        if placements >= limits.PLACEMENTS:
            return Stopped(f"Backtracking stopped at its limit of {placements:,} placements.")
        region = chooser.choose(len(stack))
        untried = iter(choices(region))
        while not (yield from _place(graph, colors, region, untried, len(stack))):
            if not stack:
                return Impossible("Every choice of colors ends in a clash.")
            region, untried = stack.pop()
            color, colors[region] = colors[region], BLANK
            chooser.notice(region)
            yield Step("retreat", (region, color, len(stack)))
        chooser.notice(region)
        stack.append((region, untried))
        placements += 1
    return Solved(colors)


def _place(
    graph: Graph, colors: list[int], region: int, untried: Iterator[int], depth: int
) -> Search[bool]:
    """Give the region the first untried color that no neighbor has, if there is one."""
    for color in untried:
        yield Step("try", (region, color, depth))
        for other in graph[region]:
            if colors[other] == color:
                yield Step("clash", (region, color, depth, other))
                break
        else:
            colors[region] = color
            yield Step("place", (region, color, depth))
            return True
    return False
