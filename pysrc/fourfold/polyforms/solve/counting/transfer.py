"""Count fixed polyominoes by Jensen's transfer matrix, one height of bounding box at a time.

A strip is filled column by column, each from the top. The *frontier* is the
last cell decided in each row. The filled cells so far form *parts*, and every
part must reach the frontier, or nothing could join it to the rest.

Only boxes at least as wide as tall are swept. A shape in a wider box counts
twice, once for its transpose.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.polyforms.solve.counting.shares import Count, Work, weighted_sum

Flags: TypeAlias = NDArray[np.bool_]
Small: TypeAlias = NDArray[np.uint8]

TOP, BOTTOM = 1, 2
BYTE = np.uint8(8)
BATCH = 16_384  # states advanced at once: small enough to stay in the cache


class States(NamedTuple):
    """All that matters about many half-built shapes. Each array's last axis runs over the states.

    `parts[row]` is 0 where the frontier is empty. Otherwise it has a bit for each
    row in which the frontier cell belongs to the same part, so there are at most 16 rows.
    """

    parts: NDArray[np.uint16]
    sides: Small  # which of TOP and BOTTOM have been touched
    cells: Small  # how many are filled
    ways: NDArray[np.int64]  # how many half-built shapes are in this state

    def at(self, indices: NDArray[np.intp]) -> "States":
        """The states with these indices."""
        return States._make(field.take(indices, axis=-1) for field in self)

    def where(self, keep: Flags) -> "States":
        """The states whose flag is set."""
        return self.at(np.flatnonzero(keep))


def count_fixed(n: int) -> Count:
    """Count the fixed polyominoes of n cells."""
    heights = range(1, (n + 1) // 2 + 1)
    return weighted_sum([(1, _count_strip(n, height), _effort(n, height)) for height in heights])


def _effort(n: int, height: int) -> float:
    """A fit to timings: states double with each row, until few cells are left to spare."""
    return 2.0**height * min(n + 2 - 2 * height, 7) ** 3


def _count_strip(n: int, height: int) -> Count:
    """Count the shapes whose bounding box has this for its shorter side."""
    states, total = empty_strip(height), 0
    widest = n + 1 - height
    for width in range(1, widest + 1):
        for row in range(height):
            done = (width - 1 + row / height) / widest
            states = yield from _decide_cell(states, row, height - width, n, done)
        if width >= height:
            finished = int(states.ways[is_whole(states) & (states.cells == n)].sum())
            total += finished if width == height else 2 * finished
        states = states.where((states.cells > 0) & (states.cells < n))
        if len(states.ways) == 0:
            break
    return total


def _decide_cell(states: States, row: int, columns_left: int, n: int, done: float) -> Work[States]:
    """Try this row's next cell both ways, and keep the states that n cells could finish."""
    batches, keys = [], []
    for start in range(0, max(1, len(states.ways)), BATCH):
        old = States._make(field[..., start : start + BATCH] for field in states)
        new = together([left_empty(old, row), filled(old, row)])
        new = new.where(new.cells + cells_needed(new, row, columns_left) <= n)
        batches.append(new)
        keys.append(signatures(new))
        yield done
    return merged(together(batches), np.concatenate(keys))


def empty_strip(height: int) -> States:
    """The one state before any cell is decided."""
    none = np.zeros(1, dtype=np.uint8)
    return States(np.zeros((height, 1), dtype=np.uint16), none, none, np.ones(1, dtype=np.int64))


def together(batches: list[States]) -> States:
    """Several batches as one."""
    return States._make(np.concatenate(fields, axis=-1) for fields in zip(*batches))


def left_empty(states: States, row: int) -> States:
    """The states once this row's next cell is left empty, save those that strand a part."""
    bit = np.uint16(1 << row)
    states = states.where(states.parts[row] != bit)
    parts = states.parts & ~bit
    parts[row] = 0
    return states._replace(parts=parts)


