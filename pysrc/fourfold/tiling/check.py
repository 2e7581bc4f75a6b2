"""Judging a tiling, with no logic from the solvers."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from operator import sub

from fourfold.polyforms.lattice import Cell, Lattice, Shape
from fourfold.tiling.puzzle import Piece, Placement, Puzzle, require_ready


@dataclass(frozen=True)
class TilingReport:
    """All that is wrong with a tiling.

    `misshapen` and `miscolored` hold indices of placements; `too_few` and `too_many`, of pieces.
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
    miscolored: tuple[int, ...] = ()

    @property
    def legal(self) -> bool:
        """Whether no rule is broken so far, though the tiling may be unfinished."""
        misfits = self.misshapen or self.miscolored
        return not (self.overlapped or self.off_board or misfits or self.too_many)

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
    matches = [_colors_if_lying_so(puzzle, one) for one in placed]
    return TilingReport(
        overlapped=tuple(sorted(cell for cell, count in layers.items() if count > 1)),
        uncovered=() if puzzle.gaps else tuple(c for c in puzzle.board if c not in layers),
        off_board=tuple(sorted(layers.keys() - set(puzzle.board))),
        misshapen=tuple(k for k, ways in enumerate(matches) if not ways),
        too_few=tuple(k for k, piece in pieces if copies[k] < piece.least),
        too_many=tuple(k for k, p in pieces if p.most is not None and copies[k] > p.most),
        moved=tuple(sorted(set(puzzle.givens) - set(placed))),
        miscolored=tuple(
            k
            for k, (ways, (_, cells)) in enumerate(zip(matches, placed, strict=True))
            if ways and not any(_agree(puzzle, cells, colors) for colors in ways)
        ),
    )


def _colors_if_lying_so(puzzle: Puzzle, placement: Placement) -> list[str]:
    """The colors of these cells, for each allowed motion that lays the piece on them."""
    piece, cells = placement
    if not cells or not 0 <= piece < len(puzzle.pieces):
        return []
    ways = _ways(puzzle.pieces[piece], puzzle.moves, puzzle.lattice)
    return ways.get(_from_first(cells, puzzle.lattice), [])


@lru_cache(maxsize=4096)
def _ways(piece: Piece, moves: str, lattice: Lattice) -> dict[Shape, list[str]]:
    ways: dict[Shape, list[str]] = {}
    for motion in lattice.motions(moves):
        image = motion.apply(piece.shape)
        colors = "".join(color for _, color in sorted(zip(image, piece.colors)))
        ways.setdefault(_from_first(image, lattice), []).append(colors)
    return ways


def _agree(puzzle: Puzzle, cells: Iterable[Cell], colors: str) -> bool:
    return all(
        puzzle.colors.get(cell, color) == color for cell, color in zip(sorted(cells), colors)
    )


def _from_first(cells: Iterable[Cell], lattice: Lattice) -> Shape:
    """Each cell as seen from the least, which sliding does not change."""
    ordered = sorted(cells)
    origin = [value * (axis < lattice.axes) for axis, value in enumerate(ordered[0])]
    return tuple(tuple(map(sub, cell, origin)) for cell in ordered)
