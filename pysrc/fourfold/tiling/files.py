"""Tiling puzzles as JSON, and boards and tilings as text pictures."""

import re
from collections.abc import Iterable, Sequence
from math import gcd
from string import ascii_letters, digits
from typing import Any, TypedDict, cast

from fourfold.core import InputError, choose, limits
from fourfold.core.errors import quoted
from fourfold.core.options import options_of, write_options
from fourfold.core.words import at
from fourfold.formats.jsontext import read_json
from fourfold.polyforms.grids import surrounding_cells
from fourfold.polyforms.lattice import SQUARE, Cell
from fourfold.polyforms.shapes import as_cells
from fourfold.tiling.presets import rectangle
from fourfold.tiling.puzzle import (
    Piece,
    Placement,
    Position,
    Puzzle,
    Tiling,
    make_piece,
    make_puzzle,
    read_switch,
)
from fourfold.tiling.puzzlefields import named_fields

SIZE = re.compile(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*")
CELL_MARKS, EMPTY_MARKS = "#Xx█■", ". _-·"
SEPARATOR = re.compile("[\t,;]")
RULES = tuple(options_of(Puzzle))
PUZZLE_FIELDS = ("board", "pieces", *RULES, "placed", "grid", "colored")


class SavedPiece(TypedDict):
    name: str
    shape: list[str]
    min: int
    max: int | None


class SavedPlacement(TypedDict):
    piece: str
    cells: list[list[int]]


class SavedPuzzle(TypedDict):
    board: list[str]
    pieces: list[SavedPiece]


def read_picture(picture: Any) -> list[Cell]:
    """The cells of some rows of text, of a list of pairs, or of a size such as `6x10`.

    A size is rows by columns. Marks may stand apart, with spaces, tabs or commas between them.

    >>> read_picture("# #\\n. #") == read_picture("#,#\\n,#") == read_picture(["##", " #"])
    True
    """
    if isinstance(picture, str):
        if size := SIZE.fullmatch(picture):
            return _sized(int(size[1]), int(size[2]))
        picture = picture.rstrip()
        if picture.count("\n") >= limits.BOARD_SIDE:
            raise InputError(f"there are more rows than the limit of {limits.BOARD_SIDE:,}")
        picture = picture.split("\n")
    if isinstance(picture, list | tuple) and all(isinstance(row, list | tuple) for row in picture):
        return as_cells(picture)
    if not isinstance(picture, list | tuple) or not all(isinstance(row, str) for row in picture):
        raise InputError(f"must be rows of text, with # for a cell, not {quoted(picture)}")
    cells, rows = [], [_unseparated(row) for row in picture]
    for y, row in enumerate(rows):
        for mark in re.finditer(rf"[^\s{re.escape(EMPTY_MARKS)}]", row):
            if mark[0] not in CELL_MARKS:
                place = f"line {y + 1}, column {mark.end()}"
                raise InputError(f"{place}: expected # for a cell or . for none, not {mark[0]!r}")
            cells.append((mark.start(), y))
            if len(cells) > limits.BOARD_CELLS:
                raise InputError(f"there are more cells than the limit of {limits.BOARD_CELLS:,}")
    pitch = _pitch(rows)
    return [(x // pitch, y) for x, y in cells]


def _unseparated(row: str) -> str:
    """A spreadsheet's row, with one character for each of its cells. Any other stays as it is."""
    row = row.rstrip().rstrip(",;")
    marks = [mark.strip(' "') or "." for mark in SEPARATOR.split(row, limits.BOARD_SIDE)]
    return "".join(marks) if len(marks) > 1 and max(map(len, marks)) == 1 else row


def _pitch(rows: Sequence[str]) -> int:
    """How many characters a column takes: more than one if spaces part all the marks."""
    columns = (mark.start() for row in rows for mark in re.finditer(r"\S", row))
    first, pitch = next(columns, 0), 0
    for column in columns:
        if (pitch := gcd(pitch, column - first)) == 1:
            break
    return pitch or 1


def _sized(rows: int, columns: int) -> list[Cell]:
    if (cells := rows * columns) > limits.BOARD_CELLS:
        raise InputError(f"the board has {cells:,} cells; the limit is {limits.BOARD_CELLS:,}")
    return sorted(rectangle(rows, columns))


def write_picture(marks: dict[Cell, str]) -> list[str]:
    """Rows of text with these marks, and dots elsewhere."""
    width, height = (max((cell[axis] for cell in marks), default=-1) + 1 for axis in (0, 1))
    return ["".join(marks.get((x, y), ".") for x in range(width)) for y in range(height)]


def read_puzzle(text: str) -> Puzzle:
    """The puzzle of a JSON file, or the bare board of a text picture."""
    if "{" in text:  # no picture has one, so the JSON reader can best say what is wrong
        fields = read_json(text, _whole_if_so)
        if not isinstance(fields, dict):
            raise InputError('a puzzle must be one JSON object, with a "board" and "pieces"')
        return puzzle_of(fields)
    return make_puzzle(read_picture(text), [])


def _whole_if_so(text: str) -> int | float:
    """Some programs write a count of 2 as 2.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def puzzle_of(fields: dict[str, Any]) -> Puzzle:
    """The puzzle of a JSON object. Remarks, such as a title, are left."""
    fields = named_fields(fields, PUZZLE_FIELDS, remarks=True)
    fields = {name: value for name, value in fields.items() if value is not None}
    if "board" not in fields:
        raise InputError('the field "board" is missing')
    if str(fields.get("grid", "square")).lower() != "square":
        raise InputError(f'"grid" can only be square, not {quoted(fields["grid"])}')
    if read_switch("colored", fields.get("colored", False)):
        raise InputError('"colored" can only be false: cells have no colors')
    with at("the board"):
        board = read_picture(fields["board"])
    listed = fields.get("pieces", [])
    if not isinstance(listed, list):
        raise InputError(f'"pieces" must be a list, not {quoted(listed)}')
    pieces = [_piece_of(piece, index) for index, piece in enumerate(listed)]
    puzzle = make_puzzle(board, pieces, **{name: fields.get(name) for name in RULES})
    with at('field "placed"'):
        return puzzle.keeping(read_placed(puzzle, fields.get("placed", [])))


def _piece_of(fields: Any, index: int) -> Piece:
    if isinstance(fields, dict):
        with at(f"piece {quoted(fields.get('name', index))}"):
            fields = named_fields(fields, ("name", "shape", "min", "max"))
    if not isinstance(fields, dict) or "shape" not in fields:
        raise InputError(f'piece {index} must be an object with a "shape"')
    name = fields.get("name", str(index))
    with at(f"piece {quoted(name)}"):
        cells = read_picture(fields["shape"])
    counts = {end: _count(fields[end]) for end in ("min", "max") if end in fields}
    least = counts.get("min", 0 if counts.get("max") == 0 else 1)
    return make_piece(name, cells, least, counts.get("max", least or 1))


def _count(value: Any) -> Any:
    """A count, even in quotes."""
    return int(value) if isinstance(value, str) and re.fullmatch(r" *\d{1,9} *", value) else value


def read_placed(puzzle: Puzzle, entries: Any) -> Tiling:
    """Placements that break no rule, though they may leave the board unfinished."""
    if not isinstance(entries, list):
        raise InputError(f"must be a list, not {quoted(entries)}")
    if entries and not puzzle.pieces:
        raise InputError('there are no "pieces" to place')
    numbers = {piece.name: index for index, piece in enumerate(puzzle.pieces)}
    position, placed = Position(puzzle), []
    for index, entry in enumerate(entries):
        with at(f"entry {index}"):
            given = entry if isinstance(entry, dict) else {}
            fields = named_fields(given, ("piece", "cells"), remarks=True)
            if len(fields) < 2:
                raise InputError('it must have a "piece" and "cells"')
            name = str(fields["piece"]) if type(fields["piece"]) is int else fields["piece"]
            cells = tuple(sorted(as_cells(fields["cells"])))
            placed.append(Placement(choose(numbers, name, "the piece"), cells))
            if fault := position.add(placed[-1]):
                raise InputError(fault)
    return tuple(placed)


def puzzle_fields(puzzle: Puzzle) -> SavedPuzzle:
    """A puzzle's board, pieces and rules, as a JSON object."""
    pieces: list[SavedPiece] = [
        {"name": p.name, "shape": _hashes(p.shape), "min": p.least, "max": p.most}
        for p in puzzle.pieces
    ]
    return cast(
        SavedPuzzle, {"board": _hashes(puzzle.board), "pieces": pieces} | write_options(puzzle)
    )


def _hashes(cells: Iterable[Cell]) -> list[str]:
    return write_picture(dict.fromkeys(cells, "#"))


def solution_fields(puzzle: Puzzle, tiling: Iterable[Placement]) -> list[SavedPlacement]:
    """Placements as JSON objects."""
    return [
        {"piece": puzzle.pieces[piece].name, "cells": [list(cell) for cell in cells]}
        for piece, cells in tiling
    ]


def write_tiling(puzzle: Puzzle, tiling: Sequence[Placement]) -> str:
    """A tiling in letters, with - for an uncovered cell.

    Pieces go by their names if those are single letters and none is used twice.
    Otherwise each takes a letter that no piece beside it has.
    """
    names = [puzzle.pieces[piece].name for piece, _ in tiling]
    by_name = len(set(names)) == len(names) and all(len(n) == 1 and n.isalnum() for n in names)
    letters = (ascii_letters + digits).swapcase()
    marks = dict.fromkeys(puzzle.board, "-")
    for index, (name, (_, cells)) in enumerate(zip(names, tiling, strict=True)):
        beside = {marks.get(near) for cell in cells for near in surrounding_cells(cell)}
        turn = index % len(letters)
        unused = next((c for c in letters[turn:] + letters if c not in beside), letters[turn])
        marks |= dict.fromkeys(cells, name if by_name else unused)
    cropped = dict(
        zip(SQUARE.normalized(marks), (marks[cell] for cell in sorted(marks)), strict=True)
    )
    return "".join(row + "\n" for row in write_picture(cropped))
