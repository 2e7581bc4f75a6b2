"""A puzzle restated for a sweep: its cells numbered along a route, and its placements in order."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.tiling.puzzle import Placement
from fourfold.tiling.solve.copies import share_of
from fourfold.tiling.solve.placements import Placements, Region

Numbers: TypeAlias = NDArray[np.int32]
Covered: TypeAlias = NDArray[np.uint8]
"""A row of bytes for each position. Bit c is cell c, and bit `area` is never set."""

MOST_ENTRIES = 2**20  # in the rows of a course
LOW_ONES = np.array([(byte ^ byte + 1).bit_length() - 1 for byte in range(256)], dtype=np.int32)


class Course:
    """The cells are numbered from 0, and `area` stands for no cell.

    `rows` has the cells of each placement, sorted and filled up with `area`, and `pieces` has its
    piece. The rows that begin at cell c are those from `starts[c]` to `starts[c + 1]`.

    With `twins`, the board is folded: a cell and its twin have one number, so that each row stands
    for two placements, and a cover for a tiling that looks the same after a half turn.
    """

    def __init__(
        self,
        region: Region,
        placements: Sequence[Placements],
        neighbors: list[list[int]],
        route: list[int],
        twins: Numbers | None = None,
    ) -> None:
        self.region, self.twins, self.stock = region, twins, region.stock
        if twins is not None:
            rank = np.argsort(route)
            route = [cell for cell in route if rank[cell] < rank[twins[cell]]]
            self.stock = share_of(self.stock, 2, len(route)) or ()
        self.area = len(route)
        numbers = np.full(len(region.cells) + 1, self.area, dtype=np.int32)
        numbers[route] = np.arange(self.area, dtype=np.int32)
        if twins is not None:
            numbers[twins[route]] = numbers[route]
        self.neighbors = np.sort(numbers[filled([neighbors[cell] for cell in route])], axis=1)
        self.neighbors[:, 1:][np.diff(self.neighbors) == 0] = self.area

        widest = max(block.shape[1] for block in placements)
        blocks = [
            np.pad(block, [(0, 0), (0, widest - block.shape[1])], constant_values=-1)
            for block in placements
        ]
        unfolded = np.concatenate(blocks)
        pieces = np.repeat(np.arange(len(blocks), dtype=np.int32), list(map(len, blocks)))
        rows = np.sort(numbers[unfolded], axis=1)
        order = np.lexsort([pieces, *rows.T[::-1]])
        overlaps_twin = ((np.diff(rows) == 0) & (rows[:, 1:] < self.area)).any(axis=1)
        order = order[~overlaps_twin[order]]
        is_new = np.diff(np.column_stack([rows, pieces])[order], axis=0, prepend=-1).any(axis=1)
        order = order[is_new]
        self.rows, self.pieces, self.unfolded = rows[order], pieces[order], unfolded[order]
        self.starts = np.searchsorted(self.rows[:, 0], np.arange(self.area + 1)).tolist()

    def placing(self, cell: int, covered: Covered, choices: NDArray[np.intp]) -> Covered:
        """Each position with one more placement: its choice among the rows that begin at a cell."""
        rows = self.rows[self.starts[cell] : self.starts[cell + 1]]
        flags = np.zeros((len(rows), 8 * covered.shape[1]), dtype=np.bool_)
        np.put_along_axis(flags, rows, True, axis=1)
        flags[:, self.area] = False
        return covered | np.packbits(flags, axis=1, bitorder="little").take(choices, 0)

    def tiling(self, rows: list[int]) -> list[Placement]:
        """The placements that these rows stand for."""
        found = []
        for row in rows:
            cells = self.unfolded[row][self.unfolded[row] >= 0]
            for copy in [cells] if self.twins is None else [cells, self.twins[cells]]:
                named = sorted(self.region.cells[cell] for cell in copy.tolist())
                found.append(Placement(int(self.pieces[row]), tuple(named)))
        return found


def has_course(placements: Sequence[Placements]) -> bool:
    """Whether the placements are few enough for a course."""
    widest: int = max(block.shape[1] for block in placements)
    return widest * sum(map(len, placements)) <= MOST_ENTRIES


def by_first_open(covered: Covered) -> Iterator[tuple[int, NDArray[np.intp]]]:
    """Each cell that is the first open one of some positions, with the numbers of those."""
    byte = (covered != 255).argmax(axis=1)
    first_open = 8 * byte + LOW_ONES[covered[np.arange(len(covered)), byte]]
    for cell in np.flatnonzero(np.bincount(first_open)).tolist():
        yield cell, np.flatnonzero(first_open == cell)


def half_turn(region: Region) -> Numbers | None:
    """The twin of each cell, if a half turn moves them all and leaves the puzzle as it was.

    On cubes, a reflection through the center is as good. Like those of the plane, it
    reverses the order of sorted cells, so the first is the twin of the last.
    """
    cells, lattice = region.cells, region.lattice
    if len(cells) % 2 or not share_of(region.stock, 2, len(cells) // 2):
        return None
    order = sorted(range(len(cells)), key=cells.__getitem__)
    twins = np.empty(len(cells), dtype=np.int32)
    twins[order] = order[::-1]
    opposite = [cells[twin] for twin in twins.tolist()]
    slides = (
        {lattice.slide(*pair) for pair in zip(motion.apply(cells), opposite)}
        for motion in lattice.motions(region.moves)
    )
    is_symmetric = any(len(each) == 1 and None not in each for each in slides) and all(
        region.colors.get(cell) == region.colors.get(twin) for cell, twin in zip(cells, opposite)
    )
    return twins if is_symmetric else None


def filled(lists: Sequence[Sequence[int]]) -> Numbers:
    """The lists as the rows of an array, filled up with -1."""
    width = max(1, *map(len, lists))
    return np.array([[*each, *[-1] * (width - len(each))] for each in lists], dtype=np.int32)
