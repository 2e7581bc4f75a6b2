"""Count the fixed shapes of any grid that a turn or a flip leaves as they are.

An *orbit* is a cell together with its images. Such a shape is a set of orbits that touch, so
Redelmeier's method can grow it from its *root*: the orbit nearest to the center, axis or mirror.
Orbits may touch and still make a shape in several parts, which counts only once they have met.
These shapes are few, about the square root of all, so plain Python will do.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product
from operator import add, sub
from typing import NamedTuple

from fourfold.polyforms.lattice import Cell, Lattice, Motion
from fourfold.polyforms.solve.counting.shares import Count, weighted_sum

SHAPES_PER_YIELD = 250
JOINED = -1  # in place of the shore, once a shape is in one part


class Rank(NamedTuple):
    """The order of orbits. A slide along the axis or the mirror changes only the `place`."""

    spread: int  # steps from a cell to its nearest image
    pattern: tuple[Cell, ...]  # the cells as seen from their middle
    place: Cell


class Orbit(NamedTuple):
    """A cell and its images. A set of cells is an int, with a bit for each."""

    cell: Cell
    bits: int
    size: int
    rank: Rank


def count_kept(n: int, motion: Motion, lattice: Lattice) -> Count:
    """Count the fixed shapes of n cells that the motion maps to themselves."""
    symmetries = (Orbits(placed, n, lattice) for placed in _placings(motion, lattice))
    terms = [(1, one.count_from(root), 1.0) for one in symmetries for root in one.roots()]
    return (yield from weighted_sum(terms))


def _placings(motion: Motion, lattice: Lattice) -> Iterator[Motion]:
    """The motion with its center at each different sort of place, as on a cell or an edge."""

    def slides(reach: int) -> list[Cell]:
        rest = (0,) * (len(motion.shift) - lattice.axes)
        near = product(range(-reach, reach + 1), repeat=lattice.axes)
        return sorted((slide + rest for slide in near), key=lambda slide: sum(map(abs, slide)))

    # Moving the center by a slide adds to the shift that slide, less its image.
    images = motion._replace(shift=lattice.turns[0].shift).apply(slides(2))
    alike = [tuple(map(sub, slide, image)) for slide, image in zip(slides(2), images)]
    met: set[Cell] = set()
    for slide in slides(1):
        if slide not in met:
            met.update(tuple(map(add, slide, other)) for other in alike)
            placed = motion._replace(shift=tuple(map(add, motion.shift, slide)))
            if _powers(placed)[-1] == lattice.turns[0]:  # or else it glides away
                yield placed


def _powers(motion: Motion) -> list[Motion]:
    """The motion done once, twice and so on, until nothing is left of it but a slide."""
    powers = [motion]
    while (power := powers[-1].then(motion)).matrix != motion.matrix:
        powers.append(power)
    return powers


class Orbits:
    """The orbits of one motion. They are found, and their cells given bits, as they are needed."""

    def __init__(self, motion: Motion, n: int, lattice: Lattice) -> None:
        self.n, self.lattice, self.powers = n, lattice, _powers(motion)[:-1]
        self.steps = {unit[lattice.axes :]: _steps(unit, n, lattice) for unit in lattice.units}
        self.bits: dict[Cell, int] = {}
        self.around: dict[int, int] = {}  # the neighbors of the cell with each bit
        self.found: dict[Cell, Orbit] = {}

    def roots(self) -> list[Orbit]:
        """One orbit of each pattern, if n cells could join it up.

        Unless it is on an axis, that takes a ring with `spread` cells for each power.
        """
        n, order, units = self.n, len(self.powers) + 1, self.lattice.units
        cells = list(_steps(units[0], n // 2 + 2 * len(units), self.lattice))
        roots: dict[tuple[Cell, ...], Cell] = {}
        for cell, *images in zip(cells, *(power.apply(cells) for power in self.powers)):
            spread = min(self._distance(cell, image) for image in images)
            if spread == 0 or (n % order == 0 and order * spread <= n):
                roots.setdefault(self._rank(cell, images).pattern, cell)
        return [self._orbit(cell) for cell in roots.values()]

    def count_from(self, root: Orbit) -> Count:
        """Count the shapes in which no orbit ranks before this one.

        The `stray` cells are not yet joined to the root's own. They are once they meet its `shore`.
        """

        @cache
        def beside(cell: Cell) -> list[Orbit]:
            near = dict.fromkeys(map(self._orbit, self.lattice.neighbors(cell)))
            return [other for other in near if other.rank > root.rank]

        stack, total, grown = [([root], root.bits, self.n, 0, self.bits[root.cell])], 0, 0
        while stack:
            untried, seen, missing, parent_stray, parent_shore = stack.pop()
            for after, (cell, bits, size, _) in enumerate(untried, 1):
                stray, shore = parent_stray | bits, parent_shore
                while shore != JOINED and (met := stray & shore):
                    stray ^= (bit := met & -met)
                    shore = shore | self.around[bit] if stray else JOINED
                if size == missing:
                    total += shore == JOINED
                elif size < missing:
                    new = [other for other in beside(cell) if not other.bits & seen]
                    now_seen = seen + sum(other.bits for other in new)
                    stack.append((untried[after:] + new, now_seen, missing - size, stray, shore))
            if (grown := grown + 1) % SHAPES_PER_YIELD == 0:
                yield 0.0
        return total

    def _orbit(self, cell: Cell) -> Orbit:
        if cell not in self.found:
            images = [power.apply([cell])[0] for power in self.powers]
            cells = dict.fromkeys([cell, *images])
            for one in cells:
                self.around[self._bit(one)] = sum(map(self._bit, self.lattice.neighbors(one)))
            orbit = Orbit(cell, sum(map(self._bit, cells)), len(cells), self._rank(cell, images))
            self.found |= dict.fromkeys(cells, orbit)
        return self.found[cell]

    def _bit(self, cell: Cell) -> int:
        return self.bits.setdefault(cell, 1 << len(self.bits))

    def _rank(self, cell: Cell, images: list[Cell]) -> Rank:
        cells, axes = {cell, *images}, self.lattice.axes
        place = tuple(map(sum, zip(*cells)))[:axes]
        pattern = ((*(len(cells) * x - at for x, at in zip(c, place)), *c[axes:]) for c in cells)
        spread = min(self._distance(cell, image) for image in images)
        return Rank(spread, tuple(sorted(pattern)), place)

    def _distance(self, start: Cell, end: Cell) -> int:
        """The steps from one cell to another, or n + 1 if they are more than n."""
        axes = self.lattice.axes
        way = (*map(sub, end[:axes], start), *end[axes:])
        return self.steps[start[axes:]].get(way, self.n + 1)


@cache
def _steps(cell: Cell, reach: int, lattice: Lattice) -> dict[Cell, int]:
    return lattice.steps_from(cell, reach)
