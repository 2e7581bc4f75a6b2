"""What the page shows and says of a set of points."""

import numpy as np

from fourfold.formats.text import counted
from fourfold.geometry.points import Point
from fourfold.geometry.rectangle import Rectangle
from fourfold.scene.square import SquareScene, describe
from fourfold.search import Impossible, Search, Solved
from fourfold.service.workspace import Update
from fourfold.squares.check import points_inside
from fourfold.squares.fast import search_room
from fourfold.squares.question import Question, search_square
from fourfold.squares.sentences import place_of


def judge(scene: SquareScene, with_room: bool = True) -> Search[Update]:
    """The answer for a scene. Without `with_room`, the page's shading is still good."""
    question = scene.question
    update = _probed(question, scene.probe) if scene.probe else (yield from _searched(question))
    if not (scene.shade and question.size and (scene.probe or update["status"] == "solved")):
        return {**update, "room": None}
    if with_room:
        corners = yield from search_room(question.points, question.field, *question.size)
        width, height = (float(side) - question.pixels for side in question.size)
        update["room"] = {"corners": corners + 0.5 * question.pixels, "size": [width, height]}
    return update


def _searched(question: Question) -> Search[Update]:
    outcome = yield from search_square(question)
    sentence, _, more = describe(question, outcome).partition(". ")
    update: Update = {"status": outcome.status, "sentence": sentence + "." * bool(more)}
    if isinstance(outcome, Solved):
        stops = [] if question.k else question.stops(outcome.answer)
        return {**update, "found": drawn(question, outcome.answer), "marked": _indices(stops)}
    if isinstance(outcome, Impossible) and outcome.witness:
        best = outcome.witness
        marked = _indices(question.stops(best))
        return {**update, "notes": [more], "instead": drawn(question, best), "marked": marked}
    return update


def _probed(question: Question, corner: Point) -> Update:
    probe = Rectangle(*corner, question.k or 0, question.height or question.k or 0)
    inside = points_inside(question.points, *question.space_of(probe).bounds)
    noun = "square" if probe.width == probe.height else "rectangle"
    if not question.field.holds(question.space_of(probe)):
        status, verdict = "impossible", "leaves the window"
    elif inside:
        status, verdict = "impossible", f"holds {counted(len(inside), 'point')}"
    else:
        status, verdict = "solved", "is empty"
    sentence = f"The {noun} at {place_of(probe)} {verdict}."
    picture = {"found": drawn(question, probe), "marked": _indices(inside)}
    return {"status": status, "sentence": sentence, **picture}


def drawn(question: Question, found: Rectangle) -> list[float]:
    """A pixel is drawn around its point, so a block starts half a pixel early."""
    return [float(bound) - 0.5 * question.pixels for bound in found.bounds]


def _indices(indices: list[int]) -> np.ndarray:
    return np.array(indices, dtype=np.int32)
