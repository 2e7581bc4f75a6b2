"""The library's calls that list and count polyominoes."""

from collections.abc import Iterator

from fourfold.core import Outcome, solve
from fourfold.polyforms.catalog import shapes_on, sifted
from fourfold.polyforms.census import search_census
from fourfold.polyforms.filters import Filter
from fourfold.polyforms.shapes import Cell, Shape
from fourfold.polyforms.solve.listing import Shelf, listed_degree, shelves
from fourfold.tiling.draw import tiling_svg
from fourfold.tiling.puzzle import Piece, Placement, Puzzle


def generate_polyominoes(
    n: int,
    kind: str = "free",
    *,
    holes: bool | None = None,
    symmetry: str | None = None,
    max_width: int | None = None,
    max_height: int | None = None,
) -> Iterator[Shape]:
    """Yield every polyomino of n cells once, normalized. Work is done only as shapes are taken.

    The keywords keep only shapes with a hole or with none, of one symmetry
    class, or that fit in a box, turned if their kind allows. The classes are
    none, mirror, diagonal, half-turn, two-mirrors, two-diagonals, quarter-turn and full.

    >>> list(generate_polyominoes(3))
    [((0, 0), (1, 0), (2, 0)), ((0, 0), (0, 1), (1, 0))]
    >>> list(generate_polyominoes(5, symmetry="full"))
    [((0, 1), (1, 0), (1, 1), (1, 2), (2, 1))]
    """
    only = Filter(holes, symmetry, max_width, max_height)
    items = sifted(shelves(listed_degree(n, kind), kind), kind, only)
    return (
        PicturedShape(shape)
        for item in items
        if isinstance(item, Shelf)
        for shape in shapes_on(item)
    )


def count_polyominoes(
    n: int, kind: str = "free", *, time_limit: float | None = None
) -> Outcome[int]:
    """Count the polyominoes of n cells without listing them.

    >>> count_polyominoes(10)
    Solved(answer=4655)
    """
    return solve(search_census(n, kind), time_limit)


class PicturedShape(tuple[Cell, ...]):
    """A polyomino's cells."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        puzzle = Puzzle(self, (Piece("A polyomino", self),))
        return tiling_svg(puzzle, [Placement(0, self)], "A polyomino")
