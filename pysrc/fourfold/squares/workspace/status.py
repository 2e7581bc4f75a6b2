"""What the page shows and says of a set of points."""

import numpy as np

from fourfold.core import Impossible, Outcome, Search, Solved
from fourfold.core.wire import Update
from fourfold.core.words import counted
from fourfold.geometry.points import Point
from fourfold.geometry.rectangle import Rectangle
from fourfold.squares.check import points_inside
from fourfold.squares.ground import GroundQuestion
from fourfold.squares.question import Question
from fourfold.squares.scene import SquareScene, describe
from fourfold.squares.sentences import place_of
from fourfold.squares.solve.shading import Floats
from fourfold.squares.workspace.findings import Findings

TOO_LARGE: Update = {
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


def judge(scene: SquareScene, findings: Findings) -> Search[Update]:
    """The answer for a scene, without its shading."""
    if is_too_large(scene.question):
        return TOO_LARGE
    if scene.probe:
        return _probed(scene.question, scene.probe)
    return _searched(scene.question, (yield from findings.outcome()))


def drawn_room(question: Question, corners: Floats) -> Update:
    """The shading. Like `Question.drawn`, it starts half a pixel early."""
    size = [float(side) - question.pixels for side in question.size or ()]
    return {"corners": corners + 0.5 * question.pixels, "size": size}


def _searched(question: Question, outcome: Outcome[Rectangle]) -> Update:
    sentence, _, more = describe(question, outcome).partition(". ")
    update: Update = {"status": outcome.status, "sentence": sentence + "." * bool(more)}
    if isinstance(outcome, Solved):
        stops = [] if question.k else question.stops(outcome.answer)
        return {**update, "found": question.drawn(outcome.answer), "marked": _indices(stops)}
    if isinstance(outcome, Impossible) and outcome.witness:
        best = outcome.witness
        marked = _indices(question.stops(best))
        return {**update, "notes": [more], "instead": question.drawn(best), "marked": marked}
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
    sentence = f"The {noun} at {place_of(question.told(probe))} {verdict}."
    picture = {"found": question.drawn(probe), "marked": _indices(inside)}
    return {"status": status, "sentence": sentence, **picture}


def _indices(indices: list[int]) -> np.ndarray:
    return np.array(indices, dtype=np.int32)
