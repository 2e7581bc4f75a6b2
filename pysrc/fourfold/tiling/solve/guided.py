"""Exact cover with a puzzler's habits: awkward pieces first, an eye on the colors, fresh starts."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from math import inf
from random import Random
from typing import NamedTuple, TypeAlias

from fourfold.core import Progress, Search, Solved
from fourfold.polyforms.shapes import Cell, Shape, edge_neighbors
from fourfold.tiling.puzzle import Placement
from fourfold.tiling.solve.copies import sizes_in_mixes
from fourfold.tiling.solve.cover import Cover
from fourfold.tiling.solve.fitting import Grid, lyings
from fourfold.tiling.solve.racing import within_turns
from fourfold.tiling.solve.table import Table

Verdict: TypeAlias = Solved[list[Placement] | None]
"""A cover, or None when it is proved that there is none."""
Position: TypeAlias = tuple[bytes | int, ...]
"""Which cells are covered, and then the copies used of each piece."""

FIRST_TURNS = 8  # of the first start, and one more for every ten cells
GROWTH = 1.15
FEW_SHAPES = 3
MEMORY_BYTES = 2**26


class Memory(NamedTuple):
    """What one start hands on to the next: where the dead ends were, and what leads nowhere."""

    blame: list[int]
    barren: set[Position]


def has_few_shapes(grid: Grid) -> bool:
    """With a few shapes, trouble belongs to a place. With many, it is where the good ones end."""
    return sum(piece.most > 0 for piece in grid.stock) <= FEW_SHAPES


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
        self.penalty = int(has_few_shapes(grid))
        self.urgency = [awkwardness(piece.shape, grid.moves) for piece in self.stock]
        self.colors = [lean_of([cell]) for cell in self.cells]
        self.swings = [abs(lean_of(piece.shape)) for piece in self.stock]
        swing = sum(piece.most * each for piece, each in zip(self.stock, self.swings))
        self.balances = [(sum(self.colors), swing)]
        if len({self.sizes[piece] for piece in self.loose}) > 1:
            self.ample = inf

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

    def _unaffordable(self, table: Table, slack: int) -> int:
        """The rows of spare copies that would leave a slack which no mix of the rest adds up to."""
        spares: Counter[int] = Counter()
        for piece in self.loose:
            _, least, most = self.stock[piece]
            spares[self.sizes[piece]] += most - max(least, self.used[piece])
        self.work += 8 * len(self.loose)
        affordable, dead = sizes_in_mixes(tuple(spares.items()), slack), 0
        for piece in self.loose:
            if self.sizes[piece] not in affordable and self.used[piece] >= self.stock[piece].least:
                dead |= table.masks[len(self.cells) + piece]
        return dead

    def _after(self, balance: tuple[int, int], piece: int, cells: list[int]) -> tuple[int, int]:
        if not self.swings[piece]:
            return balance
        lean = sum(self.colors[cell] for cell in cells[: self.sizes[piece]])
        return balance[0] - lean, balance[1] - self.swings[piece]


class RememberingCover(GuidedCover):
    """A search for a first cover that never returns to a position that it has backed out of.

    It is for copies of a few shapes, which can fill the same cells in many ways.
    """

    def __init__(self, grid: Grid, table: Table, rng: Random, memory: Memory) -> None:
        super().__init__(grid, table, rng)
        self.blame, self.barren = memory
        self.room = MEMORY_BYTES // (len(self.cells) + 200)

    def order(self, table: Table, rows: list[int]) -> list[int]:
        return [] if self._position() in self.barren else super().order(table, rows)

    def give_up(self) -> None:
        if len(self.barren) >= self.room:
            self.barren.clear()
        self.barren.add(self._position())

    def _position(self) -> Position:
        return bytes(self.covered), *self.used


def search_with_restarts(grid: Grid, table: Table, rng: Random) -> Search[Verdict]:
    """Start again and again, since an early mistake is never undone in time.

    Each start may run longer than the last, so one of them finishes even if there is no cover.
    """
    turns, memory = FIRST_TURNS + len(grid.cells) // 10, Memory([1] * len(table.masks), set())
    while True:
        if has_few_shapes(grid):
            search = RememberingCover(grid, table, rng, memory).search_first()
        else:
            search = GuidedCover(grid, table, rng).search_first()
        if (verdict := (yield from within_turns(search, turns))) is not None:
            return verdict
        turns = int(turns * GROWTH) + 1
        yield Progress("Placing pieces")
