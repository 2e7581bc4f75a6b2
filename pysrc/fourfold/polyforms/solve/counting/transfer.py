"""Count fixed polyominoes by Jensen's transfer matrix, one height of bounding box at a time.

Only boxes at least as wide as tall are swept. A shape in a wider box counts
twice, once for its transpose.
"""

import numpy as np

from fourfold.polyforms.solve.counting.frontier import (
    States,
    empty_strip,
    filled,
    is_whole,
    left_empty,
    merged,
    signatures,
    together,
)
from fourfold.polyforms.solve.counting.pruning import cells_needed
from fourfold.polyforms.solve.counting.shares import Count, Work, weighted_sum

BATCH = 16_384  # states advanced at once: small enough to stay in the cache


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
