"""A puzzle in the sweep's terms: numbered cells, the placements among them, and its symmetries."""

from collections import Counter
from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass, replace
from operator import add, itemgetter
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np

from fourfold.core import Progress, limits
from fourfold.polyforms.lattice import Cell, Lattice, Motion, Shape
from fourfold.tiling.puzzle import Piece, Puzzle, colored_orientations, orientations
from fourfold.tiling.solve.copies import needed_area, remainder, stock_of, with_gap
from fourfold.tiling.solve.placements import Placements, Region
from fourfold.tiling.solve.reasons import wrong_area

T = TypeVar("T")
Job: TypeAlias = Generator[Progress, None, T]
"""A search that has no steps to show."""

PREPARING = Progress("Placing the pieces", 0.0)
OPTION_BYTES = 160  # that Python needs for one placement, about
SCRATCH_BYTES = 2**24


class NoRoomError(Exception):
    """The count cannot go on within `limits.COUNTING_BYTES`."""


@dataclass(frozen=True)
class Board:
    """The cells in the order of the sweep, and each piece's placements, as sorted rows.

    Where gaps are allowed, one more piece comes last: a single cell that stands for a gap.
    """

    cells: list[Cell]
    pieces: list[Piece]
    placements: list[Placements]
    lattice: Lattice

    @property
    def is_set(self) -> bool:
        """Whether it is mostly covered by large pieces, one of each. Few states merge then."""
        singles = [len(piece.shape) for piece in self.pieces if piece.least == piece.most == 1]
        return 4 * sum(size for size in singles if size > 2) >= 3 * len(self.cells)


def prepare(puzzle: Puzzle) -> Job[Board | None]:
    """The board that the givens leave to sweep, or None if the areas cannot agree."""
    puzzle = remainder(puzzle)
    if wrong_area(puzzle) is not None:
        return None
    # Once glibc has seen so large a block freed, it keeps freed memory for the next batch. Until
    # then it hands it back to the system, and the page faults take a third of a count's time.
    np.empty(SCRATCH_BYTES, dtype=np.uint8)
    islands = puzzle.lattice.islands(puzzle.board)
    cells = [cell for island in islands for cell in along_the_short_side(island, puzzle.lattice)]
    yield PREPARING
    region = Region(cells, stock_of(puzzle), puzzle.moves, puzzle.lattice, puzzle.colors)
    placements, held = [], 0
    for piece in region.stock:
        placements.append(np.sort(region.placements(piece), axis=1))
        held += placements[-1].nbytes + len(placements[-1]) * OPTION_BYTES
        if held > limits.COUNTING_BYTES // 4:
            raise NoRoomError
        yield PREPARING
    return Board(cells, tightened(with_gap(puzzle), len(cells)), placements, puzzle.lattice)


def along_the_short_side(island: list[Cell], lattice: Lattice) -> list[Cell]:
    """The cells line by line, or layer by layer. States grow exponentially with a line's length."""

    def cost(axis: int) -> int:
        return sum(1 << length for length in Counter(cell[axis] for cell in island).values())

    return sorted(sorted(island), key=itemgetter(*sorted(range(lattice.axes), key=cost)))


