"""The lesson of the Empty square tab: each position, and the point that rules it out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Self

from fourfold.core import InputError, Outcome, Search, Solved, Step
from fourfold.core.lesson import END, Counters, Lesson, Script
from fourfold.core.limits import TAUGHT_POINTS
from fourfold.geometry.numbers import Exact, scaled
from fourfold.geometry.rectangle import Rectangle
from fourfold.squares.question import FAST, FLUSH, LATTICE, PLAYED, Question
from fourfold.squares.scene import SquareScene
from fourfold.squares.search import describe, noun_of, place_of, search_square
from fourfold.squares.solve.field import make_field
from fourfold.squares.solve.flush import fit_flush, fit_lattice
from fourfold.squares.wire import Candidate

FITS = {FLUSH: fit_flush, LATTICE: fit_lattice}

TEST = ("    look for a point inside", "    if there is one: go on", "    else: return this place")
LINES = {"blocked": 3, "empty": 4}
SCRIPTS = {
    FLUSH: Script(
        f"{PLAYED[FLUSH]}: try only where a point or a wall touches both the top and the left.",
        ("for each point or wall on top:", "  for each one on the left:", *TEST, "return none"),
        LINES,
    ),
    LATTICE: Script(
        f"{PLAYED[LATTICE]}: move across the window one unit at a time, row by row.",
        ("for each y in the window:", "  for each x in the window:", *TEST, "return none"),
        LINES,
    ),
}


class SquareLesson(Lesson):
    """A search for a given size. Each step stands alone, so there is nothing to do or undo."""

    scripts = SCRIPTS
    backtracks = ("blocked",)

    def __init__(self, question: Question, method: str, size: tuple[Exact, Exact]) -> None:
        self.question, self.method = question, method
        self.field = make_field(question.points, question.field, *size)
        self.width, self.height = (scaled(side, self.field.places) for side in size)

    @classmethod
    def prepare(cls, scene: SquareScene, method: str) -> Search[Self]:
        """With no size given, the fast search finds the largest, and the lesson looks for that."""
        question = replace(scene.question, method=FAST)
        if question.circle or question.within:
            raise InputError(
                "steps are shown for squares and rectangles in a window, "
                "and not for a circle or inside an outline"
            )
        if not question.is_exact:
            raise InputError("steps are shown only in a smaller window: some 50 km on the ground")
        if (count := len(question.points)) > TAUGHT_POINTS:
            raise InputError(
                f"steps are shown for up to {TAUGHT_POINTS:,} points, and there are {count:,}"
            )
        if question.size:
            return cls(question, method, question.size)
        largest = yield from search_square(question)
        if not isinstance(largest, Solved):
            return cls(question, method, (2, 2))  # every pixel is set: show that not one fits
        space = question.space_of(largest.answer)
        return cls(question, method, (space.width, space.height))

    def search(self) -> Search[Outcome[Rectangle]]:
        corner = yield from FITS[self.method](self.field, self.width, self.height)
        if corner is None:
            return (yield from search_square(self.question))  # to say what does fit
        return Solved(self._candidate(*corner))

    def reset(self) -> None:
        pass

    def do(self, step: Step) -> None:
        pass

    def undo(self, step: Step) -> None:
        pass

    def tell(self, step: Step) -> str:
        told, tried = self.question.told, self._candidate(*step.data[:2])
        holds = f"the point {place_of(told(self._blocker(step)))}" if step.data[4:] else "no point"
        return f"The {noun_of(tried)} at {place_of(told(tried))} holds {holds}."

    def conclude(self, outcome: Outcome[Rectangle]) -> str:
        return " ".join(describe(self.question, outcome))

    def picture(self, recent: Sequence[Step]) -> Candidate:
        tried = [step for step in recent if step.kind in LINES]
        boxes = [self.question.drawn(self._candidate(*step.data[:2])) for step in tried]
        empty = bool(tried) and tried[-1].kind == "empty"
        if not tried or (recent[-1].kind == END and not empty):
            return {"box": None, "blocker": None, "empty": False, "trail": boxes}
        point = None if empty else self._blocker(tried[-1])
        blocker = (float(point.x), float(point.y)) if point else None
        return {"box": boxes[-1], "blocker": blocker, "empty": empty, "trail": boxes[:-1]}

    def counters(self, taken: Mapping[str, int]) -> Counters:
        return [("Tried", taken["blocked"] + taken["empty"]), ("Ruled out", taken["blocked"])]

    def _candidate(self, left: int, top: int) -> Rectangle:
        return self.question.answer_of(self.field.rectangle((left, top), self.width, self.height))

    def _blocker(self, step: Step) -> Rectangle:
        return self.field.rectangle((step.data[4], step.data[5]), 0, 0)
