"""The library's calls for empty space among points."""

from dataclasses import replace
from functools import partial

from fourfold.formats.squaresvg import square_svg
from fourfold.geometry.numbers import Number
from fourfold.geometry.points import PointsLike
from fourfold.geometry.rectangle import Rectangle, WindowLike
from fourfold.scene.square import describe
from fourfold.search import InputError, Outcome, answer_in, solve
from fourfold.squares.generate import random_points
from fourfold.squares.question import Question, ask, search_square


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
    >>> find_empty_square([(5, 5)], 6, window=(0, 0, 10, 10)).witness  # the largest that fits
    Rectangle(x=0, y=0, width=5, height=5)
    """
    return _answer(ask(points, k, window, pixels, method), time_limit)


def find_empty_rectangle(
    points: PointsLike,
    width: Number | None = None,
    height: Number | None = None,
    *,
    window: WindowLike | None = None,
    pixels: bool = False,
    time_limit: float | None = None,
) -> Outcome[Rectangle]:
    """Find room for a rectangle of this size; with no size, the one of greatest area.

    >>> find_empty_rectangle([(2, 5)], window=(0, 0, 10, 10)).answer
    Rectangle(x=2, y=0, width=8, height=10)
    """
    if (width is None) != (height is None):
        raise InputError("give both a width and a height, or neither")
    question = ask(points, width, window, pixels, height=height, rectangle=width is None)
    return _answer(question, time_limit)


def _answer(question: Question, time_limit: float | None) -> Outcome[Rectangle]:
    outcome = solve(search_square(question), time_limit)
    picture = partial(square_svg, question, answer_in(outcome), describe(question, outcome))
    return replace(outcome, _picture=picture)


def generate_points(
    count: int, low: int = 1, high: int = 500, *, seed: int | None = None, pattern: str = "uniform"
) -> list[tuple[int, int]]:
    """Random points with whole coordinates from `low` to `high`; the same for the same seed.

    The pattern is "uniform", "clustered", "lattice" (jittered) or "blue-noise".

    >>> generate_points(3, seed=1) == generate_points(3, seed=1)
    True
    """
    return [(int(x), int(y)) for x, y in random_points(count, low, high, seed, pattern).xy.tolist()]
