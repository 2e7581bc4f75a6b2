"""What has been found out about one puzzle, kept so that no search runs twice."""

from collections.abc import Iterator

from fourfold.polyominoes.tiling import search_count, search_tiling, tilings
from fourfold.polyominoes.tiling.counting import Tally
from fourfold.polyominoes.tiling.puzzle import Puzzle, Tiling
from fourfold.search import Outcome, Progress, Search, Solved


class Findings:
    """Every method can be cancelled, and called again later."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.tally: Outcome[Tally] | None = None
        self._first: Outcome[Tiling] | None = None
        self._latest: Tiling = ()
        self._pages: list[Tiling] = []
        self._rest: Iterator[Tiling | Progress] | None = None

    @property
    def shown(self) -> Tiling:
        """The first tiling, if one has been found."""
        return self._first.answer if isinstance(self._first, Solved) else ()

    def first(self) -> Search[Outcome[Tiling]]:
        """A tiling of the empty board."""
        if self._first is None:
            self._first = yield from search_tiling(self.puzzle)
        return self._first

    def completion(self, placed: Tiling) -> Search[Outcome[Tiling]]:
        """A tiling with these placements. While the last one found will do, hints agree."""
        if not placed:
            outcome = yield from self.first()
        elif set(placed) <= set(self._latest):
            outcome = Solved(self._latest)
        else:
            outcome = yield from search_tiling(self.puzzle, placed)
        if isinstance(outcome, Solved):
            self._latest = outcome.answer
        return outcome

    def page(self, number: int) -> Search[Tiling | None]:
        """The tiling with this number, from 1, or None if there are not so many."""
        first = yield from self.first()
        if not isinstance(first, Solved):
            return None
        if self._rest is None:
            self._pages, self._rest = [first.answer], tilings(self.puzzle)
        while len(self._pages) < number:
            found = next(self._rest, None)
            if found is None:
                return None
            if not isinstance(found, Progress) and set(found) != set(first.answer):
                self._pages.append(found)
            yield Progress("Looking for the next tiling")
        return self._pages[number - 1]

    def count(self) -> Search[Outcome[Tally]]:
        """How many tilings there are."""
        if self.tally is None:
            self.tally = yield from search_count(self.puzzle)
        return self.tally
