"""Judging a tiling, with no logic from the solvers."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from fourfold.polyforms.lattice import Cell
from fourfold.tiling.puzzle import Placement, Puzzle, require_ready


@dataclass(frozen=True)
class TilingReport:
    """All that is wrong with a tiling.

    `misshapen` holds indices of placements; `too_few` and `too_many` hold indices of pieces.
    `moved` holds the givens that are not in their places.
    A puzzle that allows gaps has no `uncovered` cells.
    """

    overlapped: tuple[Cell, ...]
    uncovered: tuple[Cell, ...]
    off_board: tuple[Cell, ...]
    misshapen: tuple[int, ...]
    too_few: tuple[int, ...]
    too_many: tuple[int, ...]
    moved: tuple[Placement, ...] = ()

    @property
    def legal(self) -> bool:
        """Whether no rule is broken so far, though the tiling may be unfinished."""
        return not (self.overlapped or self.off_board or self.misshapen or self.too_many)

    @property
    def right(self) -> bool:
        return self.legal and not (self.uncovered or self.too_few or self.moved)


def check_tiling(puzzle: Puzzle, placements: Iterable[Placement]) -> TilingReport:
    """Compare placements with the rules of the puzzle."""
    require_ready(puzzle)
    placed = list(placements)
    layers = Counter(cell for _, cells in placed for cell in cells)
    copies = Counter(piece for piece, _ in placed)
    pieces = list(enumerate(puzzle.pieces))
    return TilingReport(
        overlapped=tuple(sorted(cell for cell, count in layers.items() if count > 1)),
        uncovered=() if puzzle.gaps else tuple(c for c in puzzle.board if c not in layers),
        off_board=tuple(sorted(layers.keys() - set(puzzle.board))),
        misshapen=tuple(k for k, one in enumerate(placed) if not _has_its_shape(puzzle, one)),
        too_few=tuple(k for k, piece in pieces if copies[k] < piece.least),
        too_many=tuple(k for k, p in pieces if p.most is not None and copies[k] > p.most),
        moved=tuple(sorted(set(puzzle.givens) - set(placed))),
    )


def _has_its_shape(puzzle: Puzzle, placement: Placement) -> bool:
    piece, cells = placement
    if not cells or not 0 <= piece < len(puzzle.pieces):
        return False
    wanted = _from_first(puzzle.pieces[piece].shape)
    for mirror in (1, -1) if puzzle.moves == "free" else (1,):
        image = [(mirror * x, y) for x, y in cells]
        for _ in range(1 if puzzle.moves == "fixed" else 4):
            if _from_first(image) == wanted:
                return True
            image = [(-y, x) for x, y in image]
    return False


def _from_first(cells: Iterable[Cell]) -> list[Cell]:
    """Each cell as seen from the least, which sliding does not change."""
    ordered = sorted(cells)
    return [(x - ordered[0][0], y - ordered[0][1]) for x, y in ordered]
