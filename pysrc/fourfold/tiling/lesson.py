"""The lesson of the Tiling tab: each placement, each dead end, and each piece taken back."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import Self, TypedDict

from fourfold.core import InputError, Outcome, Search, Solved, Step, Stopped
from fourfold.core.lesson import END, Counters, Lesson, Script
from fourfold.formats.palettes import piece_fills
from fourfold.tiling.draw import ShownObstacle, ShownPlacement
from fourfold.tiling.puzzle import Placement, Puzzle, Tiling, require_ready
from fourfold.tiling.scene import about_position
from fourfold.tiling.solve.steps import search_steps

BRANCH = (
    "if it has no placement: dead end",
    "for each of its placements:",
    "  put the piece down",
    "  tile the rest",
    "  if that fails: lift the piece",
)
LINES = {"dead end": 1, "place": 3, "lift": 5}
SCRIPTS = {
    "fewest": Script(
        "Exact cover: always settle the cell or the piece that has the fewest candidates.",
        ("take the tightest cell or piece", *BRANCH),
        LINES,
    ),
    "first-cell": Script(
        "First empty cell: cover the cells in order, in every way that fits.",
        ("take the first empty cell", *BRANCH),
        LINES,
    ),
}


class TilingStep(TypedDict):
    placed: list[ShownPlacement]
    obstacle: ShownObstacle | None


class TilingLesson(Lesson):
    """A search from the empty board, or from where the user's own pieces have left it."""

    scripts = SCRIPTS
    backtracks = ("lift",)

    def __init__(self, puzzle: Puzzle, method: str) -> None:
        self.puzzle, self.method = puzzle, method
        self.fills = piece_fills(len(puzzle.pieces))
        self.reset()

    @classmethod
    def prepare(cls, puzzle: Puzzle, method: str) -> Search[Self]:
        require_ready(puzzle)
        lesson = cls(puzzle, method)
        with closing(lesson.steps()) as events:
            while not isinstance(first := next(events), Step):
                yield first
        if first.kind == END and isinstance(first.data[0], Stopped):
            raise InputError("the pieces have too many placements on this board to show the steps")
        return lesson

    def search(self) -> Search[Outcome[Tiling]]:
        return search_steps(self.puzzle, self.method)

    def reset(self) -> None:
        self.placed = list(self.puzzle.givens)

    def do(self, step: Step) -> None:
        if step.kind == "place":
            self.placed.append(Placement(*step.data[:2]))
        elif step.kind == "lift":
            self.placed.pop()

    def undo(self, step: Step) -> None:
        if step.kind == "lift":
            self.placed.append(Placement(*step.data[:2]))
        elif step.kind == "place":
            self.placed.pop()

    def tell(self, step: Step) -> str:
        piece, cells, _ = step.data
        if piece is None:
            return f"A dead end: no piece can cover the cell {cells[0]}."
        name = self.puzzle.pieces[piece].name
        if step.kind == "place":
            return f"Put {name} down at {min(cells)}."
        if step.kind == "lift":
            return f"Lift {name} from {min(cells)}, since the rest cannot be tiled around it."
        return f"A dead end: {name} has nowhere left to go."

    def conclude(self, outcome: Outcome[Tiling]) -> str:
        outcome = about_position(outcome, self.puzzle.givens)
        if not isinstance(outcome, Solved):
            return outcome.reason
        return "The pieces fit." if self.puzzle.gaps else "The pieces tile the board."

    def picture(self, recent: Sequence[Step]) -> TilingStep:
        placed = [ShownPlacement(piece=k, cells=at, fill=self.fills[k]) for k, at in self.placed]
        if recent[-1].kind != "dead end":
            return {"placed": placed, "obstacle": None}
        piece, cells, _ = recent[-1].data
        pieces = () if piece is None else (piece,)
        return {"placed": placed, "obstacle": {"kind": "cell", "cells": cells, "pieces": pieces}}

    def counters(self, taken: Mapping[str, int]) -> Counters:
        depth = taken["place"] - taken["lift"]
        return [("Placed", taken["place"]), ("Dead ends", taken["dead end"]), ("Depth", depth)]
