"""The scene of the Tiling tab."""

from dataclasses import dataclass, replace
from functools import partial
from math import prod
from typing import ClassVar, NotRequired, TypeVar, cast

from fourfold.core import Impossible, InputError, Outcome, whole_number
from fourfold.core.fields import Fields, one_of, read_flag
from fourfold.core.options import option, read_options, write_options
from fourfold.core.scene import Scene
from fourfold.core.words import counted, in_full
from fourfold.polyforms.words import cell_noun
from fourfold.tiling.challenge import DIFFICULTIES, Challenge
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
from fourfold.tiling.puzzle import Puzzle, Tiling, cells_covered
from fourfold.tiling.solve.counting import Tally

T = TypeVar("T")


class SavedTiling(SavedPuzzle):
    placed: list[SavedPlacement]
    by_hand: bool
    number: int
    counting: bool
    locked: NotRequired[list[SavedPlacement]]
    givens: NotRequired[list[SavedPlacement]]
    rating: NotRequired[str]


@dataclass(frozen=True)
class TilingScene(Scene):
    """A puzzle, and the pieces on its board.

    The puzzle's own givens are locked: they are always among those `placed` and the `givens`.
    With `by_hand` the user placed the rest, and every search and count keeps them. Otherwise they
    are only on show: tiling `number` of those that keep the `givens` or, with `most`, the best
    packing so far. A challenge has a `rating`.
    """

    puzzle: Puzzle
    placed: Tiling = ()
    by_hand: bool = False
    number: int = 1
    counting: bool = False
    givens: Tiling = ()
    most: bool = option(False, "Cover the most cells", since=2)
    distinct: bool = option(False, "Distinct tilings only", since=2)
    rating: str = ""

    type = "tiling"
    options = (Puzzle,)
    newer = ("givens", "locked", "grid", "colored", "rating")
    played: ClassVar = {"fewest": "Fewest candidates", "first-cell": "First empty cell"}

    def __post_init__(self) -> None:
        for name in ("placed", "givens") if self.puzzle.givens else ():
            with_locked = dict.fromkeys((*self.puzzle.givens, *getattr(self, name)))
            object.__setattr__(self, name, tuple(with_locked))

    @classmethod
    def posing(cls, puzzle: Puzzle) -> "TilingScene":
        """The scene in which a puzzle begins. One with givens is there to be played."""
        return cls(puzzle, by_hand=bool(puzzle.givens))

    @classmethod
    def challenging(cls, challenge: Challenge) -> "TilingScene":
        """The scene of a challenge, to be played. It does not hold the solution."""
        return cls(challenge.puzzle, by_hand=True, rating=challenge.difficulty)

    @property
    def position(self) -> Puzzle:
        """The puzzle, with all the pieces that must stay as its givens."""
        return self._rules.keeping(self.placed if self.by_hand else self.givens)

    @property
    def question(self) -> Puzzle:
        """The position, unless the user has filled the board: that is an answer to the puzzle."""
        return self._rules if self.by_hand and _fills(self.puzzle, self.placed) else self.position

    @property
    def _rules(self) -> Puzzle:
        return replace(self.puzzle, gaps=True) if self.most else self.puzzle

    @property
    def unsolved(self) -> bool:
        """Whether the solver is yet to show a tiling. With gaps, a later one may have no piece."""
        return not (self.by_hand or len(self.placed) > len(self.puzzle.givens) or self.number > 1)

    def showing(self, tiling: Tiling, number: int = 1) -> "TilingScene":
        """The scene with one of its position's tilings on show."""
        shown = replace(self, placed=tiling, number=number, givens=self.position.givens)
        return replace(shown, by_hand=False, counting=False, player=None)

    @classmethod
    def read(cls, fields: Fields) -> "TilingScene":
        """The scene of a document. Pieces that are no tiling can only have been placed by hand."""
        puzzle = puzzle_of(fields.take("board", "pieces", "grid", "colored", *RULES))
        read = partial(read_placed, puzzle.keeping(()))
        locked = fields.optional("locked", read, puzzle.givens)
        placed, givens = (
            fields.optional("placed", read, locked),
            fields.optional("givens", read, cls.givens),
        )
        for name, kept in (("locked", locked), ("givens", givens)):
            if not set(kept) <= set(placed):
                raise InputError(f'field "{name}": each must be among the pieces "placed"')
        scene = cls(puzzle.keeping(locked), placed, givens=givens, **read_options(cls, fields))
        is_tiling = (
            bool(puzzle.board and puzzle.pieces) and check_tiling(scene.position, placed).right
        )
        by_hand = fields.optional("by_hand", read_flag, bool(placed) and not _fills(puzzle, placed))
        number = fields.optional("number", lambda value: whole_number(value, "it", 1), 1)
        return replace(
            scene,
            by_hand=by_hand or not (scene.unsolved or is_tiling),
            number=number if is_tiling else 1,
            counting=fields.optional("counting", read_flag, False),
            rating=fields.optional("rating", one_of(DIFFICULTIES), ""),
        )

    def write(self) -> SavedTiling:
        """The scene's fields."""
        listed, locked = partial(solution_fields, self.puzzle), self.puzzle.givens
        state = {"by_hand": self.by_hand, "number": self.number, "counting": self.counting}
        newer = {
            "locked": listed(locked),
            "givens": listed(self.givens) if self.givens != locked else [],
            "rating": self.rating,
        }
        used = write_options(self) | {name: value for name, value in newer.items() if value}
        fields = {**puzzle_fields(self.puzzle), "placed": listed(self.placed), **state, **used}
        return cast(SavedTiling, fields)


