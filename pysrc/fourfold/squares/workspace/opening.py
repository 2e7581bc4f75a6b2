"""New points in the Empty square tab: which window they get, and which settings they keep."""

from dataclasses import replace

from fourfold.core import InputError
from fourfold.geometry.numbers import spelled
from fourfold.geometry.points import CLASSIC_WINDOW, Points
from fourfold.geometry.rectangle import Rectangle
from fourfold.squares.ground import ask_anywhere
from fourfold.squares.question import PIXEL_WINDOW, Question


def carried_over(
    old: Question, points: Points, degrees: bool, window: Rectangle | None = None
) -> tuple[Question, list[str]]:
    """The old question about new points, and a sentence for each setting that cannot stay."""
    new = ask_anywhere(degrees, points, window=window, method=old.method, rectangle=old.rectangle)
    notes = []
    side = min(new.window.width, new.window.height)
    if old.k is not None and side / 1000 <= old.k <= side:
        new = replace(new, k=old.k, height=old.height)
    elif old.k is not None:
        notes.append("The old size does not suit this window.")
    if old.pixels and (pixels := _as_pixels(new)):
        new = pixels
    elif old.pixels:
        notes.append("These points cannot be pixels.")
    return new, notes if window else [_window_taken(new), *notes]


def _as_pixels(question: Question) -> Question | None:
    window = PIXEL_WINDOW if question.window == CLASSIC_WINDOW else question.window
    try:
        return question.changed(pixels=True, window=window)
    except InputError:
        return None


def _window_taken(question: Question) -> str:
    window = question.given_window
    x0, y0, x1, y1 = map(spelled, window.bounds)
    kind = "the classic one" if window in (CLASSIC_WINDOW, PIXEL_WINDOW) else "their bounding box"
    return f"The window is {kind}, ({x0}, {y0}) to ({x1}, {y1})."
