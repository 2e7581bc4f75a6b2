"""The answer that the page shows, from findings kept so that a drag seldom searches.

A point can only take room away. So while one is dragged, the answer for the rest stands unless
that point lands inside it, and the room is theirs less what that point blocks.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from fourfold.core import Impossible, Outcome, Search, Solved
from fourfold.core.problem import on_first_use
from fourfold.core.words import counted
from fourfold.geometry.numbers import spelled
from fourfold.geometry.points import Point
from fourfold.geometry.rectangle import Rectangle
from fourfold.squares.check import points_inside
from fourfold.squares.ground import TooLargeError
from fourfold.squares.question import FAST, Question
from fourfold.squares.scene import SquareScene
from fourfold.squares.search import describe, noun_of, place_of, search_square, shown_of
from fourfold.squares.solve.dragging import Drag
from fourfold.squares.solve.fast import search_room
from fourfold.squares.solve.shading import Floats, room_beside
from fourfold.squares.wire import SquareUpdate

if TYPE_CHECKING:
    from fourfold.squares.clearing import dragging, showing
    from fourfold.squares.clearing import search as clearings
else:
    clearings, dragging, showing = on_first_use(
        "fourfold.squares.clearing", "search dragging showing"
    )

TOO_LARGE: SquareUpdate = {
    "status": "stopped",
    "sentence": "This window is too large for that to keep its shape on the ground.",
    "notes": [
        "Meridians close in toward the pole, so its sides would differ. Find a circle or a "
        'smaller square, take a smaller window, or uncheck "Points are longitude and latitude" '
        "under Method and window."
    ],
    "too_large": True,
}


@dataclass(eq=False)
class Findings:
    """Every search can be cancelled, and called again later."""

    question: Question
    moved: int = -1
    rest: "Findings | None" = None  # for every point but the moved one
    dragged: Callable[[Question], Search[Outcome[Any]]] | None = None  # a search that remembers
    _outcome: Outcome[Any] | None = None
    _room: Floats | None = None

    def after_move(self, index: int, point: Point) -> "Findings":
        """The findings once this point is in a new place."""
        question, rest, dragged = self.question, self.rest, self.dragged
        if index != self.moved:
            rest = Findings(question.without(index))
            dragged = _dragged_search(rest.question, index)
        return Findings(question.with_point(index, point), index, rest, dragged)

    def outcome(self) -> Search[Outcome[Any]]:
        """The answer, as `search_square` or `search_clearing` gives it."""
        if self._outcome is None and self.dragged:
            self._outcome = yield from self.dragged(self.question)
        elif self._outcome is None:
            known = (yield from self.rest.outcome()) if self.rest else None
            if known is None or self._spoils(known):
                search = search_square if self.question.is_exact else clearings.search_clearing
                known = yield from search(self.question)
            self._outcome = known
        return self._outcome

    def room(self) -> Search[Floats]:
        """The low corners that fit. If a move takes none away, it is the very same array."""
        question = self.question
        assert question.size
        if self._room is None and self.rest:
            theirs = yield from self.rest.room()
            self._room = room_beside(theirs, question.points[self.moved], *question.size)
        elif self._room is None:
            self._room = yield from search_room(question.points, question.field, *question.size)
        return self._room

    def _spoils(self, outcome: Outcome[Any]) -> bool:
        """Whether the moved point is inside the answer, or in the square offered instead."""
        found: Any = shown_of(outcome)
        if not found:
            return True
        return self.question.space_of(found).surrounds(*self.question.points[self.moved])


def _dragged_search(rest: Question, index: int) -> Callable[[Question], Search[Any]] | None:
    """The search for each step of a drag, where one can build on the steps before."""
    if not rest.is_exact:
        return dragging.Drag(rest, index).search
    if rest.method == FAST and not rest.rectangle:
        return partial(search_square, drag=Drag(rest.points, index))
    return None


def in_words(question: Question) -> str:
    """The question, as a teacher would put it."""
    count, noun = len(question.points), "set pixel" if question.pixels else "point"
    where = f"among these {counted(count, noun)}" if count > 1 else "in this window"
    if question.within:
        where = f"in this outline, {where}" if count > 1 else "in this outline"
    if not question.asked:
        shape = "circle" if question.circle else "rectangle" if question.rectangle else "square"
        return f"What is the largest empty {shape} {where}?"
    size = " × ".join(map(spelled, question.asked)) + " m" * question.degrees
    return f"Is there an empty {size} {noun_of(Rectangle(0, 0, *question.asked))} {where}?"


def judge(scene: SquareScene, findings: Findings) -> Search[SquareUpdate]:
    """The answer for a scene, without its shading."""
    question = scene.question
    try:
        if not question.is_exact:
            return showing.update_of(question, (yield from findings.outcome()))
        if scene.probe:
            return _probed(question, scene.probe)
        return _searched(question, (yield from findings.outcome()))
    except TooLargeError:
        return TOO_LARGE


def _searched(question: Question, outcome: Outcome[Rectangle]) -> SquareUpdate:
    sentence, *notes = describe(question, outcome)
    update: SquareUpdate = {"status": outcome.status, "sentence": sentence}
    if isinstance(outcome, Solved):
        stops = [] if question.k else question.stops(outcome.answer)
        return {
            **update,
            "found": question.drawn(outcome.answer),
            "marked": np.array(stops, np.int32),
        }
    if isinstance(outcome, Impossible) and outcome.witness:
        best = outcome.witness
        marked = np.array(question.stops(best), np.int32)
        return {**update, "notes": notes, "instead": question.drawn(best), "marked": marked}
    return update


def _probed(question: Question, corner: Point) -> SquareUpdate:
    probe = Rectangle(*corner, *question.asked or (0, 0))
    inside = points_inside(question.points, *question.space_of(probe).bounds)
    fault = f"holds {counted(len(inside), 'point')}" if inside else ""
    if not question.field.holds(question.space_of(probe)):
        fault = "leaves the window"
    place = place_of(question.told(probe))
    return {
        "status": "impossible" if fault else "solved",
        "sentence": f"The {noun_of(probe)} at {place} {fault or 'is empty'}.",
        "found": question.drawn(probe),
        "marked": np.array(inside, np.int32),
    }
