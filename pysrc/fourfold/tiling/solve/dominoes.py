"""Tiling by dominoes alone, which is matching each dark cell to a light one beside it."""

from random import Random

from fourfold.core import Impossible, Progress, Search, Solved
from fourfold.core.words import counted
from fourfold.polyforms.lattice import Cell
from fourfold.tiling.puzzle import Placement, Tiling, blocked
from fourfold.tiling.solve.placements import Region

CELLS_PER_TURN = 1000
PAIRING = Progress("Pairing the cells")


def search_dominoes(region: Region, piece: int, rng: Random) -> Search[Solved[Tiling] | Impossible]:
    """Grow a matching by augmenting paths. There must be as many dark cells as light."""
    board, work = set(region.cells), 0
    neighbors, color = region.lattice.neighbors, region.lattice.colorings["checkerboard"]
    partner: dict[Cell, Cell] = {}  # of each light cell that has one
    held: dict[Cell, Cell] = {}  # the same pairs, from the dark side
    for start in (cell for cell in region.cells if color(cell) == 0):
        darks, free = [start], None
        reached_from: dict[Cell, Cell] = {}
        for dark in darks:
            lights = [c for c in neighbors(dark) if c in board and c not in reached_from]
            rng.shuffle(lights)
            reached_from.update(dict.fromkeys(lights, dark))
            if (work := work + 1) % CELLS_PER_TURN == 0:
                yield PAIRING
            if free := next((light for light in lights if light not in partner), None):
                break
            darks += [partner[light] for light in lights]
        if free is None:
            return blocked(
                f"These {len(darks):,} cells have one color on a checkerboard, so each needs its "
                f"own domino, but they border only {counted(len(reached_from), 'cell')}.",
                "checkerboard",
                darks,
            )
        while free is not None:
            dark = partner[free] = reached_from[free]
            held[dark], free = free, held.get(dark)
    return Solved(tuple(Placement(piece, tuple(sorted(pair))) for pair in held.items()))
