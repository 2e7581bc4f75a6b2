"""The scene of the Empty square tab."""

from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from fourfold.geometry.globe import as_degrees_window
from fourfold.geometry.numbers import Exact, exact, portable
from fourfold.geometry.points import Point, as_points
from fourfold.geometry.rectangle import Rectangle, as_window
from fourfold.scene.bookmark import Bookmark
from fourfold.scene.fields import (
    Document,
    Fields,
    one_of,
    read_flag,
    read_points,
    write_points,
    write_window,
)
from fourfold.search import Impossible, Outcome, Solved
from fourfold.squares import sentences
from fourfold.squares.ground import ask_anywhere
from fourfold.squares.question import METHODS, Question


@dataclass(frozen=True)
class SquareScene:
    """Points, and what is asked about them.

    `probe` is the low corner that the user has dragged the square to, on the question's plane,
    and `shade` is whether to show every position where it fits.
    """

    question: Question
    probe: Point | None = None
    shade: bool = True
    y_up: bool = False
    player: Bookmark | None = None
    type: ClassVar[str] = "square"

    @classmethod
    def read(cls, fields: Fields) -> "SquareScene":
        """The scene of a document."""
        pixels = fields.optional("pixels", read_flag, False)
        degrees = fields.optional("degrees", read_flag, False)
        read_window = as_degrees_window if degrees else partial(as_window, pixels=pixels)
        question = ask_anywhere(
            degrees,
            points=fields.required("points", read_points),
            k=fields.optional("k", _read_length, None),
            height=fields.optional("height", _read_length, None),
            rectangle=fields.optional("rectangle", read_flag, False),
            window=fields.optional("window", read_window, None),
            pixels=pixels,
            method=fields.optional("method", one_of(METHODS), "fast"),
        )
        probe = fields.optional("probe", _read_point, None) if question.k else None
        return cls(
            question,
            probe=probe and question.to_plane(probe),
            shade=fields.optional("shade", read_flag, True),
            y_up=fields.optional("y_up", read_flag, False),
        )

    def write(self) -> Document:
        """The scene's fields."""
        question = self.question
        probe = self.probe and question.told(Rectangle(*self.probe, 0, 0))
        return {
            **({"degrees": True} if question.degrees else {}),
            "k": _write_length(question.k),
            "height": _write_length(question.height),
            "rectangle": question.rectangle,
            "window": write_window(question.given_window),
            "pixels": question.pixels,
            "method": question.method,
            **({"probe": [portable(probe.x), portable(probe.y)]} if probe else {}),
            "shade": self.shade,
            "y_up": self.y_up,
            "points": write_points(question.given_points),
        }


def describe(question: Question, outcome: Outcome[Rectangle]) -> str:
    """An outcome in a sentence or two."""
    if isinstance(outcome, Solved):
        noun = "rectangle" if question.rectangle else "square"
        found = question.told(outcome.answer)
        return sentences.largest(found, noun) if question.k is None else sentences.fits(found)
    if isinstance(outcome, Impossible) or not outcome.best:
        return outcome.reason
    best = question.told(outcome.best)
    size, place = sentences.size_of(best), sentences.place_of(best)
    return f"{outcome.reason} The best so far is {size}, at {place}."


def _read_point(value: Any) -> Point:
    return as_points([value])[0]


def _read_length(value: Any) -> Exact:
    return exact(value, "a length")


def _write_length(length: Exact | None) -> int | float | str | None:
    return None if length is None else portable(length)
