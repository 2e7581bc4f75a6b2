"""Families that bounds are slow to split: two staircases that face each other.

Say that one block's points all lie above the other's. A rectangle that spans the gap has one
corner on each staircase, and every pair of steps makes one. A step outward gains width and loses
height, so the farther out one corner is, the nearer in is the best place for the other. Hence the
best partner of the middle step halves the search for the rest.

McKenna, O'Rourke and Suri, "Finding the largest rectangle in an orthogonal polygon", 1985.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from fourfold.geometry.outlines import Flags
from fourfold.squares.solve.rectangles.families import (
    BOTTOM,
    LEFT,
    RIGHT,
    TOP,
    Families,
    Splitter,
    level_of,
)
from fourfold.squares.solve.rectangles.ranks import Floats, Ranks

LEAST_LEVEL = 4  # of a block that is worth looking at
PAIRS_PER_COLUMN = 4  # With fewer pairs of points, splitting is quicker.


class Staircases(NamedTuple):
    """The corners of one staircase in each family, from the core outward.

    Those of family f are from `starts[f]` up to `starts[f + 1]`.
    """

    columns: Ranks
    rows: Ranks
    starts: Ranks


def facing(splitter: Splitter, families: Families, stage: int) -> tuple[Families, Families, Ranks]:
    """Take out the rectangles that span a gap between staircases.

    Gives what is left of the families, those that had a gap, and which of their sides is on top.
    """
    if level_of(LEFT, stage) < LEAST_LEVEL:
        return families, families[:, :0], families[LEFT, :0]
    bottom, top = families[[BOTTOM, TOP]]
    (left_low, left_high, left_count), (right_low, right_high, right_count) = (
        splitter.rows_between(families[side], bottom, top, level_of(side, stage))
        for side in (LEFT, RIGHT)
    )
    below, above = np.minimum(left_high, right_high), np.maximum(left_low, right_low)
    many = left_count.astype(np.int64) * right_count >= PAIRS_PER_COLUMN << level_of(RIGHT, stage)
    has_gap = many & (below < above)
    found = families[:, has_gap]
    lower, upper = found.copy(), found.copy()
    lower[TOP], upper[BOTTOM] = below[has_gap], above[has_gap]
    on_top = np.where(left_low > right_low, LEFT, RIGHT)[has_gap]
    return np.hstack([families[:, ~has_gap], lower, upper]), found, on_top


def best_spanning(
    splitter: Splitter,
    families: Families,
    on_top: Ranks,
    stage: int,
    estimates: Callable[..., Floats],
    slack: float,
) -> Iterator[Families]:
    """For each left step, the rectangles with the right steps that floats cannot tell from best."""
    if not families.size:
        return
    left, right = (_steps(splitter, families, s, on_top == s, stage) for s in (LEFT, RIGHT))
    # A task has a range of left steps, and the range of right steps that holds their partners.
    tasks = np.stack([left.starts[:-1], left.starts[1:], right.starts[:-1], right.starts[1:]])
    while tasks.size:
        first, end, near, far = tasks
        middle, counts = (first + end) // 2, far - near
        starts = np.cumsum(counts) - counts
        lefts = np.repeat(middle, counts)
        rights = np.arange(len(lefts)) + np.repeat(near - starts, counts)
        rows = left.rows[lefts], right.rows[rights]
        cores = np.stack(
            [left.columns[lefts], right.columns[rights], np.minimum(*rows), np.maximum(*rows)]
        )
        areas = estimates(*cores)
        best = np.flatnonzero(
            areas >= np.repeat(np.maximum.reduceat(areas, starts), counts) - 2 * slack
        )
        yield cores[:, best]
        nearest = rights[best[best.searchsorted(starts)]]
        farthest = rights[best[best.searchsorted(starts + counts) - 1]]
        tasks = np.hstack([[first, middle, nearest, far], [middle + 1, end, near, farthest + 1]])
        tasks = tasks[:, tasks[0] < tasks[1]]


def _steps(
    splitter: Splitter, families: Families, side: int, is_top: Flags, stage: int
) -> Staircases:
    """Walk outward through the block. A side rests on each point that comes nearer the gap."""
    outward = np.arange(2 ** level_of(side, stage), dtype=np.intp)
    columns = families[side, :, None] + (outward if side == RIGHT else -outward)
    bottom, top = families[[BOTTOM, TOP], :, None]
    low, high, count = splitter.rows_between(columns, bottom, top, 0)
    # Rows under the gap are negated, so that nearer the gap is always less.
    limit = np.where(is_top[:, None], top, -bottom)
    nearest = np.where(count > 0, np.where(is_top[:, None], low, -high), limit)
    reach = np.minimum.accumulate(np.hstack([limit, nearest[:, :-1]]), axis=1)
    rests = (nearest < reach) | (columns == 0) | (columns == splitter.last_column)
    return Staircases(columns[rests], abs(reach[rests]), np.append(0, np.cumsum(rests.sum(axis=1))))
