"""A clearing in words."""

from dataclasses import replace
from math import ceil, floor, log10

from fourfold.core import Impossible, Outcome, Solved
from fourfold.geometry.numbers import exact, spelled
from fourfold.squares.clearing.shapes import Circle, Clearing, Shape, size_in
from fourfold.squares.question import Question
from fourfold.squares.search import fits, place_of, size_of


def describe(question: Question, outcome: Outcome[Clearing]) -> list[str]:
    """An outcome in a sentence or two."""
    if isinstance(outcome, Impossible):
        return no_room(question, outcome.witness)
    if not isinstance(outcome, Solved):
        best = outcome.best
        return [outcome.reason, *([f"The best so far {measured(best)}."] if best else [])]
    found = outcome.answer
    return [fits(found) if question.k and not isinstance(found, Circle) else largest(found)]


def noun_for(shape: Shape) -> str:
    """What to call it."""
    return "circle" if isinstance(shape, Circle) else "square"


def measured(shape: Shape) -> str:
    """Its size and place, as the end of a sentence.

    >>> measured(Circle((1.5, 2.0), 3.0))
    'has radius 3, at (1.5, 2)'
    """
    if not isinstance(shape, Circle):
        return f"is {size_of(shape)}, at {place_of(shape)}"
    x, y, radius = (spelled(exact(value)) for value in (*shape.center, shape.radius))
    return f"has radius {radius} {shape.unit}".rstrip() + f", at ({x}, {y})"


def largest(found: Shape) -> str:
    """That this is the largest."""
    return f"The largest empty {noun_for(found)} {measured(found)}."


def nearness(found: Clearing) -> str:
    """How near the largest it is, rounded up to one digit.

    >>> nearness(Circle((0, 0), 3.0, 3.00012, "m"))
    'Within 0.0002 m of the largest.'
    """
    gap = exact(found.upper_bound) - size_in(found)
    grain = exact(f"1e{floor(log10(gap or 1))}")
    margin = f"{spelled(ceil(gap / grain) * grain)} {found.unit}".rstrip()
    return f"Within {margin} of the largest." if gap else "None is larger."


def no_room(question: Question, best: Clearing) -> list[str]:
    """Why the size does not fit, and what does."""
    assert question.k
    assert not isinstance(best, Circle)
    asked = size_of(replace(best, width=question.k, height=question.k))
    where = "the outline" if question.within else "the window"
    among = " between the points" if len(question.points) else ""
    return [f"Empty square not found: no {asked} square fits in {where}{among}.", largest(best)]
