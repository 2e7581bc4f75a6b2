"""Is this rectangle empty? The definition, sharing nothing with the searches."""

from collections.abc import Iterable

import numpy as np

from fourfold.geometry.numbers import Exact, Number
from fourfold.geometry.points import Points, PointsLike, as_points


def points_inside(points: Points, x0: Exact, y0: Exact, x1: Exact, y1: Exact) -> list[int]:
    """The indices of the points strictly inside these bounds."""
    inside, doubtful = _by_floats(points, x0, y0, x1, y1)
    exactly = [i for i in doubtful if x0 < points[i][0] < x1 and y0 < points[i][1] < y1]
    return sorted(inside + exactly)


def points_touching(points: Points, x0: Exact, y0: Exact, x1: Exact, y1: Exact) -> list[int]:
    """The indices of the points on the sides of these bounds. One on a corner stops nothing."""
    near = ((index, *points[index]) for index in _by_floats(points, x0, y0, x1, y1)[1])
    return [
        i for i, x, y in near if (x in (x0, x1) and y0 < y < y1) or (y in (y0, y1) and x0 < x < x1)
    ]


def _by_floats(points: Points, *bounds: Exact) -> tuple[list[int], list[int]]:
    """The points surely inside, and those in doubt.

    Rounding keeps order, so only a point whose float equals a bound's is in doubt.
    """
    x0, y0, x1, y1 = map(float, bounds)
    x, y = points.xy.T
    near = np.flatnonzero((x0 <= x) & (x <= x1) & (y0 <= y) & (y <= y1))
    x, y = points.xy[near].T
    surely = (x0 < x) & (x < x1) & (y0 < y) & (y < y1)
    return near[surely].tolist(), near[~surely].tolist()


def is_empty(points: PointsLike, nw: Iterable[Number], se: Iterable[Number]) -> bool:
    """Whether no point lies strictly inside the rectangle with these opposite corners.

    >>> is_empty([(5, 5)], (0, 0), (5, 9))
    True
    >>> is_empty([(5, 5)], (0, 0), (6, 9))
    False
    """
    (x0, x1), (y0, y1) = (sorted(pair) for pair in zip(*as_points([nw, se]), strict=True))
    return not points_inside(as_points(points), x0, y0, x1, y1)
