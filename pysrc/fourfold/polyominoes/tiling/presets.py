"""Named sets of pieces, and well-known puzzles."""

import re
from collections.abc import Callable, Iterable
from datetime import date
from typing import TypeAlias

from fourfold.polyominoes.catalog import search_catalog
from fourfold.polyominoes.names import name_of
from fourfold.polyominoes.shapes import Cell, Shape
from fourfold.polyominoes.tiling.puzzle import Piece, Puzzle, make_puzzle
from fourfold.search import InputError, finish, limits, whole_number
from fourfold.search.errors import quoted

Labels: TypeAlias = dict[Cell, str]

SET_NAMES = ("monomino", "domino", "tromino", "tetromino", "pentomino", "hexomino", "heptomino")
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
CALENDAR: Labels = {
    **{(index % 6, index // 6): month for index, month in enumerate(MONTHS)},
    **{(index % 7, index // 7 + 2): str(index + 1) for index in range(31)},
}


def rectangle(rows: int, columns: int, left: int = 0, top: int = 0) -> set[Cell]:
    """The cells of a rectangle."""
    whole_number(rows, "the number of rows", 1, limits.BOARD_SIDE)
    whole_number(columns, "the number of columns", 1, limits.BOARD_SIDE)
    return {(left + x, top + y) for x in range(columns) for y in range(rows)}


def named_pieces(shapes: Iterable[Shape], kind: str, taken: Iterable[str] = ()) -> list[Piece]:
    """One copy of each shape, under its usual letter or else a number, with no name twice."""
    names, pieces = set(taken), []
    for shape in shapes:
        name, number = name_of(shape, kind), len(names)
        if name in names:
            name = f"{name}{len(shape)}"
        while name is None or name in names:
            number += 1
            name = str(number)
        names.add(name)
        pieces.append(Piece(name, shape))
    return pieces


def piece_set(names: str) -> tuple[list[Piece], str]:
    """The pieces of a list such as `pentominoes` or `L4,T4,domino`, and the moves they suggest.

    A set has one copy of each piece. A lone piece has as many as it takes.
    """
    words = [word.strip().lower() for word in names.split(",")]
    kind = "one-sided" if all(word.startswith("one-sided") for word in words) else "free"
    pieces = named_pieces([shape for word in words for shape in _shapes_called(word)], kind)
    if len(pieces) == 1:
        pieces = [Piece(pieces[0].name, pieces[0].shape, 0, None)]
    return pieces, kind


def _shapes_called(word: str) -> list[Shape]:
    if match := re.fullmatch(r"(one-sided[- ])?([a-z]+?omino)(es|s)?", word):
        if match[2] in SET_NAMES:
            kind = "one-sided" if match[1] else "free"
            return list(finish(search_catalog(SET_NAMES.index(match[2]) + 1, kind)).answer)
    elif match := re.fullmatch(r"([a-z])([345])", word):
        shapes = list(finish(search_catalog(int(match[2]))).answer)
        letters = "IL" if len(shapes) == 2 else [name_of(shape, "free") for shape in shapes]
        if found := [s for s, letter in zip(shapes, letters) if letter == match[1].upper()]:
            return found
    raise InputError(
        f"no pieces are called {quoted(word)}: name a set, from dominoes to heptominoes, "
        "one such as one-sided-pentominoes, or a letter with its size, such as L3, T4 or Y5"
    )


def calendar(day: date) -> Puzzle:
    """Cover every month and day but this date's."""
    board = [
        cell
        for cell, label in CALENDAR.items()
        if label not in (MONTHS[day.month - 1], str(day.day))
    ]
    pentominoes, _ = piece_set("L5,N5,P5,U5,V5,Y5,Z5")
    return make_puzzle(board, [*pentominoes, Piece("O", tuple(sorted(rectangle(2, 3))))])


def _with(board: set[Cell], pieces: str) -> Callable[[date], Puzzle]:
    return lambda _: make_puzzle(board, piece_set(pieces)[0])


PRESETS: dict[str, Callable[[date], Puzzle]] = {
    "pentominoes-6x10": _with(rectangle(6, 10), "pentominoes"),
    "pentominoes-5x12": _with(rectangle(5, 12), "pentominoes"),
    "pentominoes-4x15": _with(rectangle(4, 15), "pentominoes"),
    "pentominoes-3x20": _with(rectangle(3, 20), "pentominoes"),
    "pentominoes-8x8": _with(rectangle(8, 8) - rectangle(2, 2, 3, 3), "pentominoes"),
    "calendar": calendar,
    "mutilated-chessboard": _with(rectangle(8, 8) - {(0, 0), (7, 7)}, "dominoes"),
    "hexominoes": _with(rectangle(15, 15) - rectangle(3, 5, 5, 6), "hexominoes"),
}
"""Each takes the date, which only the calendar heeds."""


def calendar_labels(puzzle: Puzzle) -> Labels:
    """The months and days, if the board is the calendar with two cells left open."""
    is_calendar = len(puzzle.board) == len(CALENDAR) - 2 and CALENDAR.keys() >= set(puzzle.board)
    return CALENDAR if is_calendar else {}


def read_date(text: str) -> date:
    """A date as YYYY-MM-DD, or as MM-DD in a leap year."""
    try:
        return date.fromisoformat(f"2000-{text}" if len(text) == len("MM-DD") else text)
    except ValueError:
        raise InputError(f"the date must be YYYY-MM-DD or MM-DD, not {quoted(text)}") from None
