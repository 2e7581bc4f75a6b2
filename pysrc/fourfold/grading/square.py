"""Grading an empty square, or the claim that there is none."""

from collections.abc import Sequence
from functools import partial

from fourfold.formats.answers.square import Claim, Size
from fourfold.formats.text import at, counted
from fourfold.geometry.numbers import Exact, portable, spelled
from fourfold.geometry.rectangle import Rectangle
from fourfold.grading.pictures import marked_square
from fourfold.grading.verdict import Mistake, Verdict, some_of
from fourfold.search import InputError, Search, Solved
from fourfold.squares.check import points_inside
from fourfold.squares.question import Question, search_square
from fourfold.squares.sentences import fits, place_of, size_of

NAMED_POINTS = 3


def grade_square(question: Question, claim: Claim | None, y_up: bool = False) -> Search[Verdict]:
    """Judge a claim. Only "there is none" and "this is the largest" take a search."""
    if claim is None:
        return (yield from _grade_none(question, y_up))
    square = _claimed(question, claim)
    inside = points_inside(question.points, *question.space_of(square).bounds)
    mistakes = [*_holding(question, inside), *_crossings(question, square)]
    mistakes += yield from _wrong_size(question, square)
    noun = "square" if square.width == square.height else "rectangle"
    praise = f"the {size_of(square)} {noun} at {place_of(square)} is empty"
    praise += ", and none is larger" if question.k is None else ""
    return Verdict(praise, mistakes, partial(marked_square, question, square, inside, y_up))


def _grade_none(question: Question, y_up: bool) -> Search[Verdict]:
    outcome = yield from search_square(question)
    found = outcome.answer if isinstance(outcome, Solved) else None
    mistakes = [_exists(found)] if found else []
    draw = partial(marked_square, question, found, [], y_up)
    return Verdict("there is no room for it anywhere", mistakes, draw)


def _exists(found: Rectangle) -> Mistake:
    return Mistake("exists", f"There is one. {fits(found)}", _facts(found))


def _facts(square: Rectangle) -> dict[str, object]:
    return {name: portable(value) for name, value in vars(square).items()}


def _claimed(question: Question, claim: Claim) -> Rectangle:
    with at(f"line {claim.line}"):
        size = _size_meant(question, claim.sizes)
    if not size:
        raise InputError('the largest is asked for, so give its size too: "30 × 30 at (10, 20)"')
    if min(size) <= 0:
        raise InputError("the width and the height must be above 0")
    if question.pixels and any(value.denominator > 1 for value in (claim.x, claim.y, *size)):
        raise InputError("pixels need whole numbers")
    return Rectangle(claim.x, claim.y, *size)


def _size_meant(question: Question, sizes: Sequence[Size]) -> Size | None:
    """The size given, or else the one asked for. Of two readings, the one that suits."""
    asked = None if question.k is None else (question.k, question.height or question.k)
    if len(sizes) < 2:
        return sizes[0] if sizes else asked
    possible = {(w, h) for w, h in sizes if min(w, h) > 0 and (question.rectangle or w == h)}
    suitable = {asked} & {*sizes} if asked else possible
    if len(suitable) != 1:
        raise InputError(
            "four numbers may be two corners, or a corner and a size: "
            'write "(10, 20) (40, 50)" or "30 × 30 at (10, 20)"'
        )
    return suitable.pop()


def _holding(question: Question, inside: list[int]) -> list[Mistake]:
    if not inside:
        return []
    points = (question.points[index] for index in inside[:NAMED_POINTS])
    named = some_of([f"({spelled(x)}, {spelled(y)})" for x, y in points])
    among = ", among them" if len(inside) > NAMED_POINTS else ":"
    sentence = f"It holds {counted(len(inside), 'point')}{among} {named}."
    return [Mistake("not empty", sentence, {"points": inside})]


def _crossings(question: Question, square: Rectangle) -> list[Mistake]:
    x0, y0, x1, y1 = square.bounds
    reaches = (x0, y0, x1 - question.pixels, y1 - question.pixels)
    sides = zip("xyxy", (-1, -1, 1, 1), reaches, question.window.bounds, strict=True)
    return [
        Mistake(
            "outside",
            f"It crosses the window's edge {axis} = {spelled(edge)}, "
            f"and reaches {axis} = {spelled(reach)}.",
            {"axis": axis, "edge": portable(edge)},
        )
        for axis, outward, reach, edge in sides
        if outward * (reach - edge) > 0
    ]


def _wrong_size(question: Question, square: Rectangle) -> Search[list[Mistake]]:
    if question.k is not None:
        asked = Rectangle(square.x, square.y, question.k, question.height or question.k)
        sentence = f"It is {size_of(square)}, but {size_of(asked)} was asked for."
        return [] if square == asked else [Mistake("size", sentence)]
    if square.width != square.height and not question.rectangle:
        return [Mistake("size", f"It is {size_of(square)}, which is not a square.")]
    best = yield from search_square(question)
    if isinstance(best, Solved) and _area(best.answer) > _area(square):
        sentence = f"It is not the largest. {fits(best.answer)}"
        return [Mistake("not largest", sentence, _facts(best.answer))]
    return []


def _area(rectangle: Rectangle) -> Exact:
    return rectangle.width * rectangle.height
