"""The pictures of the pages on tiling."""

from datetime import date
from random import Random

from fourfold.core import finish
from fourfold.tiling.boards import rectangle
from fourfold.tiling.draw import Marks, tiling_svg
from fourfold.tiling.presets import PRESETS
from fourfold.tiling.puzzle import Placement, make_puzzle
from fourfold.tiling.sets import piece_set
from fourfold.tiling.solve import search_tiling, tilings
from fourfold.tiling.solve.bricks import search_bricks
from fourfold.tiling.solve.placements import Region

CROSS = ((0, 1), (1, 0), (1, 1), (1, 2), (2, 1))
UPRIGHT, FLAT = ((0, 0), (0, 1)), ((0, 0), (1, 0))


def puzzle_of(rows, columns, pieces):
    return make_puzzle(rectangle(rows, columns), piece_set(pieces)[0])


def at(shape, left, top=0, piece=0):
    return Placement(piece, tuple((left + x, top + y) for x, y in shape))


def side_by_side(rows, columns, pieces, positions=None):
    """Some positions of a small puzzle, or else all its tilings."""
    puzzle = puzzle_of(rows, columns, pieces)
    positions = positions or sorted(one for one in tilings(puzzle) if isinstance(one, tuple))
    lefts = [k * (columns + 1) for k in range(len(positions))]
    board = [cell for left in lefts for cell in rectangle(rows, columns, left)]
    placed = [at(cells, x, 0, k) for x, one in zip(lefts, positions) for k, cells in one]
    return tiling_svg(make_puzzle(board, puzzle.pieces), placed)


def failure(puzzle, placed=()):
    outcome = finish(search_tiling(puzzle.keeping(placed)))
    return tiling_svg(puzzle, placed, outcome.reason, Marks(obstacle=outcome.witness))


def island():
    puzzle = puzzle_of(6, 10, "pentominoes")
    cross = [piece.name for piece in puzzle.pieces].index("X")
    return failure(puzzle, [at(CROSS, 0, 0, cross)])


def bricks():
    puzzle = puzzle_of(4, 12, "T4")
    return tiling_svg(puzzle, finish(search_bricks(Region.of(puzzle), Random(0))).answer)


def same_state():
    upright, flat = [at(UPRIGHT, 0), at(UPRIGHT, 1)], [at(FLAT, 0), at(FLAT, 0, 1)]
    return side_by_side(2, 3, "domino", [upright, flat])


def orbit():
    crosses = [at(CROSS, left, top) for left in (1, 6) for top in (0, 3)]
    return tiling_svg(puzzle_of(6, 10, "X"), crosses)


PICTURES = {
    "tiling-cover": lambda: side_by_side(2, 3, "L4,domino"),
    "tiling-island": island,
    "tiling-checkerboard": lambda: failure(PRESETS["mutilated-chessboard"](date.min)),
    "tiling-bricks": bricks,
    "tiling-state": same_state,
    "tiling-orbit": orbit,
    "tiling-dominoes": lambda: side_by_side(2, 3, "domino"),
}
