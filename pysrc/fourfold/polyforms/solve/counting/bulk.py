"""Count the fixed shapes of any grid by Redelmeier's method, with the last three cells in bulk.

A shape grows from its least cell. It has *untried* cells beside it, and the cells that are not
yet *seen* beside it are *free*. Each child takes one untried cell, gives up for good those
with lower numbers, and gains that cell's free neighbors. So every shape is reached exactly once.
"""

from itertools import combinations
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.polyforms.lattice import Cell, Lattice
from fourfold.polyforms.solve.counting.shares import Count, weighted_sum

Sets: TypeAlias = NDArray[np.uint8]
"""A set of cells in each row: cell i is bit `i % 8` of byte `i // 8`."""

BATCH = 2048  # shapes handled at once
IN_BULK = 3


def count_in_bulk(n: int, lattice: Lattice) -> Count:
    """Count the fixed shapes of n cells."""
    return weighted_sum([(1, _count_from(least, n, lattice), 1.0) for least in lattice.units])


class Field:
    """The cells that a shape of n cells can reach from its least one, which is number 0.

    One more number stands for all other cells, and is seen from the start.
    """

    def __init__(self, least: Cell, n: int, lattice: Lattice) -> None:
        cells = [cell for cell in lattice.steps_from(least, n - 1) if cell >= least]
        numbers, other = {cell: number for number, cell in enumerate(cells)}, len(cells)
        around = lattice.neighbors(least)
        rows = [[numbers.get(near, other) for near in lattice.neighbors(cell)] for cell in cells]
        self.neighbors = np.array([*rows, [other] * len(around)], dtype=np.intp)
        self.touching = [  # the pairs of a cell's neighbors that are beside each other
            (i, j)
            for (i, one), (j, two) in combinations(enumerate(around), 2)
            if two in lattice.neighbors(one)
        ]
        alone = _packed(np.eye(other + 1, dtype=np.bool_))
        self.beside: Sets = np.bitwise_or.reduce(alone[self.neighbors], axis=1)
        self.later = _packed(~np.tri(other + 1, dtype=np.bool_))
        self.start = alone[:1], alone[:1] | alone[-1:]

    def children(self, untried: Sets, seen: Sets) -> tuple[Sets, Sets]:
        """The untried and the seen cells of every child of some shapes."""
        flags = np.unpackbits(untried, bitorder="little").view(np.bool_)
        parent, cell = np.divmod(np.flatnonzero(flags), 8 * untried.shape[1])
        untried, seen = untried.take(parent, axis=0), seen.take(parent, axis=0)
        gained = self.beside.take(cell, axis=0) & ~seen
        return untried & self.later.take(cell, axis=0) | gained, seen | gained

    def triples(self, untried: Sets, seen: Sets) -> int:
        """In how many ways these shapes can take three more cells, by how many are untried.

        Arrays here have a row for each cell that matters to the batch, and a column a shape.
        """
        if not untried.any():
            return 0
        rim = np.flatnonzero(np.unpackbits(np.bitwise_or.reduce(untried), bitorder="little"))
        outer = np.flatnonzero(np.bincount(self.neighbors[rim].ravel()))
        near = np.flatnonzero(np.bincount(np.append(self.neighbors[outer], [*outer, *rim])))
        waiting, free = _bits(untried, near), _bits(~seen, near)
        rim_row, outer_row = np.searchsorted(near, rim), np.searchsorted(near, outer)
        by_rim = np.searchsorted(near, self.neighbors[rim].T)
        by_outer = np.searchsorted(near, self.neighbors[outer].T)

        on_rim, exits = waiting[rim_row], free[by_rim]
        u = on_rim.sum(axis=0, dtype=np.uint8).astype(np.int64)
        m = waiting[by_outer].sum(axis=0, dtype=np.uint8) * free[outer_row]  # a free cell's untried
        onward = free[by_outer].sum(axis=0, dtype=np.uint8)  # and its free neighbors
        f = exits.sum(axis=0, dtype=np.uint8)  # an untried cell's free neighbors
        touching = sum((exits[i] & exits[j] for i, j in self.touching), np.zeros_like(f))

        three = _total(u * (u - 1) * (u - 2)) // 6
        two = _total((u - 1) * m.sum(axis=0, dtype=np.uint16)) - _total(m * (m - 1)) // 2
        forks = _total(on_rim * f * (f - 1)) // 2
        chains = _total(m * onward) - 2 * _total(on_rim * touching)
        return three + two + forks + chains


def _count_from(least: Cell, n: int, lattice: Lattice) -> Count:
    field, last = Field(least, n, lattice), IN_BULK if n >= IN_BULK else 0
    stack, total, done = [(*field.start, n, 1.0)], 0, 0.0
    while stack:
        untried, seen, missing, share = stack.pop()
        if missing == last:
            total += field.triples(untried, seen) if last else len(untried)
            done += share
        else:
            untried, seen = field.children(untried, seen)
            cuts = [slice(start, start + BATCH) for start in range(0, len(seen), BATCH)]
            stack += [(untried[cut], seen[cut], missing - 1, share / len(cuts)) for cut in cuts]
        yield done
    return total


def _packed(flags: NDArray[np.bool_]) -> Sets:
    return np.packbits(flags, axis=1, bitorder="little")


def _bits(sets: Sets, cells: NDArray[np.intp]) -> NDArray[np.uint8]:
    """For each of these cells, a row with a 1 for each set that has it."""
    masks = (1 << cells % 8).astype(np.uint8)[:, None]
    flags: NDArray[np.bool_] = sets.T.copy()[cells // 8] & masks != 0
    return flags.view(np.uint8)


def _total(values: NDArray[np.integer]) -> int:
    return int(values.sum(dtype=np.int64))
