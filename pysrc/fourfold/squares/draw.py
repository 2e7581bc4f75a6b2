"""The picture of points, and the empty space among them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fourfold.core import Impossible, Outcome
from fourfold.formats.svg import ACCENT, ALARM, CALM, INK, PAPER, SIZE, Frame, document
from fourfold.geometry.outlines import box_rings
from fourfold.geometry.rectangle import Rectangle
from fourfold.squares.question import Bounds, Question
from fourfold.squares.search import describe, shown_of

ROOM, LAND = "#2a9d94", "#f6f2e8"


@dataclass(frozen=True)
class Marks:
    """What is drawn over the points. A box is `x0 y0 x1 y1`."""

    found: Bounds | None = None
    rim: Sequence[NDArray[np.float64]] = ()  # the rings of a circle, of which `found` is the box
    instead: Bounds | None = None  # the largest square, when the size does not fit
    points: ArrayLike = ()  # that stop the box, or lie inside it
    room: ArrayLike = ()  # boxes that together cover wherever the size fits
    trail: ArrayLike = ()  # boxes that a search has tried
    words: Sequence[str] = ()  # without which the picture would mislead
    sound: bool | None = None  # whether `found` is empty and in the window, if it was graded


def outcome_svg(question: Question, outcome: Outcome[Rectangle], y_up: bool = False) -> str:
    """The answer, or the square offered instead, with the points that stop it."""
    shown, failed = shown_of(outcome), isinstance(outcome, Impossible)
    box, sentences = question.drawn(shown) if shown else None, describe(question, outcome)
    marks = Marks(
        found=None if failed else box,
        instead=box if failed else None,
        points=question.points.xy[question.stops(shown)] if shown else (),
        words=() if outcome else sentences,
    )
    return square_svg(question, marks, " ".join(sentences), y_up)


def square_svg(
    question: Question, marks: Marks, caption: str, y_up: bool = False, side: float = SIZE
) -> str:
    """The points in their window, under some marks. A graded answer is shown close up."""
    window = np.array(question.window.grown(question.pixels, question.pixels).bounds, dtype=float)
    graded = marks.sound is not None
    view = _close_up(np.array(marks.found), window) if graded else window
    frame, xy = Frame(view, y_up or question.degrees, side), question.points.xy
    shown = xy[((xy >= view[:2]) & (xy <= view[2:])).all(axis=1)]
    size = min(7, max(0.8, 170 / (len(shown) + 1) ** 0.5))
    color = CALM if marks.sound else ACCENT
    tint = f'fill="{color}" fill-opacity=".3" stroke="{color}"'
    parts = [
        _outline(frame, question) or _boxes(frame, window, f'fill="{PAPER}" stroke="{INK}"'),
        _boxes(frame, marks.room, f'fill="{ROOM}" fill-opacity=".2"'),
        _dots(frame, shown, INK, size),
        _boxes(frame, marks.trail, f'fill="none" stroke="{INK}" stroke-opacity=".3"'),
        _rings(frame, marks.rim, tint) or _boxes(frame, marks.found or (), tint),
        _boxes(frame, marks.instead or (), f'fill="none" stroke="{ACCENT}" stroke-dasharray="5 4"'),
        _dots(frame, marks.points, ALARM if graded else ACCENT, size + (6 if graded else 4)),
    ]
    return document(frame.width, frame.height, caption, filter(None, parts), marks.words)


def _close_up(box: NDArray[np.float64], window: NDArray[np.float64]) -> NDArray[np.float64]:
    """The box with three of its sides around it, as far as the window goes."""
    reach = 3 * (box[2:] - box[:2]).max()
    low = np.maximum(box[:2] - reach, np.minimum(window, box)[:2])
    high = np.minimum(box[2:] + reach, np.maximum(window, box)[2:])
    return np.concatenate([low, high])


def _outline(frame: Frame, question: Question) -> str:
    """The outline's inside as paper, and its walls."""
    if not question.within:
        return ""
    from fourfold.squares.clearing.picture import drawn_outline

    drawn = drawn_outline(question, question.within)
    rings, ends = np.split(drawn["xy"], drawn["ring_starts"][1:-1]), frame.place(drawn["walls"])
    walls = "".join(
        f" {head}" if tail == last else f"M{tail} {head}"
        for last, tail, head in zip(["", *ends[1::2]], ends[::2], ends[1::2])
    )
    inside = _rings(frame, rings, f'fill="{LAND}" fill-rule="evenodd"')
    return f'{inside}\n<path d="{walls}" fill="none" stroke="{INK}"/>'


def _rings(frame: Frame, rings: Sequence[NDArray[np.float64]], paint: str) -> str:
    path = "".join(map(frame.ring, rings))
    return path and f'<path d="{path}" {paint}/>'


def _boxes(frame: Frame, boxes: ArrayLike, paint: str) -> str:
    """Boxes as one path, so that their overlaps are no darker."""
    corners = frame.place(box_rings(boxes))
    path = "".join(f"M{' '.join(corners[i : i + 4])}Z" for i in range(0, len(corners), 4))
    return path and f'<path d="{path}" {paint}/>'


def _dots(frame: Frame, xy: ArrayLike, color: str, size: float) -> str:
    """Points, as strokes of no length with round ends."""
    places = frame.place(np.asarray(xy, dtype=np.float64).reshape(-1, 2))
    path = "".join(f"M{place}h0" for place in dict.fromkeys(places))
    paint = f'stroke="{color}" stroke-width="{size:.1f}" stroke-linecap="round"'
    return path and f'<path d="{path}" {paint}/>'
