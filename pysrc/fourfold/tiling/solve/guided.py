"""Exact cover with a puzzler's habits: awkward pieces first, an eye on the colors, fresh starts."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from math import inf
from random import Random
from typing import TypeAlias

from fourfold.core import Progress, Search, Solved, Stopped
from fourfold.polyforms.lattice import Cell, Lattice, Shape
from fourfold.tiling.puzzle import Placement, orientations
from fourfold.tiling.solve.copies import sizes_in_mixes
from fourfold.tiling.solve.cover import Node
from fourfold.tiling.solve.paced import PacedCover
from fourfold.tiling.solve.placements import Matrix, Placements, Region, matrix_of
from fourfold.tiling.solve.racing import within_turns

Decision: TypeAlias = Solved[list[Placement] | None]
"""A cover, or None when it is proved that there is none."""

FIRST_TURNS = 8  # of the first start, and one more for every ten cells
GROWTH = 1.15
FEW_SHAPES = 3


def has_few_shapes(region: Region) -> bool:
    """With a few shapes, trouble belongs to a place. With many, it is where the good ones end."""
    return sum(piece.most > 0 for piece in region.stock) <= FEW_SHAPES


def lean_of(cells: Iterable[Cell], lattice: Lattice) -> int:
    """How many more of the cells are dark than light, if the lattice has a checkerboard."""
    color = lattice.colorings.get("checkerboard")
    return sum(1 - 2 * color(cell) for cell in cells) if color else 0


@lru_cache(maxsize=4096)
def awkwardness(shape: Shape, moves: str, lattice: Lattice) -> float:
    """How hard a piece is to fit late: it has a long outline, leans, and has few ways to lie."""
    if len(shape) == 1:
        return 0
    outline = sum(near not in shape for cell in shape for near in lattice.neighbors(cell))
    ways = len(orientations(shape, moves, lattice))
    return 1.5 * outline + abs(lean_of(shape, lattice)) / 2 + 8 / ways


class GuidedCover(PacedCover):
    """A run that tries awkward pieces first, and lets chance settle near ties.

    `balances[depth]` holds the lean of the cells open at that depth, and the swing: the most that
    the copies left could lean. A move that leaves the lean beyond the swing is not tried.
    """

    def __init__(
        self, region: Region, matrix: Matrix, rng: Random, patch: tuple[int, int] | None = None
    ) -> None:
        super().__init__(region, matrix, patch)
        self.rng = rng
        self.blame = [1] * len(self.cells) if has_few_shapes(region) else []
        self.urgency = [
            awkwardness(piece.shape, region.moves, region.lattice) for piece in self.stock
        ]
        self.colors = [lean_of([cell], region.lattice) for cell in self.cells]
        self.swings = [abs(lean_of(piece.shape, region.lattice)) for piece in self.stock]
        swing = sum(piece.most * each for piece, each in zip(self.stock, self.swings))
        self.largest = max(self.sizes)
        self.balances = [(sum(self.colors), swing)]
        if len({self.sizes[piece] for piece in self.loose}) > 1:
            self.ample = inf

    def search_first(self) -> Search[Decision]:
        for event in self.run():
            if isinstance(event, list):
                return Solved(event)
            yield event
        return Solved(None)

    def choose_cell(self, node: Node) -> tuple[int | None, float]:
        """Each dead end is blamed on its cell, whose rows beyond the first then count for less."""
        if not self.blame:
            return super().choose_cell(node)
        alive, masks, covered, blame = node.alive, node.matrix.masks, self.covered, self.blame
        best, fewest = None, inf
        for cell in node.cells:
            if not covered[cell]:
                if not (rows := alive & masks[cell]):
                    blame[cell] += 1
                    return cell, 0
                if (others := (rows.bit_count() - 1) / blame[cell]) < fewest:
                    best, fewest = cell, others
        return best, 1 + fewest

    def order(self, matrix: Matrix, rows: list[int]) -> list[int]:
        depth, first, chance = len(self.trail), len(self.cells), self.rng.random
        if depth:
            self.balances[depth:] = [self._after(self.balances[depth - 1], *self.trail[-1])]
        lean, swing = balance = self.balances[depth]
        tight = self.whole and abs(lean) + 2 * self.largest > swing > 0
        ranked = []
        for row in rows:
            piece = matrix.rows.item(row, 0) - first
            if tight and self.swings[piece]:
                lean, swing = self._after(balance, piece, matrix.rows[row, 1:].tolist())
                if abs(lean) > swing:
                    continue
            ranked.append((self.urgency[piece] + chance(), row))
        return [row for _, row in sorted(ranked)]

    def unaffordable(self, matrix: Matrix, slack: int) -> int:
        """The rows of spare copies that would leave a slack which no mix of the rest adds up to."""
        spares: Counter[int] = Counter()
        for piece in self.loose:
            least, most = self.stock[piece].least, self.stock[piece].most
            spares[self.sizes[piece]] += most - max(least, self.used[piece])
        self.work += 8 * len(self.loose)
        affordable, dead = sizes_in_mixes(tuple(spares.items()), slack), 0
        for piece in self.loose:
            if self.sizes[piece] not in affordable and self.used[piece] >= self.stock[piece].least:
                dead |= matrix.masks[len(self.cells) + piece]
        return dead

    def _after(self, balance: tuple[int, int], piece: int, cells: list[int]) -> tuple[int, int]:
        if not self.swings[piece]:
            return balance
        lean = sum(self.colors[cell] for cell in cells[: self.sizes[piece]])
        return balance[0] - lean, balance[1] - self.swings[piece]


def search_with_restarts(
    region: Region, placements: list[Placements] | None, rng: Random
) -> Search[Decision | Stopped[None]]:
    """Start again and again, since an early mistake is never undone in time.

    Each start may run longer than the last, so one of them finishes even if there is no cover.
    It inherits the blame.
    """
    if (matrix := matrix_of(placements, len(region.cells))) is None:
        return Stopped("The matrix would be too large.")
    turns = FIRST_TURNS + len(region.cells) // 10
    cover = GuidedCover(region, matrix, rng)
    while True:
        if (verdict := (yield from within_turns(cover.search_first(), turns))) is not None:
            return verdict
        blame, cover = cover.blame, GuidedCover(region, matrix, rng)
        cover.blame = blame
        turns = int(turns * GROWTH) + 1
        yield Progress("Placing pieces")
