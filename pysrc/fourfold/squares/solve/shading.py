"""All the room for a rectangle, as boxes to draw: the true ones, or a picture if they are many."""

import numpy as np
from numpy.typing import NDArray

from fourfold.core import Search
from fourfold.geometry.numbers import Exact
from fourfold.geometry.points import Point
from fourfold.squares.solve.field import Field, Wholes
from fourfold.squares.solve.sieve import Buckets, Mask, all_room, sift

Floats = NDArray[np.float64]

MOST_BOXES = 30_000
PIXELS = 500  # to a side of the picture
BOXES_PER_POINT = 8  # roughly, times the share of the corners that fit


def shade(buckets: Buckets, width: int, height: int) -> Search[Floats]:
    """Rows `x0 y0 x1 y1`, in the field's units.

    Past `MOST_BOXES` they are runs of pixels. Where room is plentiful, a pixel
    is set if its center fits, which takes no sort. Otherwise it is set if any
    corner in it fits, so that no sliver of room is lost.
    """
    field = buckets.field
    if width > field.width or height > field.height:
        return np.zeros((0, 4))
    sieve = sift(buckets, width, height)
    span = np.array([field.width - width, field.height - height], dtype=np.float64)
    pixel = np.maximum(span, 1) / PIXELS
    count = len(sieve.field.x)
    mostly_empty_bands = field.height // height > 2 * len(field.x) + MOST_BOXES
    if mostly_empty_bands or count * BOXES_PER_POINT > MOST_BOXES:
        picture = _centers_that_fit(field, width, height, span)
        if mostly_empty_bands or count * BOXES_PER_POINT * picture.mean() > MOST_BOXES:
            return _runs(picture) * np.tile(span / PIXELS, 2)
    boxes = (yield from all_room(sieve, width, height)).astype(np.float64)
    if len(boxes) <= MOST_BOXES:
        return boxes
    x0, y0, x1, y1 = np.minimum(boxes / np.tile(pixel, 2), PIXELS - 1).astype(np.intp).T
    return _runs(_paint(x0, y0, x1 + 1, y1 + 1)) * np.tile(span / PIXELS, 2)


def room_beside(boxes: Floats, point: Point, width: Exact, height: Exact) -> Floats:
    """These boxes of low corners, less the corners of every rectangle that would hold the point.

    What the point blocks is taken a hair smaller, so that rounding loses no flat box.
    """
    x, y = point
    low, high = np.array([[x - width, y - height], [x, y]], dtype=np.float64)
    hair = 8 * np.spacing(max(np.abs([low, high]).max(), np.abs(boxes).max(initial=0)))
    low, high = low + hair, high - hair
    is_hit = ((boxes[:, :2] < high) & (low < boxes[:, 2:])).all(axis=1)
    if not is_hit.any():
        return boxes
    left, above, right, below = rims = np.stack([boxes[is_hit]] * 4)
    (left[:, 2], above[:, 3]), (right[:, 0], below[:, 1]) = low, high
    return np.concatenate([boxes[~is_hit], rims[(rims[..., :2] <= rims[..., 2:]).all(axis=2)]])


def _centers_that_fit(field: Field, width: int, height: int, span: Floats) -> Mask:
    x0, x1 = _blocked(field.x, width, span[0])
    y0, y1 = _blocked(field.y, height, span[1])
    return ~_paint(x0, y0, x1, y1)


def _blocked(values: Wholes, length: int, span: float) -> tuple[Wholes, Wholes]:
    """For each value, the range of pixels with `center < value < center + length`."""
    pixel = max(span, 0.5) / PIXELS
    ends = values.astype(np.float64) / pixel - 0.5
    first = np.clip(np.floor(ends - length / pixel) + 1, 0, PIXELS)
    return first.astype(np.intp), np.clip(np.ceil(ends), first, PIXELS).astype(np.intp)


def _paint(x0: Wholes, y0: Wholes, x1: Wholes, y1: Wholes) -> Mask:
    """The pixels in any of these half-open boxes: mark their corners, and sum both ways."""
    side = PIXELS + 1
    marks = np.zeros(side * side, dtype=np.int32)
    for x, y, sign in ((x0, y0, 1), (x1, y0, -1), (x0, y1, -1), (x1, y1, 1)):
        np.add.at(marks, y * side + x, np.int32(sign))
    depth = marks.reshape(side, side).cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32)
    return depth[:-1, :-1] > 0


def _runs(picture: Mask) -> Floats:
    """The level runs of set pixels, as boxes."""
    rows, columns = np.nonzero(np.diff(picture, axis=1, prepend=False, append=False))
    runs = columns[::2], rows[::2], columns[1::2], rows[::2] + 1
    return np.stack(runs, axis=1).astype(np.float64)
