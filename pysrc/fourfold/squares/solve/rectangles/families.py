"""Families of rectangles, and how to split one into smaller families.

A *block* of level k is a run of 2**k columns that starts at a multiple of 2**k.
A *family* is the rectangles whose left side is in one block, whose right side
is in a later one, and which lie between two rows. It is written as its *core*,
the ranks `(left, right, bottom, top)`: `left` is the last column of the one
block, `right` the first of the other, and `bottom` the lower row number.

Invariant: a core is empty. So it is an answer itself, and no member of its
family is larger than the core stretched over both blocks.

At *stage* s the left block has level `s // 2` and the right one `(s + 1) // 2`.
A split halves one of them and lowers the stage. At stage 0 only the core is left.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.squares.solve.rectangles.ranks import Ranks, RankSpace

Families: TypeAlias = Ranks
"""Four rows, with a core in each column."""

LEFT, RIGHT, BOTTOM, TOP = range(4)
ROW_BITS = 32
ROW_MASK = 2**ROW_BITS - 1
PIECES = 2**15  # made by one split, unless a single family makes more


def first_families(space: RankSpace, level: int) -> Families:
    """Each even block with the next, from wall to wall: their cores hold no column.

    Any two columns are in such a pair of blocks at exactly one level.
    """
    right = np.arange(2**level, space.x.last + 1, 2 ** (level + 1), dtype=np.intp)
    return np.stack([right - 1, right, np.zeros_like(right), np.full_like(right, space.y.last)])


def level_of(side: int, stage: int) -> int:
    """The level of a family's left or right block."""
    return (stage + (side == RIGHT)) // 2


def outer_sides(space: RankSpace, families: Families, stage: int) -> tuple[Ranks, Ranks]:
    """The farthest columns that the families' left and right sides can be in."""
    left = families[LEFT] - (2 ** level_of(LEFT, stage) - 1)
    right = families[RIGHT] + (2 ** level_of(RIGHT, stage) - 1)
    return left, np.minimum(right, space.x.last)


class Splitter:
    """Splits families, and keeps the points sorted by block and row for each level it meets."""

    def __init__(self, space: RankSpace) -> None:
        self._space, self.last_column = space, space.x.last
        self._keys: dict[int, NDArray[np.int64]] = {}

    def split(self, families: Families, stage: int) -> tuple[Families, int]:
        """The next stage of the first few families, and how many those were.

        A side in the near half of its block leaves the core as it is, but it needs a
        point or the wall to rest on. A side in the far half takes the near half into
        the core, whose points cut the core into pieces.
        """
        side, outward = (RIGHT, 1) if stage % 2 else (LEFT, -1)
        level = (stage - 1) // 2
        keys = self._keys_at(level)
        near_half = (families[side] >> level).astype(np.int64) << ROW_BITS
        starts = np.searchsorted(keys, near_half + families[BOTTOM], side="right")
        cuts = np.searchsorted(keys, near_half + families[TOP]) - starts

        count = max(1, int(np.count_nonzero(np.cumsum(cuts + 1, dtype=np.int64) <= PIECES)))
        near, starts, cuts = families[:, :count], starts[:count], cuts[:count]
        far = near.copy()
        far[side] += outward * 2**level
        at_wall = far[RIGHT] > self.last_column
        pieces = _cut(far.compress(~at_wall, axis=1), keys, starts[~at_wall], cuts[~at_wall])
        return np.hstack([near.compress((cuts > 0) | at_wall, axis=1), pieces]), count

    def rows_between(
        self, columns: Ranks, bottom: Ranks, top: Ranks, level: int
    ) -> tuple[Ranks, Ranks, Ranks]:
        """The first and last row with a point in each column's block, and how many such rows.

        Only rows strictly between `bottom` and `top` count. With none, the first two mean nothing.
        """
        keys, block = self._keys_at(level), (columns >> level).astype(np.int64) << ROW_BITS
        start, end = keys.searchsorted(block + bottom, "right"), keys.searchsorted(block + top)
        first, last = ((keys[place] & ROW_MASK).astype(np.intp) for place in (start, end - 1))
        return first, last, end - start

    def _keys_at(self, level: int) -> NDArray[np.int64]:
        """Each different `block << ROW_BITS | row` in order, and one more that ends the list."""
        if level not in self._keys:
            blocks = (self._space.columns >> level).astype(np.int64)
            keys = np.append(np.sort(blocks << ROW_BITS | self._space.rows), np.int64(2**62))
            self._keys[level] = keys[np.append(True, keys[1:] != keys[:-1])]
        return self._keys[level]


def _cut(families: Families, keys: NDArray[np.int64], starts: Ranks, cuts: Ranks) -> Families:
    """Cut family `i` at the rows of the `cuts[i]` keys from `starts[i]` on."""
    pieces = np.repeat(families, cuts + 1, axis=1)
    lasts = np.cumsum(cuts + 1) - 1
    firsts = lasts - cuts
    places = np.arange(pieces.shape[1]) + np.repeat(starts - firsts, cuts + 1)
    pieces[TOP] = keys[places] & ROW_MASK
    pieces[BOTTOM, 1:] = pieces[TOP, :-1]
    pieces[BOTTOM, firsts] = families[BOTTOM]
    pieces[TOP, lasts] = families[TOP]
    return pieces
