"""Where shapes fit on a board, on any lattice, as arrays of cell numbers."""

from collections.abc import Sequence
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.core import Progress, Search, limits
from fourfold.polyforms.lattice import Cell, Lattice
from fourfold.tiling.puzzle import Puzzle, orientations
from fourfold.tiling.solve.copies import Stock, stock_of

Placements: TypeAlias = NDArray[np.int32]
"""A row for each placement of one piece: the numbers of its cells."""

MOST_ENTRIES = 2**24  # in the placements of all the pieces together
ENTRIES_PER_TURN = 2**18


class Region:
    """Some cells, numbered in the order given, and the pieces to cover them with.

    `numbers` is their bounding box, flattened, with -1 where there is no cell. So to slide a shape
    is to add one number to its places. The box has a margin as wide as the largest piece, so that
    none runs off the array or wraps around.
    """

    def __init__(
        self, cells: Sequence[Cell], stock: Sequence[Stock], moves: str, lattice: Lattice
    ) -> None:
        self.cells, self.stock, self.moves, self.lattice = cells, stock, moves, lattice
        margin = max(piece.size for piece in stock)
        points = np.array(cells, dtype=np.int32).reshape(-1, len(stock[0].shape[0]))
        self.sorts = points[:, None, lattice.axes :]  # of cell, which no slide may change
        points = points - points.min(axis=0, initial=limits.BOARD_SIDE) + margin
        sides = points.max(axis=0, initial=0) + margin + 1
        self.strides = np.cumprod([1, *sides[:-1]], dtype=np.int32)
        self.places = points @ self.strides
        self.numbers = np.full(sides.prod(), -1, dtype=np.int32)
        self.numbers[self.places] = np.arange(len(cells), dtype=np.int32)

    @classmethod
    def of(cls, puzzle: Puzzle) -> Self:
        """A whole board, in the order that keeps the edge of the covered part short."""
        spans = [max(values) - min(values) for values in zip(*puzzle.board)]
        longest = spans.index(max(spans))
        cells = sorted(sorted(puzzle.board), key=lambda cell: cell[longest])
        return cls(cells, stock_of(puzzle), puzzle.moves, puzzle.lattice)

    def placements(self, piece: Stock) -> Placements:
        """Slide each orientation's first cell onto each cell, and keep those that land whole."""
        if not piece.most:
            return np.empty((0, piece.size), dtype=np.int32)
        ways = np.array(orientations(piece.shape, self.moves, self.lattice), dtype=np.int32)
        under = self.numbers[self.places[:, None, None] + (ways - ways[:, :1]) @ self.strides]
        fits = under.min(axis=2) >= 0
        if self.sorts.size:
            fits &= (self.sorts == ways[:, 0, self.lattice.axes :]).all(axis=2)
        found: Placements = under[fits]
        return found

    def search_placements(self) -> Search[list[Placements] | None]:
        """The placements of each piece, or None if they are too many to hold."""
        found, entries, work = [], 0, 0
        for piece in self.stock:
            found.append(self.placements(piece))
            entries += found[-1].size
            if entries > MOST_ENTRIES:
                return None
            work += 8 * len(self.cells) * piece.size + 4000
            if work > ENTRIES_PER_TURN:
                work = 0
                yield Progress("Fitting the pieces")
        return found
