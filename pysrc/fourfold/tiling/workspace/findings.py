"""What has been found out about one puzzle, kept so that no search runs twice."""

from collections.abc import Iterator
from dataclasses import replace

from fourfold.core import Outcome, Progress, Search, Solved
from fourfold.tiling.puzzle import Placement, Puzzle, Tiling
from fourfold.tiling.solve import search_count, search_tiling, tilings
from fourfold.tiling.solve.counting import Tally


class Findings:
    """Every method can be cancelled, and called again later."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.tallies: dict[frozenset[Placement], Outcome[Tally]] = {}
        self._first: Outcome[Tiling] | None = None
        self._latest: Tiling = ()
        self._dead: dict[Tiling, Outcome[Tiling]] = {}  # the last position with no completion
        self._pages: list[Tiling] = []
        self._rest: Iterator[Tiling | Progress] | None = None
        self._paged: Tiling = ()  # the givens of those pages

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
        elif placed in self._dead:
            outcome = self._dead[placed]
        else:
            outcome = yield from search_tiling(self.puzzle, placed)
        if isinstance(outcome, Solved):
            self._latest = outcome.answer
        else:
            self._dead = {placed: outcome}
        return outcome

    def page(self, number: int, givens: Tiling = ()) -> Search[Tiling | None]:
        """The tiling with this number, from 1, or None if not so many keep the givens."""
        if self._rest is None or givens != self._paged:
            position = replace(self.puzzle, givens=givens)
            first = yield from (search_tiling(position) if givens else self.first())
            if not isinstance(first, Solved):
                return None
            self._pages, self._rest, self._paged = [first.answer], tilings(position), givens
        while len(self._pages) < number:
            found = next(self._rest, None)
            if found is None:
                return None
            if not isinstance(found, Progress) and set(found) != set(self._pages[0]):
                self._pages.append(found)
            yield Progress("Looking for the next tiling")
        return self._pages[number - 1]

    def count(self, givens: Tiling = ()) -> Search[Outcome[Tally]]:
        """How many tilings keep the givens."""
        if (key := frozenset(givens)) not in self.tallies:
            self.tallies[key] = yield from search_count(replace(self.puzzle, givens=givens))
        return self.tallies[key]
