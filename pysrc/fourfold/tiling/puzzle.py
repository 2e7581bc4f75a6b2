"""The vocabulary: a board, pieces to put on it, and the rules for putting them there."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from itertools import chain, repeat
from typing import Any, Literal, NamedTuple, TypeAlias

from fourfold.core import Impossible, InputError, limits, whole_number
from fourfold.core.errors import quoted
from fourfold.core.options import option, options_of
from fourfold.polyforms.lattice import SQUARE, Cell, Lattice, Shape
from fourfold.polyforms.shapes import Cells, as_cells, kind_named
from fourfold.polyforms.words import JOINS


@dataclass(frozen=True)
class Piece:
    """A shape, of which from `least` to `most` copies are used. A `most` of None is no limit.

    In a colored puzzle, `colors` has a character for each cell of the shape.
    """

    name: str
    shape: Shape
    least: int = 1
    most: int | None = 1
    colors: str = ""


class Placement(NamedTuple):
    """A copy of `puzzle.pieces[piece]` on these cells of the board, sorted."""

    piece: int
    cells: tuple[Cell, ...]


Tiling: TypeAlias = tuple[Placement, ...]
ObstacleKind: TypeAlias = Literal["area", "piece", "cell", "island", "checkerboard", "search"]

PLAIN = "#"  # the color of a cell that is given none
SWITCH = {"true": True, "false": False, "yes": True, "no": False}


def read_switch(name: str, value: object) -> bool:
    """True or false, as people write them in a puzzle's file."""
    if (word := str(value).strip().lower()) not in SWITCH:
        raise InputError(f'"{name}" must be true or false, not {quoted(value)}')
    return SWITCH[word]


@dataclass(frozen=True)
class Puzzle:
    """A board's cells, sorted, and its pieces. With `gaps`, cells may stay uncovered.

    Copies of a piece are interchangeable. Two pieces are not, even if they have one shape.
    The `givens` are on the board from the start, and every tiling keeps them where they are.
    If the board's cells have `colors`, a piece's must match those under it.
    """

    board: tuple[Cell, ...]
    pieces: tuple[Piece, ...]
    moves: str = option(
        "free",
        "Pieces may",
        "May pieces turn and flip?",
        choices={"free": "Turn and flip", "one-sided": "Turn", "fixed": "Neither"},
        read=partial(kind_named, name="moves"),
    )
    gaps: bool = option(
        False, "Allow gaps", "Cells may stay uncovered.", read=partial(read_switch, "gaps")
    )
    givens: Tiling = ()
    lattice: Lattice = SQUARE
    colors: Mapping[Cell, str] = field(default_factory=dict, hash=False)

    @property
    def is_colored(self) -> bool:
        return bool(self.colors) or any(piece.colors for piece in self.pieces)

    def keeping(self, givens: Iterable[Placement]) -> "Puzzle":
        """The same puzzle with these givens, which must be legal."""
        return replace(self, givens=tuple(givens))


@dataclass(frozen=True)
class Obstacle:
    """The witness of an `Impossible`.

    `cells` are the cell, the island, or the shaded cells of a coloring, and `pieces` are those
    that fit nowhere or have a score. `flips_would_help` is true when a tiling was found with
    pieces that may turn and flip.
    """

    kind: ObstacleKind
    cells: tuple[Cell, ...] = ()
    pieces: tuple[int, ...] = ()
    flips_would_help: bool = False


def blocked(
    reason: str, kind: ObstacleKind, cells: Iterable[Cell] = (), pieces: Iterable[int] = ()
) -> Impossible:
    return Impossible(reason, Obstacle(kind, tuple(sorted(cells)), tuple(pieces)))


@lru_cache(maxsize=4096)
def orientations(shape: Shape, moves: str, lattice: Lattice) -> tuple[Shape, ...]:
    """The different ways that a piece can lie, remembered."""
    return tuple(lattice.orientations(shape, moves))


@lru_cache(maxsize=4096)
def colored_orientations(
    shape: Shape, colors: str, moves: str, lattice: Lattice
) -> tuple[tuple[Shape, str], ...]:
    """The different ways that a colored piece can lie, each with the colors of its cells.

    >>> [colors for _, colors in colored_orientations(((0, 0), (1, 0)), "BW", "free", SQUARE)]
    ['BW', 'BW', 'WB', 'WB']
    """
    ways: dict[tuple[Shape, str], None] = {}
    for motion in lattice.motions(moves):
        cells, marks = zip(*sorted(zip(motion.apply(shape), colors, strict=True)))
        ways[lattice.normalized(cells), "".join(marks)] = None
    return tuple(ways)


def make_piece(
    name: object,
    cells: Cells,
    least: object = 1,
    most: object = 1,
    lattice: Lattice = SQUARE,
    colors: str = "",
) -> Piece:
    """A piece from a user's values, or an error that names it. `colors` go with the cells."""
    if not isinstance(name, str) or not name.strip():
        raise InputError(f"a piece's name must be some text, not {quoted(name)}")
    marks = dict(zip(as_cells(cells, lattice), chain(colors, repeat(""))))
    who, shape = f"piece {quoted(name)}", lattice.normalized(marks)
    if not shape:
        raise InputError(f"{who} is empty: it has no cell")
    if len(shape) > limits.PIECE_CELLS:
        raise InputError(f"{who} has {len(shape):,} cells; the limit is {limits.PIECE_CELLS}")
    if len(lattice.islands(shape)) > 1:
        joints = JOINS[lattice.name]
        raise InputError(f"{who} is disconnected: its cells must be joined by {joints}")
    low = whole_number(least, f"the least count of {who}", 0, limits.BOARD_CELLS)
    high = None if most is None else whole_number(most, f"the greatest count of {who}")
    if high is not None and low > high:
        raise InputError(f"{who} has a least count, {low:,}, above its greatest, {high:,}")
    return Piece(name, shape, low, high, "".join(marks[cell] for cell in sorted(marks)))


