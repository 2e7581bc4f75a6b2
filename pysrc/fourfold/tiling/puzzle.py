"""The vocabulary: a board, and pieces to put on it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from fourfold.core import InputError, limits, whole_number
from fourfold.core.errors import quoted
from fourfold.polyforms.shapes import Cell, Cells, Shape, as_cells, islands, kind_named, slid


@dataclass(frozen=True)
class Piece:
    """A shape, of which from `least` to `most` copies are used. A `most` of None is no limit."""

    name: str
    shape: Shape
    least: int = 1
    most: int | None = 1


class Placement(NamedTuple):
    """A copy of `puzzle.pieces[piece]` on these cells of the board, sorted."""

    piece: int
    cells: tuple[Cell, ...]


Tiling: TypeAlias = tuple[Placement, ...]


@dataclass(frozen=True)
class Puzzle:
    """A board's cells, sorted, and its pieces. With `gaps`, cells may stay uncovered.

    Copies of a piece are interchangeable. Two pieces are not, even if they have one shape.
    The `givens` are on the board from the start, and every tiling keeps them where they are.
    """

    board: tuple[Cell, ...]
    pieces: tuple[Piece, ...]
    moves: str = "free"
    gaps: bool = False
    givens: Tiling = ()


def make_piece(name: object, cells: Cells, least: object = 1, most: object = 1) -> Piece:
    """A piece from a user's values, or an error that names it."""
    if not isinstance(name, str) or not name.strip():
        raise InputError(f"a piece's name must be some text, not {quoted(name)}")
    who, shape = f"piece {quoted(name)}", slid(sorted(set(as_cells(cells))))
    if not shape:
        raise InputError(f"{who} is empty: it has no cell")
    if len(shape) > limits.PIECE_CELLS:
        raise InputError(f"{who} has {len(shape):,} cells; the limit is {limits.PIECE_CELLS}")
    if len(islands(shape)) > 1:
        raise InputError(f"{who} is disconnected: its cells must be joined by edges")
    low = whole_number(least, f"the least count of {who}", 0, limits.BOARD_CELLS)
    high = None if most is None else whole_number(most, f"the greatest count of {who}")
    if high is not None and low > high:
        raise InputError(f"{who} has a least count, {low:,}, above its greatest, {high:,}")
    return Piece(name, shape, low, high)


def make_puzzle(
    board: Cells, pieces: Iterable[Piece], moves: str = "free", gaps: bool = False
) -> Puzzle:
    """A puzzle from a user's values. One still being made may lack cells or pieces."""
    moves = kind_named(moves, "moves")
    cells, pieces = tuple(sorted(set(as_cells(board)))), tuple(pieces)
    if len(cells) > limits.BOARD_CELLS:
        raise InputError(f"the board has {len(cells):,} cells; the limit is {limits.BOARD_CELLS:,}")
    if not all(0 <= value < limits.BOARD_SIDE for cell in cells for value in cell):
        raise InputError(f"the board must lie in columns and rows 0 to {limits.BOARD_SIDE - 1:,}")
    if len(pieces) > limits.PIECES:
        raise InputError(f"there are {len(pieces):,} pieces; the limit is {limits.PIECES:,}")
    for name, count in Counter(piece.name for piece in pieces).items():
        if count > 1:
            raise InputError(f"{count} pieces are named {quoted(name)}: each needs its own name")
    return Puzzle(cells, pieces, moves, gaps)


def require_ready(puzzle: Puzzle) -> None:
    """Refuse a puzzle that there is no sense in solving."""
    if not puzzle.board:
        raise InputError("the board is empty: it has no cell")
    if not puzzle.pieces:
        raise InputError("the puzzle has no pieces")
