"""Pockets: groups of cells too small for any piece, which a partial tiling must not wall in."""

from typing import NamedTuple

from fourfold.polyforms.lattice import Shape, edge_neighbors
from fourfold.tiling.solve.counting.cover import Cover

SHAPES: tuple[Shape, ...] = (((0, 0),), ((0, 0), (0, 1)), ((0, 0), (1, 0)))
RIMS = [
    sorted({near for cell in shape for near in edge_neighbors(cell)} - set(shape))
    for shape in SHAPES
]


class Pocket(NamedTuple):
    """The items in a pocket and those around it. Bit k of each is item `base + k`."""

    base: int
    inside: int
    walls: int


class Pockets:
    """A cover's pockets, worked out as the sweep comes to them."""

    def __init__(self, cover: Cover) -> None:
        board = cover.board
        self.smallest = min((len(piece.shape) for piece in board.pieces), default=0)
        self.item_at = dict(zip(board.cells, cover.item_of))
        self.cell_of = dict(zip(cover.item_of[::-1], board.cells[::-1]))
        self.known: dict[int, list[Pocket]] = {}

    def at(self, item: int) -> list[Pocket]:
        """The pockets that start at this item."""
        if item not in self.known:
            around = [
                (self.items_under(shape, item), self.items_under(tuple(rim), item))
                for shape, rim in zip(SHAPES, RIMS)
                if len(shape) < self.smallest
            ]
            self.known[item] = [
                pocket(inside, walls) for inside, walls in around if not inside & walls
            ]
        return self.known[item]

    def items_under(self, shape: Shape, item: int) -> set[int]:
        x, y = self.cell_of[item]
        cells = [(x + dx, y + dy) for dx, dy in shape]
        return {self.item_at[cell] for cell in cells if cell in self.item_at}


def pocket(inside: set[int], walls: set[int]) -> Pocket:
    base = min(inside | walls)
    return Pocket(base, *(sum(1 << (item - base) for item in items) for items in (inside, walls)))
