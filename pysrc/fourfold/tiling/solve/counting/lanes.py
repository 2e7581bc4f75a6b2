"""Bit slicing: one fact about many positions, held in one row of bits.

Each position has a lane: bit k of every row is about the k-th position. So one `&` of two words
answers a question for 64 positions. Lanes past the last position hold 0.

                     position  0 1 2 3 4 ...
    cell 7 is open             1 1 0 1 0
    cell 8 is open             1 0 0 1 1
    a domino fits on both      1 0 0 1 0
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Lanes: TypeAlias = NDArray[np.uint64]
"""Rows of bits. The last axis has the words of one row."""

Number: TypeAlias = list[Lanes]
"""A number in every lane, as its binary digits, the lowest first."""

BITS = np.array([1 << bit for bit in range(8)], dtype=np.uint8)[:, None]


def packed(facts: NDArray[Any]) -> Lanes:
    """Rows of bits from a table with a column for each position, where any but 0 is true."""
    rows, positions = facts.shape
    data = np.zeros((rows, -(-positions // 64) * 8), dtype=np.uint8)
    data[:, : -(-positions // 8)] = np.packbits(facts, axis=1, bitorder="little")
    return data.view(np.uint64)


def sliced(sets: NDArray[np.uint64], size: int) -> Lanes:
    """Turn a set for each position, of numbers below `size`, into a row for each number.

    >>> sliced(np.array([[0b01], [0b11], [0b10]], dtype=np.uint64), 2).tolist()
    [[3], [6]]
    """
    by_byte = sets.view(np.uint8)[:, : -(-size // 8)].T.copy()
    return packed((by_byte[:, None] & BITS).reshape(-1, len(sets))[:size])


def set_bits(rows: Lanes) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The row and the lane of every bit that is set. Few words hold any."""
    busy = np.flatnonzero(rows != 0)
    data = rows.ravel()[busy].view(np.uint8)
    bits = np.flatnonzero(np.unpackbits(data, bitorder="little").view(np.bool_))
    words = busy[bits >> 6]
    row = words // rows.shape[1]
    return row, (words - row * rows.shape[1]) << 6 | bits & 63


def combined(operation: np.ufunc, rows: Lanes, choices: NDArray[np.int16]) -> Lanes:
    """For each column of `choices`, the `&` or the `|` of the rows that it names."""
    result: Lanes = rows.take(choices[0], axis=0)
    for chosen in choices[1:]:
        operation(result, rows.take(chosen, axis=0), out=result)
    return result


def total(ones: Lanes) -> Number:
    """Count the bits down the first axis, whose length is a power of two, by adding its halves.

    >>> [int(digit[0]) for digit in total(np.array([[0b11], [0b10]], dtype=np.uint64))]
    [1, 2]
    """
    digits = [ones]
    while half := len(digits[0]) // 2:
        lowest, *higher = digits
        digits, carry = [lowest[:half] ^ lowest[half:]], lowest[:half] & lowest[half:]
        for digit in higher:
            odd = digit[:half] ^ digit[half:]
            digits.append(odd ^ carry)
            carry = odd & carry | digit[:half] & digit[half:]
        digits.append(carry)
    return [digit[0] for digit in digits]


def least(numbers: Number, wanted: Lanes) -> Lanes:
    """In each lane, keep one of the wanted rows: the last of those with the least number."""
    for digit in reversed(numbers):
        some_zero = np.bitwise_or.reduce(wanted & ~digit)
        wanted = wanted & ~(digit & some_zero)
    wanted[:-1] &= ~np.bitwise_or.accumulate(wanted[:0:-1])[::-1]
    return wanted
