"""The rules for placing pieces by hand."""

from collections.abc import Iterable

from fourfold.polyforms.shapes import images, slid
from fourfold.tiling.puzzle import Placement, Puzzle, Tiling


class Position:
    """A board that pieces are put on one at a time."""

    def __init__(self, puzzle: Puzzle, placed: Tiling = ()) -> None:
        self.puzzle, self.board = puzzle, set(puzzle.board)
        self.covered = {cell for _, cells in placed for cell in cells}
        self.copies = [0] * len(puzzle.pieces)
        for piece, _ in placed:
            self.copies[piece] += 1

    def add(self, placement: Placement) -> str | None:
        """Put a piece on the board, or say why it cannot go there."""
        index, cells = placement
        piece = self.puzzle.pieces[index]
        if slid(list(cells)) not in images(piece.shape, self.puzzle.moves):
            return f"{piece.name} may not lie that way."
        if not self.board.issuperset(cells):
            return f"{piece.name} would stick out of the board."
        if not self.covered.isdisjoint(cells):
            return f"{piece.name} would overlap another piece."
        if self.copies[index] == piece.most:
            return f"No copy of {piece.name} is left."
        self.covered.update(cells)
        self.copies[index] += 1
        return None


def carried_over(placed: Iterable[Placement], old: Puzzle, new: Puzzle) -> Tiling:
    """Those of one puzzle's placements that may stay where they are in another."""
    numbers = {(piece.name, piece.shape): index for index, piece in enumerate(new.pieces)}
    position, kept = Position(new), []
    for piece, cells in placed:
        index = numbers.get((old.pieces[piece].name, old.pieces[piece].shape))
        if index is not None and not position.add(Placement(index, cells)):
            kept.append(Placement(index, cells))
    return tuple(kept)
