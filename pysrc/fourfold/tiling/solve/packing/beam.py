"""A beam search across the board, which is a proof whenever the beam drops nothing.

The cells are taken in order. If one is still open, a piece begins there or it is left as a gap:
either is a *move*. A *state* is what matters of the moves so far: the cells ahead that are covered,
and the copies used. Of equal states only the one with the fewest gaps is kept.

Under each set of `Prices` a move wastes something, and a packing that is to reach a target has
only so much to waste. States that cannot afford it end. If too many are left, the thriftiest go on.

A state is a column of 64-bit words. Cell k has bit `k % window`, which it gives up once it is
behind. A piece whose copies matter has a counter, whose top bit comes on with its last copy. So a
move fits if the state has none of its `clashes`, and to make it is to add its `marks`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.core import Progress, Search
from fourfold.tiling.puzzle import Placement
from fourfold.tiling.solve.packing.prices import UNIT, Prices
from fourfold.tiling.solve.placements import Placements, Region

Words: TypeAlias = NDArray[np.uint64]
Wastes: TypeAlias = NDArray[np.int64]
"""A row for each set of prices. The first is flat, and so counts gaps."""

MOST_WORDS = 2**23  # of all the moves, and of the states times the moves at one cell
MOST_TRAIL = 2**27  # states times cells
INDEX_BITS, GAP_BITS = np.uint64(24), np.uint64(14)
WORK_PER_TURN, WORK_PER_CELL = 2**15, 2**11  # A unit is one word of one state: about 0.1 µs.
NEVER = 2**60
SWEEPING = Progress("Sweeping the board")


class States(NamedTuple):
    """Each has a place in the trail, and its last move if that is not yet in the trail, or -1."""

    words: Words
    waste: Wastes
    place: NDArray[np.int32]
    move: NDArray[np.int32]

    def only(self, chosen: NDArray[np.intp]) -> "States":
        return States(*(each.take(chosen, axis=-1) for each in self))  # type: ignore[arg-type]


class Swept(NamedTuple):
    """The best packing that reached the target, and the most that a dropped state could cover.

    Any packing that reaches the target wastes `floors[k]` or more on moves that begin before k.
    """

    packing: list[Placement] | None
    dropped: int
    floors: Wastes


class CopyCounter(NamedTuple):
    """Where in a state the copies of one piece are counted."""

    word: int
    shift: int
    bits: int  # below the top one


@dataclass
class Trail:
    """Every move that a state has made, with the place of the move before. Place 0 is the start."""

    parts: list[tuple[int, NDArray[np.int32], NDArray[np.int32]]] = field(default_factory=list)
    length: int = 1

    def record(self, states: States) -> None:
        moved = np.flatnonzero(states.move >= 0)
        self.parts.append((self.length, states.place[moved], states.move[moved]))
        states.place[moved] = np.arange(self.length, self.length + len(moved), dtype=np.int32)
        states.move[moved] = -1
        self.length += len(moved)

    def moves_to(self, place: int) -> list[int]:
        moves = []
        for start, before, made in reversed(self.parts):
            if place >= start:
                moves.append(int(made[place - start]))
                place = int(before[place - start])
        return moves


class Beam:
    """The moves of a region, sorted by their first cells, for sweeps in one direction."""

    def __init__(
        self,
        region: Region,
        placements: Sequence[Placements],
        prices: Sequence[Prices],
        backward: bool = False,
    ) -> None:
        self.region, self.placements, self.prices = region, placements, prices
        area = self.area = len(region.cells)
        blocks = [*placements, np.arange(area, dtype=np.int32)[:, None]]  # and then the gaps
        blocks = [area - 1 - block for block in blocks] if backward else blocks
        self.span = max(int(np.ptp(block, axis=1).max(initial=0)) for block in blocks)
        self.window = self.span + 1
        self.counters, self.words = self._counters()
        self.offsets = np.cumsum([0, *map(len, blocks)])
        self.widest = 0
        if self.offsets[-1] * self.words > MOST_WORDS:
            return
        firsts = np.concatenate([block.min(axis=1) for block in blocks])
        self.order = np.argsort(firsts, kind="stable")
        self.starts = np.searchsorted(firsts[self.order], np.arange(area + 1)).tolist()
        self.marks, self.clashes = (each[:, self.order] for each in self._encoded(blocks))
        self.waste = np.array([self._waste(each) for each in prices])[:, self.order]
        busiest = int(np.diff(self.starts).max())
        self.widest = min(MOST_WORDS // (max(busiest, 8) * self.words), MOST_TRAIL // area)

    def _counters(self) -> tuple[dict[int, CopyCounter], int]:
        """Where each counter lies, after the cells and within one word, and the words in all."""
        counters, end = {}, self.window
        for k, piece in enumerate(self.region.stock[: len(self.placements)]):
            if piece.least or 0 < piece.most < self.area // piece.size:
                bits = (piece.most - 1).bit_length()
                end += -end % 64 if end % 64 + bits >= 64 else 0
                counters[k] = CopyCounter(end // 64, end % 64, bits)
                end += bits + 1
        return counters, -(-end // 64)

    def _encoded(self, blocks: Sequence[Placements]) -> tuple[Words, Words]:
        marks = np.zeros((self.words, self.offsets[-1]), dtype=np.uint64)
        for block, offset in zip(blocks, self.offsets):
            moves = np.arange(offset, offset + len(block))
            for bit in (block % self.window).T:
                marks[bit // 64, moves] |= np.uint64(1) << (bit % 64).astype(np.uint64)
        clashes = marks.copy()
        for piece, (word, shift, bits) in self.counters.items():
            its_moves = slice(*self.offsets[piece : piece + 2])
            marks[word, its_moves] |= np.uint64(1 << shift)
            clashes[word, its_moves] |= np.uint64(1 << shift + bits)
        return marks, clashes

    def _waste(self, prices: Prices) -> Wastes:
        pieces = (prices.waste(k, block) for k, block in enumerate(self.placements))
        return np.concatenate([*pieces, prices.cells])

    def sweep(
        self, target: int, width: int, rng: Random, opposite: Wastes | None = None
    ) -> Search[Swept]:
        """Look for the best packing of `target` cells or more, with so many states at a time.

        `opposite` has the floors of a sweep from the other end, for this target or a lower one.
        """
        budget = np.array([[each.total - target * UNIT] for each in self.prices], dtype=np.int64)
        floors = np.full((self.area + 1, *budget.shape), NEVER, dtype=np.int64)
        floors[0], least_dropped, most_spare = 0, floors[-1].copy(), -NEVER
        salt = np.array([[rng.getrandbits(64) | 1] for _ in range(self.words)], dtype=np.uint64)
        states, trail, work = self._start(), Trail(), 0
        for cell in range(self.area):
            far = max(0, self.area - 1 - cell - self.span)  # cells that no move so far can reach
            allowed = budget if opposite is None else budget - opposite[far]
            states, hashes = _merged(self._past(states, cell, allowed), salt)
            work += WORK_PER_CELL + states.words.size
            if len(hashes) > width:
                states, dropped = _thriftiest(states, hashes, budget, width)
                least_dropped = np.minimum(least_dropped, dropped.min(axis=1, keepdims=True))
                most_spare = max(most_spare, int((allowed - dropped).min(axis=0).max()))
            trail.record(states)
            least = states.waste.min(axis=1, keepdims=True, initial=NEVER)
            floors[cell + 1] = np.minimum(least, least_dropped)
            if not len(hashes):
                floors[cell + 1 :] = least_dropped
                break
            turns, work = divmod(work, WORK_PER_TURN)
            yield from [SWEEPING] * turns
        return Swept(self._best(states, trail), target + most_spare // UNIT, floors)

    def _start(self) -> States:
        words = np.zeros((self.words, 1), dtype=np.uint64)
        for piece, (word, shift, bits) in self.counters.items():
            words[word] += np.uint64((1 << bits) - self.region.stock[piece].most << shift)
        waste = np.zeros((len(self.prices), 1), dtype=np.int64)
        return States(words, waste, np.zeros(1, np.int32), np.full(1, -1, np.int32))

    def _past(self, states: States, cell: int, allowed: Wastes) -> States:
        """The states that have this cell covered, and every move of those that have it open."""
        word, shift = divmod(cell % self.window, 64)
        bit, here = np.uint64(1 << shift), slice(*self.starts[cell : cell + 2])
        is_open = states.words[word] & bit == 0
        waiting = np.flatnonzero(is_open)
        fits = np.ones((here.stop - here.start, len(waiting)), dtype=np.bool_)
        for words, clashes in zip(states.words, self.clashes[:, here]):
            fits &= words[waiting] & clashes[:, None] == 0
        moves, movers = np.nonzero(fits)
        moves += here.start
        after = states.only(np.concatenate([waiting[movers], np.flatnonzero(~is_open)]))
        after.words[:, : len(moves)] += self.marks.take(moves, axis=1)
        after.waste[:, : len(moves)] += self.waste.take(moves, axis=1)
        after.move[: len(moves)] = moves
        after.words[word] ^= bit
        return after.only(np.flatnonzero((after.waste <= allowed).all(axis=0)))

    def _best(self, states: States, trail: Trail) -> list[Placement] | None:
        """Of the finished states that have the least number of each piece, that of fewest gaps."""
        for piece, (word, shift, bits) in self.counters.items():
            stock = self.region.stock[piece]
            count = states.words[word] >> np.uint64(shift) & np.uint64((2 << bits) - 1)
            states = states.only(np.flatnonzero(count >= (1 << bits) - stock.most + stock.least))
        if not len(states.place):
            return None
        packing = []
        for move in self.order[trail.moves_to(states.place[states.waste[0].argmin()])]:
            piece = int(np.searchsorted(self.offsets, move, side="right")) - 1
            if piece < len(self.placements):
                numbers = self.placements[piece][move - self.offsets[piece]].tolist()
                packing.append(Placement(piece, tuple(self.region.cells[k] for k in numbers)))
        return packing


def _merged(states: States, salt: Words) -> tuple[States, Words]:
    """One of each state, with the fewest gaps, and their hashes.

    A key is a hash, the gaps and an index, from the top bit down. Sorted, equal states lie together
    with the best first. Two states with one hash only spoil a merge.
    """
    hashes = states.words * salt
    hashes = ((hashes ^ hashes >> np.uint64(29)) * salt).sum(axis=0, dtype=np.uint64)
    keys = hashes >> INDEX_BITS + GAP_BITS << GAP_BITS | (states.waste[0] // UNIT).astype(np.uint64)
    keys = np.sort(keys << INDEX_BITS | np.arange(len(keys), dtype=np.uint64))
    order = (keys & (np.uint64(1) << INDEX_BITS) - np.uint64(1)).astype(np.intp)
    words, is_new = states.words.take(order, axis=1), np.ones(len(order), dtype=np.bool_)
    is_new[1:] = (words[:, 1:] != words[:, :-1]).any(axis=0)
    return states.only(order[is_new]), hashes[order[is_new]]


def _thriftiest(states: States, hashes: Words, budget: Wastes, width: int) -> tuple[States, Wastes]:
    """The states that have used least of their budgets, and the waste of the others."""
    used = (states.waste * 2**20 // (budget + UNIT)).sum(axis=0)
    ranks = used << 32 | (hashes >> np.uint64(32)).astype(np.int64)  # Chance settles ties.
    kept = ranks <= np.partition(ranks, width - 1)[width - 1]
    return states.only(np.flatnonzero(kept)), states.waste[:, ~kept]
