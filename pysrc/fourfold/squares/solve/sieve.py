"""A grid that rules out most corners, and with them most points, without a sort.

A rectangle whose low corner is in some cell surely covers a block of cells
just past it. The cell is *live* if that block is empty. Only points within
reach of a live cell can matter, and the band method needs no others, as long
as it is believed only about live corners.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import isqrt
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.core import Progress, Search
from fourfold.squares.solve.bands import room, room_boxes
from fourfold.squares.solve.field import Field, Wholes

Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]
"""A flag for each cell, by row and then column."""

CELLS_PER_POINT = 4
MOST_CELLS = 2**24
CROWD = 4  # points to a cell, past which thinning pays
STRIP_POINTS = 8192
MOST_STRIPS = 48


@dataclass(frozen=True)
class Buckets:
    """A field cut into square cells of side `cell`. Point `i` is in flat cell `home[i]`."""

    field: Field
    cell: int
    home: Indices
    occupied: Mask


def make_buckets(field: Field) -> Buckets:
    """A few cells for each point."""
    cells = min(CELLS_PER_POINT * (len(field.x) + 1), MOST_CELLS)
    longer = max(field.width, field.height)
    cell = max(isqrt(field.width * field.height // cells), longer // cells + 1)
    rows, columns = field.height // cell + 1, field.width // cell + 1
    home = _cells(field.y, cell)
    home *= columns
    home += _cells(field.x, cell)
    occupied = np.zeros(rows * columns, dtype=np.bool_)
    occupied[home] = True
    return Buckets(field, cell, home, occupied.reshape(rows, columns))


def side_bounds(buckets: Buckets) -> tuple[int, int]:
    """A side that fits and a side that is too large, from the largest block of empty cells."""
    # Invariant: `empty` marks the empty blocks of `size` cells, among the whole cells.
    empty, size = ~buckets.occupied[:-1, :-1], 1
    step = size = int(empty.any())
    while step:
        wider = empty[:, step:] & empty[:, :-step]
        larger = wider[step:] & wider[:-step]
        if larger.any():
            empty, size = larger, size + step
            step = size if size == 2 * step else step // 2
        else:
            step //= 2
    shorter = min(buckets.field.width, buckets.field.height)
    return max(size * buckets.cell, 1), min((size + 2) * buckets.cell, shorter + 1)


@dataclass(frozen=True)
class Strip:
    """A level strip of a sifted field. Its own y starts at `top`; its answers are the field's."""

    field: Field
    top: int
    cell: int
    live: Mask

    def corners(self, width: int, height: int) -> tuple[Wholes, Wholes]:
        """Low corners of empty rectangles, among them the strip's first in reading order."""
        x, y = room(self.field, width, height, bands=len(self.live))
        y = y + self.top
        live = self._is_live(x, y)
        return x[live], y[live]

    def boxes(self, width: int, height: int) -> Wholes:
        """Every low corner that fits, as boxes.

        The points that block the cells around a live one are within its reach.
        So no box strays out of the live cells, and one corner speaks for it.
        """
        boxes = room_boxes(self.field, width, height)
        boxes = boxes.astype(np.result_type(boxes, self.field.x), copy=False)
        boxes[:, 1::2] += self.top
        live: Wholes = boxes[self._is_live(boxes[:, 0], boxes[:, 1])]
        return live

    def _is_live(self, x: Wholes, y: Wholes) -> Mask:
        return self.live[_cells(y, self.cell), _cells(x, self.cell)]


