"""One request to color a map, and what is known about it so far."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count, islice

from fourfold.core import Impossible, Progress, Search
from fourfold.core.words import counted
from fourfold.geometry.graphs import Graph
from fourfold.maps.solve.bounds import lower_bound
from fourfold.maps.solve.graph import Bound, Coloring, Obstruction, Pins
from fourfold.maps.solve.orders import smallest_last
from fourfold.maps.solve.pace import relabeled
from fourfold.maps.solve.proofs import explain, fewest_pins, impossible, pin_bound

GLANCE = 8  # beats that every search spends on a lower bound


@dataclass
class Instance:
    """The checked arguments of `search_coloring`, and the two bounds as they close in."""

    graph: Graph
    most: int | None
    minimum: bool
    pins: Pins
    xs: Sequence[float] | None
    seed: int
    trace: bool
    order: list[int] = field(default_factory=list)  # smallest-last, without the pins
    bound: Bound = field(default_factory=lambda: Bound(0))
    best: Coloring | None = None

    @property
    def first_size(self) -> int:
        """The number of colors asked for, or else four, or as many as are pinned."""
        return self.most or max(4, len(set(self.pins.values())))

    def palette(self, size: int) -> list[int]:
        """The pinned colors, then the lowest others.

        If these cannot color the map, no other `size` colors can: rename them to see it.
        """
        pinned = set(self.pins.values())
        others = (color for color in count() if color not in pinned)
        return [*sorted(pinned), *islice(others, size - len(pinned))]

    def progress(self, task: str) -> Progress:
        """A sign of life that carries both bounds."""
        return Progress(task, None, self.best)

    def keep(self, colors: Sequence[int]) -> Coloring:
        """Record the best coloring so far."""
        self.best = Coloring(tuple(colors), *self.bound)
        return self.best

    def raise_bound(self, bound: Bound) -> None:
        """Record a lower bound, if it is the best so far."""
        if bound.colors > self.bound.colors:
            self.bound = bound
            if self.best:
                self.keep(self.best.colors)

    def prepare(self) -> Search[None]:
        """Order the regions, and take a quick look for a bound."""
        self.order = yield from smallest_last(self.graph, self.pins)
        yield from self.look_for_bound(goal=min(self.first_size, 4), beats=GLANCE)
        self.raise_bound(pin_bound(self.pins))

    def look_for_bound(self, goal: int, beats: int) -> Search[None]:
        """Look for a clique, an odd cycle or an odd wheel."""
        if self.bound.colors < goal:
            search = lower_bound(self.graph, [*self.pins, *self.order], goal, beats)
            label = self.progress("Looking for a lower bound")
            self.raise_bound((yield from relabeled(search, label)))

    def rule_out(self, size: int, obstruction: Obstruction) -> Search[None]:
        """Record that a search has shown `size` colors to be too few."""
        label = self.progress(f"Finding why {counted(size, 'color')} cannot do")
        witness = yield from relabeled(explain(self.graph, obstruction, size), label)
        shown = {"clique": len(witness.regions), "odd cycle": 3, "odd wheel": 4}
        self.raise_bound(Bound(shown.get(witness.kind, size + 1), witness))

    def refuse(self, size: int, obstruction: Obstruction) -> Search[Impossible]:
        """Say why the colors asked for are too few, blaming no pin that is not needed."""
        search = fewest_pins(self.graph, self.palette(size), self.pins, obstruction)
        obstruction = yield from relabeled(search, Progress("Finding which pins clash"))
        return impossible((yield from explain(self.graph, obstruction, size)))
