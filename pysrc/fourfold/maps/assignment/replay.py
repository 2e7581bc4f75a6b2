"""A student's own assignments to `tile.color`, as a lesson for the player."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np

from fourfold.core import Outcome, Search, Solved, Step, Stopped
from fourfold.core.lesson import Counters, Lesson, Script
from fourfold.core.words import counted
from fourfold.maps.assignment.effort import COLORS
from fourfold.maps.assignment.judging import numbered, shown
from fourfold.maps.check import check_coloring
from fourfold.maps.lesson import ColorStep
from fourfold.maps.regions import named
from fourfold.maps.scene import Looks
from fourfold.maps.solve import BLANK
from fourfold.maps.sources import LoadedMap

PROGRAM = "program"


class Replay(Lesson):
    """Each step is one assignment: a tile, its color before and after, and what was assigned."""

    scripts: ClassVar[Mapping[str, Script]] = {
        PROGRAM: Script(
            "Your program: each step is one of its assignments to tile.color.",
            ("tile.color = a color", "tile.color = None"),
            {"place": 0, "retreat": 1},
        )
    }
    backtracks = ("retreat",)
    method = PROGRAM

    def __init__(
        self, loaded: LoadedMap, looks: Looks, assignments: Sequence[Any], whole: bool = True
    ) -> None:
        """Entries that are not a tile and a color are passed over. A cut list is not `whole`."""
        self.regions, self.noun, self.looks = loaded.regions, loaded.noun, looks
        self.whole, tiles = whole, range(len(loaded.graph))
        pairs = (pair for pair in assignments if isinstance(pair, list) and len(pair) == 2)
        self.assignments = [pair for pair in pairs if type(pair[0]) is int and pair[0] in tiles]
        self.reset()

    def search(self) -> Search[Outcome[list[int]]]:
        colors = [BLANK] * len(self.colors)
        for tile, given in self.assignments:
            before, colors[tile] = colors[tile], numbered(given)
            kind = "retreat" if colors[tile] == BLANK else "place"
            yield Step(kind, (tile, before, colors[tile], given))
        if self.whole:
            return Solved(colors)
        return Stopped(f"Only the first {counted(len(self.assignments), 'assignment')} are kept.")

    def reset(self) -> None:
        self.colors = [BLANK] * len(self.regions.neighbors)

    def do(self, step: Step) -> None:
        if step.kind in self.script.lines:
            self.colors[step.data[0]] = step.data[2]

    def undo(self, step: Step) -> None:
        if step.kind in self.script.lines:
            self.colors[step.data[0]] = step.data[1]

    def tell(self, step: Step) -> str:
        tile, before, color, given = step.data
        name = self._name(tile)
        if given is None and before != BLANK:
            return f"Your program takes color {before} off {name}."
        if color == BLANK:
            return f"Your program sets the color of {name} to {shown(given)}."
        rival = self._rival(tile)
        clash = "" if rival is None else f", which its neighbor {self._name(rival)} has too"
        return f"Your program gives {name} color {color}{clash}."

    def conclude(self, outcome: Outcome[list[int]]) -> str:
        if not isinstance(outcome, Solved):
            return outcome.reason
        colors = [numbered(color, COLORS) for color in outcome.answer]
        report = check_coloring(self.regions.neighbors, colors)
        if report:
            return f"Your program ends with every {self.noun} colored, and no two neighbors alike."
        clashes = counted(len(report.clashes), "clash", "clashes")
        blanks = counted(len(report.blanks), self.noun)
        return f"Your program ends with {clashes}, and {blanks} without a color from 0 to 3."

    def picture(self, recent: Sequence[Step]) -> ColorStep:
        kind, data = recent[-1]
        focus = data[0] if kind in self.script.lines else None
        count = max(COLORS, max(self.colors) + 1)
        return {
            "colors": np.array(self.colors, dtype=np.int32),
            "fills": self.looks.paints(count),
            "color_names": self.looks.names(count),
            "focus": focus,
            "trying": None,
            "clash": None if focus is None else self._rival(focus),
            "chain": [],
        }

    def counters(self, taken: Mapping[str, int]) -> Counters:
        colored = len(self.colors) - self.colors.count(BLANK)
        return [("Placed", taken["place"]), ("Taken off", taken["retreat"]), ("Colored", colored)]

    def _rival(self, tile: int) -> int | None:
        """A neighbor that has the same color."""
        color, neighbors = self.colors[tile], self.regions.neighbors[tile]
        return next((other for other in neighbors if self.colors[other] == color != BLANK), None)

    def _name(self, tile: int) -> str:
        return named(self.regions, [tile], self.noun)
