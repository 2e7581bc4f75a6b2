"""The search that answers a question, and its outcome in words."""

from dataclasses import replace
from typing import TypeVar

from fourfold.core import Impossible, Outcome, Search, Solved, answer_in, with_best
from fourfold.geometry.numbers import spelled
from fourfold.geometry.rectangle import Rectangle
from fourfold.squares.question import FAST, FLUSH, Question
from fourfold.squares.solve.dragging import Drag
from fourfold.squares.solve.fast import search_fit, search_largest
from fourfold.squares.solve.flush import search_flush
from fourfold.squares.solve.rectangles.bounding import search_rectangle

T = TypeVar("T")

FITS = {FAST: search_fit, FLUSH: search_flush}


def search_square(question: Question, drag: Drag | None = None) -> Search[Outcome[Rectangle]]:
    """Answer the question. Every method gives the same rectangle: the first in reading order.

    When a size does not fit, the witness is the largest square that does.
    The searches of a `drag` remember their work from one step to the next.
    """
    points, field = question.points, question.field
    fit = drag.fit if drag else FITS[question.method]
    if question.size and (found := (yield from fit(points, field, *question.size))):
        return Solved(question.answer_of(found))
    if question.rectangle:
        search = search_rectangle(points, field, int(question.pixels))
        largest = yield from with_best(search, question.answer_of)
    else:
        largest = yield from (drag.largest if drag else search_largest)(points, field)
    answer = question.answer_of(largest)
    if not (answer.width and answer.height):
        return Impossible("Empty square not found: every pixel is set.")
    if question.k is not None:
        return Impossible(" ".join(_no_room(question, answer)), answer)
    if question.method != FAST and not question.rectangle:
        yield from fit(points, field, largest.width, largest.height)  # to show how it is found
    return Solved(answer)


def shown_of(outcome: Outcome[T]) -> T | None:
    """The answer, the best so far, or the square that is offered instead."""
    return outcome.witness if isinstance(outcome, Impossible) else answer_in(outcome)


def describe(question: Question, outcome: Outcome[Rectangle]) -> list[str]:
    """An outcome in a sentence or two."""
    if isinstance(outcome, Solved):
        found = question.told(outcome.answer)
        noun = "rectangle" if question.rectangle else "square"
        return [fits(found) if question.k else _largest(found, noun)]
    if isinstance(outcome, Impossible):
        return _no_room(question, outcome.witness) if outcome.witness else [outcome.reason]
    if not outcome.best:
        return [outcome.reason]
    best = question.told(outcome.best)
    return [outcome.reason, f"The best so far is {size_of(best)}, at {place_of(best)}."]


def noun_of(found: Rectangle) -> str:
    """What to call it."""
    return "square" if found.width == found.height else "rectangle"


def size_of(found: Rectangle) -> str:
    """A rectangle's width by its height."""
    return f"{spelled(found.width)} × {spelled(found.height)} {found.unit}".rstrip()


def place_of(found: Rectangle) -> str:
    """A rectangle's low corner."""
    return f"({spelled(found.x)}, {spelled(found.y)})"


def fits(found: Rectangle) -> str:
    """That a given size fits, and where.

    >>> fits(Rectangle(1, 2, 80, 80))
    'An 80 × 80 square fits at (1, 2).'
    """
    leading = f"{int(found.width):,}".partition(",")[0]
    article = "An" if leading.startswith("8") or leading in ("11", "18") else "A"
    return f"{article} {size_of(found)} {noun_of(found)} fits at {place_of(found)}."


def _largest(found: Rectangle, noun: str) -> str:
    return f"The largest empty {noun} is {size_of(found)}, at {place_of(found)}."


def _no_room(question: Question, largest: Rectangle) -> list[str]:
    """Why the size does not fit, and what does."""
    assert question.asked
    best, (width, height) = question.told(largest), question.asked
    asked = replace(best, width=width, height=height)
    name, window = f"{size_of(asked)} {noun_of(asked)}", question.window.grown(0, question.pixels)
    too_large = width > window.width or height > window.height
    cause = f"no {name} fits in the window" if too_large else f"every {name} holds a point"
    return [f"Empty {noun_of(asked)} not found: {cause}.", _largest(best, "square")]