def make_puzzle(
    board: Cells,
    pieces: Iterable[Piece],
    *,
    lattice: Lattice = SQUARE,
    colors: Mapping[Cell, str] | None = None,
    **rules: Any,
) -> Puzzle:
    """A puzzle from a user's values. One still being made may lack cells or pieces.

    If any cell of the board or of a piece has a color, all the others get the color `PLAIN`.
    """
    stated = options_of(Puzzle)
    rules = {name: stated[name].checked(value) for name, value in rules.items()}
    cells, pieces = tuple(sorted(set(as_cells(board, lattice)))), tuple(pieces)
    _require_room(cells, lattice)
    require_few_pieces(len(pieces))
    for name, count in Counter(piece.name for piece in pieces).items():
        if count > 1:
            raise InputError(f"{count} pieces are named {quoted(name)}: each needs its own name")
    if colors or any(piece.colors for piece in pieces):
        pieces = tuple(replace(p, colors=p.colors or PLAIN * len(p.shape)) for p in pieces)
        rules["colors"] = {cell: (colors or {}).get(cell, PLAIN) for cell in cells}
    return Puzzle(cells, pieces, lattice=lattice, **rules)


def require_few_pieces(count: int) -> None:
    if count > limits.PIECES:
        raise InputError(f"there are {count:,} pieces; the limit is {limits.PIECES:,}")


def _require_room(board: Sequence[Cell], lattice: Lattice) -> None:
    if len(board) > limits.BOARD_CELLS:
        raise InputError(f"the board has {len(board):,} cells; the limit is {limits.BOARD_CELLS:,}")
    longest = limits.BOX_SIDE if lattice.axes == 3 else limits.BOARD_SIDE
    for values in zip(*board):
        if max(map(abs, values)) >= limits.BOARD_SIDE:
            farthest = f"{limits.BOARD_SIDE - 1:,}"
            raise InputError(f"the board's coordinates must be from -{farthest} to {farthest}")
        if (side := max(values) - min(values) + 1) > longest:
            raise InputError(f"the board is {side:,} cells long; the limit is {longest:,}")


def require_ready(puzzle: Puzzle) -> None:
    """Refuse a puzzle that there is no sense in solving."""
    if not puzzle.board:
        raise InputError("the board is empty: it has no cell")
    if not puzzle.pieces:
        raise InputError("the puzzle has no pieces")


def cells_covered(placed: Iterable[Placement]) -> int:
    return sum(len(cells) for _, cells in placed)


def matches_colors(puzzle: Puzzle, placement: Placement) -> bool:
    """Whether a piece can lie on these cells with each of its colors on the same."""
    piece, cells = puzzle.pieces[placement.piece], placement.cells
    if not piece.colors:
        return True
    lying = puzzle.lattice.normalized(cells), "".join(puzzle.colors.get(c, "") for c in cells)
    return lying in colored_orientations(piece.shape, piece.colors, puzzle.moves, puzzle.lattice)


class Position:
    """A board that pieces are put on one at a time."""

    def __init__(self, puzzle: Puzzle, placed: Tiling = ()) -> None:
        self.puzzle, self.board = puzzle, set(puzzle.board)
        self.covered = {cell for _, cells in placed for cell in cells}
        self.copies = Counter(piece for piece, _ in placed)

    def add(self, placement: Placement) -> str | None:
        """Put a piece on the board, or say why it cannot go there."""
        index, cells = placement
        piece = self.puzzle.pieces[index]
        lattice, moves = self.puzzle.lattice, self.puzzle.moves
        if lattice.normalized(cells) not in orientations(piece.shape, moves, lattice):
            return f"{piece.name} may not lie that way."
        if not self.board.issuperset(cells):
            return f"{piece.name} would stick out of the board."
        if not matches_colors(self.puzzle, placement):
            return f"{piece.name} would not match the colors under it."
        if not self.covered.isdisjoint(cells):
            return f"{piece.name} would overlap another piece."
        if self.copies[index] == piece.most:
            return f"No copy of {piece.name} is left."
        self.covered.update(cells)
        self.copies[index] += 1
        return None


def carried_over(placed: Iterable[Placement], old: Puzzle, new: Puzzle) -> Tiling:
    """Those of one puzzle's placements that may stay where they are in another."""
    if old.lattice is not new.lattice:
        return ()
    numbers = {(piece.name, piece.shape): index for index, piece in enumerate(new.pieces)}
    position, kept = Position(new), []
    for piece, cells in placed:
        index = numbers.get((old.pieces[piece].name, old.pieces[piece].shape))
        if index is not None and not position.add(Placement(index, cells)):
            kept.append(Placement(index, cells))
    return tuple(kept)
