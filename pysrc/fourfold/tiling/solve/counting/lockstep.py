"""Algorithm X on thousands of positions at once.

The steps are those of `solve/cover.py`: see which rows are alive, choose the item with the fewest,
and place each of those. Here a batch of positions takes each step together, a lane for each, and
their children are searched batch by batch, depth first. So little is held, however long the search.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.tiling.solve.copies import needed_area
from fourfold.tiling.solve.counting import lanes
from fourfold.tiling.solve.counting.board import Board
from fourfold.tiling.solve.counting.lanes import Lanes

Rows: TypeAlias = NDArray[np.int32]
"""Numbers of rows. A table of them has the placements of one position on each line."""

MOST_CELLS = 400
MOST_ENTRIES = 2**18
BATCH_BITS = 2**23  # lanes times rows: about what the processor's cache holds
STACK_BYTES = 2**25
MOST_LANES = 2**15
BUCKETS = 16
BUCKET_WORDS = 2**14  # A small batch has more buckets, up to so many words in all.


def fits_lockstep(board: Board) -> bool:
    rows = sum(map(len, board.placements))
    entries = rows * max(placements.shape[1] for placements in board.placements)
    return 0 < len(board.cells) <= MOST_CELLS and entries <= MOST_ENTRIES


class Positions(NamedTuple):
    """Each position has a row of `open`, the set of items left, and a column of `used`."""

    open: NDArray[np.uint64]
    used: NDArray[np.int16]


class Table:
    """The placements as rows of items.

    The `primary` items are covered exactly once: the cells, and then the pieces of which one copy
    is used. The other pieces follow, and their copies are `counted`. Last is a blank item, always
    open, that fills the rows of small pieces. A last row, `blank`, likewise fills short tilings.
    """

    def __init__(self, board: Board) -> None:
        self.cells, pieces = len(board.cells), board.pieces
        singles = [k for k, piece in enumerate(pieces) if piece.least == piece.most == 1]
        counted = sorted(set(range(len(pieces))) - set(singles))
        self.primary, self.size = self.cells + len(singles), self.cells + len(pieces) + 1
        self.item_of = {piece: self.cells + k for k, piece in enumerate(singles + counted)}
        self.slack = self.cells - needed_area(pieces)
        ranges = [
            (piece.least, self.cells if piece.most is None else piece.most, len(piece.shape))
            for piece in (pieces[k] for k in counted)
        ]
        self.ranges = np.array(ranges, dtype=np.int32).reshape(-1, 3).T[:, :, None]
        self.counted = np.arange(self.primary, self.size - 1, dtype=np.int16)[:, None]

        self.blank = sum(map(len, board.placements))
        width = 1 + max(block.shape[1] for block in board.placements)
        self.items = np.full((width, self.blank + 1), self.size - 1, dtype=np.int16)
        start = 0
        for piece, block in enumerate(board.placements):
            part = self.items[:, start : start + len(block)]
            part[0], part[1 : 1 + block.shape[1]] = self.item_of[piece], block.T
            start += len(block)
        self.covers = self.sets_of(self.items)

    def sets_of(self, items: NDArray[np.int16]) -> NDArray[np.uint64]:
        """Each column's primary items, as a set of bits."""
        bits = lanes.packed(np.eye(self.size, self.primary, dtype=np.bool_))
        return lanes.combined(np.bitwise_or, bits, items)

    def positions(self, openings: Rows) -> Positions:
        """The positions in which these rows, which are of primary items only, have been placed."""
        everything = lanes.packed(np.ones((1, self.primary), dtype=np.bool_))
        covered = np.bitwise_or.reduce(self.covers[openings], axis=1)
        used = np.zeros((len(self.counted), len(openings)), dtype=np.int16)
        return Positions(everything ^ covered, used)

    def after(self, before: Positions, parents: NDArray[np.uint16], rows: Rows) -> Positions:
        """Place each row in its parent."""
        left = before.open.take(parents, axis=0) ^ self.covers.take(rows, axis=0)
        used = before.used.take(parents, axis=1) + (self.items[0].take(rows) == self.counted)
        return Positions(left, used)

    def open_items(self, positions: Positions) -> Lanes:
        """A counted piece is open while it is owed, or has a spare copy that the area allows."""
        primary = lanes.sliced(positions.open, self.primary)
        least, most, size = self.ranges
        used = positions.used
        slack = self.slack - (np.maximum(used - least, 0) * size).sum(axis=0, dtype=np.int32)
        counted = lanes.packed((used < least) | (used < most) & (size <= slack))
        return np.concatenate([primary, counted, ~np.zeros_like(primary[:1])])


@dataclass
class Level:
    """A batch, and its children: child k places `rows[k]` in position `parents[k]`.

    The children from `start` to `end` are the batch of the next level.
    Only the rows that are `alive` in some position here can be alive in any below.
    """

    positions: Positions
    alive: Rows
    parents: NDArray[np.uint16]
    rows: Rows
    start: int = 0
    end: int = 0


