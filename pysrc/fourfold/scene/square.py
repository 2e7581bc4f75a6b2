"""The scene of the Empty square tab."""

from dataclasses import dataclass
from typing import ClassVar

from fourfold.geometry.numbers import exact, portable
from fourfold.geometry.rectangle import as_window
from fourfold.scene.fields import (
    Document,
    Fields,
    one_of,
    read_flag,
    read_points,
    write_points,
    write_window,
)
from fourfold.squares.question import METHODS, Question, ask


@dataclass(frozen=True)
class SquareScene:
    """Points, and what is asked about them."""

    question: Question
    type: ClassVar[str] = "square"

    @classmethod
    def read(cls, fields: Fields) -> "SquareScene":
        """The scene of a document."""
        return cls(
            ask(
                points=fields.required("points", read_points),
                k=fields.optional("k", exact, None),
                window=fields.optional("window", as_window, None),
                pixels=fields.optional("pixels", read_flag, False),
                method=fields.optional("method", one_of(METHODS), "fast"),
            )
        )

    def write(self) -> Document:
        """The scene's fields."""
        question = self.question
        return {
            "k": None if question.k is None else portable(question.k),
            "window": write_window(question.window),
            "pixels": question.pixels,
            "method": question.method,
            "points": write_points(question.points),
        }
