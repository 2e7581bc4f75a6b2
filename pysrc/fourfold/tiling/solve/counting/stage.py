"""One stage of the sweep: cover one item in every way that walls in no pocket."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fourfold.polyforms.lattice import Cell
from fourfold.tiling.solve.counting.batches import Batch, Combine, Weights, holding
from fourfold.tiling.solve.counting.cover import Cover
from fourfold.tiling.solve.counting.encoding import Encoding, Indices, States, pick
from fourfold.tiling.solve.counting.patterns import Pattern, Patterns

WORTH_PRUNING = 1000  # states: fewer are carried along faster than their pockets are listed


class Pocket(NamedTuple):
    """The items in a pocket and those around it. Bit k of each is item `base + k`."""

    base: int
    inside: int
    walls: int


class Pockets:
    """Groups of cells too small for any piece, worked out as the sweep comes to them."""

    def __init__(self, cover: Cover) -> None:
        board, self.neighbors = cover.board, cover.board.lattice.neighbors
        self.smallest = min((len(piece.shape) for piece in board.pieces), default=0)
        self.item_at = dict(zip(board.cells, cover.item_of))
        self.cell_of = dict(zip(cover.item_of[::-1], board.cells[::-1]))
        self.known: dict[int, list[Pocket]] = {}

    def at(self, item: int) -> list[Pocket]:
        """The pockets that start at this item."""
        if item not in self.known:
            cell, neighbors = self.cell_of[item], self.neighbors
            pairs = [{cell, near} for near in neighbors(cell) if near > cell]
            around = [
                (self.items_of(cells), self.items_of(set().union(*map(neighbors, cells)) - cells))
                for cells in ({cell}, *pairs)
                if len(cells) < self.smallest
            ]
            self.known[item] = [
                pocket(inside, walls) for inside, walls in around if not inside & walls
            ]
        return self.known[item]

    def items_of(self, cells: Iterable[Cell]) -> set[int]:
        return {self.item_at[cell] for cell in cells if cell in self.item_at}


def pocket(inside: set[int], walls: set[int]) -> Pocket:
    base = min(inside | walls)
    return Pocket(base, *(sum(1 << (item - base) for item in items) for items in (inside, walls)))


class Weighing(NamedTuple):
    """What a weight means: how it changes as options are chosen, and as equal states merge."""

    extend: Callable[["Stage", Weights, Indices], Weights]
    combine: Combine


class Stage:
    def __init__(self, cover: Cover, encoding: Encoding, pockets: Pockets, item: int) -> None:
        self.encoding, self.pockets, self.item = encoding, pockets, item
        self.cover = cover
        self.items, self.options = len(cover.options), cover.options[item]
        self.word, shift = divmod(item % encoding.span, 64)
        self.bit = np.uint64(1 << shift)
        counters = encoding.counters
        used = [counters[p] for p in dict.fromkeys(o.piece for o in self.options) if p in counters]
        self.checked = [counter for counter in used if counter.most != 1]
        self.due = [
            counter
            for piece, counter in counters.items()
            if counter.least and cover.last_chance[piece] == item
        ]

    @cached_property
    def moves(self) -> tuple[Patterns, States]:
        """For each option, the pattern of the states that it fits, and what it adds to them."""
        patterns, changes = [], []
        for piece, items, copies, _ in self.options:
            needed = change = self.encoding.ring(items, self.item)
            if counter := self.encoding.counters.get(piece):
                change |= copies << counter.start
                needed = change if counter.most == 1 else needed
            patterns.append((needed, 0))
            changes.append(change)
        return Patterns(patterns), self.encoding.pack(changes)

    @cached_property
    def dead_ends(self) -> Patterns | None:
        """The patterns of the states in which one of the options has just walled in a pocket."""
        item, ring, span = self.item, self.encoding.ring, self.encoding.span
        reach = 0
        for option in self.options:
            reach |= option.items
        patterns: list[Pattern] = []
        for ahead in range(item + 1, min(item + span, self.items)):
            for base, inside, walls in self.pockets.at(ahead):
                inside, walls = inside << base >> item, walls << base >> item
                if walls & reach and not (inside | walls) >> span:
                    patterns.append((ring(inside | walls, item), ring(walls, item)))
        return Patterns(patterns) if patterns else None

    @cached_property
    def hopes(self) -> Patterns | None:
        """The patterns of the states that hold the anchor, or still have room for it.

        There are none while it has an option beyond the ring, for which every state has room.
        """
        anchor, item, span = self.cover.anchor, self.item, self.encoding.span
        if anchor is None or not item <= self.cover.last_chance[anchor] < item + span:
            return None
        placed = 1 << self.encoding.counters[anchor].start
        return Patterns(
            [(placed, placed)]
            + [
                (self.encoding.ring((option.items << ahead) % (1 << span), item), 0)
                for ahead, options in enumerate(self.cover.options[item + 1 : item + span], 1)
                for option in options
                if option.piece == anchor
            ]
        )

    def part(self, batch: Batch) -> tuple[Batch, Batch]:
        """The states in which the item is covered already, and those in which it is open."""
        is_open = batch.states[self.word] & self.bit == 0
        return batch.where(~is_open), batch.where(is_open)

    def children(self, batch: Batch, weighing: Weighing) -> Batch:
        """Every way to cover the item in these states."""
        patterns, changes = self.moves
        parents, chosen = patterns.matches(batch.states)
        states = pick(batch.states, parents) + pick(changes, chosen)
        alive = np.ones(len(parents), dtype=np.bool_)
        if len(parents) >= WORTH_PRUNING and self.dead_ends:
            alive = self.dead_ends.misses(states)
        if len(parents) >= WORTH_PRUNING and self.hopes:
            alive &= ~self.hopes.misses(states)
        for counter in self.checked:
            if counter.most is None:
                counter.saturate(states)
            else:
                alive &= counter.read(states) <= counter.most
        kept = np.flatnonzero(alive)
        weights = pick(batch.weights, pick(parents, kept))
        return Batch(pick(states, kept), weighing.extend(self, weights, pick(chosen, kept)))

    def leave(self, batch: Batch) -> Batch:
        """Free the item's bit for a later one, and drop the states that have missed a piece."""
        batch.states[self.word] &= ~self.bit
        for counter in self.due:
            batch = batch.where(counter.read(batch.states) >= counter.least)
        return batch


def count_ways(stage: Stage, weights: Weights, chosen: Indices) -> Weights:
    """A weight is the number of partial tilings that lead to its state."""
    ways = [option.ways for option in stage.options]
    if max(ways) == 1:
        return weights
    weights = holding(weights, int(weights.max(initial=0)) * max(ways))
    return weights * pick(np.array(ways, dtype=np.int64), chosen)


def record_choices(radix: int, stage: Stage, weights: Weights, chosen: Indices) -> Weights:
    """A weight is one way to reach its state: a 1, and then a digit for each option chosen."""
    weights = holding(weights, (int(weights.max(initial=0)) + 1) * radix)
    longer: Weights = weights * radix + chosen.astype(np.int64)
    return longer