class Lockstep:
    """One run of the search, from some openings that have equally many rows."""

    def __init__(self, table: Table, openings: Rows) -> None:
        self.table, self.openings = table, openings
        positions = table.positions(openings)
        each = 8 * positions.open.shape[1] + 2 * len(positions.used)
        self.most_lanes = min(MOST_LANES, STACK_BYTES // (table.cells * each))
        parents = np.arange(len(openings), dtype=np.uint16)
        nothing = np.full(len(openings), table.blank, dtype=np.int32)
        self.stack = [Level(positions, np.arange(table.blank, dtype=np.int32), parents, nothing)]

    @property
    def done(self) -> float:
        """The share of the search that is over, if all children of a batch take equally long."""
        done, share = 0.0, 1.0
        for level in self.stack[:-1]:
            done += share * level.start / len(level.rows)
            share *= (level.end - level.start) / len(level.rows)
        return done

    def run(self) -> Iterator[Rows]:
        """Yield the tilings of each batch, often none. Each begins with its opening."""
        while self.stack:
            level = self.stack[-1]
            if level.end == len(level.rows):
                self.stack.pop()
                continue
            size = max(64, min(self.most_lanes, BATCH_BITS // (1 + len(level.alive))))
            left = len(level.rows) - level.end
            level.start, level.end = level.end, level.end + left // -(-left // size)
            some = slice(level.start, level.end)
            positions = self.table.after(level.positions, level.parents[some], level.rows[some])
            is_open = self.table.open_items(positions)
            unfinished = np.bitwise_or.reduce(is_open[: self.table.cells])
            _, finished = lanes.set_bits(~unfinished[None])
            tilings = self.traced(finished[finished < len(positions.open)])
            self.stack.append(Level(positions, *children(self.table, is_open, level.alive)))
            yield tilings

    def traced(self, batch: NDArray[np.intp]) -> Rows:
        """The rows that led to these positions of the latest batch."""
        if not len(batch):
            return self.openings[:0]
        path = []
        for level in reversed(self.stack):
            path.append(level.rows[level.start + batch])
            batch = level.parents[level.start + batch].astype(np.intp)
        return np.hstack([self.openings[batch], np.stack(path, axis=1)])


def children(table: Table, is_open: Lanes, rows: Rows) -> tuple[Rows, NDArray[np.uint16], Rows]:
    """Of these rows, those alive in some lane; then the lane and the row of each child.

    Siblings stay together, so that a batch has much in common and few rows are alive in it.
    """
    somewhere = np.bitwise_or.reduce(is_open, axis=1) != 0
    rows = rows[somewhere[table.items.take(rows, axis=1)].all(axis=0)]
    alive = lanes.combined(np.bitwise_and, is_open, table.items.take(rows, axis=1))
    kept = np.flatnonzero(np.bitwise_or.reduce(alive, axis=1))
    if not len(kept):
        return rows[:0], np.zeros(0, dtype=np.uint16), rows[:0]
    rows, alive = rows[kept], alive.take(kept, axis=0)
    items = table.items.take(rows, axis=1)
    wanted = np.flatnonzero(somewhere[: table.primary])
    chosen = scarcest(is_open, wanted, items, alive)
    alive &= lanes.combined(np.bitwise_or, chosen, items)
    placed, lane = lanes.set_bits(alive)
    parents = lane.astype(np.uint16)
    order = np.argsort(parents, kind="stable")
    return rows, parents[order], rows[placed[order]]


def scarcest(
    is_open: Lanes, wanted: NDArray[np.intp], items: NDArray[np.int16], alive: Lanes
) -> Lanes:
    """In each lane, the one open item among the wanted that seems to have the fewest rows alive.

    To add up every row would be slow. So an item's rows are dealt into buckets, like cards, and we
    count the buckets that hold a live one. That is exact for 0 and 1, and close for small numbers,
    which are those that matter. Any choice finds every tiling once; a good one finds them sooner.
    """
    entries, words = items.T.ravel(), alive.shape[1]
    users = np.argsort(entries, kind="stable") // len(items)  # the rows, item after item
    sizes = np.bincount(entries, minlength=len(is_open))
    wanted = wanted[np.argsort(-sizes[wanted], kind="stable")]
    starts, sizes = (np.cumsum(sizes) - sizes)[wanted], sizes[wanted]
    count = BUCKETS
    while count < sizes[0] and 2 * count * len(wanted) * words <= BUCKET_WORDS:
        count *= 2
    # An item's k-th card is its k-th row. When it has run out, it gets a row that is never alive.
    cards = np.arange(sizes[0] + -sizes[0] % count, dtype=np.intp)[:, None]
    deck = np.where(cards < sizes, users.take(starts + cards, mode="clip"), len(alive))
    alive = np.concatenate([alive, np.zeros_like(alive[:1])])
    buckets = alive.take(deck[:count], axis=0)
    for card in range(count, len(deck), count):
        left = np.count_nonzero(sizes > card)
        buckets[:, :left] |= alive.take(deck[card : card + count, :left], axis=0)
    chosen = np.zeros_like(is_open)
    chosen[wanted] = lanes.least(lanes.total(buckets), is_open[wanted])
    return chosen
