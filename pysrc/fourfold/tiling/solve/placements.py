"""Where shapes fit on a board, on any lattice: as arrays of cell numbers, and as a matrix."""

from collections.abc import Mapping, Sequence
from math import prod
from typing import NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.core import Progress, Search, limits
from fourfold.polyforms.lattice import Cell, Lattice
from fourfold.tiling.puzzle import Puzzle, colored_orientations, orientations
from fourfold.tiling.solve.copies import Stock, stock_of

Placements: TypeAlias = NDArray[np.int32]
"""A row for each placement of one piece: the numbers of its cells."""

MOST_ENTRIES = 2**24  # in the placements of all the pieces together
ENTRIES_PER_TURN = 2**18
ENTRIES_AT_ONCE = 2**20
MOST_BITS = 2**29  # in a matrix


class Region:
    """Some cells, numbered in the order given, and the pieces to cover them with.

    A line is the cells that differ only in x. `numbers` holds each line that has a cell, after an
    empty one that stands for all the rest, with -1 where there is no cell. `starts` says where
    in it each line of the bounding box starts. So a thin board in a huge box takes little room.
    The box has a margin as wide as the largest piece, so that none runs off it or wraps around.
    """

    def __init__(
        self,
        cells: Sequence[Cell],
        stock: Sequence[Stock],
        moves: str,
        lattice: Lattice,
        colors: Mapping[Cell, str] | None = None,
    ) -> None:
        self.cells, self.stock, self.moves, self.lattice = cells, stock, moves, lattice
        self.colors = colors or {}
        self.marks = _codes("".join(colors[cell] for cell in cells) if colors else "")
        margin = max(piece.size for piece in stock)
        points = np.array(cells, dtype=np.int32).reshape(-1, len(stock[0].shape[0]))
        self.sorts = points[:, None, lattice.axes :]  # of cell, which no slide may change
        points = points - points.min(axis=0, initial=limits.BOARD_SIDE) + margin
        length, *sides = (points.max(axis=0, initial=0) + margin + 1).tolist()
        self.strides = np.cumprod([1, *sides[:-1]], dtype=np.int32)
        self.xs, self.lines = points[:, 0], points[:, 1:] @ self.strides
        used = np.flatnonzero(np.bincount(self.lines))
        self.starts = np.zeros(prod(sides), dtype=np.int32)
        self.starts[used] = length * np.arange(1, len(used) + 1, dtype=np.int32)
        self.numbers = np.full(length * (len(used) + 1), -1, dtype=np.int32)
        self.numbers[self.starts[self.lines] + self.xs] = np.arange(len(cells), dtype=np.int32)

    @classmethod
    def of(cls, puzzle: Puzzle) -> Self:
        """A whole board, in the order that keeps the edge of the covered part short."""
        spans = [max(values) - min(values) for values in zip(*puzzle.board)][: puzzle.lattice.axes]
        longest = spans.index(max(spans))
        cells = sorted(sorted(puzzle.board), key=lambda cell: cell[longest])
        return cls(cells, stock_of(puzzle), puzzle.moves, puzzle.lattice, puzzle.colors)

    def placements(self, piece: Stock) -> Placements:
        """Slide each orientation's first cell onto each cell, and keep those that land whole.

        No set of cells comes twice: of two orientations with one shape, the colors match only one.
        """
        if not piece.most or not self.cells:
            return np.empty((0, piece.size), dtype=np.int32)
        if piece.is_gap:
            return np.arange(len(self.cells), dtype=np.int32)[:, None]
        shapes, colors = orientations(piece.shape, self.moves, self.lattice), ("",)
        if piece.colors and self.colors:
            shapes, colors = zip(
                *colored_orientations(piece.shape, piece.colors, self.moves, self.lattice)
            )
        ways, marks = np.array(shapes, dtype=np.int32), _codes("".join(colors))
        steps, found = ways - ways[:, :1], []
        at_once = ENTRIES_AT_ONCE // (len(ways) * piece.size)
        for start in range(0, len(self.cells), at_once):
            some = slice(start, start + at_once)
            lines = self.starts[self.lines[some, None, None] + steps[..., 1:] @ self.strides]
            under = self.numbers[lines + self.xs[some, None, None] + steps[..., 0]]
            fits = under.min(axis=2) >= 0
            if self.sorts.size:
                fits &= (self.sorts[some] == ways[:, 0, self.lattice.axes :]).all(axis=2)
            if marks.size:
                fits &= (self.marks[under] == marks.reshape(len(ways), -1)).all(axis=2)
            found.append(under[fits])
        return np.concatenate(found)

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


def _codes(colors: str) -> NDArray[np.int32]:
    return np.array([ord(color) for color in colors], dtype=np.int32)


class Matrix(NamedTuple):
    """The matrix of an exact cover, with each column as one big integer.

    An item is a cell or a piece: the cells come first, by their numbers, and then the pieces.
    A row is a placement. Bit r of `masks[item]` is set when row r uses that item, so any set of
    rows is an integer too, and one `&` finds those of them that use an item.
    Each of `rows` lists its piece's item and then its cells, the last repeated to fill it.
    """

    rows: NDArray[np.int32]
    masks: list[int]

    @property
    def every_row(self) -> int:
        return (1 << len(self.rows)) - 1

    def narrowed(self, alive: int) -> "Matrix":
        """A matrix of only these rows, whose integers are shorter and so quicker."""
        packed = np.frombuffer(alive.to_bytes((len(self.rows) + 7) // 8, "little"), dtype=np.uint8)
        kept = np.flatnonzero(np.unpackbits(packed, bitorder="little"))
        return _indexed(self.rows[kept], len(self.masks))


def matrix_of(placements: Sequence[Placements] | None, cell_count: int) -> Matrix | None:
    """The matrix of these placements, or None if it would be too large."""
    if placements is None:
        return None
    item_count, row_count = cell_count + len(placements), sum(map(len, placements))
    width = 1 + max(block.shape[1] for block in placements)
    if row_count * (item_count + 32 * width) > MOST_BITS:
        return None
    rows, start = np.empty((row_count, width), dtype=np.int32), 0
    for piece, block in enumerate(placements):
        part, size = rows[start : start + len(block)], block.shape[1]
        part[:, 0] = cell_count + piece
        part[:, 1 : 1 + size] = block
        part[:, 1 + size :] = block[:, -1:]
        start += len(block)
    return _indexed(rows, item_count)


def search_matrix(region: Region) -> Search[Matrix | None]:
    """The matrix of every placement on the region, or None if it would be too large."""
    return matrix_of((yield from region.search_placements()), len(region.cells))


def _indexed(rows: NDArray[np.int32], item_count: int) -> Matrix:
    length = (len(rows) + 7) // 8
    packed = np.zeros(item_count * length, dtype=np.uint8)
    places = rows * length + (np.arange(len(rows), dtype=np.int32) >> 3)[:, None]
    for bit in range(8):  # Rows 8 apart share no byte, so no write hides another.
        packed[places[bit::8]] |= 1 << bit
    data = packed.data
    masks = [
        int.from_bytes(data[k * length : (k + 1) * length], "little") for k in range(item_count)
    ]
    return Matrix(rows, masks)


def bits_of(mask: int) -> list[int]:
    """The positions of the set bits, highest first.

    >>> bits_of(0b1010)
    [3, 1]
    """
    found = []
    while mask:
        found.append(mask.bit_length() - 1)
        mask ^= 1 << found[-1]
    return found
