"""One sweep of the board.

Each position waits at its first open cell. When the sweep comes to that cell, equal positions are
merged, dead ones are dropped, and the best `width` of the rest cover the cell in every way.
A sweep that never had more than that has tried everything, so it is a proof.
"""

from collections import deque
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fourfold.core import Progress, Search, Solved, Stopped
from fourfold.core.chance import random_words
from fourfold.tiling.puzzle import Placement
from fourfold.tiling.solve.beam.course import Course, Covered, Numbers, by_first_open
from fourfold.tiling.solve.beam.lookahead import Walls, Window
from fourfold.tiling.solve.beam.odds import Odds
from fourfold.tiling.solve.copies import needed_area

MOST_BYTES = 2**27  # of the positions that wait, and the moves that led to them
WORK_PER_TURN = 2**22
LAST_CELLS = 10  # of a sweep that fails, from which the odds learn
SWEEPING = Progress("Sweeping the board")
TOO_WIDE: Stopped[None] = Stopped("The sweep would hold too many positions.")


class Positions(NamedTuple):
    """Partial tilings, one to a row of each array.

    Bit c of `covered` is cell c. `used` counts the copies of each piece, as far as that matters,
    and `slack` is the open area that the pieces still owed will not need. Each position came
    from the one numbered `parent`, by placing `row`.
    """

    covered: Covered
    used: NDArray[np.int16]
    slack: Numbers
    parent: Numbers
    row: Numbers

    def take(self, which: NDArray[Any]) -> "Positions":
        taken: list[Any] = [field.take(which, axis=0) for field in self]
        return Positions(*taken)

    @property
    def nbytes(self) -> int:
        return sum(field.nbytes for field in self)


class Beam:
    """One sweep. It is `exhaustive` until it drops a position that might have lived."""

    def __init__(self, course: Course, odds: Odds, width: int, rng: Random) -> None:
        self.course, self.walls, self.odds, self.width = course, Walls(course), odds, width
        self.exhaustive, self.work, self.nbytes = True, 0, 0
        stock, words = course.stock, course.area // 64 + 1
        slack = course.area - needed_area(stock)
        self.sizes, self.least, self.most = np.array(
            [(piece.size, piece.least, piece.most) for piece in stock], dtype=np.int16
        ).T
        # Where the slack runs out before the spare copies do, those need no counting.
        is_ample = self.most - self.least >= slack // self.sizes
        self.counted = np.where(is_ample, self.least, self.most)
        self.salt = random_words(rng, 2 * words + len(stock))
        self.moves: list[Numbers] = []  # the parent and the row of each position that was kept
        self.kept = 0
        self.latest: deque[Positions] = deque(maxlen=LAST_CELLS)
        empty = Positions(
            np.zeros((1, 8 * words), dtype=np.uint8),
            np.zeros((1, len(stock)), dtype=np.int16),
            np.array([slack], dtype=np.int32),
            *np.full((2, 1), -1, dtype=np.int32),
        )
        self.waiting = {0: [empty]}

    def search(self) -> Search[Solved[list[Placement] | None] | Stopped[None]]:
        """A tiling, or None if this sweep finds none."""
        while self.waiting and self.course.area not in self.waiting:
            cell = min(self.waiting)
            arrived = Positions(*map(np.concatenate, zip(*self.waiting.pop(cell))))
            self.nbytes -= arrived.nbytes
            best, options = yield from self._select(cell, self._distinct(arrived))
            parents, choices = np.nonzero(options.T)
            self.nbytes += 8 * len(best.row) + len(parents) * best.nbytes // max(1, len(best.row))
            if self.nbytes > MOST_BYTES:
                return TOO_WIDE
            if len(parents):
                self._advance(cell, best, parents, choices)
        if self.waiting:
            return Solved(self._trace(self.waiting[self.course.area][0]))
        if self.latest:
            owed = [self._owed(positions.used).mean(axis=0) for positions in self.latest]
            self.odds.learn(np.mean(owed, axis=0))
        return Solved(None)

    def _owed(self, used: NDArray[np.int16]) -> NDArray[np.int16]:
        owed: NDArray[np.int16] = (self.least - used).clip(0)
        return owed

    def _distinct(self, positions: Positions) -> Positions:
        """Sort by a hash, which also settles ties by chance, and drop the repeats."""
        state = np.hstack([positions.covered.view("<u4"), positions.used.view(np.uint16)])
        order = np.argsort(state @ self.salt, kind="stable")
        is_new = np.diff(state.take(order, axis=0), axis=0).any(axis=1)
        return positions.take(order[np.append(True, is_new)])

    def _select(
        self, cell: int, positions: Positions
    ) -> Search[tuple[Positions, NDArray[np.uint8]]]:
        """The best positions, and for each row that begins at the cell, those that may place it."""
        window, used, found = Window(self.course, self.walls, cell), positions.used, []
        usable = (used < self.least) | (used < self.most) & (positions.slack[:, None] >= self.sizes)
        for batch in window.batches(len(used)):
            lives, alive = window.look(positions.covered[batch], usable[batch])
            options = alive[: window.choices].copy()
            found.append((lives, alive.sum(axis=0, dtype=np.uint16), options))
            self.work += window.work(len(lives))
            if self.work > WORK_PER_TURN:
                self.work = 0
                yield SWEEPING
        lives, room, options = map(np.hstack, zip(*found))
        kept = np.flatnonzero(lives)
        if len(kept) > self.width:
            self.exhaustive = False
            odds = self.odds.of(self._owed(used[kept]), room[kept])
            kept = kept[np.argsort(-odds, kind="stable")[: self.width]]
        return positions.take(kept), options[:, kept]

    def _advance(
        self, cell: int, best: Positions, parents: NDArray[np.intp], choices: NDArray[np.intp]
    ) -> None:
        """Place each choice in its parent, and send the child on to its own first open cell."""
        course, before, each = self.course, best.take(parents), np.arange(len(parents))
        rows = (course.starts[cell] + choices).astype(np.int32)
        pieces, used = course.pieces[rows], before.used
        copies = used[each, pieces]
        used[each, pieces] += copies < self.counted[pieces]
        children = Positions(
            course.placing(cell, before.covered, choices),
            used,
            before.slack - self.sizes[pieces] * (copies >= self.least[pieces]),
            (self.kept + parents).astype(np.int32),
            rows,
        )
        self.moves.append(np.column_stack([best.parent, best.row]))
        self.kept += len(best.row)
        self.latest.append(best)
        for onward, part in by_first_open(children.covered):
            self.waiting.setdefault(onward, []).append(children.take(part))

    def _trace(self, finished: Positions) -> list[Placement]:
        moves, rows = np.concatenate(self.moves), []
        parent, row = finished.parent[0], finished.row[0]
        while parent >= 0:
            rows.append(int(row))
            parent, row = moves[parent]
        return self.course.tiling(rows)
