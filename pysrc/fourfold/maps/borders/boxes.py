"""Which boxes meet: two trees of nested boxes, descended together a batch at a time.

A tree adapts to the data where a grid cannot, so neither a few long segments
among many short ones nor a far outlier slows it down.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fourfold.maps.borders.arrays import BATCH, Floats, Indices, Keys, Points

MIXED = -1


class Boxes(NamedTuple):
    """Closed boxes. Two of the same team are of no interest to each other."""

    left: Floats
    bottom: Floats
    right: Floats
    top: Floats
    team: Keys

    @classmethod
    def around(cls, a: Points, b: Points, team: Keys, margin: Floats | float = 0.0) -> "Boxes":
        """The box of each two points, with a margin on every side."""
        left, right = np.minimum(a.real, b.real), np.maximum(a.real, b.real)
        bottom, top = np.minimum(a.imag, b.imag), np.maximum(a.imag, b.imag)
        return cls(left - margin, bottom - margin, right + margin, top + margin, team)


def meeting(ours: Boxes, theirs: Boxes) -> Iterator[tuple[Indices, Indices]]:
    """Batches of one of our boxes and one of theirs that meet and are of different teams.

    If `ours is theirs`, each pair comes once. A batch may be empty: it is a chance to pause.
    """
    if not len(ours.team) or not len(theirs.team):
        return
    nothing = np.zeros(0, dtype=np.intp)
    depth = max(len(ours.team), len(theirs.team)).bit_length()
    our_order, our_tree = _tree(ours, depth)
    yield nothing, nothing
    their_order, their_tree = (our_order, our_tree) if ours is theirs else _tree(theirs, depth)
    root = np.zeros(1, dtype=np.intp)
    stack = [(depth, root, root)]
    while stack:
        level, i, j = stack.pop()
        if level == 0:
            yield our_order[i], their_order[j]
            continue
        i, j = _meeting_children(our_tree[level - 1], their_tree[level - 1], i, j)
        for first in range(0, len(i), BATCH):
            stack.append((level - 1, i[first : first + BATCH], j[first : first + BATCH]))
        if len(i) > BATCH // 8:
            yield nothing, nothing


def _meeting_children(
    ours: Boxes, theirs: Boxes, i: Indices, j: Indices
) -> tuple[Indices, Indices]:
    """Of the four pairs of children of nodes i and j, those worth descending."""
    our_children = [(child, _pick(ours, child)) for child in (2 * i, 2 * i + 1)]
    their_children = [(child, _pick(theirs, child)) for child in (2 * j, 2 * j + 1)]
    our_kept, their_kept = [], []
    for one, a in our_children:
        for other, b in their_children:
            meet = (a.left <= b.right) & (b.left <= a.right)
            meet &= (a.bottom <= b.top) & (b.bottom <= a.top)
            meet &= (a.team != b.team) | (a.team == MIXED)
            if ours is theirs:
                meet &= one <= other
            kept = np.flatnonzero(meet)
            our_kept.append(one[kept])
            their_kept.append(other[kept])
    return np.concatenate(our_kept), np.concatenate(their_kept)


def _pick(boxes: Boxes, rows: Indices) -> Boxes:
    return Boxes._make(column.take(rows) for column in boxes)


def _tree(boxes: Boxes, depth: int) -> tuple[Indices, list[Boxes]]:
    """The order of the leaves, and the levels from them up. Node n holds 2n and 2n + 1."""
    order = _z_order(boxes.left + boxes.right, boxes.bottom + boxes.top)
    level, levels = _pick(boxes, order), []
    for _ in range(depth):
        if len(level.team) % 2:
            empty = (np.inf, np.inf, -np.inf, -np.inf, level.team[-1])
            level = Boxes._make(np.append(column, end) for column, end in zip(level, empty))
        levels.append(level)
        left, bottom, right, top, team = level
        level = Boxes(
            np.minimum(left[::2], left[1::2]),
            np.minimum(bottom[::2], bottom[1::2]),
            np.maximum(right[::2], right[1::2]),
            np.maximum(top[::2], top[1::2]),
            np.where(team[::2] == team[1::2], team[::2], MIXED),
        )
    return order, levels


def _z_order(x: Floats, y: Floats) -> Indices:
    """An order that keeps near points together. It goes by rank, so outliers do not matter."""
    return np.argsort(_spaced_ranks(x) << 1 | _spaced_ranks(y))


def _spaced_ranks(values: Floats) -> Keys:
    """Each value's rank, with a zero put between every two of its bits."""
    order = np.argsort(values)
    bits = np.empty(len(values), dtype=np.int64)
    bits[order] = np.arange(len(values), dtype=np.int64)
    for width in (16, 8, 4, 2, 1):
        every_other_group = (2**64 - 1) // (2**width + 1)
        bits = (bits | bits << width) & every_other_group
    return bits
