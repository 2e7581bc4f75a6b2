"""Matching many states against many bit patterns, 64 patterns at a time.

For each byte of a state, a table gives the set of patterns that agree with that byte's value.
The patterns that match the state are the intersection of those sets.
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.tiling.solve.counting.encoding import Indices, States, pick

Pattern: TypeAlias = tuple[int, int]
"""`(mask, value)` matches a state if `state & mask == value`."""

NIBBLES = np.arange(16, dtype=np.uint8)[:, None]


class Patterns:
    """At least one pattern. In a set of them, bit k stands for the k-th."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        masks, values = zip(*patterns)
        size = max(masks).bit_length() // 8 + 1
        mask_bytes, value_bytes = by_byte(masks, size), by_byte(values, size)
        places = np.flatnonzero(mask_bytes.any(axis=1))
        mask_bytes, value_bytes = mask_bytes[places], value_bytes[places]
        low, high = (nibble_tables(mask_bytes, value_bytes, shift) for shift in (0, 4))
        self.places: list[int] = places.tolist()
        self.tables = (high[:, :, None] & low[:, None, :]).reshape(len(places), 256, -1)

    def sets(self, states: States) -> NDArray[np.uint64]:
        """A row for each state: the set of patterns that it matches."""
        data = states.view(np.uint8)
        found = (
            pick(table, data[place // 8, place % 8 :: 8], axis=0)
            for place, table in zip(self.places, self.tables)
        )
        common: NDArray[np.uint64] = next(found)
        for agreeing in found:
            common &= agreeing
        return common

    def misses(self, states: States) -> NDArray[np.bool_]:
        """Which states match no pattern."""
        first, *others = self.sets(states).T
        for word in others:
            first = first | word
        missed: NDArray[np.bool_] = first == 0
        return missed

    def matches(self, states: States) -> tuple[Indices, Indices]:
        """Every pair of a state and a pattern that it matches. Few bytes of the sets hold any."""
        data = self.sets(states).view(np.uint8)
        busy = np.flatnonzero(data != 0)
        bits = np.flatnonzero(
            np.unpackbits(pick(data.ravel(), busy), bitorder="little").view(np.bool_)
        )
        places = pick(busy, bits >> 3)
        rows = places // data.shape[1]
        return rows, (places - rows * data.shape[1]) << 3 | bits & 7


def by_byte(numbers: Sequence[int], size: int) -> NDArray[np.uint8]:
    """Entry `[b, k]` is byte `b` of the k-th number."""
    data = b"".join([number.to_bytes(size, "little") for number in numbers])
    return np.frombuffer(data, dtype=np.uint8).reshape(-1, size).T


def nibble_tables(
    masks: NDArray[np.uint8], values: NDArray[np.uint8], shift: int
) -> NDArray[np.uint64]:
    """Entry `[b, v]` is the set of patterns that agree with `v` in four bits of byte `b`."""
    places, count = masks.shape
    agree = np.zeros((places, 16, count + -count % 64), dtype=np.bool_)
    agree[:, :, :count] = (masks[:, None] >> shift) & NIBBLES == (values[:, None] >> shift) & 15
    return np.packbits(agree, axis=2, bitorder="little").view(np.uint64)
