"""An outcome in the page, and as SVG."""

import numpy as np

from fourfold.core import Outcome, Solved
from fourfold.squares.clearing.picture import drawn
from fourfold.squares.clearing.search import stops
from fourfold.squares.clearing.shapes import Clearing
from fourfold.squares.clearing.words import describe, nearness
from fourfold.squares.question import Question
from fourfold.squares.search import shown_of
from fourfold.squares.wire import SquareUpdate


def update_of(question: Question, outcome: Outcome[Clearing]) -> SquareUpdate:
    """The answer, or the square offered instead, with the points that stop it."""
    sentence, *notes = describe(question, outcome)
    update: SquareUpdate = {"status": outcome.status, "sentence": sentence}
    if notes:
        update["notes"] = notes
    if not (shown := shown_of(outcome)):
        return update
    box, rim = drawn(question, shown)
    if question.k and isinstance(outcome, Solved):
        return {**update, "found": box}
    update["instead" if question.k else "found"] = box
    marked = np.array(stops(question, shown), dtype=np.int32)
    return {**update, "rim": rim, "marked": marked, "nearness": nearness(shown)}


def outcome_svg(question: Question, outcome: Outcome[Clearing], y_up: bool = False) -> str:
    """The same, as a picture."""
    from fourfold.squares.draw import Marks, square_svg  # the page's answer does without it

    update, sentences = update_of(question, outcome), describe(question, outcome)
    marks = Marks(
        found=update.get("found"),
        rim=update.get("rim", ()),
        instead=update.get("instead"),
        points=question.points.xy[update.get("marked", [])],
        words=() if outcome else sentences,
    )
    return square_svg(question, marks, " ".join(sentences), y_up)
