"""The textbook solution: slide an empty square left and up until a wall or a point stops it.

So its left side is at 0 or at some point's x, and its top at 0 or at some point's y.

>>> trees = [(2, 3), (5, 1), (8, 3), (3, 6), (1, 8)]
>>> find_square(trees, 6, side=10)
(3, 3)
>>> find_square(trees, 8, side=10) is None
True
"""

Point = tuple[int, int]


def is_empty(points: list[Point], nw: Point, se: Point) -> bool:
    """Whether no point lies strictly between these two corners."""
    return not any(nw[0] < x < se[0] and nw[1] < y < se[1] for x, y in points)


def find_square(points: list[Point], k: int, side: int = 500) -> Point | None:
    """The corner of the first empty k × k square in the window from 0 to `side`, if any."""
    lefts = sorted({0} | {x for x, _ in points if x > 0})
    tops = sorted({0} | {y for _, y in points if y > 0})
    for top in tops:
        for left in lefts:
            right, bottom = left + k, top + k
            if right <= side and bottom <= side and is_empty(points, (left, top), (right, bottom)):
                return left, top
    return None
