"""What the page shows and says of a set of points."""

import numpy as np

from fourfold.core import Impossible, Outcome, Search, Solved
from fourfold.core.wire import Ints
from fourfold.core.words import counted
from fourfold.geometry.points import Point
from fourfold.geometry.rectangle import Rectangle
from fourfold.squares.check import points_inside
from fourfold.squares.ground import GroundQuestion
from fourfold.squares.question import Question
from fourfold.squares.scene import SquareScene
from fourfold.squares.search import describe, noun_of, place_of
from fourfold.squares.solve.shading import Floats
from fourfold.squares.wire import Room, SquareUpdate
from fourfold.squares.workspace.findings import Findings

TOO_LARGE: SquareUpdate = {
    "status": "stopped",
    "sentence": "This window is too large for a square on the ground.",
    "notes": [
        "Meridians close in toward the pole, so its sides would differ. Take a smaller window, "
        'or uncheck "Points are longitude and latitude" under Method and window.'
    ],
}


def is_too_large(question: Question) -> bool:
    """Whether the window holds too much of the globe to be searched."""
    return isinstance(question, GroundQuestion) and not question.chart.is_true


def judge(scene: SquareScene, findings: Findings) -> Search[SquareUpdate]:
    """The answer for a scene, without its shading."""
    if is_too_large(scene.question):
        return TOO_LARGE
    if scene.probe:
        return _probed(scene.question, scene.probe)
    return _searched(scene.question, (yield from findings.outcome()))


def drawn_room(question: Question, corners: Floats) -> Room:
    """The shading. Like `Question.drawn`, it starts half a pixel early."""
    width, height = map(float, question.asked or ())
    return {"corners": corners + 0.5 * question.pixels, "size": (width, height)}


def _searched(question: Question, outcome: Outcome[Rectangle]) -> SquareUpdate:
    sentence, *notes = describe(question, outcome)
    update: SquareUpdate = {"status": outcome.status, "sentence": sentence}
    if isinstance(outcome, Solved):
        stops = [] if question.k else question.stops(outcome.answer)
        return {**update, "found": question.drawn(outcome.answer), "marked": _indices(stops)}
    if isinstance(outcome, Impossible) and outcome.witness:
        best = outcome.witness
        marked = _indices(question.stops(best))
        return {**update, "notes": notes, "instead": question.drawn(best), "marked": marked}
    return update


def _probed(question: Question, corner: Point) -> SquareUpdate:
    probe = Rectangle(*corner, *question.asked or (0, 0))
    inside = points_inside(question.points, *question.space_of(probe).bounds)
    fault = f"holds {counted(len(inside), 'point')}" if inside else ""
    if not question.field.holds(question.space_of(probe)):
        fault = "leaves the window"
    place = place_of(question.told(probe))
    return {
        "status": "impossible" if fault else "solved",
        "sentence": f"The {noun_of(probe)} at {place} {fault or 'is empty'}.",
        "found": question.drawn(probe),
        "marked": _indices(inside),
    }


def _indices(indices: list[int]) -> Ints:
    return np.array(indices, dtype=np.int32)
