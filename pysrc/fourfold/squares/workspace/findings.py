"""What has been found out about one question, kept so that a drag seldom searches.

A point can only take room away. So while one is dragged, the answer for the rest stands unless
that point lands inside it, and the room is theirs less what that point blocks.
"""

from dataclasses import dataclass

from fourfold.core import Outcome, Search
from fourfold.geometry.points import Point
from fourfold.geometry.rectangle import Rectangle
from fourfold.squares.question import Question
from fourfold.squares.search import search_square, shown_of
from fourfold.squares.solve.fast import search_room
from fourfold.squares.solve.shading import Floats, room_beside


@dataclass(eq=False)
class Findings:
    """Every search can be cancelled, and called again later."""

    question: Question
    moved: int = -1
    rest: "Findings | None" = None  # for every point but the moved one
    _outcome: Outcome[Rectangle] | None = None
    _room: Floats | None = None

    def after_move(self, index: int, point: Point) -> "Findings":
        """The findings once this point is in a new place."""
        rest = self.rest if index == self.moved else Findings(self.question.without(index))
        return Findings(self.question.with_point(index, point), index, rest)

    def outcome(self) -> Search[Outcome[Rectangle]]:
        """The answer, as `search_square` gives it."""
        if self._outcome is None:
            known = (yield from self.rest.outcome()) if self.rest else None
            if known is None or self._spoils(known):
                known = yield from search_square(self.question)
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

    def _spoils(self, outcome: Outcome[Rectangle]) -> bool:
        """Whether the moved point is inside the answer, or in the square offered instead."""
        if not (found := shown_of(outcome)):
            return True
        x0, y0, x1, y1 = self.question.space_of(found).bounds
        x, y = self.question.points[self.moved]
        return x0 < x < x1 and y0 < y < y1
