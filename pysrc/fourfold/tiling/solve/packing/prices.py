"""An upper bound on the cells that a packing covers, from prices.

Give each cell a price, so that every placement costs at least its size. Pieces do not overlap, so
no packing covers more cells than the whole board costs. A piece in short supply may have a price
too, paid for each copy that there is. A price of 1 on every cell gives the area. The lowest
prices solve the dual of the linear program in which placements may be taken in fractions.

Any prices give a true bound once they are checked in whole numbers, so the program need only be
solved roughly. That is done by Chambolle and Pock's primal-dual method (2011), with restarts.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fourfold.core import Progress, Search
from fourfold.geometry.outlines import Floats
from fourfold.tiling.solve.placements import Placements

UNIT = 2**14  # the price that stands for one cell covered
ROUNDS, STEPS = 12, 100  # Each round starts again from the mean of the last one's steps.
MOST_WORK = 2**26  # entries of placements, times steps
WORK_PER_TURN = 2**18
CAUTION = 4.0  # Prices move this much faster than the method's rule says, and shares slower.
PRICING = Progress("Pricing the cells")


class Prices(NamedTuple):
    """The prices of the cells and of each piece's copies, in `UNIT`s, and the sum of them all."""

    cells: NDArray[np.int64]
    pieces: NDArray[np.int64]
    total: int

    def waste(self, piece: int, block: Placements) -> NDArray[np.int64]:
        """What each placement costs beyond its size. A packing covers `total`, less its waste."""
        paid: NDArray[np.int64] = self.cells[block].sum(axis=1) + self.pieces[piece]
        paid -= block.shape[1] * UNIT
        return paid


def flat_prices(area: int, pieces: int) -> Prices:
    """Every cell costs the same, so that only a gap is waste."""
    return Prices(np.full(area, UNIT, np.int64), np.zeros(pieces, np.int64), area * UNIT)


def search_prices(
    area: int, placements: Sequence[Placements], supply: dict[int, int]
) -> Search[Prices]:
    """Prices near the lowest. `supply` has the number of copies of each piece that is limited."""
    program = _Program(area, placements, supply)
    best = flat_prices(area, len(placements))
    shares, prices = np.zeros(len(program.sizes)), np.zeros(len(program.room))
    prices[:area], work = 1, 0
    entries = len(program.items) + 4000
    for _ in range(min(ROUNDS, MOST_WORK // (STEPS * entries))):
        share_sum, price_sum = np.zeros_like(shares), np.zeros_like(prices)
        for _ in range(STEPS):
            shares, prices = program.step(shares, prices)
            share_sum += shares
            price_sum += prices
            if (work := work + entries) > WORK_PER_TURN:
                work = 0
                yield PRICING
        shares, prices = share_sum / STEPS, price_sum / STEPS
        checked = _checked(prices, area, placements, supply)
        if abs(checked.total - best.total) < UNIT // 100:
            break
        best = min(best, checked, key=lambda each: each.total)
    return best


class _Program:
    """Take a share of each placement, so as to cover the most and to use no item past its room.

    The items are the cells and then the pieces. Placement `rows[k]` uses item `items[k]`.
    """

    def __init__(self, area: int, placements: Sequence[Placements], supply: dict[int, int]):
        uses = [
            np.column_stack([block, np.full(len(block), area + k)]) if k in supply else block
            for k, block in enumerate(placements)
        ]
        counts = [len(block) for block in placements]
        widths = np.repeat([block.shape[1] for block in uses], counts)
        self.items = np.concatenate([block.ravel() for block in uses]).astype(np.intp)
        self.rows = np.repeat(np.arange(len(widths)), widths)
        self.sizes = np.repeat([float(block.shape[1]) for block in placements], counts)
        self.room = np.array([1.0] * area + [supply.get(k, 0) for k in range(len(placements))])
        self.share_pace = 1 / (CAUTION * widths)
        self.price_pace = CAUTION / np.bincount(self.items, minlength=len(self.room)).clip(1)

    def step(self, shares: Floats, prices: Floats) -> tuple[Floats, Floats]:
        """Take more of what is a bargain, and then raise the price of what is overused."""
        costs = np.bincount(self.rows, prices[self.items], len(shares))
        taken = np.maximum(shares + self.share_pace * (self.sizes - costs), 0)
        demand = np.bincount(self.items, (2 * taken - shares)[self.rows], len(prices))
        return taken, np.maximum(prices + self.price_pace * (demand - self.room), 0)


def _checked(
    rough: Floats, area: int, placements: Sequence[Placements], supply: dict[int, int]
) -> Prices:
    """Prices in whole numbers. Where a placement is too cheap, its cells share the difference."""
    whole = np.rint(rough * UNIT).astype(np.int64)
    prices = Prices(whole[:area], whole[area:], 0)
    for piece, block in enumerate(placements):
        waste, raised = prices.waste(piece, block), np.zeros(area, np.int64)
        np.maximum.at(raised, block[waste < 0], -(waste[waste < 0, None] // block.shape[1]))
        prices.cells[:] += raised
    copies = sum(int(prices.pieces[piece]) * count for piece, count in supply.items())
    return prices._replace(total=int(prices.cells.sum()) + copies)
