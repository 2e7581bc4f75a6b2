"""The picture of points, and the empty space among them."""

import numpy as np
from numpy.typing import NDArray

from fourfold.formats.svg import ACCENT, INK, PAPER, Frame, document
from fourfold.geometry.rectangle import Rectangle
from fourfold.squares.question import Question


def square_svg(
    question: Question, found: Rectangle | None, caption: str, y_up: bool = False
) -> str:
    """The points in their window, and the rectangle with the points that stop it."""
    xy, bounds = question.points.xy, [float(bound) for bound in question.field.bounds]
    frame = Frame(bounds, y_up)
    shown = xy[((xy >= bounds[:2]) & (xy <= bounds[2:])).all(axis=1)]
    size = min(7, max(0.8, 170 / (len(shown) + 1) ** 0.5))
    parts = [f'<path d="{frame.box(bounds)}" fill="{PAPER}" stroke="{INK}"/>']
    parts.append(dots(frame, shown, INK, size))
    if found:
        path = frame.box(float(bound) - 0.5 * question.pixels for bound in found.bounds)
        parts.append(f'<path d="{path}" fill="{ACCENT}" fill-opacity=".3" stroke="{ACCENT}"/>')
        parts.append(dots(frame, xy[question.stops(found)], ACCENT, size + 4))
    return document(frame.width, frame.height, caption, parts)


def dots(frame: Frame, xy: NDArray[np.float64], color: str, size: float) -> str:
    """Points, as strokes of no length with round ends."""
    path = "".join(f"M{place}h0" for place in dict.fromkeys(frame.place(xy)))
    return f'<path d="{path}" stroke="{color}" stroke-width="{size:.1f}" stroke-linecap="round"/>'