@dataclass(frozen=True)
class Sieve:
    """The live cells, and a field of just the points that can matter to them."""

    field: Field
    cell: int
    live: Mask

    def strips(self, height: int, last_top: int | None = None) -> Iterator[tuple[Strip, float]]:
        """Strips from the top down, each with the share of the work that is done before it.

        They overlap, so that any rectangle of this height lies within one.
        Short strips stay in the cache, and let a search stop early.
        """
        field, rows = self.field, np.flatnonzero(self.live.any(axis=1))
        if not len(rows):
            return
        start, stop = int(rows[0]) * self.cell, (int(rows[-1]) + 1) * self.cell
        stop = stop if last_top is None else min(stop, last_top + 1)
        count = min(len(field.x) // STRIP_POINTS + 1, MOST_STRIPS)
        step = max((stop - start) // count + 1, 4 * height)
        for top in range(start, stop, step):
            bottom = min(min(top + step, stop) + height, field.height)
            inside = np.flatnonzero((top < field.y) & (field.y < bottom))
            part = replace(field, x=field.x[inside], y=field.y[inside] - top, height=bottom - top)
            yield Strip(part, top, self.cell, self.live), (top - start) / (stop - start)


def sift(buckets: Buckets, width: int, height: int, growth: int = 0) -> Sieve:
    """The sieve for rectangles of this size, or up to `growth` larger each way."""
    field, cell = buckets.field, buckets.cell
    if width > field.width or height > field.height:
        return Sieve(_only(field, buckets.home[:0]), cell, buckets.occupied[:0])
    rows, columns = (field.height - height) // cell + 1, (field.width - width) // cell + 1
    across, down = width // cell - 1, height // cell - 1
    if min(across, down) < 1:
        return Sieve(field, cell, np.ones((rows, columns), dtype=np.bool_))
    live = ~_any_in_block(buckets.occupied[1:, 1:], across, down)[:rows, :columns]

    right, below = (-(-(side + growth) // cell) + 1 for side in (width, height))
    needed = (_spread(live, right, below, buckets.occupied.shape) & buckets.occupied).ravel()
    kept = np.flatnonzero(needed[buckets.home])
    field = _only(field, kept)
    if len(kept) > CROWD * np.count_nonzero(needed):
        cells = np.flatnonzero(needed)
        number = np.zeros(len(needed), dtype=np.intp)
        number[cells] = np.arange(len(cells))
        field = _only(field, outskirts(field.x, field.y, number[buckets.home[kept]], len(cells)))
    return Sieve(field, cell, live)


def all_room(sieve: Sieve, width: int, height: int, last_top: int | None = None) -> Search[Wholes]:
    """Boxes whose union is every low corner that fits, at least down to `last_top`."""
    boxes = [np.zeros((0, 4), dtype=np.int64)]
    for strip, done in sieve.strips(height, last_top):
        yield Progress("Looking for all the room", done)
        boxes.append(strip.boxes(width, height))
    return np.concatenate(boxes)


def outskirts(x: NDArray[Any], y: NDArray[Any], group: Indices, groups: int) -> Indices:
    """The indices of enough points to block whatever all of them block.

    Take a group of points that is narrower and shorter than the rectangle. If the
    rectangle holds one of them, it also holds all the others in one of that
    point's four quadrants. So a point with company in every quadrant can go.

    Each group keeps its outermost point along each diagonal, and the points
    outside the box that those four surround. Only comparisons decide, so
    floats will do. Groups are numbered from 0, and may be empty.
    """
    down, up = (x + y).astype(np.float64), (x - y).astype(np.float64)
    nw, ne, sw, se = (_champions(score, group, groups) for score in (-down, up, -up, down))
    keep = x < np.maximum(x[nw], x[sw])[group]
    keep |= x > np.minimum(x[ne], x[se])[group]
    keep |= y < np.maximum(y[nw], y[ne])[group]
    keep |= y > np.minimum(y[sw], y[se])[group]
    keep[np.concatenate([nw, ne, sw, se])] = True
    return np.flatnonzero(keep)


def _champions(score: NDArray[np.float64], group: Indices, groups: int) -> Indices:
    """For each group, the index of a point with its highest score."""
    best = np.full(groups, -np.inf)
    np.maximum.at(best, group, score)
    winners = np.flatnonzero(score == best[group])
    champions = np.zeros(groups, dtype=np.intp)
    champions[group[winners]] = winners
    return champions


def _any_in_block(mask: Mask, across: int, down: int) -> Mask:
    """Whether any flag is set in the block that starts at each cell, found by doubling."""
    for length in (across, down):
        covered = 1
        while step := min(covered, length - covered):
            mask = mask[:, step:] | mask[:, :-step]
            covered += step
        mask = mask.T
    return mask


def _spread(mask: Mask, across: int, down: int, shape: tuple[int, ...]) -> Mask:
    """A mask of this shape, in which each flag has become the block that starts at it."""
    spread = np.zeros(shape, dtype=np.bool_)
    spread[: mask.shape[0], : mask.shape[1]] = mask
    for view, length in ((spread, down), (spread.T, across)):
        covered = 1
        while step := min(covered, length - covered):
            view[step:] |= view[:-step]
            covered += step
    return spread


def _cells(values: Wholes, cell: int) -> Indices:
    return (values // cell).astype(np.intp, copy=False)


def _only(field: Field, indices: Indices) -> Field:
    return replace(field, x=field.x[indices], y=field.y[indices])
