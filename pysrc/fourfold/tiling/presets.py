"""Well-known puzzles."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date
from typing import NamedTuple, TypeAlias

from fourfold.core import InputError
from fourfold.core.errors import quoted
from fourfold.polyforms.lattice import SQUARE, Cell
from fourfold.tiling.boards import named_board, rectangle
from fourfold.tiling.puzzle import Piece, Puzzle, make_puzzle
from fourfold.tiling.sets import lattice_of, piece_set

Labels: TypeAlias = dict[Cell, str]

MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
CALENDAR: Labels = {
    **{(index % 6, index // 6): month for index, month in enumerate(MONTHS)},
    **{(index % 7, index // 7 + 2): str(index + 1) for index in range(31)},
}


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
    group: str = "Squares"

    def __call__(self, day: date) -> Puzzle:
        return self.make(day)


def _preset(title: str, board: str | Iterable[Cell], names: str, group: str = "Squares") -> Preset:
    def make(_: date) -> Puzzle:
        lattice = lattice_of(names) or SQUARE
        pieces, moves = piece_set(names, lattice)
        cells = named_board(board, lattice) if isinstance(board, str) else board
        return make_puzzle(cells, pieces, lattice=lattice, moves=moves)

    return Preset(title, make, group)


def _katamino(columns: int) -> Preset:
    def make(_: date) -> Puzzle:
        bag = [replace(piece, least=0) for piece in piece_set("pentominoes")[0]]
        return make_puzzle(rectangle(5, columns), bag)

    return Preset(f"Any {columns} pentominoes, 5 × {columns} (Katamino)", make, "Pentominoes")


SLANTED, SOLID = "Hexagons and triangles", "Cubes"
PRESETS = {
    **{
        f"pentominoes-{size}": _preset(
            f"Pentominoes, {size.replace('x', ' × ')}", size, "pentominoes", "Pentominoes"
        )
        for size in ("6x10", "5x12", "4x15", "3x20")
    },
    "pentominoes-8x8": _preset(
        "Pentominoes, 8 × 8 with a hole",
        rectangle(8, 8) - rectangle(2, 2, 3, 3),
        "pentominoes",
        "Pentominoes",
    ),
    "katamino-5": _katamino(5),
    "kanoodle": _preset("Twelve bead pieces, 5 × 11 (Kanoodle, IQ Puzzler)", "5x11", "kanoodle"),
    "iq-puzzler-pro": _preset(
        "Twelve bead pieces, 5 × 11 (IQ Puzzler Pro)", "5x11", "iq-puzzler-pro"
    ),
    "calendar": Preset("Calendar", calendar),
    "mutilated-chessboard": _preset(
        "Mutilated chessboard", rectangle(8, 8) - {(0, 0), (7, 7)}, "dominoes"
    ),
    "hexominoes": _preset(
        "All 35 hexominoes", rectangle(15, 15) - rectangle(3, 5, 5, 6), "hexominoes"
    ),
    "tetrahexes": _preset("Tetrahexes, 4 × 7", "4x7", "tetrahexes", SLANTED),
    "polyhexes": _preset(
        "Trihexes and tetrahexes in a hexagon", "hexagon 4", "trihexes,tetrahexes", SLANTED
    ),
    "hexiamonds": _preset("Hexiamonds, 6 × 6", "6x6", "hexiamonds", SLANTED),
    "hexiamonds-4x9": _preset("Hexiamonds, 4 × 9", "4x9", "hexiamonds", SLANTED),
    "soma": _preset("Seven bent pieces, 3 × 3 × 3 (Soma)", "3x3x3", "soma", SOLID),
    "bedlam": _preset("Thirteen pieces, 4 × 4 × 4 (Bedlam)", "4x4x4", "bedlam", SOLID),
    "tetracubes": _preset("Tetracubes, 2 × 4 × 4", "2x4x4", "tetracubes", SOLID),
    "pentominoes-3x4x5": _preset(
        "Solid pentominoes, 3 × 4 × 5", "3x4x5", "solid-pentominoes", SOLID
    ),
}
UNLISTED = {
    "iq-puzzler": PRESETS["kanoodle"],
    **{f"katamino-{columns}": _katamino(columns) for columns in range(3, 13)},
}


def preset_named(name: object) -> Preset | None:
    """The preset that a user may mean."""
    return (PRESETS | UNLISTED).get(name.lower()) if isinstance(name, str) else None


def calendar_labels(puzzle: Puzzle) -> Labels:
    """The months and days, if the board is the calendar with two cells left open."""
    is_calendar = len(puzzle.board) == len(CALENDAR) - 2 and CALENDAR.keys() >= set(puzzle.board)
    return CALENDAR if is_calendar and puzzle.lattice is SQUARE else {}


def read_date(text: str) -> date:
    """A date as YYYY-MM-DD, or as MM-DD in a leap year."""
    match = re.fullmatch(r"(?:(\d{4})-)?(\d\d?)-(\d\d?)", text)
    if not match:
        raise InputError(f"the date must be YYYY-MM-DD or MM-DD, not {quoted(text)}")
    try:
        return date(int(match[1] or 2000), int(match[2]), int(match[3]))
    except ValueError:
        raise InputError(f"there is no such date as {quoted(text)} (month, then day)") from None
