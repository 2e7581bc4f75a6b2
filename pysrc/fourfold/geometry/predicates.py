"""The two questions that a Delaunay mesh asks, always answered exactly.

Each formula is written once, over offsets from one of its points. It serves
Python ints, arrays of floats and arrays of Python ints alike.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.geometry.outlines import Indices

N: TypeAlias = Any  # a number, or an array of them

DOUBT = 2.0**-43  # 1,024 roundings; the worst case of `in_circle` is under 400
SMALLEST = 2.0**-190  # with any smaller coordinates, the doubt itself would round to zero


def turn(ax: N, ay: N, bx: N, by: N) -> N:
    """Positive if the origin, a and b run counterclockwise, and zero if they are in line.

    >>> turn(1, 0, 0, 1)
    1
    """
    return ax * by - ay * bx


def in_circle(ax: N, ay: N, bx: N, by: N, cx: N, cy: N) -> N:
    """Positive if the origin is inside the counterclockwise circle abc, and zero if on it.

    >>> in_circle(2, 0, 2, 2, 0, 2)
    0
    """
    return (
        (ax * ax + ay * ay) * turn(bx, by, cx, cy)
        + (bx * bx + by * by) * turn(cx, cy, ax, ay)
        + (cx * cx + cy * cy) * turn(ax, ay, bx, by)
    )


class BulkPredicates:
    """The signs of the formulas for whole arrays of points, given by number.

    Floats answer first. The points are measured from the middle one and shrunk to at most 1.
    Among coordinates no larger than s, each offset is wrong by a few roundings of s, and a formula
    of degree d over offsets no longer than r is wrong by less than `DOUBT * s * r**(d - 1)`.
    Whatever comes that close to zero is worked out again in Python ints.
    """

    def __init__(self, x: Sequence[int], y: Sequence[int]) -> None:
        self._exact = [np.array(axis, dtype=object) for axis in (x, y)]
        span = max(max(x) - min(x), max(y) - min(y))
        self._rough = [((axis - _middle(axis)) / span).astype(np.float64) for axis in self._exact]

    def turn(self, a: Indices, b: Indices, c: Indices) -> NDArray[np.int8]:
        """1 where abc runs counterclockwise, -1 where clockwise, and 0 where it is flat."""
        return self._signs(turn, 2, c, [a, b])

    def in_circle(self, a: Indices, b: Indices, c: Indices, d: Indices) -> NDArray[np.int8]:
        """1 where d is inside the counterclockwise circle abc, -1 outside, and 0 on it."""
        return self._signs(in_circle, 4, d, [a, b, c])

    def roughly_nearer(self, origin: Indices, a: Indices, b: Indices) -> Indices:
        """Whichever of a and b is nearer to the origin, as far as floats can tell."""
        ax, ay, bx, by = _offsets(self._rough, origin, np.array([a, b], dtype=np.intp))
        return np.where(ax * ax + ay * ay < bx * bx + by * by, a, b)

    def _signs(
        self, formula: Callable[..., Any], degree: int, origin: Indices, others: list[Indices]
    ) -> NDArray[np.int8]:
        points = np.array(others, dtype=np.intp)
        offsets = _offsets(self._rough, origin, points)
        values = formula(*offsets)
        reach, (x, y) = np.abs(offsets).max(axis=0), self._rough
        doubt = DOUBT * (np.abs(x[origin]) + np.abs(y[origin]) + reach + SMALLEST)
        unsure = np.flatnonzero(np.abs(values) <= doubt * (reach + doubt) ** (degree - 1))
        signs: NDArray[np.int8] = np.sign(values).astype(np.int8)
        if len(unsure):
            offsets = _offsets(self._exact, origin[unsure], points[:, unsure])
            signs[unsure] = np.sign(formula(*offsets))
        return signs


def _middle(axis: NDArray[Any]) -> int:
    """The median of a sample."""
    sample = sorted(axis[:: len(axis) // 64 + 1])
    return int(sample[len(sample) // 2])


def _offsets(axes: list[NDArray[Any]], origin: Indices, points: Indices) -> list[NDArray[Any]]:
    """`[ax, ay, bx, by, ...]` for the rows a, b, ... of `points`."""
    dx, dy = (axis[points] - axis[origin] for axis in axes)
    return [row for pair in zip(dx, dy, strict=True) for row in pair]
