"""An answer with its mistakes marked."""

import numpy as np
from numpy.typing import NDArray

from fourfold.formats.svg import ACCENT, ALARM, CALM, INK, PAPER, Frame, document
from fourfold.geometry.rectangle import Rectangle
from fourfold.squares.draw import dots
from fourfold.squares.question import Question


def marked_square(
    question: Question, square: Rectangle | None, inside: list[int], y_up: bool, caption: str
) -> str:
    """The square and the points around it, with the points inside it large."""
    xy, window = question.points.xy, np.array(question.field.bounds, dtype=np.float64)
    box = np.array(square.bounds, dtype=np.float64) - question.pixels / 2 if square else window
    view = _close_up(box, window)
    frame = Frame(view, y_up)
    shown = xy[((xy >= view[:2]) & (xy <= view[2:])).all(axis=1)]
    size = min(7, max(0.8, 170 / (len(shown) + 1) ** 0.5))
    parts = [f'<path d="{frame.box(window)}" fill="{PAPER}" stroke="{INK}"/>']
    parts.append(dots(frame, shown, INK, size))
    if square:
        is_sound = not inside and question.field.holds(question.space_of(square))
        color = CALM if is_sound else ACCENT
        paint = f'fill="{color}" fill-opacity=".25" stroke="{color}" stroke-width="2.5"'
        parts += [f'<path d="{frame.box(box)}" {paint}/>', dots(frame, xy[inside], ALARM, size + 6)]
    return document(frame.width, frame.height, caption, parts)


def _close_up(box: NDArray[np.float64], window: NDArray[np.float64]) -> list[float]:
    """The box with three of its sides around it, as far as the window goes."""
    reach = 3 * (box[2:] - box[:2]).max()
    low = np.maximum(box[:2] - reach, np.minimum(window, box)[:2])
    high = np.minimum(box[2:] + reach, np.maximum(window, box)[2:])
    return [*low, *high]
