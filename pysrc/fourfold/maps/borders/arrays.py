"""The array idioms of this package.

Points are complex numbers, so one division turns a segment into another's frame.
A pair of regions is one number, its *key*: the lesser region times 2**32 plus the greater.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.geometry.outlines import Flags, Floats, Indices

Keys: TypeAlias = NDArray[np.int64]
Points: TypeAlias = NDArray[np.complex128]

BATCH = 1 << 15  # rows that are worked on at once


def keys_of(one: Indices, other: Indices) -> Keys:
    """The key of each pair, whichever way round it is given."""
    keys: Keys = np.minimum(one, other).astype(np.int64) << 32 | np.maximum(one, other)
    return keys


def pairs_of(keys: Keys) -> Indices:
    """The pairs that the keys stand for, one a row."""
    return np.stack([keys >> 32, keys & 0xFFFFFFFF], axis=1).astype(np.intp)


def changes(values: NDArray[np.generic]) -> Flags:
    """Which values differ from the one before. The first does."""
    flags = np.ones(len(values), dtype=np.bool_)
    flags[1:] = values[1:] != values[:-1]
    return flags


def union(parts: Iterable[Keys]) -> Keys:
    """All the keys, sorted and once each."""
    keys = np.sort(np.concatenate([np.zeros(0, dtype=np.int64), *parts]))
    return keys[changes(keys)]


def among(keys: Keys, known: Keys) -> Flags:
    """Which keys are in `known`, which is sorted."""
    if not len(known):
        return np.zeros(len(keys), dtype=np.bool_)
    found: Flags = known.take(np.searchsorted(known, keys), mode="clip") == keys
    return found


def spread(starts: Indices, stops: Indices) -> tuple[Indices, Indices]:
    """Every number of every range, after the row of its range.

    >>> [column.tolist() for column in spread(np.array([5, 0]), np.array([7, 1]))]
    [[0, 0, 1], [5, 6, 0]]
    """
    sizes = stops - starts
    rows = np.repeat(np.arange(len(sizes), dtype=np.intp), sizes)
    shifts = stops - np.cumsum(sizes, dtype=np.intp)
    return rows, np.arange(len(rows), dtype=np.intp) + shifts[rows]


def spread_in_batches(starts: Indices, stops: Indices) -> Iterator[tuple[Indices, Indices]]:
    """`spread`, about a batch at a time. No range is split."""
    totals = np.cumsum(stops - starts, dtype=np.int64)
    firsts = np.flatnonzero(changes(totals // BATCH)).tolist()
    for first, last in zip(firsts, [*firsts[1:], len(totals)]):
        rows, numbers = spread(starts[first:last], stops[first:last])
        yield rows + first, numbers


def overlapping(lows: NDArray[Any], highs: NDArray[Any]) -> Iterator[tuple[Indices, Indices]]:
    """Batches of the rows of two closed ranges that meet. `lows` is sorted.

    >>> [rows.tolist() for rows in next(overlapping(np.array([0, 1, 5]), np.array([2, 5, 6])))]
    [[0, 1], [1, 2]]
    """
    nexts = np.arange(1, len(lows) + 1, dtype=np.intp)
    return spread_in_batches(nexts, np.searchsorted(lows, highs, "right"))


def share(part: Floats, whole: Floats) -> Floats:
    """`part / whole`, kept from 0 to 1. A share of nothing is 0."""
    kept = part.clip(np.minimum(whole, 0), np.maximum(whole, 0))
    shares: Floats = kept / np.where(whole == 0, 1, whole)
    return shares


class PairSums(NamedTuple):
    """Pairs of regions, each with a spot where they meet and a row of measures."""

    keys: Keys
    spots: Points
    measures: Floats

    @classmethod
    def of(cls, keys: Keys, spots: Points, *measures: Floats) -> "PairSums":
        """Each pair once, with its sums and the spot where its first measure was greatest."""
        order = np.argsort(keys, kind="stable")
        new, rows = changes(keys[order]), np.stack(measures, axis=1)[order]
        firsts, pair = np.flatnonzero(new), np.cumsum(new) - 1
        best = np.flatnonzero(rows[:, 0] == np.maximum.reduceat(rows[:, 0], firsts)[pair])
        chosen = order[best[changes(pair[best])]]
        return cls(keys[chosen], spots[chosen], np.add.reduceat(rows, firsts))

    @classmethod
    def total(cls, parts: Iterable["PairSums"], width: int) -> "PairSums":
        """The sum of several, in their first `width` measures."""
        empty = cls(union([]), np.zeros(0, dtype=np.complex128), np.zeros((0, width)))
        narrowed = (part._replace(measures=part.measures[:, :width]) for part in parts)
        keys, spots, measures = (np.concatenate(column) for column in zip(empty, *narrowed))
        return cls.of(keys, spots, *measures.T)

    def pick(self, rows: Flags | Indices) -> "PairSums":
        """Some of the pairs."""
        return PairSums._make(column[rows] for column in self)
