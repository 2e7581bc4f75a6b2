"""Exact cover with a puzzler's habits: awkward pieces first, an eye on the colors, fresh starts."""

from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import TypeAlias

from fourfold.polyominoes.shapes import Cell, Shape, edge_neighbors
from fourfold.polyominoes.tiling.cover import Cover
from fourfold.polyominoes.tiling.fitting import Grid, lyings
from fourfold.polyominoes.tiling.puzzle import Placement
from fourfold.polyominoes.tiling.racing import within_turns
from fourfold.polyominoes.tiling.table import Table
from fourfold.search import Progress, Search, Solved

Verdict: TypeAlias = Solved[list[Placement] | None]
"""A cover, or None when it is proved that there is none."""

FIRST_TURNS = 8  # of the first start, and one more for every ten cells
GROWTH = 1.15


def lean_of(cells: Iterable[Cell]) -> int:
    """How many more of the cells are dark than light, on a checkerboard."""
    return sum(1 - 2 * ((x + y) % 2) for x, y in cells)


@lru_cache(maxsize=4096)
def awkwardness(shape: Shape, moves: str) -> float:
    """How hard a piece is to fit late: it has a long outline, leans, and has few ways to lie."""
    if len(shape) == 1:
        return 0
    outline = sum(near not in shape for cell in shape for near in edge_neighbors(cell))
    return 1.5 * outline + abs(lean_of(shape)) / 2 + 8 / len(lyings(shape, moves))


class GuidedCover(Cover):
    """A run that tries awkward pieces first, and lets chance settle near ties.

    `balances[depth]` holds the lean of the cells open at that depth, and the swing: the most that
    the copies left could lean. A move that leaves the lean beyond the swing is not tried.
    """

    def __init__(
        self, grid: Grid, table: Table, rng: Random, patch: tuple[int, int] | None = None
    ) -> None:
        super().__init__(grid, table, patch)
        self.rng = rng
        self.urgency = [awkwardness(piece.shape, grid.moves) for piece in self.stock]
        self.colors = [lean_of([cell]) for cell in self.cells]
        self.swings = [abs(lean_of(piece.shape)) for piece in self.stock]
        swing = sum(piece.most * each for piece, each in zip(self.stock, self.swings))
        self.balances = [(sum(self.colors), swing)]

    def search_first(self) -> Search[Verdict]:
        for event in self.run():
            if isinstance(event, list):
                return Solved(event)
            yield event
        return Solved(None)

    def order(self, table: Table, rows: list[int]) -> list[int]:
        depth, first, chance = len(self.trail), len(self.cells), self.rng.random
        if depth:
            self.balances[depth:] = [self._after(self.balances[depth - 1], *self.trail[-1])]
        lean, swing = balance = self.balances[depth]
        tight = self.whole and abs(lean) + 2 * self.largest > swing > 0
        ranked = []
        for row in rows:
            piece = table.rows.item(row, 0) - first
            if tight and self.swings[piece]:
                lean, swing = self._after(balance, piece, table.rows[row, 1:].tolist())
                if abs(lean) > swing:
                    continue
            ranked.append((self.urgency[piece] + chance(), row))
        return [row for _, row in sorted(ranked)]

    def _after(self, balance: tuple[int, int], piece: int, cells: list[int]) -> tuple[int, int]:
        if not self.swings[piece]:
            return balance
        lean = sum(self.colors[cell] for cell in cells[: self.sizes[piece]])
        return balance[0] - lean, balance[1] - self.swings[piece]


def search_with_restarts(grid: Grid, table: Table, rng: Random) -> Search[Verdict]:
    """Start again and again, since an early mistake is never undone in time.

    Each start may run longer than the last, so one of them finishes even if there is no cover.
    """
    turns = FIRST_TURNS + len(grid.cells) // 10
    while True:
        verdict = yield from within_turns(GuidedCover(grid, table, rng).search_first(), turns)
        if verdict is not None:
            return verdict
        turns = int(turns * GROWTH) + 1
        yield Progress("Placing pieces")
