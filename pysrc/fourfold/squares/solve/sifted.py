"""The three questions, in whole numbers: sift on the grid, then run the bands strip by strip."""

import numpy as np

from fourfold.core import Progress, Search
from fourfold.squares.solve.bands import first_corner
from fourfold.squares.solve.field import Corner, Wholes
from fourfold.squares.solve.sieve import Buckets, Sieve, Strip, side_bounds, sift


def first_fit(buckets: Buckets, width: int, height: int) -> Search[Corner | None]:
    """The low corner of the first empty rectangle in reading order, if there is one."""
    for strip, done in sift(buckets, width, height).strips(height):
        yield Progress("Looking for room", done)
        if corner := first_corner(*strip.corners(width, height)):
            return corner
    return None


def all_room(sieve: Sieve, width: int, height: int, last_top: int | None = None) -> Search[Wholes]:
    """Boxes whose union is every low corner that fits, at least down to `last_top`."""
    boxes = [np.zeros((0, 4), dtype=np.int64)]
    for strip, done in sieve.strips(height, last_top):
        yield Progress("Looking for all the room", done)
        boxes.append(strip.boxes(width, height))
    return np.concatenate(boxes)


def largest_square(buckets: Buckets) -> Search[tuple[Corner, int]]:
    """The low corner and the side of the largest empty square; the first, if several tie."""
    fits, too_large = side_bounds(buckets)
    record, holder = fits - 1, None
    for strip, done in sift(buckets, fits, fits, growth=too_large - fits).strips(too_large):
        side = yield from _beat(strip, record, too_large, done)
        if side > record:
            record, holder = side, strip
    corner = holder and first_corner(*holder.corners(record, record))
    assert corner, "some strip holds the block of empty cells"
    return corner, record


def _beat(strip: Strip, record: int, too_large: int, done: float) -> Search[int]:
    """The largest side in the strip, or the record if that is larger.

    Asking for one unit more ends the search as soon as the record is right,
    which on a lattice is at once. Bisecting every other time bounds the rest.
    """
    bisect = False
    while too_large - record > 1:
        yield Progress("Looking for the largest square", done)
        side = (record + too_large) // 2 if bisect else record + 1
        x, y = strip.corners(side, side)
        if len(x):
            middle = len(x) // 2
            record = min(_grow(strip, int(x[middle]), int(y[middle])), too_large - 1)
        else:
            too_large = side
        bisect = not bisect
    return record


def _grow(strip: Strip, left: int, top: int) -> int:
    """The side at which a square with this low corner meets a point or a wall."""
    field, top = strip.field, top - strip.top
    ahead = (field.x > left) & (field.y > top)
    sides = np.maximum(field.x[ahead] - left, field.y[ahead] - top)
    return int(sides.min(initial=min(field.width - left, field.height - top)))
