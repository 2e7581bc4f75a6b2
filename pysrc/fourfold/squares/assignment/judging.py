"""What a program's answer about a square comes to: a sentence, a scene and a picture."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from fourfold.core import Search
from fourfold.core.assignment import Case, Judgment
from fourfold.core.words import counted
from fourfold.geometry.numbers import exact
from fourfold.squares.answers import Claim
from fourfold.squares.assignment.suite import SIDE, Pair, posed
from fourfold.squares.check import points_inside, points_touching
from fourfold.squares.draw import Marks, square_svg
from fourfold.squares.grade import grade_square
from fourfold.squares.scene import SquareScene

SPELLED_POINTS = 6
LONGEST_SHOWN = 80
FARTHEST = 1000 * SIDE  # that a corner is still drawn


class Judged(NamedTuple):
    """A judgment, the scene that it is about, and how to draw that under a caption."""

    judgment: Judgment
    scene: SquareScene
    draw: Callable[[str], str]

    def svg(self) -> str:
        """The answer, with its mistakes marked."""
        return self.draw(self.judgment.sentence)


def judged(case: Case, value: Any) -> Search[Judged]:
    """Judge what the adapter says that a call gave."""
    told = value if isinstance(value, dict) else {"answer": "other"}
    answer, (points, *rest) = told.get("answer", "other"), case.call["arguments"]
    listed = str(points) if len(points) <= SPELLED_POINTS else f"<{counted(len(points), 'point')}>"
    if case.call["function"] == "is_empty":
        called, found = (
            f"isEmpty({listed}, {rest[0]}, {rest[1]})",
            _emptiness(answer, points, *rest),
        )
    else:
        called = f"findSquare({listed}, {rest[0]})" + ", after other calls," * bool(rest[1:])
        found = yield from _square(answer, points, rest[0])
    right, why, kind = found.judgment
    if right and told.get("changed"):
        right, why, kind = False, "That is right, but it changed the points in ptList.", "changed"
    shown = " ".join(str(told.get("shown", "something else"))[:LONGEST_SHOWN].split())
    return found._replace(judgment=Judgment(right, f"{called} returned {shown}. {why}", kind))


def _emptiness(answer: Any, points: list[Pair], nw: Pair, se: Pair) -> Judged:
    width, height = se[0] - nw[0], se[1] - nw[1]
    question, box = posed(points, width, height), (nw[0], nw[1], se[0], se[1])
    inside = points_inside(question.points, *box)
    if answer not in (True, False):
        judgment = Judgment(False, "It must return True or False.", "form")
    elif answer != bool(inside):
        judgment = Judgment(True, "That is right.")
    elif inside:
        judgment = Judgment(False, f"But {points[inside[0]]} is strictly inside.", "not empty")
    else:
        touching = any(nw[0] <= x <= se[0] and nw[1] <= y <= se[1] for x, y in points)
        rule = ": one on a side or a corner does not count" * touching
        judgment = Judgment(False, f"But no point is strictly inside{rule}.", "empty")
    marked = inside or points_touching(question.points, *box)
    marks = Marks(box, points=question.points.xy[marked], sound=not inside)
    scene = SquareScene(question, (nw[0], nw[1]), shade=False)
    return Judged(judgment, scene, partial(square_svg, question, marks))


def _square(answer: Any, points: list[Pair], k: int) -> Search[Judged]:
    question = posed(points, k)
    if answer is not None and not _is_corner(answer):
        why = "It must return a corner [x, y] in the window, or None if there is no empty square."
        draw = partial(square_svg, question, Marks())
        return Judged(Judgment(False, why, "form"), SquareScene(question), draw)
    corner = None if answer is None else (exact(answer[0]), exact(answer[1]))
    verdict = yield from grade_square(question, corner and Claim(*corner))
    kind = verdict.mistakes[0].kind if verdict.mistakes else ""
    why = " ".join(verdict.reasons()) or verdict.sentence
    if kind == "exists":
        facts = verdict.mistakes[0].facts
        why = f"But the {k} × {k} square at [{facts['x']}, {facts['y']}] is empty."
    elif kind:
        why = why.replace("It ", "But that square ", 1)
    return Judged(Judgment(verdict.right, why, kind), SquareScene(question, corner), verdict.draw)


def _is_corner(answer: Any) -> bool:
    if not isinstance(answer, list) or len(answer) != 2:
        return False
    return all(type(part) in (int, float) and abs(part) <= FARTHEST for part in answer)
