"""The teaching methods: grow polyominoes a cell at a time, and keep each that is new.

Every step holds `(shape, added, number)`: the grown shape, its newest cell, and a place in the
list of kept shapes of its size, counted from 1.

    keep   the shape is new, and takes that place
    copy   it is the shape in that place, perhaps turned or flipped
"""

from collections.abc import Sequence

from fourfold.core import Search, Step
from fourfold.polyforms.lattice import SQUARE, Cell, Shape

ORIGIN: Cell = (0, 0)


class Kept:
    """Shapes of one size, no two the same for their kind."""

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.shapes: list[Shape] = []
        self._numbers: dict[Shape, int] = {}  # of every way that each can lie

    def offer(self, cells: list[Cell]) -> Step:
        """Keep the shape of these cells if it is new. The last of them is the one just added."""
        shape = SQUARE.normalized(cells)
        added = shape[sorted(cells).index(cells[-1])]
        if shape in self._numbers:
            return Step("copy", (shape, added, self._numbers[shape]))
        self.shapes.append(shape)
        self._numbers |= dict.fromkeys(SQUARE.orientations(shape, self.kind), len(self.shapes))
        return Step("keep", (shape, added, len(self.shapes)))


def grow_one_of_each(n: int, kind: str) -> Search[list[Shape]]:
    """Drop the copies at every size, so that only one of each is grown further."""
    return _grow([kind] * n)


def grow_every_fixed(n: int, kind: str) -> Search[list[Shape]]:
    """Grow every way that a shape can lie, and drop the turned copies only at the last size."""
    return _grow(["fixed"] * (n - 1) + [kind])


def _grow(kinds: Sequence[str]) -> Search[list[Shape]]:
    parents: list[Shape] = [()]
    for kind in kinds:
        kept = Kept(kind)
        for parent in parents:
            for cell in _around(parent):
                yield kept.offer([*parent, cell])
        parents = kept.shapes
    return parents


def _around(shape: Shape) -> list[Cell]:
    """Where a shape can grow. The empty one grows at the origin."""
    beside = {near for cell in shape for near in SQUARE.neighbors(cell)}
    return sorted(beside.difference(shape)) or [ORIGIN]


def grow_each_once(n: int, kind: str) -> Search[list[Shape]]:
    """Redelmeier's method, which comes to each fixed shape exactly once.

    The origin is always the shape's least cell. Once a cell has been tried at some depth, the
    later choices at that depth do without it, and so they never repeat a shape that had it.
    """
    kept = [Kept(kind) for _ in range(n)]
    stack: list[tuple[list[Cell], list[Cell], set[Cell]]] = [([], [ORIGIN], {ORIGIN})]
    while stack:
        parent, untried, seen = stack[-1]
        if not untried:
            stack.pop()
            continue
        cells = [*parent, untried.pop()]
        yield kept[len(parent)].offer(cells)
        if len(cells) < n:
            new = [c for c in SQUARE.neighbors(cells[-1]) if c > ORIGIN and c not in seen]
            stack.append((cells, untried + new, seen.union(new)))
    return kept[-1].shapes
