"""Branch and bound: split families of rectangles, and drop those that cannot beat the record."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from fourfold.core import Progress, Search
from fourfold.geometry.points import Points
from fourfold.geometry.rectangle import Rectangle
from fourfold.squares.solve.rectangles.families import (
    BOTTOM,
    TOP,
    Families,
    Splitter,
    first_families,
    outer_sides,
)
from fourfold.squares.solve.rectangles.grid import EXACT_BATCH, Grid, make_grid
from fourfold.squares.solve.rectangles.record import Record

BATCH = 2**13  # families split between two yields


@dataclass
class Pile:
    """The families that wait at one stage, and the share of the search that they stand for."""

    families: Families
    share: float = 0.0

    def __len__(self) -> int:
        return int(self.families.shape[1])

    def add(self, families: Families, share: float) -> None:
        self.families = np.hstack([self.families, families])
        self.share += share

    def drop(self, count: int) -> float:
        """Remove the first so many families, and return their share."""
        share = self.share * (count / len(self))
        self.families = self.families[:, count:]
        self.share -= share
        return share


def search_rectangle(points: Points, window: Rectangle, rim: int = 0) -> Search[Rectangle]:
    """The largest rectangle in the window with no point strictly inside.

    Among equals it has the least y, then the least x, then the greatest width. With a rim
    of 1, all numbers must be whole, and the area is `(width - 1) * (height - 1)`; where
    that is always 0, the answer is the window's first strip of height 1.

    >>> from fourfold.geometry.points import as_points
    >>> from fourfold.search import finish
    >>> finish(search_rectangle(as_points([(3, 4), (8, 9)]), Rectangle(0, 0, 10, 10)))
    Rectangle(x=3, y=0, width=7, height=9)
    """
    grid = yield from make_grid(points, window)
    record, splitter = Record(grid, window, rim), Splitter(grid)
    piles = [Pile(np.empty((4, 0), dtype=np.intp)) for _ in range(2 * grid.x.last.bit_length() - 1)]
    done = 0.0
    for stage in _schedule(grid, piles):
        pile = piles[stage]
        if stage == 0:
            _settle(record, pile.families[:, :EXACT_BATCH])
            done += pile.drop(min(len(pile), EXACT_BATCH))
        else:
            families, count = splitter.split(pile.families[:, :BATCH], stage)
            families = _promising(grid, record, families, stage - 1)
            if families.size:
                piles[stage - 1].add(families, pile.drop(count))
            else:
                done += pile.drop(count)
        best = record.best if record.best.height else None
        yield Progress("Looking for the largest rectangle", min(done, 1.0), best)
    return record.best


def _schedule(grid: Grid, piles: list[Pile]) -> Iterator[int]:
    """The stages to work on, from the highest down, each with its first families.

    A lower pile that has grown to a full batch goes first, which bounds memory.
    """
    levels = (len(piles) + 1) // 2
    for highest in reversed(range(len(piles))):
        if highest % 2 == 0:
            piles[highest].add(first_families(grid, highest // 2), 1 / levels)
        while piles[highest] or any(len(pile) >= BATCH for pile in piles):
            yield next((stage for stage, pile in enumerate(piles) if len(pile) >= BATCH), highest)


def _promising(grid: Grid, record: Record, families: Families, stage: int) -> Families:
    """The families that may hold the answer. Their largest core goes for the record."""
    bounds = record.estimates(*outer_sides(grid, families, stage), families[BOTTOM], families[TOP])
    families = families.compress(bounds >= record.floor, axis=1)
    cores = record.estimates(*families)
    if cores.size and cores.max() > record.floor + 2 * record.slack:
        record.offer(families[:, [cores.argmax()]])
    return families


def _settle(record: Record, cores: Families) -> None:
    """Compare exactly the finalists: those that floats cannot tell from the best."""
    areas = record.estimates(*cores)
    finalists = areas >= max(record.floor, areas.max() - 2 * record.slack)
    if finalists.any():
        record.offer(cores[:, finalists])
