"""Tiling a large board one patch at a time. It finds tilings, and never proves that there is none.

A patch is a block of the board and a rim around it. Both are covered, by pieces that may stick
out further, but only those that touch the block are kept: the rim just shows that they leave a
way on. Where a patch cannot be covered, it grows, and the pieces in it are lifted.
"""

from collections.abc import Sequence
from random import Random

from fourfold.core import Progress, Search, Solved, Stopped
from fourfold.polyforms.lattice import Cell
from fourfold.polyforms.shapes import extent
from fourfold.tiling.puzzle import Placement
from fourfold.tiling.solve.copies import Stock
from fourfold.tiling.solve.guided import GuidedCover
from fourfold.tiling.solve.placements import Region, matrix_of
from fourfold.tiling.solve.racing import within_turns

BLOCK = 6
RIM = 3
TURNS = 4  # for a patch's first try
MOST_GROWTH = 12
MOST_TRIES = 200


class Patchwork:
    """A board in the course of being tiled."""

    def __init__(self, region: Region, rng: Random) -> None:
        self.whole, self.stock, self.rng = region, region.stock, rng
        self.reach = max(max(extent(piece.shape)) for piece in region.stock if piece.most) - 1
        self.board = region.cells
        self.open = set(region.cells)
        self.owner: dict[Cell, Placement] = {}
        self.used = [0] * len(region.stock)

    def search(self) -> Search[Solved[list[Placement]] | Stopped[None]]:
        corners = dict.fromkeys((x - x % BLOCK, y - y % BLOCK) for x, y in self.board)
        for corner in corners:
            block, tries = self._open_around(corner, 0), 0
            while block and not (yield from self._fill(corner, block, tries)):
                yield self._progress()
                tries += 1
                if tries > MOST_TRIES:
                    return Stopped("The board is too large to search whole, and patches failed.")
                lifted = self._lift_around(corner, 1 + (tries - 1) % MOST_GROWTH)
                block = list(dict.fromkeys(block + lifted))
            yield self._progress()
        return Solved(list(dict.fromkeys(self.owner.values())))

    def _fill(self, corner: Cell, block: list[Cell], tries: int) -> Search[bool]:
        """Try to cover the block's cells and a rim, and keep the pieces that touch the block."""
        rim = RIM + min(tries, MOST_GROWTH) // 2
        required = list(dict.fromkeys(block + self._open_around(corner, rim)))
        cells = list(dict.fromkeys(required + self._open_around(corner, rim + self.reach)))
        stock = [
            Stock(piece.shape, max(0, piece.least - used), piece.most - used)
            for piece, used in zip(self.stock, self.used)
        ]
        region = Region(cells, stock, self.whole.moves, self.whole.lattice)
        placements = yield from region.search_placements()
        if placements is None:
            return False
        matrix = matrix_of(
            [each[each.min(axis=1) < len(required)] for each in placements], len(cells)
        )
        if matrix is None:
            return False
        cover = GuidedCover(region, matrix, self.rng, patch=(len(required), len(self.open)))
        outcome = yield from within_turns(cover.search_first(), TURNS * (1 + tries))
        if outcome is None or outcome.answer is None:
            return False
        core = set(block)
        for placement in outcome.answer:
            if not core.isdisjoint(placement.cells):
                self.used[placement.piece] += 1
                self.open.difference_update(placement.cells)
                self.owner.update(dict.fromkeys(placement.cells, placement))
        return True

    def _progress(self) -> Progress:
        return Progress("Placing pieces", 1 - len(self.open) / len(self.board))

    def _open_around(self, corner: Cell, margin: int) -> list[Cell]:
        return [cell for cell in _square(corner, margin) if cell in self.open]

    def _lift_around(self, corner: Cell, margin: int) -> list[Cell]:
        lifted: list[Cell] = []
        for cell in _square(corner, margin):
            if placement := self.owner.get(cell):
                self.used[placement.piece] -= 1
                lifted += placement.cells
                for each in placement.cells:
                    del self.owner[each]
        self.open.update(lifted)
        return lifted


def _square(corner: Cell, margin: int) -> Sequence[Cell]:
    """The block at this corner, widened on every side."""
    steps = range(-margin, BLOCK + margin)
    return [(corner[0] + dx, corner[1] + dy) for dx in steps for dy in steps]
