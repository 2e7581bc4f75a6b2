"""The scene of the Empty square tab."""

from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from fourfold.core import Impossible, Outcome, Solved
from fourfold.core.fields import Document, Fields, one_of, read_flag
from fourfold.core.scene import Scene
from fourfold.formats.pointfields import HandedPoints, read_points, write_points, write_window
from fourfold.geometry.globe import as_degrees_window
from fourfold.geometry.numbers import Exact, exact, portable
from fourfold.geometry.points import Point, as_points
from fourfold.geometry.rectangle import Rectangle, as_window
from fourfold.squares import sentences
from fourfold.squares.generate import random_points
from fourfold.squares.ground import ask_anywhere
from fourfold.squares.question import METHODS, Question, ask


@dataclass(frozen=True)
class SquareScene(Scene):
    """Points, and what is asked about them.

    `probe` is the low corner that the user has dragged the square to, on the question's plane,
    and `shade` is whether to show every position where it fits.
    """

    question: Question
    probe: Point | None = None
    shade: bool = True
    y_up: bool = False

    type = "square"
    newer = ("degrees",)
    played: ClassVar = {"flush": "Flush positions", "lattice": "Every position"}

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


def example() -> SquareScene:
    """The scene that the tab opens on."""
    return SquareScene(ask(random_points(3000, 1, 500, seed=97), k=20))


def offer(scene: SquareScene) -> HandedPoints:
    """The points, for another tab."""
    question = scene.question
    y_up = scene.y_up or question.degrees
    return HandedPoints(question.given_points, question.given_window, question.degrees, y_up)


def accept(handed: HandedPoints) -> SquareScene:
    """The largest square among another tab's points."""
    question = ask_anywhere(handed.degrees, handed.points, window=handed.window)
    return SquareScene(question, y_up=handed.y_up)
