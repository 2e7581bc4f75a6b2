"""Tiling a large board one patch at a time. It finds tilings, and never proves that there is none.

A patch is a block of the board and a rim around it. Both are covered, by pieces that may stick
out further, but only those that touch the block are kept: the rim just shows that they leave a
way on. Where a patch cannot be covered, it grows, and the pieces in it are lifted.
"""

from dataclasses import replace
from itertools import product
from random import Random

from fourfold.core import Progress, Search, Solved, Stopped
from fourfold.polyforms.lattice import Cell
from fourfold.tiling.puzzle import Placement, orientations
from fourfold.tiling.solve.guided import GuidedCover
from fourfold.tiling.solve.placements import Region, matrix_of
from fourfold.tiling.solve.racing import within_turns

# By the number of axes: the side of a block, the width of its rim, and the most that it grows.
SCALES = {2: (6, 3, 12), 3: (3, 1, 4)}
TURNS = 4  # for a patch's first try
MOST_TRIES = 200


class Patchwork:
    """A board in the course of being tiled."""

    def __init__(self, region: Region, rng: Random) -> None:
        self.whole, self.stock, self.rng = region, region.stock, rng
        self.lattice = lattice = region.lattice
        self.side, self.rim, self.growth = SCALES[lattice.axes]
        ways = (
            w for p in self.stock if p.most for w in orientations(p.shape, region.moves, lattice)
        )
        self.reach = max(max(cell) for way in ways for cell in way)
        self.board = region.cells
        self.open = set(region.cells)
        self.owner: dict[Cell, Placement] = {}
        self.used = [0] * len(region.stock)

    def search(self) -> Search[Solved[list[Placement]] | Stopped[None]]:
        places = (cell[: self.lattice.axes] for cell in self.board)
        corners = dict.fromkeys(tuple(x - x % self.side for x in place) for place in places)
        for corner in corners:
            block, tries = self._open_around(corner, 0), 0
            while block and not (yield from self._fill(corner, block, tries)):
                yield self._progress()
                tries += 1
                if tries > MOST_TRIES:
                    return Stopped("The board is too large to search whole, and patches failed.")
                lifted = self._lift_around(corner, 1 + (tries - 1) % self.growth)
                block = list(dict.fromkeys(block + lifted))
            yield self._progress()
        return Solved(list(dict.fromkeys(self.owner.values())))

    def _fill(self, corner: Cell, block: list[Cell], tries: int) -> Search[bool]:
        """Try to cover the block's cells and a rim, and keep the pieces that touch the block."""
        rim = self.rim + min(tries, self.growth) // 2
        required = list(dict.fromkeys(block + self._open_around(corner, rim)))
        cells = list(dict.fromkeys(required + self._open_around(corner, rim + self.reach)))
        stock = [
            replace(piece, least=max(0, piece.least - used), most=piece.most - used)
            for piece, used in zip(self.stock, self.used)
        ]
        region = Region(cells, stock, self.whole.moves, self.lattice, self.whole.colors)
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
        return [cell for cell in self._box(corner, margin) if cell in self.open]

    def _lift_around(self, corner: Cell, margin: int) -> list[Cell]:
        lifted: list[Cell] = []
        for cell in self._box(corner, margin):
            if placement := self.owner.get(cell):
                self.used[placement.piece] -= 1
                lifted += placement.cells
                for each in placement.cells:
                    del self.owner[each]
        self.open.update(lifted)
        return lifted

    def _box(self, corner: Cell, margin: int) -> list[Cell]:
        """The block at this corner, widened on every side."""
        spans = [range(x - margin, x + self.side + margin) for x in corner]
        sorts = [unit[len(corner) :] for unit in self.lattice.units]
        return [place + sort for place in product(*spans) for sort in sorts]
