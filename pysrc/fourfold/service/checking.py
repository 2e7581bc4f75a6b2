"""Checking a student's answer against the scene in view."""

from typing import Any

from fourfold.formats.answers.shapes import read_shapes
from fourfold.formats.answers.square import read_claim
from fourfold.formats.text import decode
from fourfold.grading.coloring import grade_coloring
from fourfold.grading.shapes import grade_shapes
from fourfold.grading.square import grade_square
from fourfold.grading.tiling import grade_tiling
from fourfold.grading.verdict import Verdict
from fourfold.scene.map import MapScene
from fourfold.scene.polyominoes import PolyominoScene
from fourfold.scene.square import SquareScene
from fourfold.search import InputError, Search
from fourfold.service.wire import Message
from fourfold.service.workspace import Workspace


def check(workspace: Workspace[Any], answer: bytes) -> Search[Message]:
    """A verdict with its reasons and its picture, or why there can be none."""
    try:
        verdict = yield from _grade(workspace, decode(answer))
    except InputError as error:
        cause = str(error)
        reasons = [f"{cause[0].upper()}{cause[1:]}."]
        return {"verdict": "unread", "sentence": "This could not be checked.", "reasons": reasons}
    return {
        "verdict": "right" if verdict.right else "wrong",
        "sentence": verdict.sentence,
        "reasons": list(verdict.reasons()),
        "svg": verdict.svg(),
    }


def _grade(workspace: Workspace[Any], text: str) -> Search[Verdict]:
    match scene := workspace.scene():
        case SquareScene(question=question):
            claim = read_claim(text, question.pixels)
            return (yield from grade_square(question, claim, scene.y_up))
        case MapScene():
            built, _, wishes = yield from scene.load(getattr(workspace, "built", None))
            return (yield from grade_coloring(built.regions, wishes, text))
        case PolyominoScene():
            return (yield from grade_shapes(scene.n, scene.kind, read_shapes(text), scene.filter))
        case _:
            return (yield from grade_tiling(scene.puzzle, text))
