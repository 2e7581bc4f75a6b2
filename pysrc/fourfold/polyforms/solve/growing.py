"""The teaching methods: grow shapes a cell at a time, and keep each that is new.

Every step holds `(shape, added, number)`: the grown shape, its newest cell, and a place in the
list of kept shapes of its size, counted from 1.

    keep   the shape is new, and takes that place
    copy   it is the shape in that place, perhaps turned or flipped
"""

from collections.abc import Sequence

from fourfold.core import Search, Step
from fourfold.polyforms.lattice import SQUARE, Cell, Lattice, Shape


class Kept:
    """Shapes of one size, no two the same for their kind."""

    def __init__(self, kind: str, lattice: Lattice) -> None:
        self.kind, self.lattice = kind, lattice
        self.shapes: list[Shape] = []
        self._numbers: dict[Shape, int] = {}  # of every way that each can lie

    def offer(self, cells: list[Cell]) -> Step:
        """Keep the shape of these cells if it is new. The last of them is the one just added."""
        shape = self.lattice.normalized(cells)
        added = shape[sorted(cells).index(cells[-1])]
        if shape in self._numbers:
            return Step("copy", (shape, added, self._numbers[shape]))
        self.shapes.append(shape)
        ways = self.lattice.orientations(shape, self.kind)
        self._numbers |= dict.fromkeys(ways, len(self.shapes))
        return Step("keep", (shape, added, len(self.shapes)))


def grow_one_of_each(n: int, kind: str, lattice: Lattice = SQUARE) -> Search[list[Shape]]:
    """Drop the copies at every size, so that only one of each is grown further."""
    return _grow([kind] * n, lattice)


def grow_every_fixed(n: int, kind: str, lattice: Lattice = SQUARE) -> Search[list[Shape]]:
    """Grow every way that a shape can lie, and drop the turned copies only at the last size."""
    return _grow(["fixed"] * (n - 1) + [kind], lattice)


def _grow(kinds: Sequence[str], lattice: Lattice) -> Search[list[Shape]]:
    parents: list[Shape] = [()]
    for kind in kinds:
        kept = Kept(kind, lattice)
        for parent in parents:
            for cell in _around(parent, lattice):
                yield kept.offer([*parent, cell])
        parents = kept.shapes
    return parents


def _around(shape: Shape, lattice: Lattice) -> list[Cell]:
    """Where a shape can grow. The empty one grows at the origin."""
    beside = {near for cell in shape for near in lattice.neighbors(cell)}
    return sorted(beside.difference(shape)) or list(lattice.units)


def grow_each_once(n: int, kind: str, lattice: Lattice = SQUARE) -> Search[list[Shape]]:
    """Redelmeier's method, which comes to each fixed shape exactly once.

    The first cell is always the shape's least. Once a cell has been tried at some depth, the
    later choices at that depth do without it, and so they never repeat a shape that had it.
    """
    kept = [Kept(kind, lattice) for _ in range(n)]
    stack: list[tuple[list[Cell], list[Cell], set[Cell]]] = [([], [*lattice.units], set())]
    while stack:
        parent, untried, seen = stack[-1]
        if not untried:
            stack.pop()
            continue
        cells = [*parent, untried.pop()]
        yield kept[len(parent)].offer(cells)
        if len(cells) < n:
            new = [c for c in lattice.neighbors(cells[-1]) if c > cells[0] and c not in seen]
            stack.append((cells, untried + new, seen.union(new)))
    return kept[-1].shapes
