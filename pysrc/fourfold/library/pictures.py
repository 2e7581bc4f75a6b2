"""Plain lists and tuples that a notebook shows as pictures."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from fourfold.formats.tilingsvg import tiling_svg
from fourfold.polyominoes.shapes import Cell
from fourfold.polyominoes.tiling.puzzle import Piece, Placement, Puzzle

T = TypeVar("T")


class PicturedList(list[T]):
    """A list with a picture, which is drawn only when it is asked for."""

    def __init__(self, items: Iterable[T], picture: Callable[[], str]) -> None:
        super().__init__(items)
        self._picture = picture

    def _repr_svg_(self) -> str:
        return self._picture()


class PicturedShape(tuple[Cell, ...]):
    """A polyomino's cells."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        puzzle = Puzzle(self, (Piece("A polyomino", self),))
        return tiling_svg(puzzle, [Placement(0, self)], "A polyomino")
