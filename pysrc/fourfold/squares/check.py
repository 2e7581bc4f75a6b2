"""Is this rectangle empty? The definition, sharing nothing with the searches."""

from collections.abc import Iterable

import numpy as np

from fourfold.geometry.numbers import Exact, Number
from fourfold.geometry.points import Points, PointsLike, as_points


def points_inside(points: Points, x0: Exact, y0: Exact, x1: Exact, y1: Exact) -> list[int]:
    """The indices of the points strictly inside these bounds."""
    low, high = np.array([[x0, y0], [x1, y1]], dtype=np.float64)
    surely = ((low < points.xy) & (points.xy < high)).all(axis=1)
    perhaps = ((low <= points.xy) & (points.xy <= high)).all(axis=1)
    # Rounding keeps order, so only a point whose float equals a bound's is in doubt.
    for index in np.flatnonzero(perhaps & ~surely).tolist():
        x, y = points[index]
        surely[index] = x0 < x < x1 and y0 < y < y1
    inside: list[int] = np.flatnonzero(surely).tolist()
    return inside


def is_empty(points: PointsLike, nw: Iterable[Number], se: Iterable[Number]) -> bool:
    """Whether no point lies strictly inside the rectangle with these opposite corners.

    >>> is_empty([(5, 5)], (0, 0), (5, 9))
    True
    >>> is_empty([(5, 5)], (0, 0), (6, 9))
    False
    """
    (x0, x1), (y0, y1) = (sorted(pair) for pair in zip(*as_points([nw, se]), strict=True))
    return not points_inside(as_points(points), x0, y0, x1, y1)
