"""What has been found out about a puzzle."""

import time
from collections.abc import Iterator

from fourfold.core import Impossible, InputError, Outcome, Progress, Search, Solved, Stopped
from fourfold.core.outcomes import answer_in
from fourfold.tiling.puzzle import Placement, Puzzle, Tiling
from fourfold.tiling.solve import search_count, search_tiling, tilings
from fourfold.tiling.solve.counting import Tally
from fourfold.tiling.solve.packing import Packing, search_packing
from fourfold.tiling.solve.paging import numbered_tilings

GLIMPSE_SECONDS = 0.4  # between two packings that are shown
GLIMPSE_CELLS = 4_000  # a second more for so many, since showing them takes time from the search


class Findings:
    """What is kept so that no search runs twice. Every method can be cancelled and called again.

    With `most`, the aim is the best packing. `shown` is what an unsolved scene last showed.
    """

    def __init__(self, puzzle: Puzzle, most: bool = False) -> None:
        self.puzzle, self.most = puzzle, most
        self.shown = puzzle.givens
        self.tallies: dict[frozenset[Placement], Outcome[Tally]] = {}
        self.best: Packing | None = None
        self.packed: Outcome[Packing] | None = None  # once that search has ended
        self._packing: Search[Outcome[Packing]] | None = None
        self._glimpsed: Packing | None = None
        self._first: Outcome[Tiling] | None = None
        self._latest: Tiling = ()
        self._dead: dict[Tiling, Outcome[Tiling]] = {}  # the last position with no completion
        self._pages: list[Tiling] = []
        self._rest: Iterator[Tiling | Progress] | None = None
        self._paged: tuple[Tiling, bool] = (), False  # what those pages keep, and if distinct

    def first(self) -> Search[Outcome[Tiling]]:
        """A tiling that keeps only what is locked."""
        if self._first is None:
            self._first = yield from self._search(self.puzzle)
        return self._first

    def completion(self, placed: Tiling) -> Search[Outcome[Tiling]]:
        """A tiling with these placements. While the last one found will do, hints agree."""
        if placed == self.puzzle.givens:
            outcome = yield from self.first()
        elif set(placed) <= set(self._latest):
            outcome = Solved(self._latest)
        elif placed in self._dead:
            outcome = self._dead[placed]
        else:
            outcome = yield from self._search(self.puzzle.keeping(placed))
        if isinstance(outcome, Solved):
            self._latest = outcome.answer
        else:
            self._dead = {placed: outcome}
        return outcome

    def page(
        self, number: int, givens: Tiling = (), distinct: bool = False
    ) -> Search[Tiling | None]:
        """The tiling with this number, from 1, or None if not so many keep the givens."""
        if self._rest is None or (givens, distinct) != self._paged:
            position = self.puzzle.keeping(givens)
            is_plain = givens == self.puzzle.givens
            first = yield from (self.first() if is_plain else search_tiling(position))
            if not isinstance(first, Solved):
                return None
            self._rest = (
                tilings(position, distinct=True) if distinct else numbered_tilings(position)
            )
            self._pages, self._paged = [] if distinct else [first.answer], (givens, distinct)
        while len(self._pages) < number:
            try:
                found = next(self._rest, None)
            except InputError:
                self._rest = None  # It has ended, but not for want of tilings.
                raise
            if found is None:
                return None
            if not isinstance(found, Progress) and set(found) not in map(set, self._pages[:1]):
                self._pages.append(found)
            yield Progress("Looking for the next tiling")
        return self._pages[number - 1]

    def count(self, givens: Tiling = ()) -> Search[Outcome[Tally]]:
        """How many tilings keep the givens."""
        if (key := frozenset(givens)) not in self.tallies:
            has_one = key == set(self.puzzle.givens) and isinstance(self._first, Solved)
            self.tallies[key] = yield from search_count(self.puzzle.keeping(givens), has_one)
        return self.tallies[key]

    def pack(self) -> Search[None]:
        """Go on with the search for the best packing, until it ends."""
        self._packing = self._packing or search_packing(self.puzzle)
        while self.packed is None:
            try:
                event = next(self._packing)
            except StopIteration as end:
                self.packed, self.best = end.value, answer_in(end.value)
            else:
                self.best = getattr(event, "best", None) or self.best
                yield event

    def glimpse(self) -> Search[None]:
        """The same, but only until there is something new to show."""
        due = time.monotonic() + GLIMPSE_SECONDS + len(self.puzzle.board) / GLIMPSE_CELLS
        for event in self.pack():
            if self.best != self._glimpsed and time.monotonic() > due:
                break
            yield event
        self._glimpsed = self.best

    def _search(self, position: Puzzle) -> Search[Outcome[Tiling]]:
        if not self.most:
            return (yield from search_tiling(position))
        outcome = yield from search_packing(position)
        if isinstance(outcome, Impossible):
            return outcome
        best = answer_in(outcome)
        return Solved(best.tiling) if best else Stopped("No packing was found.")
