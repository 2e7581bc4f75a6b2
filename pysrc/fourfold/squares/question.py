"""What is asked about a set of points."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeAlias

import numpy as np

from fourfold.core import InputError
from fourfold.core.options import checked_options, option, options_of
from fourfold.geometry.numbers import Exact, Number, exact, portable, spelled
from fourfold.geometry.points import (
    CLASSIC_WINDOW,
    Point,
    Points,
    PointsLike,
    as_points,
    default_window,
)
from fourfold.geometry.rectangle import Rectangle, WindowLike, as_window
from fourfold.squares.check import points_touching

if TYPE_CHECKING:
    from fourfold.geometry.outline import Outline
else:
    Outline = Any  # The annotations must resolve, but the first answer does not wait for its code.

Bounds: TypeAlias = tuple[float, float, float, float]

FAST, FLUSH, LATTICE = "fast", "flush", "lattice"
METHODS = {FAST: "Sorted bands (fast)", FLUSH: "Flush positions"}
PLAYED = {FLUSH: METHODS[FLUSH], LATTICE: "Every position"}
PIXEL_WINDOW = Rectangle(1, 1, 499, 499)
USUAL_WINDOWS = CLASSIC_WINDOW, PIXEL_WINDOW  # without pixels, and with


def _read_length(value: Any) -> Exact:
    return exact(value, "a length")


@dataclass(frozen=True)
class Question:
    """Is there an empty k × k square, or k × `height` rectangle?

    With no k: which is the largest square or, with `rectangle` or `circle`, the largest of those?
    It must lie in the window, and `within` the outline if there is one.

    A block of k unset pixels is an empty square of side k + 1 between the pixels
    around it. So for pixels the searches get a window and a size that are a rim larger.

    Everything here lies on a plane. `fourfold.squares.ground` has the question whose user gives
    degrees, and for which `given_points`, `to_plane`, `told` and the like have work to do.
    """

    points: Points
    window: Rectangle
    k: Exact | None = option(None, "Side k", read=_read_length, write=portable)
    height: Exact | None = option(None, "Height h", read=_read_length, write=portable)
    rectangle: bool = option(
        False, "The largest rectangle", "The largest rectangle, by area, and not a square."
    )
    circle: bool = option(
        False, "The largest circle", "The largest circle, and not a square.", since=2
    )
    pixels: bool = option(
        False, "Points are pixels", "Points are pixels: the answer is a block of unset ones."
    )
    degrees: bool = option(False, "Points are longitude and latitude", since=2)
    method: str = option(
        FAST,
        "Method",
        f"{FLUSH} is the classic method, which tries every pair of points.",
        choices=METHODS,
    )
    within: Outline | None = None  # in the user's coordinates
    slack: ClassVar[Exact] = 0  # the share by which a length may be off

    @property
    def is_exact(self) -> bool:
        """Whether the searches in whole numbers answer it. If not, `squares.clearing` does."""
        return not (self.circle or self.within)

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
    def asked(self) -> tuple[Exact, Exact] | None:
        """The width and height, if they are given."""
        return None if self.k is None else (self.k, self.height or self.k)

    @property
    def size(self) -> tuple[Exact, Exact] | None:
        """The same, as the searches get them."""
        return self.asked and (self.asked[0] + self.pixels, self.asked[1] + self.pixels)

    def answer_of(self, found: Rectangle) -> Rectangle:
        """What a search found, as the user sees it."""
        return found.grown(-self.pixels, 0)

    def space_of(self, answer: Rectangle) -> Rectangle:
        """The other way round: the open rectangle that must hold no point."""
        return answer.grown(self.pixels, 0)

    def stops(self, answer: Rectangle) -> list[int]:
        """The points that keep an answer from growing."""
        return points_touching(self.points, *self.space_of(answer).bounds)

    def drawn(self, answer: Rectangle) -> Bounds:
        """An answer's bounds. A pixel is drawn around its point, so a block starts half early."""
        x0, y0, x1, y1 = (float(bound) - 0.5 * self.pixels for bound in answer.bounds)
        return x0, y0, x1, y1

    def to_plane(self, point: Point) -> Point:
        """Where a point in the user's coordinates lies on the plane."""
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
        return replace(self, **vars(ask(**vars(self) | changes)))


POSED = [name for name in options_of(Question) if name != "method"]
"""The options that decide what a right answer is."""


def ask(
    points: PointsLike,
    k: Number | None = None,
    window: WindowLike | None = None,
    height: Number | None = None,
    within: Outline | None = None,
    **options: Any,
) -> Question:
    """A question from a user's arguments, checked and with its defaults filled in.

    Keywords that are not its options are passed over.
    """
    options = checked_options(Question, options)
    pixels = options.get("pixels", False)
    if k is None and height is not None:
        raise InputError("a height needs a width")
    if k is not None and options.get("rectangle"):
        raise InputError("the largest rectangle takes no size")
    points = as_points(points)
    if window is None:
        window = within.window if within else PIXEL_WINDOW if pixels else default_window(points)
    width, tall = (
        as_length(k, "k" if height is None else "the width"),
        as_length(height, "the height"),
    )
    question = Question(points, as_window(window, pixels), width, tall, within=within, **options)
    if not question.is_exact:
        _require_plain(question)
    if pixels:
        _require_whole(question)
    return question


def as_length(value: Any, name: str) -> Exact | None:
    """A length that is above 0, if one is given."""
    length = None if value is None else exact(value, name)
    if length is not None and length <= 0:
        raise InputError(f"{name} must be above 0, not {spelled(length)}")
    return length


def _require_plain(question: Question) -> None:
    """Refuse what only the searches in whole numbers can do."""
    name = "a circle" if question.circle else "an outline"
    faults = {
        "a circle takes no size: the largest is found": question.circle and question.k,
        f"a rectangle does not combine with {name}": question.rectangle or question.height,
        f"pixels do not combine with {name}": question.pixels,
        f"the method {question.method} does not combine with {name}": question.method != FAST,
    }
    for message in filter(faults.get, faults):
        raise InputError(message)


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
