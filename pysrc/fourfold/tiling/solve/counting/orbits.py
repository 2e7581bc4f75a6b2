"""Searching only one of each set of openings that symmetries make of one another.

The X pentomino has 32 placements on 6 × 10, in 8 orbits. Only the first of each is an opening, and
a tiling found from it stands for its images. Where an opening is symmetric itself, as an X in the
middle of a square is, a second piece is placed in the same way, under the symmetries that are left.
"""

from collections.abc import Iterator
from random import Random

import numpy as np
from numpy.typing import NDArray

from fourfold.core import Progress
from fourfold.tiling.puzzle import Placement
from fourfold.tiling.solve.counting.board import PREPARING, Board, Job, Symmetry
from fourfold.tiling.solve.counting.lockstep import MOST_LANES, Lockstep, Rows, Table

OPENING = 3  # pieces, at most
TILINGS_AT_ONCE = 256


def search_images(table: Table, group: list[Symmetry]) -> Job[Rows]:
    """Entry `[g, r]` is the row that symmetry g makes of row r. No two lines are the same.

    Only a few symmetries have their rows looked up. The rest are those, one after another.
    """

    def names(items: NDArray[np.int16]) -> list[tuple[int, bytes]]:
        sets = table.sets_of(items)
        return list(zip(items[0].tolist(), sets.view(f"V{sets[0].nbytes}").ravel().tolist()))

    numbers = {name: row for row, name in enumerate(names(table.items))}
    still = np.arange(table.size, dtype=np.int16), np.arange(len(numbers), dtype=np.int32)
    known, generators = {still[0].tobytes(): still}, []
    for _, cells, pieces in group:
        images = [table.item_of[pieces[piece]] for piece in table.item_of]
        items = np.array([*cells, *images, table.size - 1], dtype=np.int16)
        if items.tobytes() in known:
            continue
        rows = np.array([numbers[name] for name in names(items[table.items])], dtype=np.int32)
        generators.append((items, rows))
        made = list(known.values())
        for first in made:
            for items, rows in generators:
                if (name := (both := items[first[0]]).tobytes()) not in known:
                    known[name] = both, rows[first[1]]
                    made.append(known[name])
        yield PREPARING
    return np.array(list({rows.tobytes(): rows for _, rows in known.values()}.values()))


def openings_of(table: Table, images: Rows) -> Rows:
    """Openings such that every tiling has an image that begins with exactly one of them."""
    pieces = table.items[0]
    found: list[list[int]] = []
    singles = [np.flatnonzero(pieces == item) for item in range(table.cells, table.primary)]
    if not all(map(len, singles)):
        return np.zeros((0, OPENING), dtype=np.int32)
    waiting: list[tuple[list[int], Rows, list[NDArray[np.intp]]]] = [([], images, singles)]
    while waiting:
        opening, group, free = waiting.pop()
        anchors = [rows for rows in free if (pieces[group[:, rows[:1]]] == pieces[rows[:1]]).all()]
        if len(group) > 1 and anchors and len(opening) < OPENING:
            firsts = min((rows[group[:, rows].min(axis=0) == rows] for rows in anchors), key=len)
            if len(found) + len(waiting) + len(firsts) <= MOST_LANES:
                waiting += [_opened(table, [*opening, row], group, free) for row in firsts.tolist()]
                continue
        found.append(opening + [table.blank] * (OPENING - len(opening)))
    return np.array(found, dtype=np.int32).reshape(-1, OPENING)


def _opened(
    table: Table, opening: list[int], group: Rows, free: list[NDArray[np.intp]]
) -> tuple[list[int], Rows, list[NDArray[np.intp]]]:
    """An opening with the symmetries that keep its last row, and the rows still free to follow."""
    row, pieces = opening[-1], table.items[0]
    group = group[group[:, row] == row]
    if len(group) == 1:
        return opening, group, []
    fits = ~(table.covers & table.covers[row]).any(axis=1)
    others = [rows for rows in free if pieces[rows[0]] != pieces[row]]
    return opening, group, [left for rows in others if len(left := rows[fits[rows]])]


