"""Checking a student's answer against the scene in view.

The answer is a text, or what a scene shows: that of a link or a saved file, or with no
text at all, the one in view.
"""

import json
import re
from operator import attrgetter
from typing import Any

from fourfold.formats.answers.shapes import read_shapes
from fourfold.formats.answers.square import Claim, read_claim
from fourfold.formats.palettes import fills, names
from fourfold.formats.puzzle import solution_fields
from fourfold.formats.text import decode
from fourfold.geometry.rectangle import Rectangle
from fourfold.grading.coloring import grade_coloring, grade_labels
from fourfold.grading.shapes import grade_shapes
from fourfold.grading.square import grade_square
from fourfold.grading.tiling import grade_tiling
from fourfold.grading.verdict import Verdict
from fourfold.maps.coloring import BLANK
from fourfold.scene import Scene, is_scene, read_link, read_scene
from fourfold.scene.map import MapScene
from fourfold.scene.polyominoes import PolyominoScene
from fourfold.scene.square import SquareScene
from fourfold.scene.tiling import TilingScene
from fourfold.search import InputError, Search
from fourfold.service.wire import Message
from fourfold.service.workspace import Workspace

ASKED = attrgetter("given_points", "given_window", "degrees", "pixels", "k", "height", "rectangle")
TABS = {"square": "Empty square", "map": "Map", "polyominoes": "Polyominoes", "tiling": "Tiling"}
LINK = re.compile(rf"\s*(?:<?https?://|(?:\S*#)?(?:{'|'.join(TABS)})=eJ)")  # as zlib's data begins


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
        "swatches": {name: {"name": name, "fill": fill} for name, fill in verdict.swatches.items()},
        "svg": verdict.svg(),
    }


def _grade(workspace: Workspace[Any], text: str) -> Search[Verdict]:
    scene, built = workspace.scene(), getattr(workspace, "built", None)
    if not text.strip():
        return _grade_scene(scene, scene, built)
    if LINK.match(text):
        return _grade_scene(scene, read_link(text), built)
    if is_scene(text):
        return _grade_scene(scene, read_scene(text), built)
    return _grade_text(scene, text, built)


def _grade_text(scene: Any, text: str, built: Any) -> Search[Verdict]:
    match scene:
        case SquareScene(question=question):
            claim = read_claim(text, question.pixels)
            return (yield from grade_square(question, claim, scene.y_up))
        case MapScene():
            built, _, wishes = yield from scene.load(built)
            return (yield from grade_coloring(built.regions, wishes, text))
        case PolyominoScene():
            return (yield from grade_shapes(scene.n, scene.kind, read_shapes(text), scene.filter))
        case _:
            return (yield from grade_tiling(scene.question, text))


def _grade_scene(scene: Scene, answer: Scene, built: Any) -> Search[Verdict]:
    """Judge what `answer` shows by the rules of `scene`."""
    match scene, answer:
        case SquareScene(), SquareScene():
            return _grade_dragged(scene, answer)
        case MapScene(), MapScene():
            return _grade_colored(scene, answer, built)
        case TilingScene(), TilingScene():
            return _grade_placed(scene, answer)
        case PolyominoScene(), PolyominoScene():
            raise InputError("the shapes on this tab are Fourfold's own: paste your list of shapes")
    raise _another_problem(f"it belongs on the {TABS[answer.type]} tab")


def _grade_dragged(scene: SquareScene, answer: SquareScene) -> Search[Verdict]:
    question = scene.question
    if ASKED(answer.question) != ASKED(question):
        raise _another_problem("its points, window or size are not those in view")
    if answer.probe is None:
        how = "drag the square, or type its corner" if question.k else "type its size and corner"
        raise InputError(f"there is no answer of your own yet: {how}")
    corner = question.told(Rectangle(*answer.probe, 0, 0))
    return grade_square(question, Claim(corner.x, corner.y), scene.y_up)


def _grade_colored(scene: MapScene, answer: MapScene, built: Any) -> Search[Verdict]:
    built, _, wishes = yield from scene.load(built)
    answered, colors, _ = yield from answer.load(built)
    if list(map(sorted, answered.graph)) != list(map(sorted, built.graph)):
        raise _another_problem("its map is not the one in view")
    count = max(colors, default=BLANK) + 1
    called = names(count, answer.palette)
    labels = [None if color == BLANK else called[color] for color in colors]
    paints = dict(zip(called, fills(count, answer.palette), strict=True))
    return (yield from grade_labels(built.regions, wishes, labels, paints))


def _grade_placed(scene: TilingScene, answer: TilingScene) -> Search[Verdict]:
    if answer.puzzle != scene.puzzle:
        raise _another_problem("its board, pieces or rules are not those in view")
    if not answer.placed:
        raise InputError("no piece is on the board yet: place some, or type your tiling")
    return grade_tiling(scene.question, json.dumps(solution_fields(answer.puzzle, answer.placed)))


def _another_problem(why: str) -> InputError:
    return InputError(f"that is an answer to another problem: {why}")
