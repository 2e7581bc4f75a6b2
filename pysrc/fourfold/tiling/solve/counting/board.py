"""A puzzle in the sweep's terms: numbered cells, the placements among them, and its symmetries."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from operator import add, itemgetter
from typing import NamedTuple

import numpy as np

from fourfold.core import Progress, Search, limits
from fourfold.polyforms.lattice import Cell, Lattice, Motion, Shape
from fourfold.tiling.puzzle import Piece, Puzzle, orientations
from fourfold.tiling.solve.copies import needed_area, remainder, stock_of, with_gap
from fourfold.tiling.solve.placements import Placements, Region
from fourfold.tiling.solve.reasons import wrong_area

PREPARING = Progress("Placing the pieces", 0.0)
OPTION_BYTES = 160  # that Python needs for one placement, about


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


def prepare(puzzle: Puzzle) -> Search[Board | None]:
    """The board that the givens leave to sweep, or None if the areas cannot agree."""
    puzzle = remainder(puzzle)
    if wrong_area(puzzle) is not None:
        return None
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


def symmetries_of(puzzle: Puzzle, board: Board) -> Search[list[Symmetry]]:
    """The motions that map the board, the pieces and the givens to themselves, identity first."""
    group = []
    gap = list(range(len(puzzle.pieces), len(board.pieces)))
    for motion in puzzle.lattice.motions():
        cells = cell_images(board.cells, motion, puzzle.lattice)
        pieces = None if cells is None else (yield from piece_images(puzzle, motion))
        if cells is not None and pieces is not None and keeps_givens(puzzle, motion, pieces):
            group.append(Symmetry(motion, cells, pieces + gap))
        yield PREPARING
    return group


def keeps_givens(puzzle: Puzzle, motion: Motion, pieces: list[int]) -> bool:
    """Whether a motion of the whole board puts each given on a given of the piece it becomes."""
    if not puzzle.givens:
        return True
    numbers = cell_images(puzzle.board, motion, puzzle.lattice)
    if numbers is None:
        return False
    image = {cell: puzzle.board[number] for cell, number in zip(puzzle.board, numbers)}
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


def piece_images(puzzle: Puzzle, motion: Motion) -> Search[list[int] | None]:
    """What each piece becomes, if the motion maps the set to itself.

    Among pieces alike in shape and range, the k-th becomes the k-th of their images.
    """
    if motion in puzzle.lattice.motions(puzzle.moves):
        return list(range(len(puzzle.pieces)))
    alike: dict[tuple[Shape, int, int | None], list[int]] = {}
    wanted = []
    for number, piece in enumerate(puzzle.pieces):
        shapes = piece.shape, puzzle.lattice.moved(piece.shape, motion)
        own, image = (min(orientations(s, puzzle.moves, puzzle.lattice)) for s in shapes)
        twins = alike.setdefault((own, piece.least, piece.most), [])
        wanted.append(((image, piece.least, piece.most), len(twins)))
        twins.append(number)
        yield PREPARING
    if any(rank >= len(alike.get(kind, ())) for kind, rank in wanted):
        return None
    return [alike[kind][rank] for kind, rank in wanted]


def conjugacy_classes(group: list[Symmetry]) -> list[tuple[Symmetry, int]]:
    """One of each set of symmetries that must fix equally many tilings, with the set's size.

    Those are a symmetry, its conjugates and its inverse.
    """
    by_motion = {symmetry.motion: symmetry for symmetry in group}
    inverse = {motion: motion.inverse() for motion in by_motion}
    sizes = Counter(
        min(inverse[by].then(one).then(by) for by in by_motion for one in (motion, inverse[motion]))
        for motion in by_motion
    )
    return [(by_motion[motion], size) for motion, size in sizes.items()]


def cycle(permutation: list[int], start: int) -> list[int]:
    """The orbit of one cell or piece.

    >>> cycle([2, 1, 3, 0], 0)
    [0, 2, 3]
    """
    orbit = [start]
    while permutation[orbit[-1]] != start:
        orbit.append(permutation[orbit[-1]])
    return orbit
