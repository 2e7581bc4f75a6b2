"""The library's calls that list, count and check shapes."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import ClassVar

from fourfold.core import InputError, Outcome, finish, solve
from fourfold.core.errors import quoted
from fourfold.core.options import changed
from fourfold.core.verdict import Verdict
from fourfold.core.words import at
from fourfold.polyforms.answers import Entry, read_shapes
from fourfold.polyforms.catalog import listing, search_census, shapes_on
from fourfold.polyforms.draw import Card, sheet
from fourfold.polyforms.filters import NO_FILTER
from fourfold.polyforms.grade import grade_shapes
from fourfold.polyforms.grids import lattice_named
from fourfold.polyforms.lattice import SQUARE, Cell, Lattice, Shape
from fourfold.polyforms.shapes import Cells, as_cells, kind_named
from fourfold.polyforms.solve.listing import Shelf
from fourfold.polyforms.words import polyform


def generate_polyominoes(
    n: int,
    kind: str = "free",
    *,
    grid: str = "square",
    holes: bool | None = None,
    symmetry: str | None = None,
    max_width: int | None = None,
    max_height: int | None = None,
) -> Iterator[Shape]:
    """Yield every polyomino of n cells once, normalized. No work is done until one is taken.

    The grid is square, hex, triangle, cube or king. The other keywords keep only shapes with a
    hole or with none, of one symmetry class, or that fit in a box, turned if their kind allows.
    On squares the classes are none, mirror, diagonal, half-turn, two-mirrors, two-diagonals,
    quarter-turn and full.

    >>> list(generate_polyominoes(3))
    [((0, 0), (1, 0), (2, 0)), ((0, 0), (0, 1), (1, 0))]
    >>> list(generate_polyominoes(5, symmetry="full"))
    [((0, 1), (1, 0), (1, 1), (1, 2), (2, 1))]
    >>> len(list(generate_polyominoes(6, grid="triangle")))
    12
    """
    box = {"max_width": max_width, "max_height": max_height}
    only = changed(NO_FILTER, {"holes": holes, "symmetry": symmetry, **box})
    lattice = lattice_named(grid)
    found = (item for item in listing(n, kind, only, lattice) if isinstance(item, Shelf))
    pictured = _pictured(lattice)
    return (pictured(shape) for shelf in found for shape in shapes_on(shelf))


def count_polyominoes(
    n: int, kind: str = "free", *, grid: str = "square", time_limit: float | None = None
) -> Outcome[int]:
    """Count the polyominoes of n cells without listing them.

    >>> count_polyominoes(10)
    Solved(answer=4655)
    """
    return solve(search_census(n, kind, NO_FILTER, lattice_named(grid)), time_limit)


def check_polyominoes(
    n: int, shapes: Iterable[Cells] | str, kind: str = "free", *, grid: str = "square"
) -> Verdict:
    """Judge a list that should hold every polyomino of n cells once, normalized.

    The shapes may come in any order and lie any way. Text is read as `fourfold check` reads it.

    >>> check_polyominoes(2, [[(0, 0), (0, 1)]]).right
    True
    >>> list(check_polyominoes(3, [[(0, 0), (1, 0), (2, 0)]]).reasons())
    ['A shape is missing: [[0, 0], [0, 1], [1, 0]].']
    """
    lattice = lattice_named(grid)
    if isinstance(shapes, str):
        entries = read_shapes(shapes, lattice)
    elif isinstance(shapes, Iterable):
        entries = [_entry(number, cells, lattice) for number, cells in enumerate(shapes, 1)]
    else:
        raise InputError(f"the shapes must be a list, not {quoted(shapes)}")
    return finish(grade_shapes(n, kind_named(kind), entries, NO_FILTER, lattice))


def _entry(number: int, cells: Cells, lattice: Lattice) -> Entry:
    with at(f"shape {number}"):
        return Entry(number, as_cells(cells, lattice))


class PicturedShape(tuple[Cell, ...]):
    """A polyomino's cells."""

    __slots__ = ()
    lattice: ClassVar[Lattice] = SQUARE

    def _repr_svg_(self) -> str:
        return sheet([Card(self)], f"A {polyform(self.lattice)}", lattice=self.lattice)

    def __reduce__(self) -> tuple[object, ...]:
        return tuple, (tuple(self),)


@cache
def _pictured(lattice: Lattice) -> type[PicturedShape]:
    """A tuple has no room for its grid, so each grid has a class."""
    return type("PicturedShape", (PicturedShape,), {"__slots__": (), "lattice": lattice})
