"""Pieces on a board, as a picture in their names: a tiling to print, or the givens of a puzzle."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from string import ascii_letters, digits
from typing import Any

from fourfold.core import InputError
from fourfold.core.errors import quoted
from fourfold.core.options import write_options
from fourfold.core.words import at, counted
from fourfold.polyforms.grids import KING
from fourfold.polyforms.lattice import SQUARE, Cell
from fourfold.tiling.pictures import CELL_MARKS, EMPTY_MARKS, read_marks, write_picture
from fourfold.tiling.puzzle import (
    Placement,
    Position,
    Puzzle,
    Tiling,
    cells_covered,
    make_puzzle,
    orientations,
)

LONGEST_WORD = 100
SOLID_MARKS = set(CELL_MARKS) - set("Xx")
RESERVED = re.compile(r'[\s,;|"#%?/{[]|^[._·-]')  # what a reader of pictures would misread


def labels_of(puzzle: Puzzle) -> list[str]:
    """Each piece's name, as one word that can stand in a picture."""
    labels: dict[str, None] = {}
    for piece in puzzle.pieces:
        label = re.sub("^_", "+", RESERVED.sub("_", piece.name))
        while label in labels:
            label += "_"
        labels[label] = None
    return list(labels)


def piece_labelled(mark: str, numbers: Mapping[str, int]) -> int | None:
    """The piece that a mark names, with or without the number of its copy.

    >>> [piece_labelled(mark, {"L": 0, "L4": 1}) for mark in ("L4", "L12", "L4.2", "T")]
    [1, 0, 1, None]
    """
    return numbers.get(mark, numbers.get(re.sub(r"\.?(?<!\d)\d+$", "", mark)))


def write_tiling(puzzle: Puzzle, tiling: Sequence[Placement], uncovered: str = "-") -> str:
    """A tiling in the names of its pieces. Where copies of one touch, they are numbered.

    Copies of a lone piece that has only a number for a name take letters instead.
    """
    marks = dict.fromkeys(puzzle.board, uncovered)
    is_nameless = len(puzzle.pieces) == 1 and puzzle.pieces[0].name.isdecimal()
    for mark, (_, cells) in zip((_letters if is_nameless else _names)(puzzle, tiling), tiling):
        marks |= dict.fromkeys(cells, mark)
    return "".join(row + "\n" for row in write_picture(marks, puzzle.lattice))


def _names(puzzle: Puzzle, tiling: Sequence[Placement]) -> list[str]:
    owner = {cell: index for index, (_, cells) in enumerate(tiling) for cell in cells}
    crowded = {
        tiling[index].piece
        for cell, index in owner.items()
        for near in puzzle.lattice.neighbors(cell)
        if owner.get(near, index) != index and tiling[owner[near]].piece == tiling[index].piece
    }
    labels, copies, names = labels_of(puzzle), Counter[int](), []
    dot = "." if any(label[-1].isdecimal() for label in labels) else ""
    for piece, _ in tiling:
        copies[piece] += 1
        names.append(f"{labels[piece]}{dot}{copies[piece]}" if piece in crowded else labels[piece])
    return names


def _letters(puzzle: Puzzle, tiling: Sequence[Placement]) -> list[str]:
    """For each copy, a letter that none beside it has."""
    around = (KING if puzzle.lattice is SQUARE else puzzle.lattice).neighbors
    letters, marks, found = (ascii_letters + digits).swapcase(), dict[Cell, str](), []
    for index, (_, cells) in enumerate(tiling):
        beside = {marks.get(near) for cell in cells for near in around(cell)}
        turn = index % len(letters)
        found.append(next((c for c in letters[turn:] + letters if c not in beside), letters[turn]))
        marks |= dict.fromkeys(cells, found[-1])
    return found


