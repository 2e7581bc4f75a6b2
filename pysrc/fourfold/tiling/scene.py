"""The scene of the Tiling tab."""

from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar, NotRequired, TypeVar, cast

from fourfold.core import Impossible, InputError, Outcome, whole_number
from fourfold.core.fields import Fields, read_flag
from fourfold.core.scene import Scene
from fourfold.core.words import counted, in_full
from fourfold.tiling.check import check_tiling
from fourfold.tiling.files import (
    RULES,
    SavedPlacement,
    SavedPuzzle,
    puzzle_fields,
    puzzle_of,
    read_placed,
    solution_fields,
)
from fourfold.tiling.puzzle import Puzzle, Tiling
from fourfold.tiling.solve.counting import Tally

T = TypeVar("T")


class SavedTiling(SavedPuzzle):
    placed: list[SavedPlacement]
    by_hand: bool
    number: int
    counting: bool
    givens: NotRequired[list[SavedPlacement]]


@dataclass(frozen=True)
class TilingScene(Scene):
    """A puzzle, and the pieces on its board.

    With `by_hand` the user placed them, and every search and count keeps them. Otherwise they
    are only on show: tiling `number` of those that keep the `givens`.
    """

    puzzle: Puzzle
    placed: Tiling = ()
    by_hand: bool = False
    number: int = 1
    counting: bool = False
    givens: Tiling = ()

    type = "tiling"
    options = (Puzzle,)
    newer = ("givens",)
    played: ClassVar = {"fewest": "Fewest candidates", "first-cell": "First empty cell"}

    @classmethod
    def posing(cls, puzzle: Puzzle) -> "TilingScene":
        """The scene in which a puzzle begins, with any givens on the board to play on from."""
        return cls(puzzle.keeping(()), puzzle.givens, by_hand=bool(puzzle.givens))

    @property
    def position(self) -> Puzzle:
        """The puzzle, with the pieces that must stay as its givens."""
        return self.puzzle.keeping(self.placed if self.by_hand else self.givens)

    @property
    def question(self) -> Puzzle:
        """The position, unless the user has filled the board: that is an answer to the puzzle."""
        return self.puzzle if self.by_hand and _fills(self.puzzle, self.placed) else self.position

    @property
    def unsolved(self) -> bool:
        """Whether the solver is yet to show a tiling. With gaps, a later one may have no piece."""
        return not (self.by_hand or self.placed or self.number > 1)

    def showing(self, tiling: Tiling, number: int = 1) -> "TilingScene":
        """The scene with one of its position's tilings on show."""
        return TilingScene(self.puzzle, tiling, number=number, givens=self.position.givens)

    @classmethod
    def read(cls, fields: Fields) -> "TilingScene":
        """The scene of a document. Pieces that are no tiling can only have been placed by hand."""
        puzzle = puzzle_of(fields.take("board", "pieces", *RULES))
        placed = fields.optional("placed", partial(read_placed, puzzle), cls.placed)
        givens = fields.optional("givens", partial(read_placed, puzzle), cls.givens)
        if not set(givens) <= set(placed):
            raise InputError('field "givens": each must be among the pieces "placed"')
        is_tiling = bool(puzzle.board and puzzle.pieces) and check_tiling(puzzle, placed).right
        by_hand = fields.optional("by_hand", read_flag, bool(placed) and not _fills(puzzle, placed))
        number = fields.optional("number", lambda value: whole_number(value, "it", 1), 1)
        return cls(
            puzzle=puzzle,
            placed=placed,
            by_hand=by_hand or (bool(placed) and not is_tiling),
            number=number if is_tiling else 1,
            counting=fields.optional("counting", read_flag, False),
            givens=givens,
        )

    def write(self) -> SavedTiling:
        """The scene's fields."""
        state = {"by_hand": self.by_hand, "number": self.number, "counting": self.counting}
        placed = solution_fields(self.puzzle, self.placed)
        givens = {"givens": solution_fields(self.puzzle, self.givens)} if self.givens else {}
        return cast(
            SavedTiling, {**puzzle_fields(self.puzzle), "placed": placed, **state, **givens}
        )


def _fills(puzzle: Puzzle, placed: Tiling) -> bool:
    return sum(len(cells) for _, cells in placed) == len(puzzle.board)


def in_words(scene: TilingScene) -> str:
    """What a scene asks, as a question."""
    puzzle = scene.puzzle
    if not (puzzle.board and puzzle.pieces):
        return "Which pieces shall cover which board?"
    columns, rows = (max(axis) - min(axis) + 1 for axis in zip(*puzzle.board))
    board = f"this board of {counted(len(puzzle.board), 'cell')}"
    if rows * columns == len(puzzle.board):
        board = f"this {rows} × {columns} board"
    pieces = f"copies of {counted(len(puzzle.pieces), 'shape')}"
    if all(piece.least == piece.most for piece in puzzle.pieces):
        pieces = counted(sum(piece.least for piece in puzzle.pieces), "piece")
    goal = f"fit {pieces} on {board}" if puzzle.gaps else f"cover {board} with {pieces}"
    goal += {"free": "", "one-sided": ", never flipped", "fixed": ", never turned"}[puzzle.moves]
    if scene.by_hand and not scene.counting:
        return f"Can you {goal}?"
    kept = f", keeping {len(givens):,} in place" if (givens := scene.question.givens) else ""
    return f"{'How many ways are there' if scene.counting else 'Is there a way'} to {goal}{kept}?"


def describe_tally(tally: Tally, givens: Tiling = ()) -> str:
    """A count of tilings as a sentence."""
    if tally.total == 1:
        return f"There is exactly 1 tiling{keeping(givens)}."
    total, distinct = in_full(tally.total, ","), in_full(tally.distinct, ",")
    return f"There are {total} tilings{keeping(givens)}, or {distinct} up to symmetry."


def about_position(outcome: Outcome[T], givens: Tiling) -> Outcome[T]:
    """With pieces kept in place, a failure is the position's, and perhaps not the puzzle's."""
    if givens and isinstance(outcome, Impossible):
        return replace(outcome, reason=f"This position cannot be finished. {outcome.reason}")
    return outcome


def keeping(givens: Tiling) -> str:
    """The words that tell a position's tilings from those of the empty board."""
    return f" with {counted(len(givens), 'piece')} kept in place" if givens else ""
