"""Exact cover with a puzzler's habits: awkward pieces first, an eye on the colors, fresh starts."""

from collections.abc import Sequence
from itertools import count
from random import Random

import numpy as np

from fourfold.polyominoes.shapes import Cell, Shape, edge_neighbors
from fourfold.polyominoes.tiling.copies import Stock
from fourfold.polyominoes.tiling.cover import Cover
from fourfold.polyominoes.tiling.fitting import lyings
from fourfold.polyominoes.tiling.puzzle import Placement
from fourfold.polyominoes.tiling.table import Table
from fourfold.search import Progress, Search, Solved, Stopped

FIRST_TURNS = 20
GROWTH = 1.15
W = [1.0, 0.5, 1.0, 1.0]


def lean_of(cells: Sequence[Cell]) -> int:
    """How many more of the cells are dark than light, on a checkerboard."""
    return sum(1 - 2 * ((x + y) % 2) for x, y in cells)


def awkwardness(shape: Shape, moves: str) -> float:
    """How hard a piece is to fit late: it has a long outline, few ways to lie, and leans."""
    outline = sum(near not in shape for cell in shape for near in edge_neighbors(cell))
    return (
        W[0] * outline
        + W[1] * abs(lean_of(shape))
        + W[2] * 8 / len(lyings(shape, moves)) * (len(shape) > 1)
    )


class GuidedCover(Cover):
    """A run that tries the pieces of highest `urgency` first, and breaks ties by chance."""

    def guide(self, urgency: Sequence[float], rng: Random) -> None:
        self.urgency, self.rng = urgency, rng
        self.colors = [lean_of([cell]) for cell in self.cells]
        self.swings = [abs(lean_of(piece.shape)) for piece in self.stock]
        self.whole = self.required == self.area
        # Before the move at each depth: the lean of the open cells, and the most that the copies
        # left could lean. A move must leave the first within the second.
        swing = sum(piece.most * each for piece, each in zip(self.stock, self.swings))
        self.balances = [(sum(self.colors), swing)]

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
            ranked.append((self.urgency[piece] + W[3] * chance(), row))
        return [row for _, row in sorted(ranked)]

    def _after(self, balance: tuple[int, int], piece: int, cells: list[int]) -> tuple[int, int]:
        if not self.swings[piece]:
            return balance
        lean = sum(self.colors[cell] for cell in cells[: self.sizes[piece]])
        return balance[0] - lean, balance[1] - self.swings[piece]

    def search_first(self, turns: float) -> Search[Solved[list[Placement] | None] | Stopped[None]]:
        """The first cover, or None if there is none, unless that takes more than so many turns."""
        for turn, event in enumerate(self.run()):
            if isinstance(event, list):
                return Solved(event)
            if turn >= turns:
                return Stopped("This start ran out of turns.")
            yield event
        return Solved(None)


def search_with_restarts(
    cells: Sequence[Cell], stock: Sequence[Stock], moves: str, table: Table, rng: Random
) -> Search[Solved[list[Placement] | None]]:
    """Start again and again, since an early mistake is never undone in time.

    Each start may run longer than the last, so one of them finishes even if there is no cover.
    """
    urgency = [awkwardness(piece.shape, moves) for piece in stock]
    turns = float(FIRST_TURNS + len(cells) // 10)
    while True:
        cover = GuidedCover(cells, stock, table)
        cover.guide(urgency, rng)
        outcome = yield from cover.search_first(turns)
        if isinstance(outcome, Solved):
            return outcome
        turns *= GROWTH
