"""Cells as SVG paths, for the pictures of shapes and of tilings alike."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from fourfold.polyforms.figures import Point, faces_of
from fourfold.polyforms.grids import CUBE
from fourfold.polyforms.lattice import SQUARE, Cell, Lattice


def faces(cells: Iterable[Cell], side: float, lattice: Lattice = SQUARE) -> str:
    """Path data for each cell.

    >>> faces([(1, 0)], 10)
    'M10 0 20 0 20 10 10 10Z'
    """
    return "".join(f"M{' '.join(_corners(cell, side, lattice))}Z" for cell in cells)


def outline(cells: Iterable[Cell], side: float, lattice: Lattice = SQUARE) -> str:
    """Path data for the edges that no two of the cells share. Two that do run it opposite ways."""
    rings = (_corners(cell, side, lattice) for cell in cells)
    edges = dict.fromkeys(edge for ring in rings for edge in zip(ring, ring[1:] + ring[:1]))
    return "".join(f"M{start} {end}" for start, end in edges if (end, start) not in edges)


def closed(rings: Iterable[Iterable[Point]], side: float) -> str:
    """Path data for closed rings.

    >>> closed([[(0, 0), (1, 0), (0, 1 / 3)]], 10)
    'M0 0 10 0 0 3.333Z'
    """
    corners = (
        (f"{round(x * side, 3):.10g} {round(y * side, 3):.10g}" for x, y in r) for r in rings
    )
    return "".join(f"M{' '.join(ring)}Z" for ring in corners)


def solid(colors: Mapping[Cell, str], side: float) -> str:
    """Path elements for cubes, each in its `#rrggbb` color, lit from above."""
    return "".join(
        f'<path d="{closed([corners], side)}" fill="{_shaded(colors[cube], shade)}"/>'
        for cube, corners, shade in faces_of(colors, CUBE)
    )


def _shaded(color: str, shade: float) -> str:
    return "#" + bytes(round(part * (1 - shade)) for part in bytes.fromhex(color[1:])).hex()


@lru_cache(1024)
def _corners(cell: Cell, side: float, lattice: Lattice) -> tuple[str, ...]:
    return tuple(f"{x * side:g} {y * side:g}" for x, y in lattice.polygon(cell))
