"""Grading a circle, or a square in an outline.

A size that is asked for is judged exactly. The largest may be off by as much as ours may.
"""

from functools import partial

import numpy as np

from fourfold.core import Impossible, InputError, Search, Solved
from fourfold.core.verdict import Mistake, Verdict
from fourfold.geometry.numbers import Exact, exact, portable
from fourfold.geometry.rectangle import Rectangle
from fourfold.squares.answers import Claim
from fourfold.squares.clearing import words
from fourfold.squares.clearing.answers import read_circle
from fourfold.squares.clearing.check import leaves_outline, leaves_window, on_ground, points_in
from fourfold.squares.clearing.picture import drawn
from fourfold.squares.clearing.search import extent_of, scaled, search_clearing
from fourfold.squares.clearing.shapes import Circle, Shape, size_in
from fourfold.squares.draw import Marks, square_svg
from fourfold.squares.grade import holding, size_meant, wrong_shape
from fourfold.squares.ground import GroundRectangle
from fourfold.squares.question import Question

FLAT_SLACK, GROUND_SLACK = 1e-5, 0.005  # of the extent, and of the size


def grade_circle(question: Question, text: str, y_up: bool) -> Search[Verdict]:
    """Judge a typed circle."""
    return grade_shape(question, read_circle(text, question.degrees), y_up)


def grade_claim(question: Question, claim: Claim | None, y_up: bool) -> Search[Verdict]:
    """Judge a square's corner and size."""
    return grade_shape(question, claim and _claimed(question, claim), y_up)


def grade_shape(question: Question, shape: Shape | None, y_up: bool = False) -> Search[Verdict]:
    """Judge a shape or, with None, the claim that there is none."""
    if shape is None:
        return (yield from _grade_none(question, y_up))
    slack = GROUND_SLACK
    if not question.degrees:
        slack = 0 if question.k else min(FLAT_SLACK * extent_of(question) / size_in(shape), slack)
    sure = scaled(shape, 1 - slack)
    inside = sorted(points_in(question, sure))
    mistakes = holding(question, inside)
    if leaves_outline(question, sure):
        mistakes.append(Mistake("outside", "It does not lie wholly inside the outline."))
    elif leaves_window(question, sure):
        mistakes.append(Mistake("outside", "It does not lie wholly inside the window."))
    box, rim = drawn(question, shape)
    marks = Marks(box, rim=rim, points=question.points.xy[inside], sound=not mistakes)
    misshapen = [] if isinstance(shape, Circle) else wrong_shape(question, shape)
    mistakes += misshapen
    praise = f"the {words.noun_for(shape)} that {words.measured(shape)}, is empty"
    if question.k is None and not misshapen:
        praise += ", and none is larger"
        outcome = yield from search_clearing(question)
        if isinstance(outcome, Solved):
            best = float(size_in(outcome.answer))
            allowed = GROUND_SLACK * best if question.degrees else FLAT_SLACK * extent_of(question)
            if size_in(shape) < best - allowed:
                mistakes.append(
                    _pointing_to("not largest", "It is not the largest.", outcome.answer)
                )
    return Verdict(praise, mistakes, partial(square_svg, question, marks, y_up=y_up))


def _grade_none(question: Question, y_up: bool) -> Search[Verdict]:
    outcome = yield from search_clearing(question)
    marks, mistakes = Marks(), []
    if isinstance(outcome, Solved):
        box, rim = drawn(question, outcome.answer)
        marks = Marks(box, rim=rim, sound=True)
        mistakes = [_pointing_to("exists", "There is one.", outcome.answer)]
    elif not isinstance(outcome, Impossible):
        raise InputError(outcome.reason[0].lower() + outcome.reason[1:].rstrip("."))
    draw = partial(square_svg, question, marks, y_up=y_up)
    return Verdict("there is no room for it anywhere", mistakes, draw)


def _pointing_to(kind: str, sentence: str, found: Shape) -> Mistake:
    facts: dict[str, object]
    if isinstance(found, Circle):
        facts = {"center": found.center, "radius": found.radius}
    else:
        facts = {name: portable(value) for name, value in vars(found).items()}
    example = f"This {words.noun_for(found)} is empty: it {words.measured(found)}."
    return Mistake(kind, f"{sentence} {example}", facts)


def _claimed(question: Question, claim: Claim) -> Rectangle:
    x, y, sizes = claim.x, claim.y, claim.sizes
    if not question.degrees:
        return Rectangle(x, y, *size_meant(question, sizes, claim.line))
    if not (-360 <= x <= 360 and -90 <= y <= 90):
        raise InputError("the corner must be a longitude and a latitude")
    if claim.far and -90 <= claim.far[1] <= 90:
        east, north = _degree_lengths(y + claim.far[1])
        between = round((claim.far[0] - x) % 360 * east, 3), round((claim.far[1] - y) * north, 3)
        sizes = ((exact(between[0]), exact(between[1])), *sizes[1:])
    width, height = size_meant(question, sizes, claim.line)
    top = exact(y + height / _degree_lengths(2 * y)[1])
    east, north = _degree_lengths(y + top)
    far = exact(x + width / east), exact(y + height / north)
    return GroundRectangle(x, y, width, height, *far)


def _degree_lengths(both: Exact) -> list[float]:
    """The meters in a degree east and north, midway between two latitudes with this sum."""
    y, step = min(max(float(both) / 2, -89.999), 89.999), 1e-4
    lengths: list[float] = (on_ground((0, y), np.array([(step, y), (0, y + step)])) / step).tolist()
    return lengths
