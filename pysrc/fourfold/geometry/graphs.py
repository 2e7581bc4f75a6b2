"""Who borders whom."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Graph: TypeAlias = list[list[int]]  # each region's neighbors: symmetric, no loops or repeats

LISTS_AT_ONCE = 2**12


def graph_of(count: int, pairs: Sequence[Sequence[int]] | NDArray[Any]) -> Graph:
    """Sorted neighbor lists from pairs, which may come twice or either way round. Loops go."""
    one, other = np.asarray(pairs, dtype=np.int64).reshape(-1, 2).T
    keys = np.concatenate([one << 32 | other, other << 32 | one])
    keys[np.tile(one == other, 2)] = -1
    keys.sort()
    keys = keys[np.diff(keys, prepend=-1) > 0]
    ends = keys.searchsorted(np.arange(count + 1, dtype=np.int64) << 32).tolist()
    flat = (keys & 2**32 - 1).tolist()
    return [flat[start:end] for start, end in pairwise(ends)]


def borders_of(graph: Graph) -> list[list[int]]:
    """Every border once, as `[i, j]` with i < j."""
    return [[i, j] for i, neighbors in enumerate(graph) for j in neighbors if i < j]


def border_tables(graph: Graph) -> Iterator[NDArray[np.intp]]:
    """The rows of `borders_of` in arrays, a few thousand regions' at a time.

    >>> [table.tolist() for table in border_tables([[1, 2], [0], [0]])]
    [[[0, 1], [0, 2]]]
    """
    for start in range(0, len(graph), LISTS_AT_ONCE):
        lists = graph[start : start + LISTS_AT_ONCE]
        degree = np.fromiter(map(len, lists), np.intp, len(lists))
        region = np.repeat(np.arange(start, start + len(lists), dtype=np.intp), degree)
        other = np.fromiter(chain.from_iterable(lists), np.intp, len(region))
        yield np.column_stack([region, other]).compress(region < other, axis=0)
