"""Where shapes fit on a board, as arrays of cell numbers."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.core import Progress, Search
from fourfold.polyforms.shapes import Cell, Shape, images
from fourfold.tiling.solve.copies import Stock

Spots: TypeAlias = NDArray[np.int32]
"""A row for each placement of one piece: the numbers of its cells."""

MOST_ENTRIES = 2**24  # in the spots of all the pieces together
ENTRIES_PER_TURN = 2**18


@lru_cache(maxsize=4096)
def lyings(shape: Shape, moves: str) -> tuple[Shape, ...]:
    """The different ways that a piece can lie."""
    return tuple(images(shape, moves))


class Grid:
    """Some cells, numbered in the order given.

    `numbers` is their bounding box, row after row, with -1 where there is no cell. Its margin
    is as wide as the largest piece, so that none runs off the array or wraps around.
    """

    def __init__(self, cells: Sequence[Cell], stock: Sequence[Stock], moves: str) -> None:
        self.cells, self.stock, self.moves = cells, stock, moves
        margin = max(piece.size for piece in stock)
        xy = np.array(cells, dtype=np.int32)
        x, y = (xy - xy.min(axis=0) + margin).T
        self.stride = int(x.max()) + margin
        self.places = y * self.stride + x
        self.numbers = np.full(self.stride * (int(y.max()) + margin + 1), -1, dtype=np.int32)
        self.numbers[self.places] = np.arange(len(cells), dtype=np.int32)

    def spots(self, piece: Stock) -> Spots:
        """Every way to put the piece on these cells; none if no copy may be used."""
        if not piece.most:
            return np.empty((0, piece.size), dtype=np.int32)
        ways = np.array(lyings(piece.shape, self.moves), dtype=np.int32)
        offsets = ways[:, :, 1] * self.stride + ways[:, :, 0]
        under = self.numbers[self.places[:, None, None] + (offsets - offsets[:, :1])]
        found: Spots = under[under.min(axis=2) >= 0]
        return found

    def search_spots(self) -> Search[list[Spots] | None]:
        """The spots of each piece, or None if they are too many to hold."""
        found, entries, work = [], 0, 0
        for piece in self.stock:
            found.append(self.spots(piece))
            entries += found[-1].size
            if entries > MOST_ENTRIES:
                return None
            work += 8 * len(self.cells) * piece.size + 4000
            if work > ENTRIES_PER_TURN:
                work = 0
                yield Progress("Fitting the pieces")
        return found


def along_short_side(cells: Sequence[Cell]) -> list[Cell]:
    """The cells in the order that keeps the edge of the covered part short."""
    xs, ys = zip(*cells)
    wide = max(xs) - min(xs) >= max(ys) - min(ys)
    return sorted(cells) if wide else sorted(cells, key=lambda cell: cell[::-1])
