"""The stage of the Empty square tab, as an SVG file."""

import numpy as np

from fourfold.core.wire import Update
from fourfold.squares.draw import Marks, marked_svg
from fourfold.squares.scene import SquareScene


def answer_picture(scene: SquareScene, answer: Update) -> Update:
    """The file for an answer, as the page got it."""
    room = answer["room"]
    marks = Marks(
        found=answer.get("found"),
        instead=answer.get("instead"),
        points=scene.question.points.xy[answer.get("marked", [])],
        room=room["corners"] + np.array([0, 0, *room["size"]]) if room else (),
        captioned=answer["status"] != "solved",
    )
    return _file(scene, marks, " ".join([answer["sentence"], *answer.get("notes", [])]))


def step_picture(scene: SquareScene, step: Update) -> Update:
    """The file for a step of the player."""
    tried = step["picture"]
    marks = Marks(tried["box"], points=tried["blocker"] or (), trail=tried["trail"], captioned=True)
    return _file(scene, marks, step["sentence"])


def _file(scene: SquareScene, marks: Marks, caption: str) -> Update:
    return {"name": "square.svg", "text": marked_svg(scene.question, marks, caption, scene.y_up)}
