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

import numpy as np

from fourfold.search import Progress, Search
from fourfold.squares.field import INT64_ROOM, Corner, Field, Wholes


def fit_bands(field: Field, width: int, height: int) -> Search[Corner | None]:
    """The low corner of the first empty rectangle in reading order, if there is one."""
    yield Progress("Looking for room")
    x, y = room(field, width, height)
    if not len(x):
        return None
    top = y.min()
    return int(x[y == top].min()), int(top)


def room(field: Field, width: int, height: int) -> tuple[Wholes, Wholes]:
    """Low corners of empty rectangles, among them the first in reading order."""
    if width > field.width or height > field.height:
        return field.x[:0], field.y[:0]
    # One of the first n + 1 bands holds no point, so later bands cannot come first.
    bands = min(field.height // height, len(field.x) + 1)
    stride = -(-field.width // width) * width  # a band's length on the line: whole stretches
    kind = np.int64 if (len(field.x) + 3) * max(stride, field.height) < INT64_ROOM else object
    near = np.flatnonzero(field.y < min((bands + 1) * height, field.height))
    x, y = field.x[near].astype(kind), field.y[near].astype(kind)

    spots = y // height * stride + x
    order = np.argsort(spots)
    spots, depths = spots[order], y[order] % height
    walls = np.arange(bands).astype(kind) * stride
    lefts = np.concatenate([walls, spots, spots[spots >= stride] - stride])
    lefts = lefts[lefts % stride + width <= field.width]

    deepest = _stretch_maxima(spots, depths, lefts, width)
    shallowest = height - _stretch_maxima(spots, height - depths, lefts + stride, width)
    tops = lefts // stride * height + deepest
    fits = (deepest <= shallowest) & (tops + height <= field.height)
    return lefts[fits] % stride, tops[fits]


def _stretch_maxima(spots: Wholes, values: Wholes, starts: Wholes, length: int) -> Wholes:
    """The greatest value strictly between each start and `start + length`, or 0.

    The line is cut into blocks of that length, so a stretch is the end of one
    block and the beginning of the next.
    """
    if not len(spots):
        return np.zeros_like(starts)
    blocks, first_block = spots // length, starts // length
    # Lifting each block above the one before restarts the running maximum there.
    opens_block = np.concatenate([[False], blocks[1:] != blocks[:-1]])
    lift = np.cumsum(opens_block, dtype=np.int64).astype(values.dtype) * (int(values.max()) + 1)
    up_to = np.maximum.accumulate(values + lift) - lift
    onward = np.maximum.accumulate((values - lift)[::-1])[::-1] + lift

    first = np.minimum(np.searchsorted(spots, starts, side="right"), len(spots) - 1)
    last = np.maximum(np.searchsorted(spots, starts + length) - 1, 0)
    has_end = (blocks[first] == first_block) & (spots[first] > starts)
    has_beginning = (blocks[last] == first_block + 1) & (spots[last] < starts + length)
    maxima: Wholes = np.maximum(onward[first] * has_end, up_to[last] * has_beginning)
    return maxima
