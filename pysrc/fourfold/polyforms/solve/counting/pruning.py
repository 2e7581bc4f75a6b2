"""A lower bound on the cells that a state still needs. It is what makes Jensen's method fast.

A *bridge* of new cells can join two filled frontier cells that follow each
other, or one of them and a side. It needs a cell in every row that it spans.
"""

import numpy as np

from fourfold.polyforms.solve.counting.frontier import BOTTOM, TOP, Small, States, links

BYTE = np.uint8(8)


def cells_needed(states: States, row: int, columns_left: int) -> Small:
    """At least so many more cells make a state whole and so many columns longer.

    `row` is that of the cell just decided.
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
