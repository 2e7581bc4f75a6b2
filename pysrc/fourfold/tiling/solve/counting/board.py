"""A puzzle in the sweep's terms: numbered cells, and where each piece can lie among them."""

from collections import Counter
from dataclasses import dataclass, replace
from math import gcd
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.core import Progress, Search, limits
from fourfold.polyforms.shapes import Cell, Shape, extent, images, islands
from fourfold.tiling.puzzle import Piece, Puzzle
from fourfold.tiling.solve.copies import remainder

Spots: TypeAlias = NDArray[np.int32]
"""A row for each placement of one piece: the numbers of its cells, in increasing order."""

PREPARING = Progress("Placing the pieces", 0.0)
OPTION_BYTES = 160  # that Python needs for one placement, about


class NoRoomError(Exception):
    """The count cannot go on within `limits.COUNTING_BYTES`."""


@dataclass(frozen=True)
class Board:
    """The cells in the order of the sweep, and each piece's spots.

    Where gaps are allowed, one more piece comes last: a single cell that stands for a gap.
    """

    cells: list[Cell]
    pieces: list[Piece]
    spots: list[Spots]


def prepare(puzzle: Puzzle) -> Search[Board | None]:
    """The board that the givens leave to sweep, or None if the areas cannot agree."""
    puzzle = remainder(puzzle)
    gap = [Piece("gap", ((0, 0),), 0, None)] if puzzle.gaps else []
    pieces, area = [*puzzle.pieces, *gap], len(puzzle.board)
    if not areas_can_agree(pieces, area):
        return None
    cells = [cell for island in islands(puzzle.board) for cell in along_the_short_side(island)]
    yield PREPARING
    spots = yield from all_spots(cells, pieces, puzzle.moves)
    return Board(cells, tightened(pieces, area), spots)


def along_the_short_side(island: list[Cell]) -> list[Cell]:
    """The cells by columns or by rows. The states of a line grow exponentially with its length."""

    def cost(axis: int) -> int:
        return sum(1 << length for length in Counter(cell[axis] for cell in island).values())

    return sorted(island) if cost(0) <= cost(1) else sorted(island, key=lambda cell: cell[::-1])


def spare_area(pieces: list[Piece], area: int) -> int:
    """The cells that are left once every piece has its least number of copies."""
    return area - sum(piece.least * len(piece.shape) for piece in pieces)


def areas_can_agree(pieces: list[Piece], area: int) -> bool:
    spare = spare_area(pieces, area)
    optional = [piece for piece in pieces if piece.most != piece.least]
    if spare <= 0 or not optional:
        return spare == 0
    most = sum(len(piece.shape) * (area if piece.most is None else piece.most) for piece in pieces)
    return most >= area and spare % gcd(*(len(piece.shape) for piece in optional)) == 0


def tightened(pieces: list[Piece], area: int) -> list[Piece]:
    """The pieces with the limits that are worth counting up to.

    A limit that the board cannot hold is dropped. One that the spare area implies is added, unless
    several pieces are unlimited: counting those would part states that could have merged.
    """
    spare = spare_area(pieces, area)
    unlimited = [piece.most is None or piece.most >= area // len(piece.shape) for piece in pieces]
    several = sum(unlimited) > 1

    def limit(piece: Piece, is_unlimited: bool) -> int | None:
        implied = piece.least + spare // len(piece.shape)
        if piece.most is not None and not is_unlimited:
            return min(piece.most, implied)
        if implied == piece.least:
            return implied
        return None if several or implied >= area // len(piece.shape) else implied

    return [replace(piece, most=limit(piece, free)) for piece, free in zip(pieces, unlimited)]


def all_spots(cells: list[Cell], pieces: list[Piece], moves: str) -> Search[list[Spots]]:
    xy = np.array(cells, dtype=np.int32).reshape(-1, 2)
    margin = max((max(extent(piece.shape)) for piece in pieces), default=0)
    numbers = np.full(xy.max(axis=0, initial=0) + margin + 1, -1, dtype=np.int32)
    numbers[xy[:, 0], xy[:, 1]] = np.arange(len(cells), dtype=np.int32)
    spots, held = [], 0
    for piece in pieces:
        found = []
        for lying in images(piece.shape, moves):
            found.append(spots_of(lying, xy, numbers))
            held += found[-1].nbytes + len(found[-1]) * OPTION_BYTES
            if held > limits.COUNTING_BYTES // 4:
                raise NoRoomError
            yield PREPARING
        spots.append(np.concatenate(found))
    return spots


def spots_of(lying: Shape, xy: NDArray[np.int32], numbers: NDArray[np.int32]) -> Spots:
    """Put the shape's first cell on each cell in turn.

    `numbers` ends in a margin of -1 on both axes, which negative indices reach too.
    """
    offsets = np.array(lying, dtype=np.int32) - np.array(lying[0], dtype=np.int32)
    under = numbers[xy[:, :1] + offsets[:, 0], xy[:, 1:] + offsets[:, 1]]
    return np.sort(under[(under >= 0).all(axis=1)], axis=1)
