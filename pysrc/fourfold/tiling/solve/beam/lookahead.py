"""Seeing that a position is dead, rows before the sweep would: every wall needs two pieces.

The edge between two cells has two sides. A placement stands on the inner sides of its outline, and
needs a piece on each outer side: one that is on the board, or a placement that is still alive.
Otherwise it dies, and others may have needed it. A position is dead if an open cell has none left.

Positions are tested 64 at a time. A fact, such as "this cell is open" or "this row is alive", is a
line of words with a bit for each position, so that one `&` applies a rule to all of them.
"""

import numpy as np
from numpy.typing import NDArray

from fourfold.tiling.solve.beam.course import Course, Numbers
from fourfold.tiling.solve.counting.lanes import Lanes, packed

MOST_ROUNDS = 8
SETTLED = 0.9  # of the rows alive: a round that leaves more is the last
MOST_ENTRIES = 2**15  # in the rows through the cells of a window
BATCH_BITS = 2**21  # rows in a window, times the positions that are tested at once


class Walls:
    """Side `c * ways + k` is that of cell c towards its neighbor k. Tables are filled up with -1.

    `through` has the rows that cover each cell, `standing` the rows on each side, and `needs` the
    sides that each row needs. A cell is in reach from the cell `reached[c]` on.
    """

    def __init__(self, course: Course) -> None:
        rows, area = course.rows, course.area
        self.ways = ways = course.neighbors.shape[1]
        row, slot = np.nonzero(rows < area)
        cell = rows[row, slot]
        self.through = _grouped(cell, row, area)
        self.loads = np.bincount(cell, minlength=area)
        self.reached = np.searchsorted(course.starts, self.through[:, 0], side="right") - 1
        beside = course.neighbors[cell]
        is_wall = beside < area
        for cells in rows.T:
            is_wall &= beside != cells[row, None]
        entry, way = np.nonzero(is_wall)
        row, cell, beside = row[entry], cell[entry], beside[entry, way]
        way_back = (course.neighbors[beside] == cell[:, None]).argmax(axis=1)
        self.standing = _grouped(cell * ways + way, row, area * ways)
        self.needs = _grouped(row, beside * ways + way_back, len(rows))


class Window:
    """The open cells that placements from behind a cell can reach, and the rows through them.

    Its tables are those of `Walls`, cut down and numbered afresh, with a column for each subject.
    Each list of facts ends in a spare line, which -1 picks: no row, or a side that is out of sight.
    The first rows, as many as `choices`, are those that begin at the cell.
    """

    def __init__(self, course: Course, walls: Walls, first: int) -> None:
        watched = first + np.flatnonzero(walls.reached[first:] <= first)
        watched = watched[: 1 + np.searchsorted(walls.loads[watched].cumsum(), MOST_ENTRIES)]
        self.rows = _among(walls.through[watched], course.starts[first], len(course.rows))
        self.cells = _among(np.append(course.rows[self.rows], watched), 0, course.area + 1)
        sides = (watched[:, None] * walls.ways + np.arange(walls.ways)).ravel()
        row_numbers = _numbering(self.rows, len(course.rows))
        cell_numbers = _numbering(self.cells, course.area + 1)
        self.pieces, self.ways = course.pieces[self.rows], walls.ways
        self.choices = course.starts[first + 1] - course.starts[first]
        self.watched = cell_numbers[watched]
        self.covers = cell_numbers[course.rows[self.rows].T]
        self.through = row_numbers[walls.through[watched].T]
        self.standing = row_numbers[walls.standing[sides].T]
        self.needs = _numbering(sides, len(walls.standing))[walls.needs[self.rows].T]

    def batches(self, positions: int) -> list[slice]:
        """So many positions, cut up into those to look at together."""
        size = 64 * (1 + BATCH_BITS // (64 * (len(self.rows) + 1)))
        return [slice(start, start + size) for start in range(0, positions, size)]

    def work(self, positions: int) -> int:
        """What a look at so many positions costs, with the overhead of its calls."""
        return (len(self.rows) + 501) * (positions + 500)

    def look(
        self, covered: NDArray[np.uint8], usable: NDArray[np.bool_]
    ) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
        """Whether each position may live, and for each row, the positions in which it is alive.

        A position has a bit for each cell that is covered, and a flag for each piece it may use.
        """
        bits = (1 << (self.cells & 7)).astype(np.uint8)
        is_open = ~packed(covered.T[self.cells >> 3] & bits[:, None])
        is_covered = ~is_open[self.watched]
        is_built = np.repeat(is_covered, self.ways, axis=0)
        alive = np.zeros((len(self.rows) + 1, is_open.shape[1]), dtype=np.uint64)
        alive[:-1] = _all(is_open, self.covers) & packed(usable.T)[self.pieces]
        is_held = ~np.zeros((len(is_built) + 1, is_open.shape[1]), dtype=np.uint64)
        left = np.bitwise_count(alive).sum()
        for _ in range(MOST_ROUNDS):
            is_held[:-1] = is_built | _any(alive, self.standing)
            alive[:-1] &= _all(is_held, self.needs)
            before, left = left, np.bitwise_count(alive).sum()
            if left >= SETTLED * before:
                break
        lives = np.bitwise_and.reduce(is_covered | _any(alive, self.through))
        return _unpacked(lives, len(covered)), _unpacked(alive[:-1], len(covered))


def _all(facts: Lanes, table: NDArray[np.intp]) -> Lanes:
    found: Lanes = np.bitwise_and.reduce(facts.take(table, axis=0))
    return found


def _any(facts: Lanes, table: NDArray[np.intp]) -> Lanes:
    found: Lanes = np.bitwise_or.reduce(facts.take(table, axis=0))
    return found


def _unpacked(facts: Lanes, count: int) -> NDArray[np.uint8]:
    return np.unpackbits(facts.view(np.uint8), axis=-1, count=count, bitorder="little")


def _grouped(keys: NDArray[np.integer], values: NDArray[np.integer], count: int) -> Numbers:
    """A table whose row k has the values with key k, in their order."""
    order, sizes = np.argsort(keys, kind="stable"), np.bincount(keys, minlength=count)
    table = np.full((count, sizes.max(initial=1)), -1, dtype=np.int32)
    table[np.arange(table.shape[1]) < sizes[:, None]] = values[order]
    return table


def _among(numbers: NDArray[np.integer], start: int, stop: int) -> NDArray[np.intp]:
    """Those of the numbers that are in a range, sorted and each once."""
    is_there = np.zeros(stop + 1, dtype=np.bool_)
    is_there[numbers] = True
    return start + np.flatnonzero(is_there[start:stop])


def _numbering(chosen: NDArray[np.integer], count: int) -> NDArray[np.intp]:
    """For each number below the count, and for -1, its place among the chosen or else -1."""
    places = np.full(count + 1, -1, dtype=np.intp)
    places[chosen] = np.arange(len(chosen))
    return places
