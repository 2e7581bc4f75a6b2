"""The best packing: several searches take turns, until the two bounds meet."""

from dataclasses import replace
from itertools import count
from random import Random
from typing import NamedTuple

import numpy as np

from fourfold.core import Impossible, Outcome, Progress, Search, Solved, Stopped
from fourfold.core.words import counted
from fourfold.tiling.puzzle import (
    Piece,
    Placement,
    Puzzle,
    Tiling,
    blocked,
    cells_covered,
    orientations,
)
from fourfold.tiling.solve.copies import bare_minimum, needed_area, remainder, sums_of, without_gaps
from fourfold.tiling.solve.deciding import EXHAUSTED, decide
from fourfold.tiling.solve.packing.beam import Beam
from fourfold.tiling.solve.packing.prices import UNIT, Prices, flat_prices, search_prices
from fourfold.tiling.solve.packing.repacking import search_first_fit, search_repacking
from fourfold.tiling.solve.placements import Placements, Region
from fourfold.tiling.solve.racing import during
from fourfold.tiling.solve.reasons import search_reasons

FIT_TURNS = 300  # for improving a fit, when the best was not asked for
FIRST_WIDTH, WIDENING = 64, 3
HOLES = (40, 60, 90)  # cells that are repacked at once
PATIENCE = 3  # repackings in a row that may gain nothing, for each cell of the board
TOO_HARD = "The board is too large to prove that no packing covers more."


class Packing(NamedTuple):
    """Pieces that cover so many cells. It is proved that none cover more than `upper_bound`."""

    tiling: Tiling
    covered: int
    upper_bound: int


def search_packing(puzzle: Puzzle, *, seed: int = 0) -> Search[Outcome[Packing]]:
    """The packing that covers the most cells, with the givens and each piece's least count."""
    return _search(puzzle, seed, None)


def search_fit(puzzle: Puzzle, *, seed: int = 0) -> Search[Outcome[Tiling]]:
    """Some packing, as good as a short search can make it."""
    outcome = yield from _search(puzzle, seed, FIT_TURNS)
    if isinstance(outcome, Impossible):
        return outcome
    best = outcome.answer if isinstance(outcome, Solved) else outcome.best
    return Stopped(TOO_HARD) if best is None else Solved(best.tiling)


def _search(puzzle: Puzzle, seed: int, turns: int | None) -> Search[Outcome[Packing]]:
    rest = remainder(replace(puzzle, gaps=True))
    if not rest.board:
        outcome = yield from decide(rest, seed)
        whole = Packing(puzzle.givens, len(puzzle.board), len(puzzle.board))
        return outcome if isinstance(outcome, Impossible) else Solved(whole)
    reason = yield from search_reasons(bare_minimum(rest))
    if isinstance(reason, Impossible):
        return reason
    bounds, best = Bounds(rest, seed), None
    engines = [bounds.begin_and_repack(), bounds.sweep(), bounds.aim_at_the_bound()]
    while engines and bounds.lower < bounds.upper and turns != 0:
        for engine in list(engines):
            if bounds.lower < bounds.upper and next(engine, None) is None:
                engines.remove(engine)
        if bounds.packing is not None:
            best, turns = bounds.after(puzzle.givens, best), turns and turns - 1
        if turns is None and best is not None:
            task = f"Covered {best.covered:,} cells, of at most {best.upper_bound:,}"
            yield Progress(task, best=best)
        else:
            yield Progress("Packing the pieces")
    if bounds.upper < 0:
        return bounds.reason
    return Solved(best) if best and bounds.lower == bounds.upper else Stopped(TOO_HARD, best)