class Orbits:
    """The search from the openings, and what its tilings stand for."""

    def __init__(self, table: Table, images: Rows) -> None:
        self.table, self.images = table, images
        self.search = Lockstep(table, openings_of(table, images))
        noise = Random(0).randbytes(2 * (table.blank + 1))
        self.noise = np.frombuffer(noise, dtype=np.uint16).astype(np.int32)

    def found(self) -> Iterator[Rows | Progress]:
        for tilings in self.search.run():
            for start in range(0, len(tilings), TILINGS_AT_ONCE):
                yield tilings[start : start + TILINGS_AT_ONCE]
            yield Progress("Placing pieces", self.search.done)

    def keeping(self, tilings: Rows) -> NDArray[np.bool_]:
        """Entry `[g, t]` says whether symmetry g leaves the opening of tiling t where it is."""
        openings = tilings[:, :OPENING]
        kept: NDArray[np.bool_] = (self.images[:, openings] == openings).all(axis=2)
        return kept

    def total(self, tilings: Rows) -> int:
        """How many tilings these stand for: each, one for every image of its opening."""
        return int((len(self.images) // self.keeping(tilings).sum(axis=0)).sum())

    def every(self, tilings: Rows) -> Rows:
        """The tilings that these stand for."""
        moved = self.images[:, tilings].swapaxes(0, 1)
        openings = moved[:, :, :OPENING]
        alike = (openings[:, :, None] == openings[:, None]).all(axis=3)
        every: Rows = moved[~np.tril(alike, -1).any(axis=2)]
        return every

    def distinct(self, tilings: Rows) -> Rows:
        """Those that come first among their images with the same opening: one from each class.

        The order begins with a hash. In a plain one, a huge branch might hold no first at all.
        """
        symmetry, tiling = np.nonzero(self.keeping(tilings)[1:])
        own = self._ranks(tilings[tiling])
        gaps = self._ranks(self.images[symmetry[:, None] + 1, tilings[tiling]]) - own
        first_gap = gaps[np.arange(len(gaps), dtype=np.intp), (gaps != 0).argmax(axis=1)]
        earlier_images = np.bincount(tiling[first_gap < 0], minlength=len(tilings))
        return tilings.compress(earlier_images == 0, axis=0)

    def _ranks(self, tilings: Rows) -> Rows:
        hashes = np.bitwise_xor.reduce(self.noise[tilings], axis=1)
        return np.hstack([hashes[:, None], np.sort(tilings, axis=1)])


def search_orbits(board: Board, group: list[Symmetry]) -> Job[Orbits]:
    table = Table(board)
    return Orbits(table, (yield from search_images(table, group)))


def count_in_lockstep(board: Board, group: list[Symmetry]) -> Job[tuple[int, int]]:
    """The number of tilings, and of distinct ones."""
    orbits = yield from search_orbits(board, group)
    total = distinct = 0
    for event in orbits.found():
        if isinstance(event, Progress):
            yield event
        else:
            total += orbits.total(event)
            distinct += len(orbits.distinct(event))
    return total, distinct


def list_in_lockstep(
    board: Board, group: list[Symmetry], distinct: bool
) -> Iterator[list[Placement] | Progress]:
    """Every tiling, or one from each class. A gap is a piece here."""
    orbits = yield from search_orbits(board, group)
    placements = []
    for piece, block in enumerate(board.placements):
        for cells in block.tolist():
            placements.append(Placement(piece, tuple(sorted(board.cells[k] for k in cells))))
        yield PREPARING
    for event in orbits.found():
        if isinstance(event, Progress):
            yield event
            continue
        for rows in (orbits.distinct(event) if distinct else orbits.every(event)).tolist():
            yield [placements[row] for row in rows if row != orbits.table.blank]
