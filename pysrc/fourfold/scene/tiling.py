"""The scene of the Tiling tab."""

from dataclasses import dataclass
from typing import Any, ClassVar

from fourfold.formats.puzzle import puzzle_fields, puzzle_of, solution_fields
from fourfold.formats.text import in_full
from fourfold.polyominoes.shapes import as_cells
from fourfold.polyominoes.tiling.counting import Tally
from fourfold.polyominoes.tiling.position import Position
from fourfold.polyominoes.tiling.puzzle import Placement, Puzzle, Tiling
from fourfold.scene.bookmark import Bookmark
from fourfold.scene.fields import Document, Fields, read_flag, read_list
from fourfold.search import InputError, choose, whole_number


@dataclass(frozen=True)
class TilingScene:
    """A puzzle, and the pieces on its board.

    With `by_hand` the user placed them. Otherwise they are tiling `number` of the
    puzzle, and if there are none, the solver is yet to find the first.
    """

    puzzle: Puzzle
    placed: Tiling = ()
    by_hand: bool = False
    number: int = 1
    counting: bool = False
    player: Bookmark | None = None
    type: ClassVar[str] = "tiling"

    @classmethod
    def read(cls, fields: Fields) -> "TilingScene":
        """The scene of a document."""
        puzzle = puzzle_of(fields.take("board", "pieces", "moves", "gaps"))
        return cls(
            puzzle=puzzle,
            placed=fields.optional("placed", lambda value: read_placed(puzzle, value), ()),
            by_hand=fields.optional("by_hand", read_flag, False),
            number=fields.optional("number", lambda value: whole_number(value, "it", 1), 1),
            counting=fields.optional("counting", read_flag, False),
        )

    def write(self) -> Document:
        """The scene's fields."""
        state = {"by_hand": self.by_hand, "number": self.number, "counting": self.counting}
        placed = solution_fields(self.puzzle, self.placed)
        return {**puzzle_fields(self.puzzle), "placed": placed, **state}


def read_placed(puzzle: Puzzle, value: Any) -> Tiling:
    """Placements that break no rule, though they may leave the board unfinished."""
    numbers = {piece.name: index for index, piece in enumerate(puzzle.pieces)}
    position, placed = Position(puzzle), []
    for index, entry in enumerate(read_list(value)):
        if not isinstance(entry, dict):
            raise InputError(f'entry {index} must have a "piece" and "cells"')
        piece = choose(numbers, entry.get("piece"), f"the piece of entry {index}")
        placed.append(Placement(piece, tuple(sorted(as_cells(entry.get("cells", ()))))))
        if fault := position.add(placed[-1]):
            raise InputError(f"entry {index}: {fault}")
    return tuple(placed)


def describe_tally(tally: Tally) -> str:
    """A count of tilings as a sentence."""
    if tally.total == 1:
        return "There is exactly 1 tiling."
    total, distinct = in_full(tally.total, ","), in_full(tally.distinct, ",")
    return f"There are {total} tilings, or {distinct} up to symmetry."
