"""Redelmeier's method over orbits, on a batch of shapes at a time.

An *orbit* is a cell together with its images under a symmetry. Orbits are
numbered outward from cell (0, 0), and a set of them is an int with those bits.

A growing shape has *untried* orbits beside it. Each child takes one of them,
gives up for good those with lower numbers, and gains the neighbors that no
ancestor has *seen*. So every shape is reached exactly once.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.polyforms.grids import surrounding_cells
from fourfold.polyforms.lattice import Cell, Motion, edge_neighbors
from fourfold.polyforms.solve.counting.shares import Count

Sets: TypeAlias = NDArray[np.uint64]
"""A set of orbits in each row: orbit i is bit `i % 64` of word `i // 64`."""

BATCH = 4096  # parents grown at once
DESCENDANTS = 2.0 ** np.arange(64, dtype=np.float64)  # roughly, by the cells still to add


class Seed(NamedTuple):
    """The orbits that a shape must hold, and those that it must not."""

    filled: int
    empty: int


class Orbits:
    """The orbits of the cells within `reach` steps of cell (0, 0).

    `beside[i]` is the set of orbits that share an edge with orbit i,
    and `around[i]` of those that share at least a corner.
    """

    def __init__(self, motion: Motion, reach: int) -> None:
        self.reach = reach
        self.cells: list[list[Cell]] = []
        self._numbers: dict[Cell, int] = {}
        for cell in _outward(reach):
            if cell not in self._numbers:
                orbit = _orbit_of(cell, motion)
                self._numbers |= dict.fromkeys(orbit, len(self.cells))
                self.cells.append(orbit)
        self.beside = [self.holding(edge_neighbors(orbit[0])) for orbit in self.cells]
        self.around = [self.holding(surrounding_cells(orbit[0])) for orbit in self.cells]

    def holding(self, cells: Iterable[Cell]) -> int:
        """The set of the orbits of these cells."""
        return sum({1 << self._numbers[cell] for cell in cells if cell in self._numbers})

    def cells_in(self, orbits: int) -> list[Cell]:
        """The cells of a set of orbits."""
        return [cell for orbit in members(orbits) for cell in self.cells[orbit]]

    def area(self, orbits: int) -> int:
        """How many cells a set of orbits has."""
        return len(self.cells_in(orbits))

    def next_to(self, orbits: int) -> int:
        """The orbits that share an edge with any of these."""
        near = 0
        for orbit in members(orbits):
            near |= self.beside[orbit]
        return near


def members(bits: int) -> Iterator[int]:
    """The set bits, lowest first."""
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


def _outward(reach: int) -> list[Cell]:
    span = range(-reach, reach + 1)
    by_distance = sorted((abs(x) + abs(y), x, y) for x in span for y in span)
    return [(x, y) for distance, x, y in by_distance if distance <= reach]


def _orbit_of(cell: Cell, motion: Motion) -> list[Cell]:
    ((a, b), (c, d)), (right, down) = motion
    orbit = []
    while cell not in orbit:
        orbit.append(cell)
        x, y = cell
        cell = a * x + b * y + right, c * x + d * y + down
    return orbit


class Shapes(NamedTuple):
    """Growing shapes, one in each row."""

    untried: Sets
    seen: Sets
    missing: NDArray[np.int8]  # cells still to add


class Reach:
    """The orbits that the seeds can reach, numbered afresh to keep the sets short.

    `beside` and `later` have a set for each orbit, `of_size` and `smaller` for each area.
    """

    def __init__(self, orbits: Orbits, seeds: list[Seed], n: int) -> None:
        kept = list(members(_reachable(orbits, seeds, n)))
        self._orbits, self._n = orbits, n
        self._bits = {old: 1 << new for new, old in enumerate(kept)}
        self._words = len(kept) // 64 + 1
        self.sizes = np.array([len(orbits.cells[old]) for old in kept], dtype=np.int8)
        self.beside = self._sets(members(orbits.beside[old]) for old in kept)
        self.later = self._packed(np.triu(np.ones((len(kept),) * 2, dtype=np.bool_), 1))
        areas = np.arange(n + 1, dtype=np.int8)[:, None]
        self.of_size = self._packed(self.sizes == areas)
        self.smaller = self._packed(self.sizes < areas)

    def plant(self, seeds: list[Seed]) -> Shapes:
        """The seeds, ready to grow."""
        decided = [seed.filled | seed.empty for seed in seeds]
        near = [self._orbits.next_to(seed.filled) for seed in seeds]
        return Shapes(
            self._sets(members(a & ~b) for a, b in zip(near, decided)),
            self._sets(members(a | b) for a, b in zip(near, decided)),
            np.array([self._n - self._orbits.area(seed.filled) for seed in seeds], dtype=np.int8),
        )

    def finished_children(self, shapes: Shapes) -> int:
        """How many children have all n cells. They are counted but never made."""
        last = shapes.untried & self.of_size.take(shapes.missing, axis=0)
        return int(np.bitwise_count(last).sum(dtype=np.int64))

    def unfinished_children(self, shapes: Shapes) -> Shapes:
        """The children that have fewer than n cells."""
        choices = shapes.untried & self.smaller.take(shapes.missing, axis=0)
        flags = np.unpackbits(choices.view(np.uint8), bitorder="little").view(np.bool_)
        parent, orbit = np.divmod(np.flatnonzero(flags), 64 * self._words)
        untried, seen, missing = Shapes._make(field.take(parent, axis=0) for field in shapes)
        gained = self.beside.take(orbit, axis=0) & ~seen
        untried = untried & self.later.take(orbit, axis=0) | gained
        return Shapes(untried, seen | gained, missing - self.sizes.take(orbit))

    def _sets(self, sets: Iterable[Iterable[int]]) -> Sets:
        numbers = [sum(self._bits.get(old, 0) for old in orbits) for orbits in sets]
        data = b"".join(number.to_bytes(8 * self._words, "little") for number in numbers)
        return np.frombuffer(data, dtype=np.uint64).reshape(-1, self._words)

    def _packed(self, flags: NDArray[np.bool_]) -> Sets:
        padded = np.pad(flags, ((0, 0), (0, 64 * self._words - flags.shape[1])))
        return np.packbits(padded, axis=1, bitorder="little").view(np.uint64)


def count_growths(orbits: Orbits, seeds: list[Seed], n: int) -> Count:
    """Count the ways to grow any of the seeds to n cells."""
    total = sum(orbits.area(seed.filled) == n for seed in seeds)
    seeds = [seed for seed in seeds if orbits.area(seed.filled) < n]
    if not seeds:
        return total
    reach = Reach(orbits, seeds, n)
    stack, done = _batches(reach.plant(seeds), 1.0), 0.0
    while stack:
        shapes, share = stack.pop()
        total += reach.finished_children(shapes)
        batches = _batches(reach.unfinished_children(shapes), share)
        stack += batches
        done += 0.0 if batches else share
        yield done
    return total


def _batches(shapes: Shapes, share: float) -> list[tuple[Shapes, float]]:
    """The shapes in batches, which divide their share of the work by how far they can grow."""
    cuts = [slice(start, start + BATCH) for start in range(0, len(shapes.missing), BATCH)]
    batches = [Shapes._make(field[cut] for field in shapes) for cut in cuts]
    efforts = [float(DESCENDANTS.take(batch.missing).sum()) for batch in batches]
    whole = sum(efforts)
    return [(batch, share * effort / whole) for batch, effort in zip(batches, efforts)]


def _reachable(orbits: Orbits, seeds: list[Seed], n: int) -> int:
    """The orbits that some seed can grow to without passing n cells."""
    at_area = [0] * (n + 1)
    for seed in seeds:
        at_area[orbits.area(seed.filled)] |= seed.filled
    never = -1
    for seed in seeds:
        never &= seed.empty
    reached = 0
    for area, fresh in enumerate(at_area):
        for orbit in members(orbits.next_to(fresh & ~reached) & ~never):
            if (grown := area + len(orbits.cells[orbit])) <= n:
                at_area[grown] |= 1 << orbit
        reached |= fresh
    return reached
