"""The matrix of an exact cover, with each column as one big integer.

An item is a cell or a piece: the cells come first, by their numbers, and then the pieces.
A row is a placement. Bit r of `masks[item]` is set when row r uses that item, so any set of
rows is an integer too, and one `&` finds those of them that use an item.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fourfold.core import Search
from fourfold.tiling.solve.placements import Placements, Region

MOST_BITS = 2**29


class Matrix(NamedTuple):
    """Each of `rows` lists its piece's item and then its cells, the last repeated to fill it."""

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
