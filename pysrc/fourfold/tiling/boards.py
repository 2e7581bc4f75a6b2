"""Boards by name: `6x10`, `3x4x5`, `hexagon 4` and `triangle 7`."""

import re
from itertools import product
from math import prod

from fourfold.core import InputError, limits, whole_number
from fourfold.core.errors import quoted
from fourfold.polyforms.grids import CUBE, HEX, TRIANGLE
from fourfold.polyforms.lattice import Cell, Lattice

SIZE = re.compile(r"\s*(?:(\d{1,9})\s*[xX×]\s*)?(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*")
FIGURE = re.compile(r"\s*(hexagon|triangle)[- ]?(\d{1,9})\s*", re.IGNORECASE)


def is_board_name(text: object) -> bool:
    """Whether this is a size or a figure, and so no picture."""
    return isinstance(text, str) and bool(SIZE.fullmatch(text) or FIGURE.fullmatch(text))


def is_box(text: object) -> bool:
    """Whether this is a size in three numbers, which only cubes have."""
    return isinstance(text, str) and bool((size := SIZE.fullmatch(text)) and size[1])


def named_board(name: str, lattice: Lattice) -> list[Cell]:
    """The cells of a size, in layers by rows by columns, or of a figure with sides so long.

    >>> [len(named_board(name, HEX)) for name in ("4x7", "hexagon 4", "triangle 7")]
    [28, 37, 28]
    >>> [len(named_board(name, TRIANGLE)) for name in ("6x6", "hexagon 2", "triangle 3")]
    [72, 24, 9]
    """
    if figure := FIGURE.fullmatch(name):
        if lattice not in (HEX, TRIANGLE):
            raise InputError(f"a {figure[1].lower()} needs the grid hex or triangle")
        side = whole_number(int(figure[2]), "the side", 1, 150)
        return (_hexagon if figure[1].lower() == "hexagon" else _triangle)(side, lattice)
    size = SIZE.fullmatch(name)
    assert size
    if size[1] and lattice is not CUBE:
        raise InputError(f"{quoted(name)} is a box, which needs the grid cube")
    return box(int(size[2]), int(size[3]), int(size[1] or 1), lattice)


def box(rows: int, columns: int, layers: int, lattice: Lattice) -> list[Cell]:
    """A rectangle, a parallelogram of hexagons or of pairs of triangles, or a box of cubes."""
    depth = layers if lattice is CUBE else len(lattice.units)
    if (cells := prod((rows, columns, depth))) > limits.BOARD_CELLS:
        raise InputError(f"the board has {cells:,} cells; the limit is {limits.BOARD_CELLS:,}")
    flat = sorted(rectangle(rows, columns))
    if lattice not in (CUBE, TRIANGLE):
        return flat
    heights = range(whole_number(depth, "the number of layers", 1))
    return [(*cell, z) for cell, z in product(flat, heights)]


def rectangle(rows: int, columns: int, left: int = 0, top: int = 0) -> set[Cell]:
    """The cells of a rectangle."""
    whole_number(rows, "the number of rows", 1, limits.BOARD_SIDE)
    whole_number(columns, "the number of columns", 1, limits.BOARD_SIDE)
    return {(left + x, top + y) for x in range(columns) for y in range(rows)}


def _hexagon(side: int, lattice: Lattice) -> list[Cell]:
    across = 2 * side - (lattice is HEX)
    return _slice(across, range(across - side, across + side - (lattice is HEX)), lattice)


def _triangle(side: int, lattice: Lattice) -> list[Cell]:
    return _slice(side, range(side), lattice)


def _slice(side: int, diagonals: range, lattice: Lattice) -> list[Cell]:
    """Part of a rhombus. The sum of a cell's numbers tells which diagonal row it is in."""
    cells = product(range(side), range(side), lattice.units)
    return [(x, y, *unit[2:]) for x, y, unit in cells if x + y + sum(unit) in diagonals]
