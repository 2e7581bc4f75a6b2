"""What is asked about a set of points, and the search that answers it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from fourfold.geometry.numbers import Exact, Number, exact, scaled, spelled
from fourfold.geometry.points import Points, PointsLike, as_points, default_window
from fourfold.geometry.rectangle import Rectangle, WindowLike, as_window
from fourfold.search import Impossible, InputError, Outcome, Search, Solved, choose
from fourfold.squares.bands import fit_bands
from fourfold.squares.field import Corner, Field, make_field
from fourfold.squares.flush import fit_flush

Fit: TypeAlias = Callable[[Field, int, int], Search[Corner | None]]

METHODS: dict[str, Fit] = {"fast": fit_bands, "flush": fit_flush}
PIXEL_WINDOW = Rectangle(1, 1, 499, 499)


@dataclass(frozen=True)
class Question:
    """Is there an empty k × k square? With no k: which is the largest?"""

    points: Points
    window: Rectangle
    k: Exact | None
    pixels: bool
    method: str


def ask(
    points: PointsLike,
    k: Number | None = None,
    window: WindowLike | None = None,
    pixels: bool = False,
    method: str = "fast",
) -> Question:
    """A question from a user's arguments, checked and with its defaults filled in."""
    choose(METHODS, method, "the method")
    points = as_points(points)
    if window is None:
        window = PIXEL_WINDOW if pixels else default_window(points)
    side = None if k is None else exact(k, "k")
    if side is not None and side <= 0:
        raise InputError(f"k must be above 0, not {spelled(side)}")
    question = Question(points, as_window(window), side, pixels, method)
    if pixels:
        _require_whole(question)
    return question


def _require_whole(question: Question) -> None:
    points = question.points
    suspects = np.flatnonzero((points.xy != np.rint(points.xy)).any(axis=1))[:1].tolist()
    parts = {f"point {index}": points[index] for index in [*suspects, *points.long]}
    for name, values in {
        "k": [question.k or 1],
        "the window": question.window.bounds,
        **parts,
    }.items():
        if any(value.denominator > 1 for value in values):
            shown = " ".join(map(spelled, values))
            raise InputError(f"pixels need whole numbers, but {name} is {shown}")


def search_square(question: Question) -> Search[Outcome[Rectangle]]:
    """Answer the question. Every method gives the same square: the first in reading order."""
    # A block of k unset pixels is an empty square of side k + 1 between the pixels around it.
    rim = int(question.pixels)
    field = make_field(question.points, _grown(question.window, rim, rim), question.k or 1)
    fit = METHODS[question.method]
    if question.k is None:
        side = yield from _largest_side(field)
        if side == rim:
            return Impossible("Empty square not found: every pixel is set.")
    else:
        side = scaled(question.k, field.places) + rim
    corner = yield from fit(field, side, side)
    if corner is None:
        return Impossible(_no_room(question, too_large=side > min(field.width, field.height)))
    return Solved(_grown(field.rectangle(corner, side, side), -rim, 0))


def _largest_side(field: Field) -> Search[int]:
    fits, too_large = 1, min(field.width, field.height) + 1
    while too_large - fits > 1:
        side = (fits + too_large) // 2
        if (yield from fit_bands(field, side, side)):
            fits = side
        else:
            too_large = side
    return fits


def _grown(box: Rectangle, low: int, high: int) -> Rectangle:
    """The rectangle with its low sides and its high sides moved outward by so much."""
    return Rectangle(box.x - low, box.y - low, box.width + low + high, box.height + low + high)


def _no_room(question: Question, too_large: bool) -> str:
    size = " × ".join([spelled(question.k or 0)] * 2)
    if too_large:
        return f"Empty square not found: a {size} square is larger than the window."
    return f"Empty square not found: every {size} square holds a point."


def describe(question: Question, outcome: Outcome[Rectangle]) -> str:
    """The outcome as a sentence."""
    if not isinstance(outcome, Solved):
        return outcome.reason
    found = outcome.answer
    size = f"{spelled(found.width)} × {spelled(found.height)}"
    place = f"({spelled(found.x)}, {spelled(found.y)})"
    if question.k is None:
        return f"The largest empty square is {size}, at {place}."
    return f"{_article(found.width)} {size} square fits at {place}."


def _article(number: Exact) -> str:
    """A or An, as the number is spoken: an 8, an 11, an 18,000."""
    leading = f"{int(number):,}".partition(",")[0]
    return "An" if leading.startswith("8") or leading in ("11", "18") else "A"