def _fills(puzzle: Puzzle, placed: Tiling) -> bool:
    return cells_covered(placed) == len(puzzle.board)


def in_words(scene: TilingScene) -> str:
    """What a scene asks, as a question."""
    puzzle = scene.puzzle
    if not (puzzle.board and puzzle.pieces):
        return "Which pieces shall cover which board?"
    board = board_in_words(puzzle)
    pieces = f"copies of {counted(len(puzzle.pieces), 'shape')}"
    if all(piece.least == piece.most for piece in puzzle.pieces):
        pieces = counted(sum(piece.least for piece in puzzle.pieces), "piece")
    goal = f"fit {pieces} on {board}" if puzzle.gaps else f"cover {board} with {pieces}"
    if puzzle.lattice.axes == 3:
        goal = f"fit {pieces} in {board}" if puzzle.gaps else f"fill {board} with {pieces}"
        rules = {"free": ", mirror images allowed", "one-sided": "", "fixed": ", never turned"}
    else:
        rules = {"free": "", "one-sided": ", never flipped", "fixed": ", never turned"}
    rule = rules[puzzle.moves] + ", color on color" * puzzle.is_colored
    is_played = scene.by_hand and not scene.counting
    if givens := puzzle.givens if is_played else scene.question.givens:
        rule += f", keeping {len(givens):,} in place"
    if scene.most and not scene.counting:
        return f"How much of {board} can {'you' if is_played else 'the pieces'} cover{rule}?"
    if is_played:
        return f"Can you {goal}{rule}?"
    return f"{'How many ways are there' if scene.counting else 'Is there a way'} to {goal}{rule}?"


def board_in_words(puzzle: Puzzle) -> str:
    """The board by its size, if it is a whole rectangle or box, and otherwise by its cells."""
    sides = [max(axis) - min(axis) + 1 for axis in zip(*puzzle.board)]
    grid, cells = puzzle.lattice.name, len(puzzle.board)
    if grid in ("hex", "triangle") or prod(sides) != cells:
        noun = cell_noun(puzzle.lattice)
        return f"this {'solid' if grid == 'cube' else 'board'} of {counted(cells, noun)}"
    return f"this {' × '.join(map(str, sides[::-1]))} {'box' if grid == 'cube' else 'board'}"


def describe_cover(puzzle: Puzzle, tiling: Tiling, upper_bound: int | None = None) -> str:
    """How many cells some pieces cover and, if a bound is proved, whether more can be."""
    covered, area = cells_covered(tiling), len(puzzle.board)
    verb = "covers" if len(tiling) == 1 else "cover"
    words = f"{counted(len(tiling), 'piece')} {verb} {covered:,} of {counted(area, 'cell')}."
    if covered == area:
        return words
    if upper_bound is None:
        return f"{words} Another packing may cover more."
    if upper_bound == covered:
        return f"{words} No packing covers more."
    return f"{words} The best packing covers from {covered:,} to {upper_bound:,}."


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
