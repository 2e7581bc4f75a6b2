"""Named sets of pieces, and well-known puzzles."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date
from typing import TypeAlias

from fourfold.core import InputError, finish, limits, whole_number
from fourfold.core.errors import quoted
from fourfold.polyforms.catalog import search_catalog
from fourfold.polyforms.names import name_of
from fourfold.polyforms.shapes import Cell, Shape
from fourfold.tiling.puzzle import Piece, Puzzle, make_puzzle

Labels: TypeAlias = dict[Cell, str]

SET_NAMES = ("monomino", "domino", "tromino", "tetromino", "pentomino", "hexomino", "heptomino")
TWINS = {"j4": "l4", "z4": "s4"}  # Tetris has letters for these mirror images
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

    A piece has a copy for each time that it is named. One named alone has as many as it takes.
    """
    words = [word.strip().lower() for word in names.split(",")]
    copies: Counter[Shape] = Counter()
    pieces: list[Piece] = []
    for word in words:
        shapes, kind = _shapes_called(word)
        new = [shape for shape in shapes if shape not in copies]
        pieces += named_pieces(new, kind, taken=(piece.name for piece in pieces))
        copies.update(shapes)
    if copies.total() == 1:
        pieces = [replace(pieces[0], least=0, most=None)]
    else:
        pieces = [replace(p, least=copies[p.shape], most=copies[p.shape]) for p in pieces]
    return pieces, _moves_for(words)


def _moves_for(words: list[str]) -> str:
    """Mirror images, such as L4 and J4, are two pieces only if they may not flip."""
    mirrors = any(twin in words and word in words for twin, word in TWINS.items())
    return "one-sided" if mirrors or all(w.startswith("one-sided") for w in words) else "free"


def _shapes_called(word: str) -> tuple[list[Shape], str]:
    """Some shapes, and the kind of catalog that they come from."""
    kind = "one-sided" if word.startswith("one-sided") or word in TWINS else "free"
    if match := re.fullmatch(r"(?:one-sided[- ])?([a-z]+?omino)(es|s)?", word):
        if match[1] in SET_NAMES:
            return list(finish(search_catalog(SET_NAMES.index(match[1]) + 1, kind)).answer), kind
    elif match := re.fullmatch(r"([a-z])([345]?)", word):
        shapes = list(finish(search_catalog(int(match[2] or 5), kind)).answer)
        letters = "IL" if len(shapes) == 2 else [name_of(shape, kind) for shape in shapes]
        if found := [s for s, letter in zip(shapes, letters) if letter == match[1].upper()]:
            return found, kind
    raise InputError(
        f"no pieces are called {quoted(word)}: name a set, from dominoes to heptominoes, "
        "one such as one-sided-pentominoes, a pentomino's letter, "
        "or a letter with its size, such as L3, T4 or Y5"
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
    match = re.fullmatch(r"(?:(\d{4})-)?(\d\d?)-(\d\d?)", text)
    if not match:
        raise InputError(f"the date must be YYYY-MM-DD or MM-DD, not {quoted(text)}")
    try:
        return date(int(match[1] or 2000), int(match[2]), int(match[3]))
    except ValueError:
        raise InputError(f"there is no such date as {quoted(text)} (month, then day)") from None