def filled(states: States, row: int) -> States:
    """The states once this row's next cell is filled, which joins the parts left and above."""
    parts, sides, cells, ways = states
    joined = parts[row] | np.uint16(1 << row)
    if row > 0:
        joined |= parts[row - 1]
    parts = parts | joined * (parts & joined != 0)
    parts[row] = joined
    touched = TOP * (row == 0) | BOTTOM * (row == len(parts) - 1)
    return States(parts, sides | np.uint8(touched), cells + np.uint8(1), ways)


def links(states: States) -> tuple[Flags, Flags]:
    """For each frontier cell, whether its part is also in a row above, and in a row below.

    Parts cannot cross, so these nest like brackets and tell all that `parts` does.
    """
    bits = np.uint16(1) << np.arange(len(states.parts), dtype=np.uint16)[:, None]
    above = bits - np.uint16(1)
    return states.parts & above != 0, states.parts & ~(above | bits) != 0


def signatures(states: States) -> NDArray[np.uint64]:
    """One number for each state: from the high end, 6 bits of cells, 2 of sides and 3 a row."""
    up, down = links(states)
    digits = (states.parts != 0) + np.uint8(2) * up + np.uint8(4) * down
    keys = states.cells.astype(np.uint64) << np.uint64(2) | states.sides
    for digit in digits:
        keys <<= np.uint64(3)
        keys |= digit
    return keys


def merged(states: States, keys: NDArray[np.uint64]) -> States:
    """Each different state once, with the ways of its copies added up."""
    order = np.argsort(keys, kind="stable")
    keys = keys[order]
    is_first = np.ones(len(keys), dtype=np.bool_)
    is_first[1:] = keys[1:] != keys[:-1]
    firsts = np.flatnonzero(is_first)
    return states.at(order[firsts])._replace(ways=np.add.reduceat(states.ways[order], firsts))


def is_whole(states: States) -> Flags:
    """Whether a state is one part that touches both sides."""
    one_part = states.parts.max(axis=0) == np.bitwise_or.reduce(states.parts, axis=0)
    whole: Flags = one_part & (states.sides == TOP | BOTTOM)
    return whole


def cells_needed(states: States, row: int, columns_left: int) -> Small:
    """At least so many more cells make a state whole and so many columns longer.

    This bound is what makes the method fast. `row` is that of the cell just decided.
    A *bridge* of new cells can join two filled frontier cells that follow each
    other, or one of them and a side. It needs a cell in every row that it spans.
    """
    needed = _cheapest_bridges(states, _bridge_prices(states, row))
    if columns_left <= 0:
        return needed
    # The bridges may already stand in the next column.
    return np.maximum(needed, np.uint8(1)) + np.uint8(columns_left - 1)


def _bridge_prices(states: States, newest: int) -> Small:
    """The cells in the bridge down to each filled row; last, in the bridge to the bottom.

    A bridge pays for its lower end. It pays for its upper end only where that
    cannot be the lower end of another, and the newest cell is joined from below for free.
    """
    is_filled = states.parts != 0
    prices = np.zeros((len(is_filled) + 1, len(states.ways)), dtype=np.uint8)
    span = np.zeros(len(states.ways), dtype=np.uint8)
    wanted = states.sides & TOP == 0
    for row, here in enumerate(is_filled):
        span += 1
        prices[row] = span * (here & wanted)
        span *= ~here
        if row != newest:
            ends_bridge = wanted if row in (0, newest + 1) else wanted & ~is_filled[row - 1]
            span += here & ~ends_bridge
        wanted |= here
    prices[-1] = span * (states.sides & BOTTOM == 0)
    return prices


def _cheapest_bridges(states: States, prices: Small) -> Small:
    """The price of a minimum spanning tree of the parts.

    Two linked cells and the bridges directly between them form a cycle, and no bridge is
    in two cycles. So the tree is every bridge but the dearest in each cycle. Cycles nest:
    `dearest` is a stack with a byte for each open one, the innermost lowest.
    """
    total: Small = prices.sum(axis=0, dtype=np.uint8)
    dearest = np.zeros(len(total), dtype=np.uint64)
    for price, closes, opens in zip(prices, *links(states)):
        before = dearest.astype(np.uint8)
        innermost = np.maximum(before, price)
        total -= innermost * closes
        dearest += innermost - before
        dearest >>= BYTE * closes
        dearest <<= BYTE * opens
    return total
