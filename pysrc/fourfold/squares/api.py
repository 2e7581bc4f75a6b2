"""The library's calls for empty space among points."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from fourfold.core import Impossible, InputError, Outcome, Solved, finish, solve
from fourfold.core.verdict import Verdict
from fourfold.core.words import at
from fourfold.formats.outline import as_outline_file
from fourfold.formats.outline.placing import place
from fourfold.formats.points.places import as_places
from fourfold.geometry.numbers import Number
from fourfold.geometry.points import PointsLike, as_points
from fourfold.geometry.rectangle import Rectangle, WindowLike
from fourfold.squares.answers import Claim
from fourfold.squares.clearing import search as clearings
from fourfold.squares.clearing import showing
from fourfold.squares.clearing.answers import as_circle
from fourfold.squares.clearing.grade import grade_shape
from fourfold.squares.clearing.shapes import Circle
from fourfold.squares.draw import outcome_svg
from fourfold.squares.generate import UNIFORM, random_points
from fourfold.squares.grade import grade_square
from fourfold.squares.ground import ask_anywhere
from fourfold.squares.question import Question
from fourfold.squares.search import search_square


def find_empty_square(
    points: PointsLike = (),
    k: Number | None = None,
    *,
    window: WindowLike | None = None,
    within: Any = None,
    pixels: bool = Question.pixels,
    degrees: bool | None = None,
    method: str = Question.method,
    time_limit: float | None = None,
) -> Outcome[Rectangle]:
    """Find a k × k square in the window with no point strictly inside; with no k, the largest.

    >>> find_empty_square([(5, 5), (30, 12)], 20).answer
    Rectangle(x=5, y=0, width=20, height=20)
    >>> find_empty_square([(5, 5)], 6, window=(0, 0, 10, 10)).witness  # the largest that fits
    Rectangle(x=0, y=0, width=5, height=5)

    With `degrees`, points are longitude and latitude and sizes are meters. That is the default
    for GeoJSON, and for a data frame whose columns are so named.

    >>> found = find_empty_square([(10, 60), (10.01, 60.01)], degrees=True).answer
    >>> round(found.width), found.unit
    (558, 'm')

    `within` is an outline to stay inside: a path, shapely polygons, a GeoDataFrame, GeoJSON or
    rings. The largest is then not exact, and no side passes its `upper_bound`.

    >>> find_empty_square(within=[(0, 0), (10, 0), (0, 10)]).answer.width
    5
    """
    question = _ask(points, degrees, pixels, within, k=k, window=window, method=method)
    return _answer(question, time_limit)


def find_empty_circle(
    points: PointsLike = (),
    *,
    window: WindowLike | None = None,
    within: Any = None,
    degrees: bool | None = None,
    time_limit: float | None = None,
) -> Outcome[Circle]:
    """Find the largest circle in the window, and `within` any outline, with no point inside.

    >>> found = find_empty_circle(within=[(0, 0), (4, 0), (0, 3)]).answer
    >>> found.center, found.radius
    ((1.0, 1.0), 1.0)
    """
    return _answer(_ask(points, degrees, False, within, window=window, circle=True), time_limit)


def find_empty_rectangle(
    points: PointsLike,
    width: Number | None = None,
    height: Number | None = None,
    *,
    window: WindowLike | None = None,
    pixels: bool = Question.pixels,
    degrees: bool | None = None,
    time_limit: float | None = None,
) -> Outcome[Rectangle]:
    """Find room for a rectangle of this size; with no size, the one of greatest area.

    >>> find_empty_rectangle([(2, 5)], window=(0, 0, 10, 10)).answer
    Rectangle(x=2, y=0, width=8, height=10)
    """
    if (width is None) != (height is None):
        raise InputError("give both a width and a height, or neither")
    size = {"k": width, "height": height, "rectangle": width is None}
    return _answer(_ask(points, degrees, pixels, window=window, **size), time_limit)


def check_square(
    points: PointsLike,
    k: Number,
    corner: Iterable[Number] | Rectangle | None,
    *,
    window: WindowLike | None = None,
    within: Any = None,
    pixels: bool = Question.pixels,
    degrees: bool | None = None,
) -> Verdict:
    """Judge the low corner of an empty k × k square, or with None the claim that there is none.

    >>> check_square([(5, 5)], 20, (5, 0)).right
    True
    >>> list(check_square([(5, 5)], 20, (4, 0)).reasons())
    ['It holds 1 point: (5, 5).']
    """
    question = _ask(points, degrees, pixels, within, k=k, window=window)
    if isinstance(corner, Rectangle):
        claim: Claim | None = Claim(corner.x, corner.y, ((corner.width, corner.height),))
    else:
        with at("the corner"):
            claim = None if corner is None else Claim(*as_points([corner])[0])
    return finish(grade_square(question, claim))


def check_circle(
    points: PointsLike,
    center: Iterable[Number],
    radius: Number,
    *,
    window: WindowLike | None = None,
    within: Any = None,
    degrees: bool | None = None,
) -> Verdict:
    """Judge whether a circle is empty, inside, and the largest.

    >>> list(check_circle([(5, 5)], (4, 4), 2, window=(0, 0, 10, 10)).reasons())[0]
    'It holds 1 point: (5, 5).'
    """
    question = _ask(points, degrees, False, within, window=window, circle=True)
    return finish(grade_shape(question, as_circle(center, radius, question.degrees)))


def _ask(
    points: PointsLike, degrees: bool | None, pixels: bool, within: Any = None, **more: Any
) -> Question:
    degrees = False if pixels and not degrees else degrees
    places = as_places(points, degrees, more["window"])
    if within is not None:
        placed = finish(place(as_outline_file(within), places, flat=degrees is False))
        places, more["within"] = placed.points, placed.outline
    return ask_anywhere(places.points, degrees=places.degrees, pixels=bool(pixels), **more)


def _answer(question: Question, time_limit: float | None) -> Outcome[Any]:
    if not question.is_exact:
        found = solve(clearings.search_clearing(question), time_limit)
        return replace(found, _picture=partial(showing.outcome_svg, question, found))
    outcome = solve(search_square(question), time_limit)
    outcome = replace(outcome, _picture=partial(outcome_svg, question, outcome))
    if isinstance(outcome, Solved):
        return replace(outcome, answer=question.told(outcome.answer))
    if isinstance(outcome, Impossible):
        return replace(outcome, witness=outcome.witness and question.told(outcome.witness))
    return replace(outcome, best=outcome.best and question.told(outcome.best))


def generate_points(
    count: int, low: int = 1, high: int = 500, *, seed: int | None = None, pattern: str = UNIFORM
) -> list[tuple[int, int]]:
    """Random points with whole coordinates from `low` to `high`; the same for the same seed.

    The pattern is "uniform", "clustered", "lattice" (jittered) or "blue-noise".

    >>> generate_points(3, seed=1) == generate_points(3, seed=1)
    True
    """
    return [(int(x), int(y)) for x, y in random_points(count, low, high, seed, pattern).xy.tolist()]
