"""The library's calls for tilings."""

import json
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from fourfold.core import InputError, Outcome, Progress, Solved, Stopped, finish, solve
from fourfold.core.errors import quoted
from fourfold.core.outcomes import PicturedList
from fourfold.core.verdict import Verdict
from fourfold.core.words import at
from fourfold.polyforms.lattice import Cell
from fourfold.polyforms.shapes import Cells, as_cells
from fourfold.tiling.draw import tiling_svg
from fourfold.tiling.files import read_placed
from fourfold.tiling.grade import grade_tiling
from fourfold.tiling.pictures import read_picture
from fourfold.tiling.puzzle import Piece, Puzzle, Tiling, make_piece, make_puzzle, require_ready
from fourfold.tiling.scene import about_position
from fourfold.tiling.sets import piece_set
from fourfold.tiling.solve import search_count, search_tiling, tilings
from fourfold.tiling.solve.counting import Tally

Board: TypeAlias = str | Iterable[str] | Cells
Pieces: TypeAlias = str | Iterable[Piece | Board]
Placed: TypeAlias = Iterable[tuple[str, Cells]]


class PlacedPiece(NamedTuple):
    """A piece's name, and the cells `(column, row)` that it covers."""

    piece: str
    cells: tuple[Cell, ...]


def find_tiling(
    board: Board,
    pieces: Pieces,
    *,
    moves: str | None = None,
    gaps: bool = Puzzle.gaps,
    placed: Placed = (),
    time_limit: float | None = None,
) -> Outcome[list[PlacedPiece]]:
    """One way to cover the board with the pieces, or the reason that there is none.

    `placed` has pairs of a piece's name and its cells, which every tiling keeps.

    >>> len(find_tiling("3x20", "pentominoes").answer)
    12
    >>> find_tiling(["##.", "###", ".##"], "dominoes").witness.kind
    'area'
    """
    puzzle = _puzzle(board, pieces, placed, moves, gaps=bool(gaps))
    outcome = about_position(solve(search_tiling(puzzle), time_limit), puzzle.givens)
    if isinstance(outcome, Solved):
        return Solved(
            _named(puzzle, outcome.answer), _picture=partial(tiling_svg, puzzle, outcome.answer)
        )
    return Stopped(outcome.reason) if isinstance(outcome, Stopped) else outcome


def generate_tilings(
    board: Board,
    pieces: Pieces,
    *,
    moves: str | None = None,
    gaps: bool = Puzzle.gaps,
    placed: Placed = (),
) -> Iterator[list[PlacedPiece]]:
    """Yield every tiling once. Work is done only as they are taken.

    >>> len(list(generate_tilings("2x3", "dominoes")))
    3
    """
    puzzle = _puzzle(board, pieces, placed, moves, gaps=bool(gaps))
    return (_named(puzzle, found) for found in tilings(puzzle) if not isinstance(found, Progress))


def count_tilings(
    board: Board,
    pieces: Pieces,
    *,
    moves: str | None = None,
    gaps: bool = Puzzle.gaps,
    placed: Placed = (),
    time_limit: float | None = None,
) -> Outcome[Tally]:
    """How many tilings there are, in total and up to symmetry. With none, it is `Impossible`.

    >>> count_tilings("4x4", "dominoes").answer
    Tally(total=36, distinct=9)
    """
    puzzle = _puzzle(board, pieces, placed, moves, gaps=bool(gaps))
    return about_position(solve(search_count(puzzle), time_limit), puzzle.givens)


def check_tiling(
    board: Board,
    pieces: Pieces,
    answer: Placed | str | None,
    *,
    moves: str | None = None,
    gaps: bool = Puzzle.gaps,
    placed: Placed = (),
) -> Verdict:
    """Judge pairs of a piece's name and its cells, or None for the claim that there is no tiling.

    Text is read as `fourfold check` reads it.

    >>> check_tiling("2x3", "dominoes", find_tiling("2x3", "dominoes").answer).right
    True
    >>> list(check_tiling("2x2", "dominoes", "aa\\n..").reasons())
    ['No piece covers 2 cells: (0, 1) and (1, 1).']
    >>> check_tiling("3x3", "dominoes", None).right, check_tiling("2x2", "dominoes", []).right
    (True, False)
    """
    puzzle = _puzzle(board, pieces, placed, moves, gaps=gaps)
    if answer is None:
        answer = "none"
    elif not isinstance(answer, str):
        entries = _entries(answer, "the answer")
        answer = json.dumps(
            [one | {"cells": as_cells(one["cells"])} for one in entries], default=str
        )
    return finish(grade_tiling(puzzle, answer))


def _entries(pairs: Placed, what: str) -> list[dict[str, Any]]:
    try:
        return [{"piece": name, "cells": cells} for name, cells in pairs]
    except (TypeError, ValueError):
        raise InputError(f"{what} must be pairs of a name and cells, not {quoted(pairs)}") from None


def _puzzle(
    board: Board, pieces: Pieces, placed: Placed, moves: str | None, **rules: Any
) -> Puzzle:
    suggested: str | None
    if isinstance(pieces, str):
        chosen, suggested = piece_set(pieces)
    elif isinstance(pieces, Iterable):
        chosen, suggested = [_piece(one, str(index)) for index, one in enumerate(pieces)], None
    else:
        raise InputError(f"the pieces must be names or a list of shapes, not {quoted(pieces)}")
    puzzle = make_puzzle(_cells(board), chosen, moves=moves or suggested, **rules)
    require_ready(puzzle)
    entries = _entries(placed, "placed")
    with at("placed"):
        return puzzle.keeping(read_placed(puzzle, entries))


def _piece(piece: Piece | Board, name: str) -> Piece:
    if isinstance(piece, Piece):
        return make_piece(piece.name, _cells(piece.shape), piece.least, piece.most)
    return make_piece(name, _cells(piece))


def _cells(picture: Any) -> list[Cell]:
    if isinstance(picture, Iterable) and not isinstance(picture, str):
        picture = list(picture)
        if not any(isinstance(row, str) for row in picture):
            return as_cells(picture)
    return read_picture(picture)


def _named(puzzle: Puzzle, tiling: Tiling) -> list[PlacedPiece]:
    placed = (PlacedPiece(puzzle.pieces[piece].name, cells) for piece, cells in tiling)
    return PicturedList(placed, partial(tiling_svg, puzzle, tiling))
