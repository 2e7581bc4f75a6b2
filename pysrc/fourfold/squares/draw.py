"""The picture of points, and the empty space among them."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fourfold.core import Impossible, Outcome, Solved, answer_in
from fourfold.formats.svg import ACCENT, INK, PAPER, Frame, as_text, document
from fourfold.geometry.rectangle import Rectangle
from fourfold.squares.question import Question

ROOM = "#2a9d94"
TYPE_SIZE, LINE_HEIGHT, LETTER_WIDTH = 17, 24, 9.5
LEAST_TEXT_WIDTH = 500


@dataclass(frozen=True)
class Marks:
    """What is drawn over the points. A box is `x0 y0 x1 y1`."""

    found: Sequence[float] | None = None
    instead: Sequence[float] | None = None  # the largest square, when the size does not fit
    points: ArrayLike = ()  # that stop the box, or lie inside it
    room: ArrayLike = ()  # boxes that together cover wherever the size fits
    trail: ArrayLike = ()  # boxes that a search has tried
    captioned: bool = False  # whether the picture would mislead without its words


def square_svg(
    question: Question, outcome: Outcome[Rectangle], caption: str, y_up: bool = False
) -> str:
    """The points in their window, and the rectangle with the points that stop it."""
    failed = isinstance(outcome, Impossible)
    shown = outcome.witness if isinstance(outcome, Impossible) else answer_in(outcome)
    box = question.drawn(shown) if shown else None
    marks = Marks(
        found=None if failed else box,
        instead=box if failed else None,
        points=question.points.xy[question.stops(shown)] if shown else (),
        captioned=not isinstance(outcome, Solved),
    )
    return marked_svg(question, marks, caption, y_up)


def marked_svg(question: Question, marks: Marks, caption: str, y_up: bool) -> str:
    """The points in their window, under some marks."""
    window = question.window.grown(question.pixels, question.pixels)
    xy, bounds = question.points.xy, [float(bound) for bound in window.bounds]
    frame = Frame(bounds, y_up or question.degrees)
    shown = xy[((xy >= bounds[:2]) & (xy <= bounds[2:])).all(axis=1)]
    size = min(7, max(0.8, 170 / (len(shown) + 1) ** 0.5))
    parts = [
        _boxes(frame, bounds, f'fill="{PAPER}" stroke="{INK}"'),
        _boxes(frame, marks.room, f'fill="{ROOM}" fill-opacity=".2"'),
        dots(frame, shown, INK, size),
        _boxes(frame, marks.trail, f'fill="none" stroke="{INK}" stroke-opacity=".3"'),
        _boxes(frame, marks.found or (), f'fill="{ACCENT}" fill-opacity=".3" stroke="{ACCENT}"'),
        _boxes(frame, marks.instead or (), f'fill="none" stroke="{ACCENT}" stroke-dasharray="5 4"'),
    ]
    if len(marked := np.asarray(marks.points, dtype=np.float64).reshape(-1, 2)):
        parts.append(dots(frame, marked, ACCENT, size + 4))
    width, height = frame.width, frame.height
    if marks.captioned:
        width = max(width, LEAST_TEXT_WIDTH)
        for line in textwrap.wrap(caption, int(width / LETTER_WIDTH)):
            height += LINE_HEIGHT
            font = f'font-family="sans-serif" font-size="{TYPE_SIZE}" fill="{INK}"'
            parts.append(f'<text y="{height:.0f}" {font}>{as_text(line)}</text>')
    return document(width, height, caption, filter(None, parts))


def _boxes(frame: Frame, boxes: ArrayLike, paint: str) -> str:
    """Boxes as one path, so that their overlaps are no darker."""
    table = np.asarray(boxes, dtype=np.float64).reshape(-1, 4)
    corners = frame.place(table[:, [0, 1, 2, 1, 2, 3, 0, 3]].reshape(-1, 2))
    path = "".join(f"M{' '.join(corners[i : i + 4])}Z" for i in range(0, len(corners), 4))
    return path and f'<path d="{path}" {paint}/>'


def dots(frame: Frame, xy: NDArray[np.float64], color: str, size: float) -> str:
    """Points, as strokes of no length with round ends."""
    path = "".join(f"M{place}h0" for place in dict.fromkeys(frame.place(xy)))
    return f'<path d="{path}" stroke="{color}" stroke-width="{size:.1f}" stroke-linecap="round"/>'
