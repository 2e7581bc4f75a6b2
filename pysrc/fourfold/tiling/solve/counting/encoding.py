"""How a partial tiling is packed into bits.

When the sweep is at item `i`, every earlier item is covered and none from `i + span` on is.
So a state need only hold the `span` items between, and how often each piece has been used:

    bits 0 to span - 1    a ring: bit `j % span` is set if item `j` is covered
    the bits above        a counter for each piece with a limit; none straddles two words

An array of states has a column for each, and a row for each 64-bit word, the lowest first.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from fourfold.tiling.solve.counting.cover import Cover

States: TypeAlias = NDArray[np.uint64]
Indices: TypeAlias = NDArray[np.intp]
Scalar = TypeVar("Scalar", bound=np.generic)


class BitField(NamedTuple):
    """A piece's field. With no `most`, it stops counting at `least`, so that more states merge."""

    start: int
    width: int
    least: int
    most: int | None

    def read(self, states: States) -> NDArray[np.uint64]:
        word, shift = divmod(self.start, 64)
        values: NDArray[np.uint64] = states[word] >> np.uint64(shift)
        return values & np.uint64((1 << self.width) - 1)

    def saturate(self, states: States) -> None:
        word, shift = divmod(self.start, 64)
        least = np.uint64(self.least)
        states[word] -= (np.maximum(self.read(states), least) - least) << np.uint64(shift)


class Encoding(NamedTuple):
    span: int
    counters: dict[int, BitField]
    words: int

    def ring(self, items: int, first: int) -> int:
        """Where these items lie in the ring. Bit k of `items` is item `first + k`.

        >>> bin(Encoding(4, {}, 1).ring(0b011, first=7))
        '0b1001'
        """
        turned = items << (first % self.span)
        return (turned | turned >> self.span) & ((1 << self.span) - 1)

    def pack(self, numbers: Sequence[int]) -> States:
        """States from Python's integers."""
        data = b"".join([number.to_bytes(8 * self.words, "little") for number in numbers])
        return np.frombuffer(data, dtype=np.uint64).reshape(-1, self.words).T.copy()


def encoding_of(cover: Cover) -> Encoding:
    counters, end = {}, cover.span
    at_once = min(len(cover.board.lattice.turns), 6)  # copies in one option: the longest orbit
    for number in cover.last_chance:
        least, most = cover.board.pieces[number].least, cover.board.pieces[number].most
        if least or most is not None:
            # A piece used at most once is never tried twice. Others are tried and then checked.
            width = 1 if most == 1 else ((most or least) + at_once).bit_length()
            start = end if end % 64 + width <= 64 else end + -end % 64
            counters[number], end = BitField(start, width, least, most), start + width
    return Encoding(cover.span, counters, (end + 63) // 64)


def pick(array: NDArray[Scalar], indices: NDArray[Any], axis: int = -1) -> NDArray[Scalar]:
    """The entries at these indices, in the way that is fastest in the browser.

    That is plain indexing for a single row, and otherwise "wrap", though none is out of range.
    """
    if array.ndim == 1:
        picked: NDArray[Scalar] = array[indices]
        return picked
    if axis == -1 and len(array) == 1:
        return pick(array[0], indices)[None]
    return array.take(indices, axis=axis, mode="wrap")
