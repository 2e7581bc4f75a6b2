"""Answers whose size is very near the largest. Each has an `upper_bound` that none can pass."""

from dataclasses import dataclass
from typing import TypeAlias

from fourfold.geometry.numbers import Exact, exact
from fourfold.geometry.rectangle import Rectangle
from fourfold.squares.ground import GroundRectangle


@dataclass(frozen=True)
class Circle:
    """A circle. On the ground, its center is a longitude and a latitude, and its `unit` is "m"."""

    center: tuple[float, float]
    radius: float
    upper_bound: float = 0.0
    unit: str = ""


@dataclass(frozen=True)
class Square(Rectangle):
    """A square in an outline."""

    upper_bound: Exact


@dataclass(frozen=True)
class GroundSquare(GroundRectangle):
    """A square between two meridians and two parallels."""

    upper_bound: Exact


Shape: TypeAlias = Circle | Rectangle
Clearing: TypeAlias = Circle | Square | GroundSquare


def size_in(shape: Shape) -> Exact:
    """The radius, or the side."""
    return exact(shape.radius) if isinstance(shape, Circle) else shape.width


def facts_of(shape: Shape) -> dict[str, object]:
    """A shape's fields, for JSON."""
    return {name: value for name, value in vars(shape).items() if name != "unit"}
