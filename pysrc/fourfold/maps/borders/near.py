"""Near misses: outlines that run side by side without coinciding.

Closeness alone is no border, for a thin wedge stays within any tolerance for a
long way. But allow twice the gap, and a wedge is close for twice as far and two
tangent circles for 1.41 times as far, while a border gains next to nothing.
"""

import numpy as np

from fourfold.maps.borders.arrays import Floats, Keys, pairs_of
from fourfold.maps.borders.contacts import View, share

GAPS = (2, 1, 1 / 2, 1 / 4, 1 / 8, 1 / 16)  # in tolerances, each half the one before
GROWTH = 4 / 3  # the most that a border lengthens when the gap allowed is doubled
STEEPEST = 1 / 4  # the slope between two lines that still run side by side
SMALL_SIDE = 1 / 8  # of a region's perimeter: long enough, however large the tolerance


def close_lengths(view: View, tolerance: float) -> Floats:
    """For each pair of lines a row: how far they run within each of the `GAPS`.

    A last column has how far they run within the tolerance and nearly parallel.
    """
    run, gap0, gap1 = view.alongside()
    low, rise = np.minimum(gap0, gap1)[:, None], abs(gap1 - gap0)[:, None]
    allowed = tolerance * np.array(GAPS, dtype=np.float64)
    sloping = share(allowed - low, rise) - share(-allowed - low, rise)
    within = np.where(rise > 0, sloping, abs(low) <= allowed)
    parallel = within[:, GAPS.index(1)] * (abs(gap1 - gap0) <= STEEPEST * run)
    lengths: Floats = np.column_stack([within, parallel]) * run[:, None]
    return lengths


def totals(keys: Keys, lengths: Floats) -> tuple[Keys, Floats]:
    """Each pair of regions once, with the sum of its rows of `close_lengths`."""
    pairs, rows = np.unique(keys, return_inverse=True)
    sums = [np.bincount(rows, column, len(pairs)) for column in lengths.T]
    return pairs, np.stack(sums, axis=1).astype(np.float64)


def near_misses(keys: Keys, lengths: Floats, tolerance: float, perimeters: Floats) -> Keys:
    """The pairs of regions whose close length is long, and levels off at some gap."""
    keys, lengths = totals(keys, lengths)
    wide, narrow, parallel = lengths[:, :-2], lengths[:, 1:-1], lengths[:, -1:]
    mismatched_corner = tolerance * (1 + 2 * np.array(GAPS[1:], dtype=np.float64))
    small_side = SMALL_SIDE * perimeters[pairs_of(keys)].min(axis=1, keepdims=True)
    long = np.minimum(narrow, parallel) > np.minimum(mismatched_corner, small_side)
    borders: Keys = keys[(long & (wide <= GROWTH * narrow)).any(axis=1)]
    return borders
