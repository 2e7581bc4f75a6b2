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
from random import Random
from typing import Protocol

from fourfold.core import Impossible, Outcome, Search, Solved, Step, Stopped, limits
from fourfold.geometry.graphs import Graph
from fourfold.maps.solve.fewest import Attempts
from fourfold.maps.solve.graph import BLANK, Coloring, Obstruction, Palette, pinned_colors
from fourfold.maps.solve.instance import Instance

BOUND_BEATS = 50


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
    Brélaz, "New methods to color the vertices of a graph", 1979.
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
        """Most colors seen, then most blank neighbors, then the lowest number."""
        seen = [self.colors[other] for other in self.graph[region]]
        return -len(set(seen) - {BLANK}), -seen.count(BLANK), region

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


def in_index_order(instance: Instance) -> Search[Outcome[Coloring]]:
    """Backtrack through the regions as they are numbered."""
    return _in_order(instance, range(len(instance.graph)))


def by_most_neighbors(instance: Instance) -> Search[Outcome[Coloring]]:
    """Backtrack, starting with the regions with most neighbors (Welsh and Powell, 1967)."""
    return _in_order(instance, [-len(neighbors) for neighbors in instance.graph])


def from_the_left(instance: Instance) -> Search[Outcome[Coloring]]:
    """Backtrack across the map from left to right."""
    return _in_order(instance, instance.xs or ())


def _in_order(instance: Instance, ranks: Sequence[float]) -> Search[Outcome[Coloring]]:
    order = sorted(range(len(ranks)), key=ranks.__getitem__)
    return _count_up(instance, lambda colors: InOrder(order, colors))


def by_saturation(instance: Instance) -> Search[Outcome[Coloring]]:
    """Backtrack, always taking next the region with the fewest colors left."""
    return _count_up(instance, lambda colors: MostSaturated(instance.graph, colors))


def _count_up(
    instance: Instance, chooser: Callable[[list[int]], Chooser]
) -> Search[Outcome[Coloring]]:
    """Try ever more colors.

    A search that fails has retreated from every region, so the steps of all the tries,
    played one after another, end in the answer.
    """
    yield from instance.prepare()
    yield from instance.look_for_bound(len(instance.graph), BOUND_BEATS)
    if not instance.most:
        yield from Attempts(instance).run_with_plenty()  # so that a stop can report both bounds
        yield instance.progress("Backtracking")

    size = max(instance.bound.colors, 1 if instance.minimum else instance.first_size)
    size = min(size, instance.most or size)
    while True:
        colors = pinned_colors(instance.graph, instance.pins)
        outcome = yield from backtrack(
            instance.graph, colors, chooser(colors), _choices(instance, size)
        )
        if isinstance(outcome, Solved):
            return Solved(instance.keep(colors))
        if isinstance(outcome, Stopped):
            return Stopped(outcome.reason, instance.best)
        everything = Obstruction(list(range(len(instance.graph))), sorted(instance.pins))
        if size == instance.most:
            return (yield from instance.refuse(size, everything))
        yield from instance.rule_out(size, everything)
        yield instance.progress("Backtracking")
        size += 1


def _choices(instance: Instance, size: int) -> Callable[[int], Palette]:
    """Each region's colors in the order to try them. Seed 0 keeps the textbook's 0, 1, 2, 3.

    Other seeds rotate, region by region, as many colors as are sure to be used.
    """
    palette, mixed, rng = (
        sorted(instance.palette(size)),
        min(instance.bound.colors, size),
        Random(instance.seed),
    )
    turns = [rng.randrange(mixed) if instance.seed else 0 for _ in instance.graph]
    return lambda r: palette[turns[r] : mixed] + palette[: turns[r]] + palette[mixed:]
