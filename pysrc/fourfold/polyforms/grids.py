"""The grids that a user can name: squares, hexagons, triangles, cubes and the king's."""

from collections.abc import Iterable
from dataclasses import replace
from math import sqrt

from fourfold.core import choose
from fourfold.polyforms.lattice import SQUARE, Cell, Lattice, Motion

RISE = sqrt(3) / 2  # of a triangle whose side is 1


def group(*generators: Motion) -> tuple[Motion, ...]:
    """Every motion that these make together, beginning with the one that moves nothing."""
    found = [generators[0].then(generators[0].inverse())]
    for motion in found:
        found += [new for step in generators if (new := motion.then(step)) not in found]
    return tuple(found)


def _mirrored(turns: Iterable[Motion], mirror: Motion) -> tuple[Motion, ...]:
    return tuple(mirror.then(turn) for turn in turns)


def _slanted(x: float, y: float) -> tuple[float, float]:
    """Where a point lies whose axes are 60° apart."""
    return x + y / 2, y * RISE


def surrounding_cells(cell: Iterable[int]) -> list[Cell]:
    """The eight cells that share an edge or a corner with this one.

    >>> len(surrounding_cells((3, 4)))
    8
    """
    x, y = cell
    return [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


KING = replace(SQUARE, name="king", neighbors=surrounding_cells)


def _hexagons_around(cell: Cell) -> list[Cell]:
    x, y = cell
    return [(x - 1, y), (x - 1, y + 1), (x, y - 1), (x, y + 1), (x + 1, y - 1), (x + 1, y)]


def _hexagon(cell: Cell) -> list[tuple[float, float]]:
    x, y = cell
    thirds = (1, -2), (2, -1), (1, 1), (-1, 2), (-2, 1), (-1, -1)
    return [_slanted((3 * x + dx) / 3, (3 * y + dy) / 3) for dx, dy in thirds]


_HEX_TURNS = group(Motion(((0, -1), (1, 1))))
HEX = Lattice(
    name="hex",
    axes=2,
    turns=_HEX_TURNS,
    flips=_mirrored(_HEX_TURNS, Motion(((0, 1), (1, 0)))),
    neighbors=_hexagons_around,
    polygon=_hexagon,
)


def _triangles_around(cell: Cell) -> list[Cell]:
    x, y, z = cell
    step = 1 if z else -1
    return sorted([(x, y, 1 - z), (x + step, y, 1 - z), (x, y + step, 1 - z)])


def _triangle(cell: Cell) -> list[tuple[float, float]]:
    x, y, z = cell
    right, below = _slanted(x + 1, y), _slanted(x, y + 1)
    return [right, _slanted(x + 1, y + 1), below] if z else [_slanted(x, y), right, below]


_TRIANGLE_TURNS = group(Motion(((0, -1, 0), (1, 1, 1), (0, 0, -1)), (-1, 0, 1)))
TRIANGLE = Lattice(
    name="triangle",
    axes=2,
    turns=_TRIANGLE_TURNS,
    flips=_mirrored(_TRIANGLE_TURNS, Motion(((0, 1, 0), (1, 0, 0), (0, 0, 1)), (0, 0, 0))),
    neighbors=_triangles_around,
    polygon=_triangle,
    colorings={"checkerboard": lambda cell: cell[2]},
    units=((0, 0, 0), (0, 0, 1)),
)


def _cubes_around(cell: Cell) -> list[Cell]:
    x, y, z = cell
    steps = (-1, 0, 0), (0, -1, 0), (0, 0, -1), (0, 0, 1), (0, 1, 0), (1, 0, 0)
    return [(x + dx, y + dy, z + dz) for dx, dy, dz in steps]


_CUBE_TURNS = group(
    Motion(((0, -1, 0), (1, 0, 0), (0, 0, 1)), (0, 0, 0)),
    Motion(((1, 0, 0), (0, 0, -1), (0, 1, 0)), (0, 0, 0)),
)
CUBE = Lattice(
    name="cube",
    axes=3,
    turns=_CUBE_TURNS,
    flips=_mirrored(_CUBE_TURNS, Motion(((-1, 0, 0), (0, 1, 0), (0, 0, 1)), (0, 0, 0))),
    neighbors=_cubes_around,
    polygon=lambda cell: SQUARE.polygon(cell[:2]),  # in its layer
    colorings=SQUARE.colorings,
    units=((0, 0, 0),),
)

LATTICES = {lattice.name: lattice for lattice in (SQUARE, HEX, TRIANGLE, CUBE, KING)}
GRIDS = {
    "square": "Squares",
    "hex": "Hexagons",
    "triangle": "Triangles",
    "cube": "Cubes",
    "king": "Squares joined by corners too",
}


def lattice_named(word: object) -> Lattice:
    """The grid of this name.

    >>> [len(lattice_named(grid).motions()) for grid in GRIDS]
    [8, 12, 12, 48, 8]
    """
    return choose(LATTICES, word, "the grid")
