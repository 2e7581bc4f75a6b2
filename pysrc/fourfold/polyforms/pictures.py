"""Shapes as rows of text.

Hexagons stand in every other column, and triangles point up or down. The layers of cubes
stand side by side, the lowest first.

    # # .      ^v^      ## | #.
     . # #     v^v      #. | ..
"""

from collections.abc import Sequence
from math import gcd

from fourfold.polyforms.grids import CUBE, HEX, TRIANGLE
from fourfold.polyforms.lattice import SQUARE, Cell, Lattice, Shape

POINTING = "v^"  # by a triangle's third number


def slot_of(cell: Cell, lattice: Lattice) -> tuple[int, int, int]:
    """A cell's layer, row and column in a picture."""
    x, y, *rest = cell
    if lattice is CUBE:
        return rest[0], y, x
    return 0, y, 2 * x + y + sum(rest) if lattice in (HEX, TRIANGLE) else x


def picture_of(shape: Shape, lattice: Lattice = SQUARE) -> list[str]:
    """The rows of a normalized shape.

    >>> picture_of(((0, 0, 0), (0, 0, 1), (1, 0, 1)), CUBE)
    ['#. | ##']
    """
    marks = {slot_of(c, lattice): POINTING[c[2]] if lattice is TRIANGLE else "#" for c in shape}
    layers, rows, columns = (range(min(values), max(values) + 1) for values in zip(*marks))

    def written(z: int, y: int) -> str:
        blanks = ". " if lattice is HEX else ".."
        return "".join(marks.get((z, y, x), blanks[(x - y) % 2]) for x in columns)

    return [" | ".join(written(z, y) for z in layers).rstrip() for y in rows]


def shape_in(rows: Sequence[str], lattice: Lattice = SQUARE) -> Shape | None:
    """The shape of a picture, or None if its marks are out of step with the grid.

    >>> shape_in(["# #", " #"], HEX), shape_in(["##"], HEX)
    (((0, 0), (0, 1), (1, 0)), None)
    """
    if lattice is CUBE:
        layers = enumerate(zip(*(row.replace(" ", "").split("|") for row in rows)))
        cubes = [(x, y, z) for z, layer in layers for x, y, _ in _marks(layer, "#")]
        return CUBE.normalized(cubes) if len(cubes) == len(_marks(rows, "#")) else None
    cells: list[Cell]
    if lattice is HEX:
        cells = [(x - y, y) for x, y, _ in _marks(rows, "#")]
    elif lattice is TRIANGLE:
        cells = [(x - y - z, y, z) for x, y, z in _marks(rows, POINTING)]
    else:
        columns = [x for x, _, _ in _marks(rows, "#.")]
        pitch = gcd(*(x - columns[0] for x in columns)) or 1  # marks may stand apart
        return lattice.normalized((x // pitch, y) for x, y, _ in _marks(rows, "#"))
    if len({x % 2 for x, *_ in cells}) > 1:
        return None
    return lattice.normalized((x // 2, *rest) for x, *rest in cells)


def _marks(rows: Sequence[str], sought: str) -> list[tuple[int, int, int]]:
    """The column and row of each of these marks, and which of them it is."""
    marks = ((x, y, mark) for y, row in enumerate(rows) for x, mark in enumerate(row))
    return [(x, y, sought.index(mark)) for x, y, mark in marks if mark in sought]
