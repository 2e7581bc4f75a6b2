"""The library's calls for tilings."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from random import randrange
from typing import Any, NamedTuple, TypeAlias, TypedDict, Unpack

from fourfold.core import Impossible, InputError, Outcome, Progress, Solved, Stopped, finish, solve
from fourfold.core.errors import quoted
from fourfold.core.outcomes import PicturedList, answer_in
from fourfold.core.verdict import Verdict
from fourfold.formats.link import LOCAL_PAGE, link_to
from fourfold.polyforms.lattice import Cell
from fourfold.polyforms.shapes import Cells, as_cells
from fourfold.tiling import challenge, cutting, sheets
from fourfold.tiling.draw import Marks, tiling_svg
from fourfold.tiling.files import puzzle_fields, puzzle_of
from fourfold.tiling.grade import grade_tiling
from fourfold.tiling.presets import preset_named
from fourfold.tiling.puzzle import Piece, Puzzle, Tiling, require_ready
from fourfold.tiling.scene import TilingScene, about_position, describe_cover
from fourfold.tiling.solve import packing, search_count, search_tiling, tilings
from fourfold.tiling.solve.counting import Tally

BoardLike: TypeAlias = str | Iterable[str] | Cells
Pieces: TypeAlias = str | Iterable[Piece | BoardLike]
Placed: TypeAlias = Iterable[tuple[str, Cells]]


class Rules(TypedDict, total=False):
    """The keywords of every call, which mean what a puzzle file's fields do.

    `placed` has pairs of a piece's name and its cells, which every tiling keeps.
    """

    grid: str | None
    colored: bool
    moves: str | None
    gaps: bool
    placed: Placed


class PlacedPiece(NamedTuple):
    """A piece's name, and the cells that it covers. A square is `(column, row)`."""

    piece: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Packing:
    """Pieces that cover so many cells. No packing covers more than the `upper_bound`."""

    solution: list[PlacedPiece]
    covered: int
    upper_bound: int


@dataclass(frozen=True)
class Challenge:
    """Pieces to be `placed` from the start, which leave exactly one solution."""

    placed: list[PlacedPiece]
    solution: list[PlacedPiece] = field(repr=False)
    difficulty: str
    wrong_moves: int
    minimal: bool
    _made: challenge.Challenge = field(repr=False, compare=False)

    def link(self, base_url: str = LOCAL_PAGE) -> str:
        """A link that opens it unsolved, in the page at this address."""
        if link := finish(link_to(TilingScene.challenging(self._made), base_url)):
            return link
        raise InputError("this challenge is too large for a link")

    def _repr_svg_(self) -> str:
        return draw_cards([self])


def find_tiling(
    board: BoardLike,
    pieces: Pieces = (),
    *,
    time_limit: float | None = None,
    **rules: Unpack[Rules],
) -> Outcome[list[PlacedPiece]]:
    """One way to cover the board with the pieces, or the reason that there is none.

    >>> len(find_tiling("3x20", "pentominoes").answer), len(find_tiling("soma").answer)
    (12, 7)
    >>> find_tiling(["##.", "###", ".##"], "dominoes").witness.kind
    'area'
    """
    puzzle = _puzzle(board, pieces, rules)
    outcome = about_position(solve(search_tiling(puzzle), time_limit), puzzle.givens)
    if isinstance(outcome, Solved):
        return Solved(
            _named(puzzle, outcome.answer), _picture=partial(tiling_svg, puzzle, outcome.answer)
        )
    return Stopped(outcome.reason) if isinstance(outcome, Stopped) else outcome


def generate_tilings(
    board: BoardLike, pieces: Pieces = (), *, distinct: bool = False, **rules: Unpack[Rules]
) -> Iterator[list[PlacedPiece]]:
    """Yield every tiling once, or one of each up to symmetry. Work is done as they are taken.

    >>> len(list(generate_tilings("2x3", "dominoes")))
    3
    """
    puzzle = _puzzle(board, pieces, rules)
    events = tilings(puzzle, distinct=bool(distinct))
    return (_named(puzzle, found) for found in events if not isinstance(found, Progress))


def count_tilings(
    board: BoardLike,
    pieces: Pieces = (),
    *,
    time_limit: float | None = None,
    **rules: Unpack[Rules],
) -> Outcome[Tally]:
    """How many tilings there are, in total and up to symmetry. With none, it is `Impossible`.

    >>> count_tilings("4x4", "dominoes").answer
    Tally(total=36, distinct=9)
    """
    puzzle = _puzzle(board, pieces, rules)
    return about_position(solve(search_count(puzzle), time_limit), puzzle.givens)


def find_packing(
    board: BoardLike,
    pieces: Pieces = (),
    *,
    time_limit: float | None = None,
    **rules: Unpack[Rules],
) -> Outcome[Packing]:
    """The packing that covers the most cells. Pieces that go by name need not all be used.

    >>> best = find_packing("6x6", "T4").answer
    >>> len(best.solution), best.covered, best.upper_bound
    (8, 32, 32)
    """
    puzzle = _puzzle(board, pieces, rules, is_bag=True)
    outcome = about_position(solve(packing.search_packing(puzzle), time_limit), puzzle.givens)
    if isinstance(outcome, Impossible):
        return outcome
    if isinstance(outcome, Stopped) and outcome.best is None:
        return Stopped(outcome.reason)
    best = answer_in(outcome)
    assert best
    words = describe_cover(puzzle, best.tiling, best.upper_bound)
    picture = partial(tiling_svg, puzzle, best.tiling, words, Marks([words]))
    named = Packing(_named(puzzle, best.tiling), best.covered, best.upper_bound)
    if isinstance(outcome, Solved):
        return Solved(named, _picture=picture)
    return Stopped(outcome.reason, named, _picture=picture)