def tightened(pieces: Sequence[Piece], area: int) -> list[Piece]:
    """The pieces with the limits that are worth counting up to.

    A limit that the board cannot hold is dropped. One that the spare area implies is added, unless
    several pieces are unlimited: counting those would part states that could have merged.
    """
    spare = area - needed_area(pieces)
    unlimited = [piece.most is None or piece.most >= area // len(piece.shape) for piece in pieces]
    several = sum(unlimited) > 1

    def limit(piece: Piece, is_unlimited: bool) -> int | None:
        implied = piece.least + spare // len(piece.shape)
        if piece.most is not None and not is_unlimited:
            return min(piece.most, implied)
        if implied == piece.least:
            return implied
        return None if several or implied >= area // len(piece.shape) else implied

    return [replace(piece, most=limit(piece, free)) for piece, free in zip(pieces, unlimited)]


class Symmetry(NamedTuple):
    """Cell `c` goes to `cells[c]`, and a copy of piece `p` becomes one of `pieces[p]`."""

    motion: Motion
    cells: list[int]
    pieces: list[int]

    def image(self, placement: Iterable[int]) -> list[int]:
        return sorted([self.cells[cell] for cell in placement])


def symmetries_of(puzzle: Puzzle, cells: Sequence[Cell]) -> Job[list[Symmetry]]:
    """The motions that map the board, its colors, the pieces and the givens to themselves.

    The identity is first. The `cells` are those that the givens leave, in any order.
    """
    group, lattice = [], puzzle.lattice
    gap = [len(puzzle.pieces)] if puzzle.gaps else []
    # A motion that pieces may make leaves each itself. If they may turn, all flips do the same.
    acts_like = dict.fromkeys(lattice.flips, lattice.flips[0]) if puzzle.moves != "fixed" else {}
    known: dict[Motion, list[int] | None] = {
        motion: list(range(len(puzzle.pieces))) for motion in lattice.motions(puzzle.moves)
    }
    for motion in lattice.motions():
        images, like = cell_images(cells, motion, lattice), acts_like.get(motion, motion)
        if images is not None and like not in known:
            known[like] = yield from piece_images(puzzle, like)
        pieces = known.get(like)
        if images is not None and pieces is not None and keeps_marks(puzzle, motion, pieces):
            group.append(Symmetry(motion, images, pieces + gap))
        yield PREPARING
    return group


def keeps_marks(puzzle: Puzzle, motion: Motion, pieces: list[int]) -> bool:
    """Whether a motion keeps the colors, and puts each given on one of the piece it becomes."""
    if not puzzle.givens and not puzzle.colors:
        return True
    numbers = cell_images(puzzle.board, motion, puzzle.lattice)
    if numbers is None:
        return False
    image = {cell: puzzle.board[number] for cell, number in zip(puzzle.board, numbers)}
    if any(puzzle.colors[image[cell]] != color for cell, color in puzzle.colors.items()):
        return False
    return set(puzzle.givens) == {
        (pieces[piece], tuple(sorted(image[cell] for cell in cells)))
        for piece, cells in puzzle.givens
    }


def cell_images(cells: Sequence[Cell], motion: Motion, lattice: Lattice) -> list[int] | None:
    """Where each cell goes, if the motion and a slide map the board to itself."""
    turned = motion.apply(cells)
    if (slide := lattice.slide(min(turned, default=()), min(cells, default=()))) is None:
        return None
    numbers = {cell: number for number, cell in enumerate(cells)}
    found = [numbers.get(tuple(map(add, cell, slide)), -1) for cell in turned]
    return None if -1 in found else found


def piece_images(puzzle: Puzzle, motion: Motion) -> Job[list[int] | None]:
    """What each piece becomes, if the motion maps the set to itself.

    Among pieces alike in shape, colors and range, the k-th becomes the k-th of their images.
    """
    lattice, wanted = puzzle.lattice, []
    alike: dict[tuple[object, ...], list[int]] = {}  # by each way to lie, and the range
    for number, piece in enumerate(puzzle.pieces):
        colors = piece.colors if puzzle.colors else ""
        ways = ways_to_lie(piece.shape, colors, puzzle)
        twins = alike.get((ways[0], piece.least, piece.most), [])
        alike.update({(way, piece.least, piece.most): twins for way in ways})
        cells = motion.apply(piece.shape)
        image = lattice.normalized(cells), "".join(mark for _, mark in sorted(zip(cells, colors)))
        wanted.append(((image, piece.least, piece.most), len(twins)))
        twins.append(number)
        yield PREPARING
    if any(rank >= len(alike.get(kind, ())) for kind, rank in wanted):
        return None
    return [alike[kind][rank] for kind, rank in wanted]


def ways_to_lie(shape: Shape, colors: str, puzzle: Puzzle) -> Sequence[tuple[Shape, str]]:
    if colors:
        return colored_orientations(shape, colors, puzzle.moves, puzzle.lattice)
    return [(way, "") for way in orientations(shape, puzzle.moves, puzzle.lattice)]


def conjugacy_classes(group: list[Symmetry]) -> list[tuple[Symmetry, int]]:
    """One of each set of symmetries that must fix equally many tilings, with the set's size.

    Those are a symmetry, its conjugates and its inverse.
    """
    inverse = {symmetry.motion: symmetry.motion.inverse() for symmetry in group}
    classes, seen = [], set[Motion]()
    for symmetry in group:
        if symmetry.motion not in seen:
            alike = {back.then(symmetry.motion).then(by) for by, back in inverse.items()}
            alike |= {inverse[motion] for motion in alike}
            classes.append((symmetry, len(alike)))
            seen |= alike
    return classes


def cycle(permutation: list[int], start: int) -> list[int]:
    """The orbit of one cell or piece.

    >>> cycle([2, 1, 3, 0], 0)
    [0, 2, 3]
    """
    orbit = [start]
    while permutation[orbit[-1]] != start:
        orbit.append(permutation[orbit[-1]])
    return orbit
