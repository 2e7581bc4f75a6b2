"""Cells and shapes, as a user gives them and asks about them."""

from collections.abc import Iterable
from numbers import Integral
from typing import TypeAlias

from fourfold.core import InputError, choose
from fourfold.core.errors import quoted
from fourfold.polyforms.grids import lattice_named
from fourfold.polyforms.lattice import SQUARE, Cell, Lattice, Shape

Cells: TypeAlias = Iterable[Iterable[int]]
"""Cells as a user may give them: any pairs or triples, in any order, anywhere."""

KINDS = {"free": "Free", "one-sided": "One-sided", "fixed": "Fixed"}


def kind_named(word: object, name: str = "the kind") -> str:
    """A kind of polyomino, as a user may spell it.

    >>> kind_named("One sided")
    'one-sided'
    """
    kinds = {kind.replace("-", ""): kind for kind in KINDS}
    letters = "".join(filter(str.isalnum, word)).lower() if isinstance(word, str) else ""
    if letters not in kinds:
        choose(KINDS, word, name)
    return kinds[letters]


def as_cells(cells: Cells, lattice: Lattice = SQUARE) -> list[Cell]:
    """The cells as tuples, once each is seen to be a cell of this grid."""
    size = len(lattice.units[0])
    kind = "pair" if size == 2 else "triple"
    if not isinstance(cells, Iterable):
        raise InputError(f"cells must be a list of {kind}s, not {quoted(cells)}")
    given = [tuple(cell) if isinstance(cell, Iterable) else (cell,) for cell in cells]
    sorts = [unit[lattice.axes :] for unit in lattice.units]
    for cell in given:
        if len(cell) != size or not all(isinstance(value, Integral) for value in cell):
            raise InputError(f"a cell must be a {kind} of whole numbers, not {quoted(list(cell))}")
        if cell[lattice.axes :] not in sorts:
            raise InputError(f"a triangle's third number must be 0 or 1: {quoted(list(cell))}")
    return [tuple(map(int, cell)) for cell in given]


def normalize(cells: Cells, *, grid: str = "square") -> Shape:
    """Slide the cells until they touch both axes, and sort them.

    >>> normalize([(1, 2), (1, 1)])
    ((0, 0), (0, 1))
    """
    lattice = lattice_named(grid)
    return lattice.normalized(as_cells(cells, lattice))


def is_normalized(cells: Cells, *, grid: str = "square") -> bool:
    """Whether the least x and the least y are both 0. The cells may come in any order.

    >>> is_normalized([(0, 1), (0, 0)]), is_normalized([(1, 0), (2, 0)])
    (True, False)
    """
    given = as_cells(cells, lattice_named(grid))
    return tuple(sorted(given)) == normalize(given, grid=grid)


def same_shape(one: Cells, other: Cells, kind: str = "free", *, grid: str = "square") -> bool:
    """Whether two sets of cells are equal up to sliding, turning and flipping.

    One-sided shapes may not be flipped, and fixed ones may only slide.

    >>> same_shape([(0, 0), (1, 0)], [(5, 5), (5, 6)])
    True
    """
    ways = lattice_named(grid).orientations(normalize(one, grid=grid), kind)
    return normalize(other, grid=grid) in ways


def is_polyomino(cells: Cells, n: int | None = None, *, grid: str = "square") -> bool:
    """Whether these are n different cells, in any order, all joined as neighbors.

    >>> is_polyomino([(1, 1), (0, 0), (1, 0)], 3), is_polyomino([(0, 0), (1, 1)])
    (True, False)
    """
    lattice = lattice_named(grid)
    given = as_cells(cells, lattice)
    return n in (None, len(given)) and list(map(len, lattice.islands(given))) == [len(given)]


def extent(shape: Shape) -> tuple[int, int]:
    """The width and height of a shape's bounding box."""
    return max(x for x, _ in shape) + 1, max(y for _, y in shape) + 1
