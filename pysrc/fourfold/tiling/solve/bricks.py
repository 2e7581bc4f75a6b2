"""Tiling a large rectangle, parallelogram or box with copies of a small tiled one, a brick.

Pieces such as the T tetromino go wrong long before it shows, which defeats a search by patches.
"""

from itertools import islice, product
from math import prod
from operator import add
from random import Random

from fourfold.core import Progress, Search, Solved, Stopped
from fourfold.tiling.puzzle import Placement
from fourfold.tiling.solve.copies import share_of
from fourfold.tiling.solve.guided import GuidedCover
from fourfold.tiling.solve.placements import Region, search_matrix

MOST_CELLS = 150
TURNS = 10  # for each size of brick
NO_BRICK: Stopped[None] = Stopped("No small tiling repeats to fill the board.")


def search_bricks(region: Region, rng: Random) -> Search[Solved[list[Placement]] | Stopped[None]]:
    """Try each size of brick that divides the board, smallest first."""
    lattice = region.lattice
    spans = [range(min(values), max(values) + 1) for values in zip(*region.cells)]
    if region.colors or prod(map(len, spans)) != len(region.cells):
        return NO_BRICK
    slides, sorts = spans[: lattice.axes], spans[lattice.axes :]
    sizes = product(*(_divisors(len(span)) for span in slides))
    for sides in sorted((sides for sides in sizes if prod(sides) <= MOST_CELLS), key=prod):
        cells = list(product(*map(range, sides), *sorts))
        starts = (span[::side] for span, side in zip(slides, sides))
        corners = list(product(*starts, *([0] for _ in sorts)))
        if not (share := share_of(region.stock, len(corners), len(cells))):
            continue
        brick = Region(cells, share, region.moves, lattice)
        matrix = yield from search_matrix(brick)
        if matrix is None:
            break
        if patterns := (yield from _patterns(GuidedCover(brick, matrix, rng))):
            return Solved(
                [
                    Placement(piece, tuple(tuple(map(add, corner, cell)) for cell in shape))
                    for corner in corners
                    for piece, shape in rng.choice(patterns)
                ]
            )
        yield Progress("Looking for a pattern to repeat")
    return NO_BRICK


def _patterns(cover: GuidedCover) -> Search[list[list[Placement]]]:
    """A few tilings of a brick, so that another seed gives another wall."""
    patterns = []
    for event in islice(cover.run(), TURNS):
        if isinstance(event, list):
            patterns.append(event)
        else:
            yield event
    return patterns


def _divisors(number: int) -> list[int]:
    return [k for k in range(1, number + 1) if number % k == 0]
