"""Named sets of pieces, and well-known puzzles."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date
from typing import NamedTuple, TypeAlias

from fourfold.core import InputError, finish, limits, whole_number
from fourfold.core.errors import quoted
from fourfold.polyforms.catalog import search_catalog
from fourfold.polyforms.lattice import Cell, Shape
from fourfold.polyforms.names import name_of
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


class Preset(NamedTuple):
    """A well-known puzzle, made by calling it with the date, which only the calendar heeds."""

    title: str
    make: Callable[[date], Puzzle]

    def __call__(self, day: date) -> Puzzle:
        return self.make(day)


def _preset(title: str, board: set[Cell], pieces: str = "pentominoes") -> Preset:
    return Preset(title, lambda _: make_puzzle(board, piece_set(pieces)[0]))


PRESETS = {
    **{
        f"pentominoes-{rows}x{across}": _preset(
            f"Pentominoes, {rows} × {across}", rectangle(rows, across)
        )
        for rows, across in ((6, 10), (5, 12), (4, 15), (3, 20))
    },
    "pentominoes-8x8": _preset(
        "Pentominoes, 8 × 8 with a hole", rectangle(8, 8) - rectangle(2, 2, 3, 3)
    ),
    "calendar": Preset("Calendar", calendar),
    "mutilated-chessboard": _preset(
        "Mutilated chessboard", rectangle(8, 8) - {(0, 0), (7, 7)}, "dominoes"
    ),
    "hexominoes": _preset(
        "All 35 hexominoes", rectangle(15, 15) - rectangle(3, 5, 5, 6), "hexominoes"
    ),
}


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
