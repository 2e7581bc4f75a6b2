"""A puzzle in the sweep's terms: numbered cells, and where each piece can lie among them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from fourfold.core import Progress, Search, limits
from fourfold.polyforms.lattice import Cell
from fourfold.tiling.puzzle import Piece, Puzzle
from fourfold.tiling.solve.copies import needed_area, remainder, stock_of, with_gap
from fourfold.tiling.solve.placements import Placements, Region
from fourfold.tiling.solve.reasons import wrong_area

PREPARING = Progress("Placing the pieces", 0.0)
OPTION_BYTES = 160  # that Python needs for one placement, about


class NoRoomError(Exception):
    """The count cannot go on within `limits.COUNTING_BYTES`."""


@dataclass(frozen=True)
class Board:
    """The cells in the order of the sweep, and each piece's placements, as sorted rows.

    Where gaps are allowed, one more piece comes last: a single cell that stands for a gap.
    """

    cells: list[Cell]
    pieces: list[Piece]
    placements: list[Placements]


def prepare(puzzle: Puzzle) -> Search[Board | None]:
    """The board that the givens leave to sweep, or None if the areas cannot agree."""
    puzzle = remainder(puzzle)
    if wrong_area(puzzle) is not None:
        return None
    islands = puzzle.lattice.islands(puzzle.board)
    cells = [cell for island in islands for cell in along_the_short_side(island)]
    yield PREPARING
    region = Region(cells, stock_of(puzzle), puzzle.moves, puzzle.lattice)
    placements, held = [], 0
    for piece in region.stock:
        placements.append(np.sort(region.placements(piece), axis=1))
        held += placements[-1].nbytes + len(placements[-1]) * OPTION_BYTES
        if held > limits.COUNTING_BYTES // 4:
            raise NoRoomError
        yield PREPARING
    return Board(cells, tightened(with_gap(puzzle), len(cells)), placements)


def along_the_short_side(island: list[Cell]) -> list[Cell]:
    """The cells by columns or by rows. The states of a line grow exponentially with its length."""

    def cost(axis: int) -> int:
        return sum(1 << length for length in Counter(cell[axis] for cell in island).values())

    return sorted(island) if cost(0) <= cost(1) else sorted(island, key=lambda cell: cell[::-1])


def tightened(pieces: Sequence[Piece], area: int) -> list[Piece]:
    """The pieces with the limits that are worth counting up to.

    A limit that the board cannot hold is dropped. One that the spare area implies is added, unless
    several pieces are unlimited: counting those would part states that could have merged.
    """
    spare = area - needed_area(pieces)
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
