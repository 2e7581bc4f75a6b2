"""Packings of a board too wide for the beam. They prove nothing."""

from dataclasses import replace
from random import Random

from fourfold.core import Progress, Search
from fourfold.polyforms.lattice import Cell
from fourfold.tiling.puzzle import Placement, Puzzle, Tiling, cells_covered
from fourfold.tiling.solve.copies import remainder
from fourfold.tiling.solve.packing.beam import Beam
from fourfold.tiling.solve.packing.prices import flat_prices
from fourfold.tiling.solve.placements import Region

PLACEMENTS_PER_TURN = 4000
WIDTH = 400
REPACKING = Progress("Repacking around a gap")


def search_first_fit(puzzle: Puzzle, packing: Tiling) -> Search[Tiling]:
    """Add spare copies wherever they fit, largest first, and never take one back."""
    rest = remainder(puzzle.keeping(packing))
    if not rest.board:
        return packing
    region, covered, extras = Region.of(rest), set[int](), []
    for piece in sorted(range(len(rest.pieces)), key=lambda k: -region.stock[k].size):
        left = region.stock[piece].most
        for k, placement in enumerate(region.placements(region.stock[piece])):
            if k % PLACEMENTS_PER_TURN == 0:
                yield Progress("Fitting in spare pieces")
            if covered.isdisjoint(cells := placement.tolist()):
                covered.update(cells)
                extras.append(Placement(piece, tuple(region.cells[cell] for cell in cells)))
                if not (left := left - 1):
                    break
    return (*packing, *extras)


def search_repacking(puzzle: Puzzle, packing: Tiling, size: int, rng: Random) -> Search[Tiling]:
    """Lift the pieces on so many cells around a gap, and pack the hole again, no worse.

    A packing that is only as good moves the gaps about, so that in time enough of them meet.
    """
    covered = {cell for _, cells in packing for cell in cells}
    gap = rng.choice([cell for cell in puzzle.board if cell not in covered])
    hole = _around(puzzle, gap, size)
    kept = tuple(one for one in packing if hole.isdisjoint(one.cells))
    hole.update(cell for one in set(packing).difference(kept) for cell in one.cells)
    region = Region.of(replace(remainder(puzzle.keeping(kept)), board=tuple(sorted(hole))))
    yield REPACKING
    if (placements := (yield from region.search_placements())) is None:
        return packing
    placements, prices = placements[:-1], flat_prices(len(hole), len(puzzle.pieces))
    beam = Beam(region, placements, [prices], backward=rng.random() < 0.5)
    if not beam.widest:
        return packing
    swept = yield from beam.sweep(len(covered) - cells_covered(kept), min(WIDTH, beam.widest), rng)
    return packing if swept.packing is None else (*kept, *swept.packing)


def _around(puzzle: Puzzle, start: Cell, size: int) -> set[Cell]:
    """The cells nearest to this one, by steps on the board."""
    board, found, queue = set(puzzle.board), {start}, [start]
    for cell in queue:
        for near in puzzle.lattice.neighbors(cell):
            if near in board and near not in found and len(found) < size:
                found.add(near)
                queue.append(near)
    return found
