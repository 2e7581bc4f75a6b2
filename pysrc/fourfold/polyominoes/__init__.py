"""Polyominoes: shapes made of square cells that are joined by edges."""

from collections.abc import Iterator

from fourfold.polyominoes.catalog import shapes_on
from fourfold.polyominoes.listing import Shelf, listed_degree, shelves
from fourfold.polyominoes.shapes import (
    Shape,
    edge_neighbors,
    is_normalized,
    is_polyomino,
    normalize,
    same_shape,
    surrounding_cells,
)

__all__ = [
    "edge_neighbors",
    "generate_polyominoes",
    "is_normalized",
    "is_polyomino",
    "normalize",
    "same_shape",
    "surrounding_cells",
]


def generate_polyominoes(n: int, kind: str = "free") -> Iterator[Shape]:
    """Yield every polyomino of n cells once, normalized. Work is done only as shapes are taken.

    >>> list(generate_polyominoes(3))
    [((0, 0), (1, 0), (2, 0)), ((0, 0), (0, 1), (1, 0))]
    """
    items = shelves(listed_degree(n, kind), kind)
    return (shape for item in items if isinstance(item, Shelf) for shape in shapes_on(item))
