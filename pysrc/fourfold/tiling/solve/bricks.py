"""Tiling a large rectangle with copies of a small tiled one, a brick.

Pieces such as the T tetromino go wrong long before it shows, which defeats a search by patches.
"""

from itertools import islice, product
from random import Random

from fourfold.core import Progress, Search, Solved, Stopped
from fourfold.polyforms.lattice import SQUARE
from fourfold.polyforms.shapes import extent
from fourfold.tiling.puzzle import Placement
from fourfold.tiling.solve.copies import Stock, mix_adds_up
from fourfold.tiling.solve.guided import GuidedCover
from fourfold.tiling.solve.placements import Region, search_matrix

MOST_CELLS = 150
TURNS = 10  # for each size of brick


def search_bricks(region: Region, rng: Random) -> Search[Solved[list[Placement]] | Stopped[None]]:
    """Try each size of brick that divides the board, smallest first."""
    (left, top), (width, height) = min(region.cells), extent(SQUARE.normalized(region.cells))
    sizes = (
        product(_divisors(width), _divisors(height)) if width * height == len(region.cells) else ()
    )
    for area, across, down in sorted((w * h, w, h) for w, h in sizes if w * h <= MOST_CELLS):
        corners = list(product(range(left, left + width, across), range(top, top + height, down)))
        count = len(corners)
        share = [Stock(p.shape, -(-p.least // count), p.most // count) for p in region.stock]
        if any(p.least > p.most for p in share) or not mix_adds_up(share, area):
            continue
        brick = Region(
            list(product(range(across), range(down))), share, region.moves, region.lattice
        )
        matrix = yield from search_matrix(brick)
        if matrix is None:
            break
        if patterns := (yield from _patterns(GuidedCover(brick, matrix, rng))):
            return Solved(
                [
                    Placement(piece, tuple((x + dx, y + dy) for dx, dy in cells))
                    for x, y in corners
                    for piece, cells in rng.choice(patterns)
                ]
            )
        yield Progress("Looking for a pattern to repeat")
    return Stopped("No small tiling repeats to fill the board.")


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
