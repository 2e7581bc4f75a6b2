"""Who borders whom."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Graph: TypeAlias = list[list[int]]  # each region's neighbors: symmetric, no loops or repeats


def graph_of(count: int, pairs: Sequence[Sequence[int]] | NDArray[Any]) -> Graph:
    """Sorted neighbor lists from pairs, which may come twice or either way round. Loops go."""
    one, other = np.asarray(pairs, dtype=np.int64).reshape(-1, 2).T
    keys = np.sort(np.concatenate([one * count + other, other * count + one]))
    region, neighbor = np.divmod(keys, max(count, 1))
    keep = (np.diff(keys, prepend=-1) > 0) & (region != neighbor)
    flat = neighbor[keep].tolist()
    ends = np.searchsorted(region[keep], np.arange(count + 1)).tolist()
    return [flat[start:end] for start, end in pairwise(ends)]


def borders_of(graph: Graph) -> list[list[int]]:
    """Every border once, as `[i, j]` with i < j."""
    return [[i, j] for i, neighbors in enumerate(graph) for j in neighbors if i < j]
