"""A coloring in the making, which remembers what has changed."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from fourfold.core import Step
from fourfold.geometry.graphs import Graph
from fourfold.maps.solve.graph import BLANK, Palette
from fourfold.maps.solve.pace import Pace


@dataclass
class Painting:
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
