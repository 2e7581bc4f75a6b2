"""The plain way to list placements, which the solvers are checked against."""

from fourfold.polyforms.lattice import SQUARE
from fourfold.polyforms.shapes import extent
from fourfold.tiling.puzzle import Placement, Puzzle


def placements_of(puzzle: Puzzle, piece: int) -> list[Placement]:
    """Every way to put one piece on the board."""
    board, found = set(puzzle.board), []
    right, bottom = extent(puzzle.board)
    for lying in SQUARE.orientations(puzzle.pieces[piece].shape, puzzle.moves):
        (first_x, first_y), (width, height) = lying[0], extent(lying)
        for x, y in puzzle.board:
            left, top = x - first_x, y - first_y
            if left + width <= right and 0 <= top <= bottom - height:
                cells = tuple((left + dx, top + dy) for dx, dy in lying)
                if board.issuperset(cells):
                    found.append(Placement(piece, cells))
    return found
