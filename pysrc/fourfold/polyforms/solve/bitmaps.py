"""Many shapes at once, one uint64 each.

Shapes that share a bounding box go in one array. Cell `(x, y)` of a box of
width w is bit `y * w + x`. A shape of 15 cells has `w + h <= 16`, so its box
has at most 64 cells.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.polyforms.lattice import Cell, Motion

Codes: TypeAlias = NDArray[np.uint64]

NO_CODES: Codes = np.zeros(0, dtype=np.uint64)
BITS: Codes = np.uint64(1) << np.arange(64, dtype=np.uint64)
BYTE_BITS = (np.arange(256, dtype=np.uint64)[:, None] & BITS[:8] > 0).astype(np.uint64)


class Box(NamedTuple):
    """A bounding box, which gives the bits of a code their meaning."""

    width: int
    height: int

    @property
    def sides(self) -> tuple[int, ...]:
        """The width and the height."""
        return self.width, self.height

    def decode(self, codes: Codes) -> NDArray[np.intp]:
        """An array whose entry `[shape, cell]` is `(x, y)`, with each shape's cells sorted."""
        _, bits = set_bits(codes)
        y, x = np.divmod(bits.reshape(len(codes), -1), self.width)
        return np.stack(np.divmod(np.sort(x * self.height + y), self.height), axis=-1)

    def encode(self, cells: Iterable[Cell]) -> np.uint64:
        """The code of these cells."""
        return np.uint64(sum(1 << y * self.width + x for x, y in cells))

    def row(self, y: int) -> np.uint64:
        """The code of one whole row."""
        return self.encode((x, y) for x in range(self.width))

    def column(self, x: int) -> np.uint64:
        """The code of one whole column."""
        return self.encode((x, y) for y in range(self.height))

    def after(self, motion: Motion) -> "Box":
        """The box once it is turned or flipped."""
        return Box(self.height, self.width) if motion.matrix[0][0] == 0 else self


@cache
def destinations(box: Box, motion: Motion, into: Box, left: int = 0) -> Codes:
    """For each cell of a box, its bit once the box is moved and set in `into`, at x = `left`."""
    (a, b), (c, d) = motion.matrix
    y, x = np.divmod(np.arange(box.width * box.height, dtype=np.int64), box.width)
    x, y = a * x + b * y, c * x + d * y
    bits: Codes = BITS[(y - y.min()) * into.width + x - x.min() + left]
    return bits


def rearranged(codes: Codes, bits: Codes) -> Codes:
    """The codes with bit i sent to `bits[i]`, by looking up one byte at a time."""
    as_bytes = _bytes_of(codes)
    result = np.zeros(len(codes), dtype=np.uint64)
    for byte, table in enumerate(_byte_tables(bits.tobytes())):
        result |= table.take(as_bytes[:, byte])
    return result


@cache
def _byte_tables(bits: bytes) -> Codes:
    by_byte = np.frombuffer(bits + bytes(-len(bits) % 64), dtype=np.uint64).reshape(-1, 8)
    return by_byte @ BYTE_BITS.T


def image(codes: Codes, box: Box, motion: Motion) -> Codes:
    """The shapes turned or flipped, as codes in `box.after(motion)`."""
    return rearranged(codes, destinations(box, motion, box.after(motion)))


def spread(codes: Codes, box: Box) -> Codes:
    """The cells of the box that share an edge with a cell of each shape."""
    first, last, down = *_sides(box), np.uint64(box.width)
    one = np.uint64(1)
    beside = (codes & ~last) << one | (codes & ~first) >> one
    near: Codes = beside | codes << down | codes >> down
    return near & np.uint64(2 ** (box.width * box.height) - 1)


@cache
def _sides(box: Box) -> tuple[np.uint64, np.uint64]:
    return box.column(0), box.column(box.width - 1)


def set_bits(codes: Codes) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For every set bit: which code it is in, and which bit it is."""
    found = np.flatnonzero(np.unpackbits(_bytes_of(codes), bitorder="little").view(np.bool_))
    return found >> 6, found & 63


def distinct(codes: NDArray[Any]) -> NDArray[Any]:
    """The codes, sorted, once each."""
    codes = np.sort(codes)
    return np.concatenate([codes[:1], codes[1:][codes[1:] != codes[:-1]]])


def pixels_of(codes: Codes, box: Box) -> NDArray[np.uint8]:
    """An array whose entry `[shape, y, x]` is 1 for a cell of the shape."""
    bits = np.unpackbits(_bytes_of(codes), axis=1, bitorder="little")
    return bits[:, : box.width * box.height].reshape(-1, box.height, box.width)


def _bytes_of(codes: Codes) -> NDArray[np.uint8]:
    return np.ascontiguousarray(codes, dtype="<u8").view(np.uint8).reshape(-1, 8)
