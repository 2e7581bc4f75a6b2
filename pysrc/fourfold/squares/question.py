"""What is asked about a set of points, and the search that answers it."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, Self, TypeAlias

import numpy as np

from fourfold.core import Impossible, InputError, Outcome, Search, Solved, choose, with_best
from fourfold.geometry.numbers import Exact, Number, exact, spelled
from fourfold.geometry.points import Point, Points, PointsLike, as_points, default_window
from fourfold.geometry.rectangle import Rectangle, WindowLike, as_window
from fourfold.squares.check import points_touching
from fourfold.squares.sentences import no_room
from fourfold.squares.solve.fast import search_fit, search_largest
from fourfold.squares.solve.flush import search_flush
from fourfold.squares.solve.rectangles import search_rectangle

Fit: TypeAlias = Callable[[Points, Rectangle, Exact, Exact], Search[Rectangle | None]]

METHODS: dict[str, Fit] = {"fast": search_fit, "flush": search_flush}
PIXEL_WINDOW = Rectangle(1, 1, 499, 499)


@dataclass(frozen=True)
class Question:
    """Is there an empty k × k square, or k × `height` rectangle?

    With no k: which is the largest square or, with `rectangle`, the largest rectangle?

    A block of k unset pixels is an empty square of side k + 1 between the pixels
    around it. So for pixels the searches get a window and a size that are a rim larger.

    Everything here lies on a plane. `fourfold.squares.ground` has the question whose user gives
    degrees, and for which `given_points`, `to_plane`, `told` and the like have work to do.
    """

    points: Points
    window: Rectangle
    k: Exact | None
    pixels: bool
    method: str
    height: Exact | None
    rectangle: bool
    degrees: ClassVar[bool] = False
    slack: ClassVar[Exact] = 0  # the share by which a length may be off

    @property
    def given_points(self) -> Points:
        """The points, in the user's coordinates."""
        return self.points

    @property
    def given_window(self) -> Rectangle:
        """The window, in the user's coordinates."""
        return self.window

    @property
    def field(self) -> Rectangle:
        """The window that the searches get."""
        return self.window.grown(self.pixels, self.pixels)

    @property
    def size(self) -> tuple[Exact, Exact] | None:
        """The width and height that the searches look for, if they are given."""
        if self.k is None:
            return None
        return self.k + self.pixels, (self.height or self.k) + self.pixels

    def answer_of(self, found: Rectangle) -> Rectangle:
        """What a search found, as the user sees it."""
        return found.grown(-self.pixels, 0)

    def space_of(self, answer: Rectangle) -> Rectangle:
        """The other way round: the open rectangle that must hold no point."""
        return answer.grown(self.pixels, 0)

    def stops(self, answer: Rectangle) -> list[int]:
        """The points that keep an answer from growing."""
        return points_touching(self.points, *self.space_of(answer).bounds)

    def drawn(self, answer: Rectangle) -> list[float]:
        """An answer's bounds. A pixel is drawn around its point, so a block starts half early."""
        return [float(bound) - 0.5 * self.pixels for bound in answer.bounds]

    def to_plane(self, point: Point) -> Point:
        """Where a point in the user's coordinates lies on the plane."""
        return point

    def from_plane(self, point: Point) -> Point:
        """The other way round."""
        return point

    def told(self, found: Rectangle) -> Rectangle:
        """A rectangle of the plane, as the user is told of it."""
        return found

    def with_point(self, index: int, point: Point) -> Self:
        """The question with a point moved to this spot of the plane, or added there."""
        return replace(self, points=self.points.with_point(index, point))

    def without(self, index: int) -> Self:
        """The question with one point left out."""
        return replace(self, points=self.points.without(index))

    def changed(self, **changes: Any) -> Self:
        """The question with some other arguments to `ask`, in the user's coordinates."""
        return replace(self, **vars(ask(**{**self._arguments(), **changes})))

    def _arguments(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(Question)}


def ask(
    points: PointsLike,
    k: Number | None = None,
    window: WindowLike | None = None,
    pixels: bool = False,
    method: str = "fast",
    height: Number | None = None,
    rectangle: bool = False,
) -> Question:
    """A question from a user's arguments, checked and with its defaults filled in."""
    choose(METHODS, method, "the method")
    if k is None and height is not None:
        raise InputError("a height needs a width")
    if k is not None and rectangle:
        raise InputError("the largest rectangle takes no size")
    points = as_points(points)
    if window is None:
        window = PIXEL_WINDOW if pixels else default_window(points)
    width, tall = _length(k, "k" if height is None else "the width"), _length(height, "the height")
    frame = as_window(window, pixels)
    question = Question(points, frame, width, bool(pixels), method, tall, rectangle)
    if pixels:
        _require_whole(question)
    return question


def _length(value: Number | None, name: str) -> Exact | None:
    length = None if value is None else exact(value, name)
    if length is not None and length <= 0:
        raise InputError(f"{name} must be above 0, not {spelled(length)}")
    return length


def _require_whole(question: Question) -> None:
    points = question.points
    suspects = np.flatnonzero((points.xy != np.rint(points.xy)).any(axis=1))[:1].tolist()
    parts: dict[str, tuple[Exact, ...]] = {
        "the size": tuple(filter(None, (question.k, question.height))),
        "the window": question.window.bounds,
        **{f"point {index}": points[index] for index in suspects or points.long},
    }
    for name, values in parts.items():
        if any(value.denominator > 1 for value in values):
            shown = " ".join(map(spelled, values))
            raise InputError(f"pixels need whole numbers, but {name} is {shown}")


def search_square(question: Question) -> Search[Outcome[Rectangle]]:
    """Answer the question. Every method gives the same rectangle: the first in reading order.

    When a size does not fit, the witness is the largest square that does.
    """
    points, field, fit = question.points, question.field, METHODS[question.method]
    if question.size and (found := (yield from fit(points, field, *question.size))):
        return Solved(question.answer_of(found))
    if question.rectangle:
        search = search_rectangle(points, field, int(question.pixels))
        largest = yield from with_best(search, question.answer_of)
    else:
        largest = yield from search_largest(points, field)
    answer = question.answer_of(largest)
    if not (answer.width and answer.height):
        return Impossible("Empty square not found: every pixel is set.")
    if question.k is not None:
        too_large = any(a > b for a, b in zip(question.size or (), (field.width, field.height)))
        reason = no_room(question.k, question.height, too_large, question.told(answer))
        return Impossible(reason, answer)
    if question.method != "fast" and not question.rectangle:
        yield from fit(points, field, largest.width, largest.height)  # to show how it is found
    return Solved(answer)
