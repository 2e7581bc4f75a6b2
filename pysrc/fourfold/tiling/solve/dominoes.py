"""Tiling by dominoes alone, which is matching each dark cell to a light one beside it."""

from collections.abc import Sequence
from random import Random

from fourfold.core import Impossible, Progress, Search, Solved
from fourfold.polyforms.shapes import Cell, edge_neighbors
from fourfold.tiling.puzzle import Placement, Tiling
from fourfold.tiling.solve.obstacles import blocked, cells_in_words

CELLS_PER_TURN = 1000
PAIRING = Progress("Pairing the cells")


def search_dominoes(
    cells: Sequence[Cell], piece: int, rng: Random
) -> Search[Solved[Tiling] | Impossible]:
    """Grow a matching by augmenting paths. There must be as many dark cells as light."""
    board, work = set(cells), 0
    partner: dict[Cell, Cell] = {}  # of each light cell that has one
    held: dict[Cell, Cell] = {}  # the same pairs, from the dark side
    for start in (cell for cell in cells if sum(cell) % 2 == 0):
        darks, free = [start], None
        reached_from: dict[Cell, Cell] = {}
        for dark in darks:
            lights = [c for c in edge_neighbors(dark) if c in board and c not in reached_from]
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
                f"own domino, but they border only {cells_in_words(len(reached_from))}.",
                "checkerboard",
                darks,
            )
        while free is not None:
            dark = partner[free] = reached_from[free]
            held[dark], free = free, held.get(dark)
    return Solved(tuple(Placement(piece, tuple(sorted(pair))) for pair in held.items()))
