"""States with their weights, in batches small enough to handle between two yields."""

import sys
from collections.abc import Iterator
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.tiling.solve.counting.encoding import Indices, States, pick

Weights: TypeAlias = NDArray[Any]
"""Positive numbers: `int64` while that is surely enough, and then Python's integers."""

WEIGHT_LIMIT = 2**63
GOLDEN = np.uint64(0x9E3779B97F4A7C15)  # 2^64 over the golden ratio, for Fibonacci hashing
HALF_WORD = np.uint64(32)
STRAGGLERS = 32  # one state in so many may stay unmerged


class Combine(Protocol):
    """How the weights of equal states become one, as with `np.add`."""

    def at(self, stored: Weights, slots: Indices, weights: Weights, /) -> None: ...
    def reduce(self, weights: Weights, /) -> Any: ...


class Batch(NamedTuple):
    states: States
    weights: Weights

    @property
    def size(self) -> int:
        return len(self.weights)

    @property
    def heaviest(self) -> int:
        return int(self.weights.max(initial=0))

    @property
    def nbytes(self) -> int:
        boxed = sys.getsizeof(self.heaviest) + 8 if self.weights.dtype == object else 0
        return self.states.nbytes + self.size * (8 + boxed)

    def take(self, indices: Indices) -> "Batch":
        return Batch(pick(self.states, indices), pick(self.weights, indices))

    def where(self, wanted: NDArray[np.bool_]) -> "Batch":
        return self.take(np.flatnonzero(wanted))


def holding(weights: Weights, greatest: int) -> Weights:
    """The weights, in a type that can hold this number."""
    return weights if greatest < WEIGHT_LIMIT else weights.astype(object, copy=False)


def pop_batch(batches: list[Batch], size: int) -> Batch:
    """Take so many states off the end of the list, or all that there are."""
    taken = []
    while batches and size:
        states, weights = batches.pop()
        if len(weights) > size:
            batches.append(Batch(states[:, size:].copy(), weights[size:].copy()))
        taken.append(Batch(states[:, :size], weights[:size]))
        size -= taken[-1].size
    all_states, all_weights = zip(*taken)
    return Batch(np.concatenate(all_states, axis=1), np.concatenate(all_weights))


class Merger:
    """A hash table that combines the weights of equal states. A weight of 0 is a vacant slot.

    Sorting would do the same, but cannot pause, and is slow in the browser.
    """

    def __init__(self, words: int, count: int, greatest: int, combine: Combine) -> None:
        """Make room for so many states, whose weights combine to no more than `greatest`."""
        self.slots, self.combine = 2 * count + 1, combine
        self.states = np.zeros((words, self.slots), dtype=np.uint64)
        self.weights = np.zeros(self.slots, dtype=np.int64 if greatest < WEIGHT_LIMIT else object)
        self.stragglers: list[Batch] = []

    def add(self, batch: Batch) -> None:
        """Each state tries slot after slot, until it finds a vacant one or its equal.

        The last few are not worth more rounds. They go on unmerged, which changes no count.
        """
        batch = Batch(batch.states, batch.weights.astype(self.weights.dtype, copy=False))
        hashes, few = hashes_of(batch.states), batch.size // STRAGGLERS
        while batch.size > few:
            slots = ((hashes >> HALF_WORD) * np.uint64(self.slots) >> HALF_WORD).astype(np.intp)
            lost = np.flatnonzero(~self.settle(batch, slots))
            batch, hashes = batch.take(lost), pick(hashes, lost) * GOLDEN + GOLDEN
        if batch.size:
            self.stragglers.append(batch)

    def settle(self, batch: Batch, slots: Indices) -> NDArray[np.bool_]:
        """Try one slot for each state, and tell which have found their place."""
        taken = pick(self.weights, slots) != 0
        settled = np.ones(batch.size, dtype=np.bool_)
        for stored, word in zip(self.states, batch.states):
            stored[slots] = np.where(taken, pick(stored, slots), word)
            settled &= pick(stored, slots) == word
        self.combine.at(self.weights, slots, batch.weights * settled)
        return settled

    def batches(self, size: int) -> Iterator[Batch]:
        """What the table holds, read so many slots at a time."""
        yield from self.stragglers
        for start in range(0, self.slots, size):
            used = np.flatnonzero(self.weights[start : start + size] != 0)
            yield Batch(self.states, self.weights).take(used + start)


def hashes_of(states: States) -> NDArray[np.uint64]:
    hashes: NDArray[np.uint64] = states[0] * GOLDEN
    for word in states[1:]:
        hashes = (hashes ^ hashes >> HALF_WORD ^ word) * GOLDEN
    return (hashes ^ hashes >> HALF_WORD) * GOLDEN
