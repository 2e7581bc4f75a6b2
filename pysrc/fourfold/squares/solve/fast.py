"""The fast searches, exact and in the user's coordinates.

Each starts on a sketch. If that is rounded, by under one unit, then:

- a rectangle that is empty in the sketch is truly empty once it loses a unit on every side;
- a truly empty one is empty in the sketch once it loses `LOSS` units each way.

So the true answer is near the sketch's room for a slightly smaller rectangle.
Those parts of the window hold few points, and are searched again exactly.
"""

from collections.abc import Iterator
from math import ceil, floor

import numpy as np
from numpy.typing import NDArray

from fourfold.core import Progress, Search
from fourfold.geometry.numbers import Exact, scaled
from fourfold.geometry.points import Points
from fourfold.geometry.rectangle import Rectangle
from fourfold.squares.solve.bands import first_corner
from fourfold.squares.solve.field import Corner, Field, Wholes, make_field
from fourfold.squares.solve.shading import shade
from fourfold.squares.solve.sieve import Buckets, Strip, all_room, make_buckets, side_bounds, sift
from fourfold.squares.solve.sketch import Sketch, make_sketch, points_for

GAIN = 2  # units that make room in the sketch sure
LOSS = 3  # one for each side, and one to put the corner on the lattice
SMALLEST = 8  # units of a side that the sketch can say anything about
MOST_PARTS = 64  # past which one search of them all is quicker
SEEDS = 8  # corners that a square is grown from, to raise the record
HANDFUL = 8  # points, among which it is quickest to grow a square from every flush corner


def search_fit(
    points: Points, window: Rectangle, width: Exact, height: Exact
) -> Search[Rectangle | None]:
    """The first empty rectangle of this size in reading order: least y, then least x."""
    if width > window.width or height > window.height:
        return None
    yield Progress("Sifting the points")
    sketch = make_sketch(points, window, width, height)
    if not sketch.rounded:
        return (yield from _fit(sketch.field, width, height))
    buckets, across, down = make_buckets(sketch.field), width * sketch.scale, height * sketch.scale
    least, most = (floor(across), floor(down)), (ceil(across), ceil(down))
    sure = yield from _first_fit(buckets, most[0] + GAIN, most[1] + GAIN)
    last_top = sure[1] + 1 if sure else (len(points) + 1) * most[1]
    found = []
    for near, part in (yield from _suspects(points, sketch, buckets, least, most, last_top)):
        if fit := (yield from _fit(make_field(near, part, width, height), width, height)):
            found.append(fit)
    return min(found, key=lambda fit: (fit.y, fit.x), default=None)


def search_largest(points: Points, window: Rectangle) -> Search[Rectangle]:
    """The largest empty square; of those, the first in reading order."""
    yield Progress("Sifting the points")
    sketch = make_sketch(points, window)
    if not sketch.rounded:
        return (yield from _largest(sketch.field))
    buckets = make_buckets(sketch.field)
    side, _ = yield from _largest_side(buckets)
    least, most = side - GAIN, side + LOSS + 1
    last_top = (len(points) + 1) * most
    suspects = yield from _suspects(points, sketch, buckets, (least, least), (most, most), last_top)
    found = []
    for near, part in suspects:
        found.append((yield from _largest(make_field(near, part))))
    return min(found, key=lambda square: (-square.width, square.y, square.x))


def search_room(
    points: Points, window: Rectangle, width: Exact, height: Exact
) -> Search[NDArray[np.float64]]:
    """Boxes `x0 y0 x1 y1`, perhaps flat, whose union is every low corner that fits.

    They are for drawing. On a rounded sketch they err outward, by a few units,
    and past 30,000 they give way to a picture 500 pixels a side.
    """
    if width > window.width or height > window.height:
        return np.zeros((0, 4))
    yield Progress("Sifting the points")
    sketch = make_sketch(points, window, width, height)
    loss = LOSS * sketch.rounded
    across, down = (max(floor(side * sketch.scale) - loss, 1) for side in (width, height))
    boxes = yield from shade(make_buckets(sketch.field), across, down)
    if sketch.rounded:
        boxes[:, :2] -= LOSS - 1
    low = np.array([window.x, window.y] * 2, dtype=np.float64)
    last = [window.x + window.width - width, window.y + window.height - height]
    return np.clip(boxes / float(sketch.scale) + low, low, np.array(last * 2, dtype=np.float64))