class Bounds:
    """What the searches share: the best packing so far, and the most that one could cover.

    `lower` is -1 until there is a packing, and `upper` is -1 if there can be none, for `reason`.
    Bit n of `areas` is set if some mix of the pieces has n cells.
    """

    def __init__(self, puzzle: Puzzle, seed: int) -> None:
        self.puzzle, self.seed, self.region = puzzle, seed, Region.of(puzzle)
        self.stock = self.region.stock[: len(puzzle.pieces)]
        needed, spares = needed_area(self.stock), ((p.size, p.most - p.least) for p in self.stock)
        self.areas = sums_of(spares, len(puzzle.board) - needed) << needed
        self.packing: Tiling | None = None
        self.lower, self.upper, self.reason = -1, self.areas.bit_length() - 1, EXHAUSTED

    @property
    def target(self) -> int:
        """The fewest cells that a better packing could cover."""
        better = self.areas >> self.lower + 1
        return self.lower + (better & -better).bit_length()

    def offer(self, packing: Tiling | list[Placement]) -> None:
        if (covered := cells_covered(packing := without_gaps(self.puzzle, packing))) >= self.lower:
            self.packing, self.lower = packing, covered

    def cap(self, most: int) -> None:
        """Note that no packing better than ours covers more than this."""
        allowed = self.areas & (1 << max(most + 1, 0)) - 1
        self.upper = max(self.lower, min(self.upper, allowed.bit_length() - 1))

    def after(self, givens: Tiling, last: Packing | None) -> Packing:
        """The state of things on the whole board. The pieces stay put until there is a gain."""
        given = cells_covered(givens)
        if last is None or last.covered < given + self.lower:
            last = Packing((*givens, *(self.packing or ())), given + self.lower, 0)
        return last._replace(upper_bound=given + self.upper)

    def begin_and_repack(self) -> Search[None]:
        """Place the copies that must be used, then any that fit, and then work on the gaps."""
        first = yield from decide(self.puzzle, self.seed)
        if isinstance(first, Impossible):
            self.upper, self.reason = -1, first
        if not isinstance(first, Solved):
            return
        self.offer((yield from search_first_fit(self.puzzle, first.answer)))
        rng, area, idle = Random(self.seed), len(self.puzzle.board), 0
        while self.packing is not None and area > HOLES[-1] and idle < PATIENCE * area:
            yield Progress("Repacking")
            before, size = self.lower, rng.choice(HOLES)
            self.offer((yield from search_repacking(self.puzzle, self.packing, size, rng)))
            idle = idle + 1 if self.lower == before else 0

    def aim_at_the_bound(self) -> Search[None]:
        """Ask for a tiling with just the gaps that the upper bound leaves, as pieces of one cell.

        That is the better search where the pieces are many and the gaps few.
        """
        puzzle, lattice, aim = self.puzzle, self.puzzle.lattice, None
        cells = sorted(
            {min(orientations((unit,), puzzle.moves, lattice)) for unit in lattice.units}
        )
        while aim != self.upper:
            aim = self.upper
            gaps = [Piece("gap", cell, 0, len(puzzle.board) - aim) for cell in cells]
            pieces = (*puzzle.pieces, *(gap for gap in gaps if gap.most))
            search = decide(replace(puzzle, pieces=pieces, gaps=False), self.seed)
            outcome = yield from during(search, iter(lambda: self.upper == aim, False))  # noqa: B023
            if isinstance(outcome, Solved):
                self.offer(outcome.answer)
            elif isinstance(outcome, Impossible):
                self.cap(aim - 1)
                yield Progress("Lowering the bound")

    def sweep(self) -> Search[None]:
        """Price the cells, and then sweep to and fro with an ever wider beam."""
        if (placements := (yield from self.region.search_placements())) is None:
            return
        placements = placements[: len(self.stock)]
        prices = yield from self._prices(placements)
        beams = [Beam(self.region, placements, prices, backward) for backward in (False, True)]
        rng, widest, floors = Random(self.seed), min(beam.widest for beam in beams), None
        for lap in count() if widest else ():
            target, width = self.target, FIRST_WIDTH * WIDENING**lap
            yield Progress("Sweeping the board")
            swept = yield from beams[lap % 2].sweep(target, min(width, widest), rng, floors)
            if swept.packing is not None:
                self.offer(swept.packing)
            self.cap(max(swept.dropped, target - 1))
            floors = swept.floors
            if width > widest * WIDENING:
                return

    def _prices(self, placements: list[Placements]) -> Search[list[Prices]]:
        """Flat prices, the lowest for unlimited pieces, and the lowest for the pieces at hand."""
        area = len(self.puzzle.board)
        scarce = {k: p.most for k, p in enumerate(self.stock) if p.most < area // p.size}
        found = [flat_prices(area, len(placements))]
        for supply in [{}, scarce] if scarce else [{}]:
            prices = yield from search_prices(area, placements, supply)
            if prices.total < found[-1].total - UNIT // 2:
                found.append(prices)
                self.cap(prices.total // UNIT)
            if self.upper < 0:
                self.reason = self._too_dear(prices, placements)
                yield Progress("Pricing the cells")
        return found

    def _too_dear(self, prices: Prices, placements: list[Placements]) -> Impossible:
        """Why the pieces cannot all fit. Where the dear cells alone show it, it is a shading."""
        dear, copies = 2 * prices.cells > prices.cells.max(), sum(p.least for p in self.stock)
        cells = [self.region.cells[k] for k in np.flatnonzero(dear).tolist()]
        each = min(int(dear[block].sum(axis=1).min(initial=len(cells))) for block in placements)
        if each * copies > len(cells):
            return blocked(
                f"Shade {counted(len(cells), 'cell')}: however a piece lies, it covers at least "
                f"{each} of them. So at most {len(cells) // each:,} pieces fit, not {copies:,}.",
                "checkerboard",
                cells,
            )
        return blocked(
            f"The pieces have {needed_area(self.stock):,} cells. Even if each could be split among "
            f"several places, they would cover at most {max(prices.total // UNIT, 0):,}.",
            "area",
        )
