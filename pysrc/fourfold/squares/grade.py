"""Grading an empty square, or the claim that there is none."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter

from fourfold.core import InputError, Search, Solved
from fourfold.core.verdict import Mistake, Verdict, another_problem
from fourfold.core.words import counted, some_of
from fourfold.geometry.numbers import Exact, portable, spelled
from fourfold.geometry.rectangle import Rectangle
from fourfold.squares.answers import Claim, Size, read_claim
from fourfold.squares.check import points_inside
from fourfold.squares.draw import Marks, square_svg
from fourfold.squares.question import POSED, Question
from fourfold.squares.scene import SquareScene
from fourfold.squares.search import fits, place_of, search_square, size_of

NAMED_POINTS = 3
ASKED = attrgetter("given_points", "given_window", "within", *POSED)


def grade_square(question: Question, claim: Claim | None, y_up: bool = False) -> Search[Verdict]:
    """Judge a claim. Only "there is none" and "this is the largest" take a search."""
    if not question.is_exact:
        from fourfold.squares.clearing.grade import grade_claim

        return (yield from grade_claim(question, claim, y_up))
    if claim is None:
        return (yield from _grade_none(question, y_up))
    square = _claimed(question, claim)
    sure = square if claim.far else _shrunk(square, question.slack)
    inside = points_inside(question.points, *question.space_of(sure).bounds)
    mistakes = [*holding(question, inside), *_crossings(question, sure, square)]
    mistakes += yield from _wrong_size(question, square)
    noun = "square" if _alike(question, square.width, square.height) else "rectangle"
    told = replace(question.told(square), x=claim.x, y=claim.y)
    praise = f"the {size_of(told)} {noun} at {place_of(told)} is empty"
    praise += ", and none is larger" if question.k is None else ""
    shown = square if mistakes else sure
    sound = not inside and question.field.holds(question.space_of(shown))
    marks = Marks(question.drawn(shown), points=question.points.xy[inside], sound=sound)
    return Verdict(praise, mistakes, partial(square_svg, question, marks, y_up=y_up))


def _grade_none(question: Question, y_up: bool) -> Search[Verdict]:
    outcome = yield from search_square(question)
    marks, mistakes = Marks(), []
    if isinstance(outcome, Solved):
        marks = Marks(question.drawn(outcome.answer), sound=True)
        found = question.told(outcome.answer)
        mistakes = [Mistake("exists", f"There is one. {fits(found)}", _facts(found))]
    draw = partial(square_svg, question, marks, y_up=y_up)
    return Verdict("there is no room for it anywhere", mistakes, draw)


def _shrunk(square: Rectangle, slack: Exact) -> Rectangle:
    """What a claim covers for sure, when lengths may be off by this share."""
    return replace(square, width=square.width * (1 - slack), height=square.height * (1 - slack))


def _alike(question: Question, one: Exact, other: Exact) -> bool:
    """Whether two lengths are the same, as far as the question can tell."""
    return min(one, other) >= (1 - question.slack) * max(one, other)


def _facts(square: Rectangle) -> dict[str, object]:
    return {name: portable(value) for name, value in vars(square).items()}


def _claimed(question: Question, claim: Claim) -> Rectangle:
    (x, y), sizes = question.to_plane((claim.x, claim.y)), claim.sizes
    if question.degrees and claim.far:
        far_x, far_y = question.to_plane(claim.far)
        sizes = ((far_x - x, far_y - y), *sizes[1:])
    size = size_meant(question, sizes, claim.line)
    if question.pixels and any(value.denominator > 1 for value in (claim.x, claim.y, *size)):
        raise InputError("pixels need whole numbers")
    return Rectangle(x, y, *size)


def size_meant(question: Question, sizes: Sequence[Size], line: int) -> Size:
    """The size given, or else the one asked for. Of two readings, the one that suits."""
    if len(sizes) > 1:
        sizes = [*{size for size in sizes if min(size) > 0 and _suits(question, *size)}]
        if len(sizes) != 1:
            raise InputError(
                f"line {line}: four numbers may be two corners, or a corner and a size: "
                'write "(10, 20) (40, 50)" or "30 × 30 at (10, 20)"'
            )
    if not (size := sizes[0] if sizes else question.asked):
        raise InputError('the largest is asked for, so give its size too: "30 × 30 at (10, 20)"')
    if min(size) <= 0:
        raise InputError("the width and the height must be above 0")
    return size


def _suits(question: Question, width: Exact, height: Exact) -> bool:
    """Whether this is the size that is asked for or, with none, the shape."""
    if not (asked := question.asked):
        return question.rectangle or _alike(question, width, height)
    return _alike(question, width, asked[0]) and _alike(question, height, asked[1])


def holding(question: Question, inside: list[int]) -> list[Mistake]:
    """The mistake of having these points inside, if there are any."""
    if not inside:
        return []
    points = (question.given_points[index] for index in inside[:NAMED_POINTS])
    named = some_of([f"({spelled(x)}, {spelled(y)})" for x, y in points])
    among = ", among them" if len(inside) > NAMED_POINTS else ":"
    sentence = f"It holds {counted(len(inside), 'point')}{among} {named}."
    return [Mistake("not empty", sentence, {"points": inside})]


def _crossings(question: Question, sure: Rectangle, square: Rectangle) -> list[Mistake]:
    x0, y0, x1, y1 = question.space_of(sure).bounds
    left, top, right, bottom = question.field.bounds
    crossed = (x0 < left, y0 < top, x1 > right, y1 > bottom)
    x0, y0, x1, y1 = question.told(square).bounds
    reaches = (x0, y0, x1 - question.pixels, y1 - question.pixels)
    sides = zip("xyxy", crossed, reaches, question.given_window.bounds, strict=True)
    return [
        Mistake(
            "outside",
            f"It crosses the window's edge {axis} = {spelled(edge)}, "
            f"and reaches {axis} = {spelled(reach)}.",
            {"axis": axis, "edge": portable(edge)},
        )
        for axis, crosses, reach, edge in sides
        if crosses
    ]


def wrong_shape(question: Question, told: Rectangle) -> list[Mistake]:
    """The mistake of not having the size that is asked for or, with none, the shape."""
    if _suits(question, told.width, told.height):
        return []
    if not question.asked:
        return [Mistake("size", f"It is {size_of(told)}, which is not a square.")]
    asked = replace(told, width=question.asked[0], height=question.asked[1])
    return [Mistake("size", f"It is {size_of(told)}, but {size_of(asked)} was asked for.")]


def _wrong_size(question: Question, square: Rectangle) -> Search[list[Mistake]]:
    if (mistakes := wrong_shape(question, question.told(square))) or question.k is not None:
        return mistakes
    outcome = yield from search_square(question)
    best = outcome.answer if isinstance(outcome, Solved) else square
    if _area(_shrunk(best, question.slack)) <= _area(square):
        return []
    best = question.told(best)
    return [Mistake("not largest", f"It is not the largest. {fits(best)}", _facts(best))]


def _area(rectangle: Rectangle) -> Exact:
    return rectangle.width * rectangle.height


def grade_answer(scene: SquareScene, answer: str | SquareScene) -> Search[Verdict]:
    """Judge a typed answer, or what another scene shows, by the rules of this one."""
    if isinstance(answer, str) and scene.question.circle:
        from fourfold.squares.clearing.grade import grade_circle

        return grade_circle(scene.question, answer, scene.y_up)
    if isinstance(answer, str):
        return grade_square(scene.question, read_claim(answer, scene.question.pixels), scene.y_up)
    question = scene.question
    if ASKED(answer.question) != ASKED(question):
        raise another_problem("its points, window or size are not those in view")
    if answer.probe is None:
        how = "drag the square, or type its corner" if question.k else "type its size and corner"
        how = how if question.is_exact else "type its size and place"
        raise InputError(f"there is no answer of your own yet: {how}")
    corner = question.told(Rectangle(*answer.probe, 0, 0))
    return grade_square(question, Claim(corner.x, corner.y), scene.y_up)