def make_challenges(
    board: BoardLike,
    pieces: Pieces = (),
    *,
    difficulty: str = "medium",
    count: int = 1,
    seed: int | None = None,
    time_limit: float | None = None,
    **rules: Unpack[Rules],
) -> Outcome[list[Challenge]]:
    """So many different challenges. If fewer turn up, it is `Stopped`, with those as its `best`.

    >>> (made,) = make_challenges("soma", difficulty="easy", seed=1).answer
    >>> count_tilings("soma", placed=made.placed).answer.total
    1
    """
    puzzle, seed = _puzzle(board, pieces, rules), randrange(2**32) if seed is None else seed
    search = challenge.search_challenges(puzzle, difficulty, seed, count)
    outcome = about_position(solve(search, time_limit), puzzle.givens)
    if isinstance(outcome, Impossible):
        return outcome
    made = [_challenge(one) for one in answer_in(outcome) or ()]
    if isinstance(outcome, Solved):
        return Solved(made, _picture=partial(draw_cards, made))
    return Stopped(outcome.reason, made or None)


def draw_cards(challenges: Iterable[Challenge], *, solutions: bool = False) -> str:
    """Challenges as an SVG of cards to print, or else their solutions."""
    made = [one._made for one in challenges]
    return sheets.solutions_svg(made) if solutions else sheets.cards_svg(made)


def draw_outlines(
    board: BoardLike, pieces: Pieces = (), *, cell: float = cutting.CELL_MM, **rules: Unpack[Rules]
) -> str:
    """An SVG for cutting the pieces, with cells so many millimeters wide."""
    return cutting.cutting_svg(_puzzle(board, pieces, rules), cell)


def check_tiling(
    board: BoardLike,
    pieces: Pieces,
    answer: Placed | str | None,
    *,
    most: bool = False,
    **rules: Unpack[Rules],
) -> Verdict:
    """Judge pairs of a piece's name and its cells, or None for the claim that there is no tiling.

    Text is read as `fourfold check` reads it. With `most`, it must be a best packing.

    >>> check_tiling("2x3", "dominoes", find_tiling("2x3", "dominoes").answer).right
    True
    >>> list(check_tiling("2x2", "dominoes", "aa\\n..").reasons())
    ['No piece covers 2 cells: (0, 1) and (1, 1).']
    >>> check_tiling("3x3", "dominoes", None).right, check_tiling("2x2", "dominoes", []).right
    (True, False)
    """
    puzzle = _puzzle(board, pieces, rules, is_bag=most)
    if answer is None:
        answer = "none"
    elif not isinstance(answer, str):
        entries = _entries(answer, "the answer")
        listed = [one | {"cells": as_cells(one["cells"], puzzle.lattice)} for one in entries]
        answer = json.dumps(listed, default=str)
    return finish(grade_tiling(puzzle, answer, most))


def _entries(pairs: Placed, what: str) -> list[dict[str, Any]]:
    try:
        return [{"piece": name, "cells": cells} for name, cells in pairs]
    except (TypeError, ValueError):
        raise InputError(f"{what} must be pairs of a name and cells, not {quoted(pairs)}") from None


def _puzzle(board: BoardLike, pieces: Pieces, rules: Rules, is_bag: bool = False) -> Puzzle:
    """The puzzle of the file that these arguments would make."""
    if unknown := rules.keys() - Rules.__annotations__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    if not isinstance(pieces, Iterable):
        raise InputError(f"the pieces must be names or a list of shapes, not {quoted(pieces)}")
    preset = preset_named(board)
    fields: dict[str, Any] = {"board": _listed(board)}
    if preset:
        fields |= puzzle_fields(preset(date.today()))
    listed = pieces if isinstance(pieces, str) else [_piece(*one) for one in enumerate(pieces)]
    fields |= {"pieces": listed, "moves": None} if listed else {}
    fields |= {name: value for name, value in rules.items() if value is not None}
    fields |= {name: bool(fields.get(name)) for name in ("gaps", "colored")}
    fields["placed"] = _entries(fields.get("placed", ()), "placed")
    is_bag = is_bag and (isinstance(listed, str) or not listed)
    puzzle = puzzle_of(fields, lambda piece: replace(piece, least=0) if is_bag else piece)
    require_ready(puzzle)
    return puzzle


def _piece(index: int, piece: Piece | BoardLike) -> dict[str, Any]:
    if not isinstance(piece, Piece):
        return {"name": str(index), "shape": _listed(piece)}
    shape = _listed(piece.shape)
    if piece.colors:
        if len(piece.colors) != len(shape) or isinstance(shape[0], str):
            raise InputError(
                f"piece {quoted(piece.name)} needs a list of cells, one for each color"
            )
        shape = [[*cell, color] for cell, color in zip(shape, piece.colors, strict=True)]
    return {"name": piece.name, "shape": shape, "min": piece.least, "max": piece.most}


def _listed(picture: Any) -> Any:
    """Sets, arrays and generators, of rows or of cells, as lists."""

    def is_series(value: Any) -> bool:
        return isinstance(value, Iterable) and not isinstance(value, str)

    return [list(p) if is_series(p) else p for p in picture] if is_series(picture) else picture


def _named(puzzle: Puzzle, tiling: Tiling) -> list[PlacedPiece]:
    placed = (PlacedPiece(puzzle.pieces[piece].name, cells) for piece, cells in tiling)
    return PicturedList(placed, partial(tiling_svg, puzzle, tiling))


def _challenge(made: challenge.Challenge) -> Challenge:
    placed, solution = (_named(made.puzzle, one) for one in (made.puzzle.givens, made.solution))
    return Challenge(placed, solution, made.difficulty, made.wrong, made.minimal, made)
