"""The fast method: does a w × h rectangle fit? One sort, and a few passes over arrays.

Cut the window into level bands of height h, and call a point's distance below
the top of its band its *depth*. A rectangle whose top is at depth d in one
band has its bottom at depth d in the next. So between x and x + w there is
room exactly when the deepest point of the upper band is no deeper than the
shallowest point of the lower one.

Only flush values of x need trying. With the bands laid end to end on one
line, each try asks for the maximum over a stretch of length w, which van Herk
(1992) and Gil and Werman (1993) answer in constant time.
"""

from typing import NamedTuple

import numpy as np

from fourfold.squares.solve.field import INT64_ROOM, Corner, Field, Wholes


class Bands(NamedTuple):
    """Bands laid end to end: a point of band b has the key `b * stride + x`."""

    keys: Wholes  # in order
    depths: Wholes
    walls: Wholes  # where each band that may hold a corner begins
    stride: int


def first_corner(x: Wholes, y: Wholes) -> Corner | None:
    """The first of these corners in reading order."""
    if not len(x):
        return None
    top = y.min()
    return int(x[y == top].min()), int(top)


def room(field: Field, width: int, height: int, bands: int = 0) -> tuple[Wholes, Wholes]:
    """Low corners of empty rectangles, among them the first in reading order.

    One of the first n + 1 bands holds no point, so later ones cannot come
    first. They are skipped unless `bands` asks for more.
    """
    if width > field.width or height > field.height:
        return field.x[:0], field.y[:0]
    keys, depths, walls, stride = _lay_out(field, width, height, max(bands, len(field.x) + 1))
    lefts = np.concatenate([walls, keys, keys[keys >= stride] - stride])
    lefts = lefts[lefts % stride + width <= field.width]

    deepest = _stretch_maxima(keys, depths, lefts, width)
    shallowest = height - _stretch_maxima(keys, height - depths, lefts + stride, width)
    tops = lefts // stride * height + deepest
    fits = (deepest <= shallowest) & (tops + height <= field.height)
    return lefts[fits] % stride, tops[fits]


def room_boxes(field: Field, width: int, height: int) -> Wholes:
    """Rows `x0 y0 x1 y1`: closed boxes whose union is every low corner that fits.

    The room in a band changes only where a point enters or leaves the stretch.
    So look at each such place, and half a unit past it.
    """
    if width > field.width or height > field.height:
        return np.zeros((0, 4), dtype=np.int64)
    keys, depths, walls, stride = _lay_out(field, width, height, field.height // height)
    last = field.width - width
    flush = np.concatenate([keys - stride, keys])
    places = np.concatenate([walls, walls + last, flush, flush - width])
    places = places[(places >= 0) & (places <= walls[-1] + last) & (places % stride <= last)]
    places.sort(kind="stable")  # a merge of six runs
    places = places[np.concatenate([[True], places[1:] != places[:-1]])]
    halves = np.repeat(2 * places, 2)
    halves[1::2] += places % stride < last

    band_tops = halves // (2 * stride) * height
    tops = band_tops + _stretch_maxima(2 * keys, depths, halves, 2 * width)
    rise = _stretch_maxima(2 * keys, height - depths, halves + 2 * stride, 2 * width)
    bottoms = np.minimum(band_tops + height - rise, field.height - height)

    changes = (np.diff(band_tops) != 0) | (np.diff(tops) != 0) | (np.diff(bottoms) != 0)
    fits = tops <= bottoms
    starts = np.flatnonzero(fits & np.concatenate([[True], changes]))
    ends = np.flatnonzero(fits & np.concatenate([changes, [True]]))
    # A run that ends half a unit past one place reaches to the next.
    rights = places[ends // 2 + (halves[ends] % 2 == 1)]
    boxes = places[starts // 2] % stride, tops[starts], rights % stride, bottoms[starts]
    return np.stack(boxes, axis=1)


def _lay_out(field: Field, width: int, height: int, bands: int) -> Bands:
    """The first bands, and one more for their rectangles to end in."""
    bands = min(bands, field.height // height)
    stride = -(-field.width // width) * width  # whole stretches
    extent = (max(len(field.x), 2 * bands) + 6) * max(stride, field.height)
    kind = np.int64 if extent < INT64_ROOM else object
    near = np.flatnonzero(field.y < min((bands + 1) * height, field.height))
    x, y = field.x[near].astype(kind), field.y[near].astype(kind)
    keys = y // height * stride + x
    order = np.argsort(keys)
    walls = np.arange(bands, dtype=np.int64).astype(kind) * stride
    return Bands(keys[order], y[order] % height, walls, stride)


def _stretch_maxima(keys: Wholes, values: Wholes, starts: Wholes, length: int) -> Wholes:
    """The greatest value strictly between each start and `start + length`, or 0.

    The line is cut into blocks of that length, so a stretch is the end of one
    block and the beginning of the next.
    """
    if not len(keys):
        return np.zeros_like(starts)
    blocks, first_block = keys // length, starts // length
    # Lifting each block above the one before restarts the running maximum there.
    opens_block = np.concatenate([[False], blocks[1:] != blocks[:-1]])
    lift = np.cumsum(opens_block, dtype=np.int64).astype(values.dtype) * (int(values.max()) + 1)
    up_to = np.maximum.accumulate(values + lift) - lift
    onward = np.maximum.accumulate((values - lift)[::-1])[::-1] + lift

    first = np.minimum(np.searchsorted(keys, starts, side="right"), len(keys) - 1)
    last = np.maximum(np.searchsorted(keys, starts + length) - 1, 0)
    has_end = (blocks[first] == first_block) & (keys[first] > starts)
    has_beginning = (blocks[last] == first_block + 1) & (keys[last] < starts + length)
    maxima: Wholes = np.maximum(onward[first] * has_end, up_to[last] * has_beginning)
    return maxima
