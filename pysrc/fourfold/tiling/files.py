"""Tiling puzzles as JSON, or as the picture of a board."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NotRequired, TypeAlias, TypedDict, cast

from fourfold.core import InputError, choose, limits
from fourfold.core.errors import quoted
from fourfold.core.options import options_of, write_options
from fourfold.core.words import at
from fourfold.formats.jsontext import read_json
from fourfold.polyforms.grids import CUBE, KING, lattice_named
from fourfold.polyforms.lattice import SQUARE, Cell, Lattice
from fourfold.polyforms.shapes import as_cells
from fourfold.tiling.boards import is_box
from fourfold.tiling.letters import read_lettered
from fourfold.tiling.pictures import read_colors, read_picture, require_few_cells
from fourfold.tiling.puzzle import (
    Piece,
    Placement,
    Position,
    Puzzle,
    Tiling,
    make_piece,
    make_puzzle,
    read_switch,
    require_few_pieces,
)
from fourfold.tiling.puzzlefields import named_fields
from fourfold.tiling.sets import lattice_of, piece_set

RULES = tuple(options_of(Puzzle))
PUZZLE_FIELDS = ("board", "pieces", *RULES, "placed", "grid", "colored")

SavedCells: TypeAlias = list[str] | list[list[int | str]]
"""Rows of text, or cells. A colored cell ends with its color."""


class SavedPiece(TypedDict):
    name: str
    shape: SavedCells
    min: int
    max: int | None


class SavedPlacement(TypedDict):
    piece: str
    cells: list[list[int]]


class SavedPuzzle(TypedDict):
    board: SavedCells
    pieces: list[SavedPiece]
    grid: NotRequired[str]
    colored: NotRequired[bool]


def read_puzzle(text: str, like: Puzzle | None = None) -> Puzzle:
    """The puzzle of a JSON file, or the board of a text picture.

    A board that comes alone takes the grid, the pieces and the rules of the puzzle `like`.
    """
    fields = read_fields(text)
    if like and "board" in fields and not fields.get("pieces"):
        at_hand: dict[str, Any] = {**puzzle_fields(like.keeping(()))}
        if _lattice(fields, like.lattice) is like.lattice:
            fields = at_hand | fields | {"pieces": at_hand["pieces"]}
    return puzzle_of(fields)


def read_fields(text: str) -> dict[str, Any]:
    """The fields that a file sets. A picture sets only the board."""
    if len(text) > limits.PUZZLE_BYTES:
        raise InputError(f"the puzzle is larger than the limit of {limits.PUZZLE_BYTES >> 20} MB")
    if "{" not in text:  # no picture has one, so the JSON reader can best say what is wrong
        return {"board": text}
    fields = read_json(text, _whole_if_so)
    if not isinstance(fields, dict):
        raise InputError('a puzzle must be one JSON object, with a "board" and "pieces"')
    return _stated(fields)


def _stated(fields: dict[str, Any]) -> dict[str, Any]:
    fields = named_fields(fields, PUZZLE_FIELDS, remarks=True)
    return {name: value for name, value in fields.items() if value is not None}


def _whole_if_so(text: str) -> int | float:
    """Some programs write a count of 2 as 2.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def puzzle_of(fields: dict[str, Any], recount: Callable[[Piece], Piece] = lambda p: p) -> Puzzle:
    """The puzzle of a JSON object, each piece recounted. Remarks, such as a title, are left."""
    fields = _stated(fields)
    if "board" not in fields:
        raise InputError('the field "board" is missing')
    lattice, colored = _lattice(fields), read_switch("colored", fields.get("colored", False))
    pieces, moves = _pieces_of(fields.get("pieces", []), lattice, colored)
    rules: dict[str, Any] = {name: fields.get(name) for name in RULES}
    rules["moves"] = fields.get("moves", moves)
    pieces = [recount(piece) for piece in pieces]
    if colored:
        with at("the board"):
            colors = read_colors(fields["board"], lattice)
        puzzle = make_puzzle(colors, pieces, lattice=lattice, colors=colors, **rules)
    else:
        puzzle = read_lettered(fields["board"], make_puzzle((), pieces, lattice=lattice, **rules))
    with at('field "placed"'):
        return puzzle.keeping(read_placed(puzzle, fields.get("placed", [])))


def _lattice(fields: dict[str, Any], default: Lattice = SQUARE) -> Lattice:
    """The grid that is named, or else the one that a box or a named set needs."""
    if "grid" in fields:
        grid = fields["grid"]
        return lattice_named(grid.strip().lower() if isinstance(grid, str) else grid)
    names = fields.get("pieces")
    needed = lattice_of(names) if isinstance(names, str) else None
    return needed or (CUBE if is_box(fields["board"]) else default)


