"""The plane folded by a symmetry. An *orbit* is a cell together with its images.

Orbits are numbered outward from cell (0, 0), and a set of them is an int with those bits.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fourfold.polyforms.lattice import Cell, Motion, edge_neighbors
from fourfold.polyforms.shapes import surrounding_cells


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
