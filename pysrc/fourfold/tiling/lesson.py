"""The lesson of the Tiling tab: each placement, each dead end, and each piece taken back."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import Self

from fourfold.core import InputError, Outcome, Search, Solved, Step, Stopped
from fourfold.core.lesson import END, Counters, Lesson, Picture, Script
from fourfold.formats.palettes import piece_fills
from fourfold.tiling.puzzle import Placement, Puzzle, Tiling, require_ready
from fourfold.tiling.scene import TilingScene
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


class TilingLesson(Lesson):
    """A search from the empty board, or from where the user's own pieces have left it."""

    scripts = SCRIPTS
    backtracks = ("lift",)

    def __init__(self, puzzle: Puzzle, given: Tiling, method: str) -> None:
        self.puzzle, self.given, self.method = puzzle, given, method
        self.fills = piece_fills(len(puzzle.pieces))
        self.reset()

    @classmethod
    def prepare(cls, scene: TilingScene, method: str) -> Search[Self]:
        require_ready(scene.puzzle)
        lesson = cls(scene.puzzle, scene.question.givens, method)
        with closing(lesson.steps()) as events:
            while not isinstance(first := next(events), Step):
                yield first
        if first.kind == END and isinstance(first.data[0], Stopped):
            raise InputError("the pieces have too many placements on this board to show the steps")
        return lesson

    def search(self) -> Search[Outcome[Tiling]]:
        return search_steps(self.puzzle, self.given, self.method)

    def reset(self) -> None:
        self.placed = list(self.given)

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
        if not isinstance(outcome, Solved):
            return outcome.reason
        return "The pieces fit." if self.puzzle.gaps else "The pieces tile the board."

    def picture(self, recent: Sequence[Step]) -> Picture:
        placed = [{**one._asdict(), "fill": self.fills[one.piece]} for one in self.placed]
        if recent[-1].kind != "dead end":
            return {"placed": placed, "dead": None}
        piece, cells, _ = recent[-1].data
        dead = {"cells": cells, "pieces": [] if piece is None else [piece]}
        return {"placed": placed, "dead": dead}

    def counters(self, taken: Mapping[str, int]) -> Counters:
        depth = taken["place"] - taken["lift"]
        return [("Placed", taken["place"]), ("Dead ends", taken["dead end"]), ("Depth", depth)]