def read_lettered(picture: Any, bare: Puzzle) -> Puzzle:
    """A puzzle that has no board yet, on the board of a picture. Letters there are givens.

    Open cells are `#`. Where a picture with letters has none, they are its dashes or else its dots.
    """
    numbers = {label: index for index, label in enumerate(labels_of(bare))}

    def read(blanks: str) -> dict[Cell, str]:
        def is_allowed(mark: str) -> bool:
            is_named = piece_labelled(mark, numbers) is not None
            return is_named or mark.isalnum() or mark in CELL_MARKS + EMPTY_MARKS

        with at("the board"):
            return read_marks(picture, bare.lattice, is_allowed, blanks, is_word)

    def is_word(mark: str) -> bool:
        return 1 < len(mark) <= LONGEST_WORD and piece_labelled(mark, numbers) is not None

    def posed(marks: dict[Cell, str]) -> Puzzle:
        puzzle = make_puzzle(marks, bare.pieces, lattice=bare.lattice, **write_options(bare))
        with at("the board"):
            return puzzle.keeping(_givens(puzzle, marks, numbers))

    puzzle = posed(read(EMPTY_MARKS))
    if puzzle.givens and cells_covered(puzzle.givens) == len(puzzle.board):
        used = Counter(piece for piece, _ in puzzle.givens)
        if len(dashed := read(".·")) > len(puzzle.board):
            return posed(dashed)
        if any(used[k] != piece.most for k, piece in enumerate(puzzle.pieces)):
            return posed(read(" "))
    return puzzle


def _givens(puzzle: Puzzle, marks: Mapping[Cell, str], numbers: Mapping[str, int]) -> Tiling:
    """Each run of one mark is a piece: by name if all the marks are names, and else by shape."""
    cells: dict[str, list[Cell]] = {}
    for cell, mark in marks.items():
        if mark not in SOLID_MARKS and mark not in EMPTY_MARKS:
            cells.setdefault(mark, []).append(cell)
    for cross in "Xx":
        if cross in cells and _is_plain(puzzle, cross, cells, marks):
            del cells[cross]
    if cells and not puzzle.pieces:
        raise InputError(
            f"{quoted(next(iter(cells)))} would stand for a piece, but there are none: "
            "name the pieces, or write # for a cell and . for none"
        )
    by_name = all(piece_labelled(mark, numbers) is not None for mark in cells)
    position, givens = Position(puzzle), []
    for mark, group in cells.items():
        named = piece_labelled(mark, numbers)
        for run in map(tuple, puzzle.lattice.islands(group)):
            alike = [k for k in _shaped_like(puzzle, run) if k == named or not by_name]
            alike.sort(key=lambda k: (position.copies[k] == puzzle.pieces[k].most, k != named))
            with at(f"the {quoted(mark)} at {run[0]}"):
                if not alike:
                    raise InputError(_misfit(puzzle, run, named if by_name else None))
                if fault := position.add(Placement(alike[0], run)):
                    raise InputError(fault)
            givens.append(Placement(alike[0], run))
    return tuple(sorted(givens))


def _is_plain(
    puzzle: Puzzle, cross: str, cells: Mapping[str, list[Cell]], marks: Mapping[Cell, str]
) -> bool:
    """A board may be drawn in X. It is a piece only among other marks, and in a piece's shape."""
    if set(marks.values()) <= set("Xx"):
        return True
    has_letters, runs = not cells.keys() <= set("Xx"), puzzle.lattice.islands(cells[cross])
    shaped = [[puzzle.pieces[k].name for k in _shaped_like(puzzle, run)] for run in runs]
    if has_letters:
        return SOLID_MARKS.isdisjoint(marks.values()) and not all(shaped)
    return not all(cross in names for names in shaped)


def _shaped_like(puzzle: Puzzle, cells: Sequence[Cell]) -> list[int]:
    lattice, shape = puzzle.lattice, puzzle.lattice.normalized(cells)
    sized = ((k, p.shape) for k, p in enumerate(puzzle.pieces) if len(p.shape) == len(shape))
    return [k for k, own in sized if shape in orientations(own, puzzle.moves, lattice)]


def _misfit(puzzle: Puzzle, cells: Sequence[Cell], named: int | None) -> str:
    size = counted(len(cells), "cell")
    if named is None:
        return f"no piece may lie on its {size}. A letter is a given: are the right pieces chosen?"
    piece = puzzle.pieces[named]
    are_copies = piece.most != 1 and len(cells) > len(piece.shape)
    return (
        f"{piece.name} may not lie on its {size}"
        + ": give copies that touch different letters" * are_copies
    )
