"""The classic method: try every position that is flush on the left and on top.

Slide an empty square left and up until it stops. Its left side then touches
the window or a point, and so does its top. That leaves the window's corner,
a wall with a point (two families), and pairs of points. Each candidate is
tested by linear search, so the whole takes up to n³ steps.
"""

from collections.abc import Iterable, Iterator

from fourfold.core import Progress, Search, Step
from fourfold.geometry.numbers import Exact, scaled
from fourfold.geometry.points import Points
from fourfold.geometry.rectangle import Rectangle
from fourfold.squares.solve.field import Corner, Field, make_field


def search_flush(
    points: Points, window: Rectangle, width: Exact, height: Exact
) -> Search[Rectangle | None]:
    """The first empty rectangle of this size in reading order, if there is one."""
    field = make_field(points, window, width, height)
    size = scaled(width, field.places), scaled(height, field.places)
    corner = yield from fit_flush(field, *size)
    return corner and field.rectangle(corner, *size)


def fit_flush(field: Field, width: int, height: int) -> Search[Corner | None]:
    """The low corner of the first empty rectangle in reading order, if there is one."""
    points: list[Corner] = list(zip(field.x.tolist(), field.y.tolist(), strict=True))
    left_to_right = sorted(set(points))
    top_to_bottom = sorted(left_to_right, key=lambda point: point[1])
    for done, above in enumerate([None, *top_to_bottom]):
        yield Progress("Trying flush positions", done / (len(top_to_bottom) + 1))
        top = above[1] if above else 0
        if top + height > field.height:
            break
        lefts = _flush_lefts(above, left_to_right, width, height)
        within = (left for left in lefts if left + width <= field.width)
        if corner := (yield from _first_empty(points, within, top, width, height)):
            return corner
    return None


def fit_lattice(field: Field, width: int, height: int) -> Search[Corner | None]:
    """The low corner of the first empty rectangle in reading order, if there is one.

    This is the method that everyone thinks of first: try every position, row by row. Its work
    grows with the window's area, and a hundredfold with each decimal place in the data.
    """
    if width > field.width:
        return None
    points: list[Corner] = list(zip(field.x.tolist(), field.y.tolist(), strict=True))
    for top in range(field.height - height + 1):
        in_row = [point for point in points if top < point[1] < top + height]
        lefts = range(field.width - width + 1)
        if corner := (yield from _first_empty(in_row, lefts, top, width, height)):
            return corner
    return None


def _first_empty(
    points: list[Corner], lefts: Iterable[int], top: int, width: int, height: int
) -> Search[Corner | None]:
    """Try positions along one row. Each is a step that holds `(left, top, width, height)`.

    The step is "empty", or else "blocked" and holds the x and y of a point inside as well.
    """
    bottom = top + height
    for left in lefts:
        right = left + width
        for x, y in points:
            if left < x < right and top < y < bottom:
                yield Step("blocked", (left, top, width, height, x, y))
                break
        else:
            yield Step("empty", (left, top, width, height))
            return left, top
    return None


def _flush_lefts(
    above: Corner | None, points: list[Corner], width: int, height: int
) -> Iterator[int]:
    """Where a rectangle touches `above` (None for the top wall), and something on its left."""
    top = above[1] if above else 0
    if above is None or above[0] < width:
        yield 0
    for x, y in points:
        if top < y < top + height and (above is None or x < above[0] < x + width):
            yield x