def _pieces_of(listed: Any, lattice: Lattice, colored: bool) -> tuple[list[Piece], str]:
    """The pieces, and the moves that they suggest. A real solid cannot be mirrored."""
    if isinstance(listed, str):
        if colored:
            raise InputError(f"{quoted(listed)} have no colors: draw each piece in a puzzle file")
        return piece_set(listed, lattice)
    if not isinstance(listed, list):
        raise InputError(f'"pieces" must be a list or the name of a set, not {quoted(listed)}')
    require_few_pieces(len(listed))
    pieces = [_piece_of(piece, index, lattice, colored) for index, piece in enumerate(listed)]
    return pieces, "one-sided" if lattice is CUBE else "free"


def _piece_of(fields: Any, index: int, lattice: Lattice, colored: bool) -> Piece:
    if isinstance(fields, dict):
        with at(f"piece {quoted(fields.get('name', index))}"):
            fields = named_fields(fields, ("name", "shape", "min", "max"))
    if not isinstance(fields, dict) or "shape" not in fields:
        raise InputError(f'piece {index} must be an object with a "shape"')
    name = fields.get("name", str(index))
    with at(f"piece {quoted(name)}"):
        colors = read_colors(fields["shape"], lattice) if colored else {}
        cells = colors if colored else read_picture(fields["shape"], lattice, letter=name)
    counts = {end: _count(fields[end]) for end in ("min", "max") if end in fields}
    least = counts.get("min", 0 if counts.get("max") == 0 else 1)
    most = counts.get("max", least or 1)
    return make_piece(name, cells, least, most, lattice, "".join(colors.values()))


def _count(value: Any) -> Any:
    """A count, even in quotes."""
    return int(value) if isinstance(value, str) and re.fullmatch(r" *\d{1,9} *", value) else value


def read_placed(puzzle: Puzzle, entries: Any) -> Tiling:
    """The givens, and more placements that break no rule, though the board may be unfinished."""
    if not isinstance(entries, list):
        raise InputError(f"must be a list, not {quoted(entries)}")
    if entries and not puzzle.pieces:
        raise InputError('there are no "pieces" to place')
    numbers = {piece.name: index for index, piece in enumerate(puzzle.pieces)}
    position, placed = Position(puzzle, puzzle.givens), list(puzzle.givens)
    for index, entry in enumerate(entries):
        with at(f"entry {index}"):
            given = entry if isinstance(entry, dict) else {}
            fields = named_fields(given, ("piece", "cells"), remarks=True)
            if len(fields) < 2:
                raise InputError('it must have a "piece" and "cells"')
            name = str(fields["piece"]) if type(fields["piece"]) is int else fields["piece"]
            require_few_cells(fields["cells"])
            cells = tuple(sorted(as_cells(fields["cells"], puzzle.lattice)))
            placed.append(Placement(choose(numbers, name, "the piece"), cells))
            if fault := position.add(placed[-1]):
                raise InputError(fault)
    return tuple(placed)


def puzzle_fields(puzzle: Puzzle) -> SavedPuzzle:
    """A puzzle as a JSON object. It is drawn in rows of text, if they can hold it where it lies."""
    is_drawn = puzzle.lattice in (SQUARE, KING) and not puzzle.is_colored
    is_drawn = is_drawn and all(min(cell) >= 0 for cell in puzzle.board)

    def saved(cells: Iterable[Cell], colors: Mapping[Cell, str]) -> SavedCells:
        return _rows(set(cells)) if is_drawn else [[*c, *colors.get(c, "")] for c in cells]

    pieces = [
        SavedPiece(
            name=p.name, shape=saved(p.shape, dict(zip(p.shape, p.colors))), min=p.least, max=p.most
        )
        for p in puzzle.pieces
    ]
    fields = {
        "board": saved(puzzle.board, puzzle.colors),
        "pieces": pieces,
        **write_options(puzzle),
    }
    newer = {
        "grid": (puzzle.lattice is not SQUARE or not is_drawn) and puzzle.lattice.name,
        "colored": puzzle.is_colored,
        "placed": solution_fields(puzzle, puzzle.givens),
    }
    return cast(SavedPuzzle, fields | {name: value for name, value in newer.items() if value})


def _rows(cells: set[Cell]) -> list[str]:
    width, height = (max((cell[axis] for cell in cells), default=-1) + 1 for axis in (0, 1))
    return ["".join(".#"[(x, y) in cells] for x in range(width)) for y in range(height)]


def solution_fields(puzzle: Puzzle, tiling: Iterable[Placement]) -> list[SavedPlacement]:
    """Placements as JSON objects."""
    return [
        {"piece": puzzle.pieces[piece].name, "cells": [list(cell) for cell in cells]}
        for piece, cells in tiling
    ]