def _fit(field: Field, width: Exact, height: Exact) -> Search[Rectangle | None]:
    size = scaled(width, field.places), scaled(height, field.places)
    corner = yield from _first_fit(make_buckets(field), *size)
    return field.rectangle(corner, *size) if corner else None


def _largest(field: Field) -> Search[Rectangle]:
    if len(field.x) <= HANDFUL:
        lefts, tops = np.concatenate([[0], field.x]), np.concatenate([[0], field.y])
        row, column = np.divmod(np.arange(len(tops) * len(lefts), dtype=np.intp), len(lefts))
        x, y = lefts[column], tops[row]
        sides = _grown(field, x, y)
        side = int(sides.max())
        corner = first_corner(x[sides == side], y[sides == side])
    else:
        side, strip = yield from _largest_side(make_buckets(field))
        corner = first_corner(*strip.corners(side, side))
    assert corner
    return field.rectangle(corner, side, side)


def _suspects(
    points: Points,
    sketch: Sketch,
    buckets: Buckets,
    least: tuple[int, int],
    most: tuple[int, int],
    last_top: int,
) -> Search[Iterator[tuple[Points, Rectangle]]]:
    """Parts of the window, each with its points.

    Any truly empty rectangle whose size is from `least` to `most` units, and
    whose top is no lower than `last_top`, lies within one of them.
    """
    if min(least) < SMALLEST:
        part = sketch.part(0, 0, sketch.field.width + 1, last_top + most[1])
        return iter([(points_for(points, part, 0), part)])
    size = least[0] - LOSS, least[1] - LOSS
    boxes = yield from all_room(sift(buckets, *size), *size, last_top + LOSS)
    if len(boxes) > MOST_PARTS:
        boxes = np.concatenate([boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)])[None]
    parts = (
        sketch.part(x0 - LOSS, y0 - LOSS, x1 + most[0], y1 + most[1])
        for x0, y0, x1, y1 in boxes.tolist()
    )
    return ((points_for(points, part, min(least) / sketch.scale), part) for part in parts)


def _first_fit(buckets: Buckets, width: int, height: int) -> Search[Corner | None]:
    """The low corner of the first empty rectangle in reading order, if there is one."""
    for strip, done in sift(buckets, width, height).strips(height):
        yield Progress("Looking for room", done)
        if corner := first_corner(*strip.corners(width, height)):
            return corner
    return None


def _largest_side(buckets: Buckets) -> Search[tuple[int, Strip]]:
    """The side of the largest empty square, and the first strip that has one."""
    fits, too_large = side_bounds(buckets)
    record, holder = fits - 1, None
    for strip, done in sift(buckets, fits, fits, growth=too_large - fits).strips(too_large):
        side = yield from _beat(strip, record, too_large, done)
        if side > record:
            record, holder = side, strip
    assert holder, "some strip holds the block of empty cells"
    return record, holder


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
            some = slice(None, None, len(x) // SEEDS + 1)
            sides = _grown(strip.field, x[some], y[some] - strip.top)
            record = min(int(sides.max()), too_large - 1)
        else:
            too_large = side
        bisect = not bisect
    return record


def _grown(field: Field, left: Wholes, top: Wholes) -> Wholes:
    """The side at which a square from each of these low corners meets a point or a wall."""
    across, down = field.x - left[:, None], field.y - top[:, None]
    sides = np.where(np.minimum(across, down) > 0, np.maximum(across, down), field.width)
    to_wall = np.minimum(field.width - left, field.height - top)
    grown: Wholes = np.minimum(sides.min(axis=1, initial=field.width), to_wall)
    return grown
