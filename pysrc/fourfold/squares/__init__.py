"""Empty squares among points."""

from fourfold.geometry.numbers import Number
from fourfold.geometry.points import PointsLike
from fourfold.geometry.rectangle import Rectangle, WindowLike
from fourfold.search import Outcome, solve
from fourfold.squares.check import is_empty
from fourfold.squares.generate import random_points
from fourfold.squares.question import ask, search_square

__all__ = ["find_empty_square", "generate_points", "is_empty"]


def find_empty_square(
    points: PointsLike,
    k: Number | None = None,
    *,
    window: WindowLike | None = None,
    pixels: bool = False,
    method: str = "fast",
    time_limit: float | None = None,
) -> Outcome[Rectangle]:
    """Find a k × k square in the window with no point strictly inside; with no k, the largest.

    >>> find_empty_square([(5, 5), (30, 12)], 20).answer
    Rectangle(x=5, y=0, width=20, height=20)
    >>> find_empty_square([(5, 5)], 6, window=(0, 0, 10, 10)).reason
    'Empty square not found: every 6 × 6 square holds a point.'
    """
    return solve(search_square(ask(points, k, window, pixels, method)), time_limit)


def generate_points(
    count: int, low: int = 1, high: int = 500, *, seed: int | None = None
) -> list[tuple[int, int]]:
    """Random points with whole coordinates from `low` to `high`; the same for the same seed.

    >>> generate_points(3, seed=1) == generate_points(3, seed=1)
    True
    """
    return [(int(x), int(y)) for x, y in random_points(count, low, high, seed).xy.tolist()]
