"""How cells look on paper: the rings around flat ones, and the faces of cubes. y runs down."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias, TypedDict

from fourfold.polyforms.lattice import SQUARE, Cell, Lattice

Point: TypeAlias = tuple[float, float]
Ring: TypeAlias = list[Point]

AXES = (0.87, 0.25), (-0.5, 0.43), (0.0, -0.87)
"""Where a step in x, y and z goes on paper. The view is a little off the isometric one,
in which a cube hides all those on its diagonal."""
SIDES = (
    ((1, 0, 0), (1, 0, 1), (1, 1, 1), (1, 1, 0)),
    ((0, 1, 0), (1, 1, 0), (1, 1, 1), (0, 1, 1)),
    ((0, 0, 1), (0, 1, 1), (1, 1, 1), (1, 0, 1)),
)
SHADES = 0.32, 0.15, 0.0  # of the right side, the front and the top


class Face(NamedTuple):
    """A polygon of a cell. Its `shade` is the share of black in its color."""

    cell: Cell
    corners: Ring
    shade: float = 0.0


class Stencil(TypedDict):
    """How the page draws any cell: the faces of its sort, moved a step for each coordinate."""

    steps: list[Point]
    sorts: list[list[tuple[Ring, float]]]  # each face's corners and shade


def stencil_of(lattice: Lattice) -> Stencil:
    """All that the page knows of a grid."""
    origin = lattice.units[0]
    beside = [tuple(int(k == axis) for k in range(len(origin))) for axis in range(lattice.axes)]
    (x0, y0), *moved = (faces_of([cell], lattice)[0].corners[0] for cell in (origin, *beside))
    sorts = [[face[1:] for face in faces_of([unit], lattice)] for unit in lattice.units]
    return {"steps": [(x - x0, y - y0) for x, y in moved], "sorts": sorts}


def faces_of(cells: Iterable[Cell], lattice: Lattice = SQUARE) -> list[Face]:
    """What to paint, from back to front. Of cubes, that is the bare sides that face the viewer.

    >>> from fourfold.polyforms.grids import CUBE
    >>> len(faces_of([(0, 0, 0), (1, 0, 0)], CUBE))
    5
    """
    if lattice.axes == 2:
        return [Face(cell, list(lattice.polygon(cell))) for cell in cells]
    cubes = set(cells)
    return [face for cube in sorted(cubes) for face, cover in _sides(cube) if cover not in cubes]


@lru_cache(4096)
def _sides(cube: Cell) -> list[tuple[Face, Cell]]:
    """The three faces that can be seen, each with the cube that would cover it."""
    return [
        (
            Face(cube, [projected([a + b for a, b in zip(cube, at)]) for at in side], shade),
            tuple(value + (k == axis) for k, value in enumerate(cube)),
        )
        for axis, (side, shade) in enumerate(zip(SIDES, SHADES))
    ]


def projected(spot: Sequence[float]) -> Point:
    """Where a point in space lies on paper."""
    x, y = (sum(value * step for value, step in zip(spot, steps)) for steps in zip(*AXES))
    return x, y


def bounds(rings: Iterable[Iterable[Point]]) -> tuple[float, float, float, float]:
    """`(x0, y0, x1, y1)` around some polygons."""
    xs, ys = zip(*(corner for ring in rings for corner in ring))
    return min(xs), min(ys), max(xs), max(ys)


def rings(cells: Iterable[Cell], lattice: Lattice = SQUARE) -> list[Ring]:
    """The closed outlines of flat cells, or of one layer of cubes, the outermost first.

    Outlines run clockwise and holes the other way. No ring touches itself.

    >>> rings([(0, 0), (1, 0)])
    [[(0, 0), (2, 0), (2, 1), (0, 1)]]
    """
    polygons = ([(round(x, 9), round(y, 9)) for x, y in lattice.polygon(cell)] for cell in cells)
    edges = {edge for ring in polygons for edge in zip(ring, ring[1:] + ring[:1])}
    onward: dict[Point, list[Point]] = {}
    for start, end in sorted(edges):
        if (end, start) not in edges:  # two cells that share an edge run it opposite ways
            onward.setdefault(start, []).append(end)
    found = []
    for start in onward:
        walk = {start: None}
        while ends := onward[next(reversed(walk))]:
            if (corner := ends.pop()) in walk:  # the walk has closed a loop: cut that off
                loop = []
                while corner in walk:
                    loop.append(walk.popitem()[0])
                found.append(_bends(loop[::-1]))
            walk[corner] = None
    return sorted(found, key=_area, reverse=True)


def _bends(ring: Ring) -> Ring:
    """The corners at which a ring does not go straight on."""
    threes = zip(ring[-1:] + ring[:-1], ring, ring[1:] + ring[:1])
    return [b for a, b, c in threes if abs(_area([a, b, c])) > 0.01]


def _area(ring: Ring) -> float:
    return sum(x * v - y * u for (x, y), (u, v) in zip(ring, ring[1:] + ring[:1])) / 2
