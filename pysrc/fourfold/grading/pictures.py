"""Answers with their mistakes marked. A mark is a shape as well as a color."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fourfold.formats import mapmarks, svg
from fourfold.formats.answers.tiling import Patch
from fourfold.formats.mapsvg import Drawing
from fourfold.formats.palettes import BLANK_FILL, piece_fills
from fourfold.formats.squaresvg import dots
from fourfold.formats.svg import ACCENT, INK, PAPER, SIZE, Frame, document
from fourfold.formats.tilingsvg import outline, squares
from fourfold.geometry.rectangle import Rectangle
from fourfold.maps.labels import place_labels
from fourfold.maps.regions import Map, Outlines
from fourfold.polyominoes.shapes import Cell, extent
from fourfold.polyominoes.tiling.check import TilingReport
from fourfold.polyominoes.tiling.puzzle import Puzzle
from fourfold.search import finish
from fourfold.squares.question import Question

ALARM, CALM = "#c4200f", "#4a9c9b"
MOST_TAGS = 60
FADED = ' fill-opacity=".25" stroke-opacity=".4"'
HATCHING = (
    '<pattern id="hatch" width="7" height="7" patternUnits="userSpaceOnUse" '
    f'patternTransform="rotate(45)"><path d="M3 0v7" stroke="{ALARM}" stroke-width="2"/></pattern>'
)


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


def marked_map(
    regions: Map,
    outlines: Outlines,
    paints: Sequence[str | None],
    clashes: Sequence[tuple[int, int]],
    caption: str,
) -> str:
    """The map in the student's colors: blanks hatched, and all faded but the clashes."""
    clashing = {region for pair in clashes for region in pair}
    at_fault = {k: regions.label(k) for k, fill in enumerate(paints) if k in clashing or not fill}
    labels = finish(place_labels(outlines, at_fault)) if 0 < len(at_fault) <= MOST_TAGS else []
    drawing = Drawing(regions, outlines, labels)
    frame, rings = drawing.frame, drawing.rings
    faded = {k: FADED for k in range(len(paints)) if at_fault and k not in at_fault}
    borders = (
        _border(frame, rings[a], rings[b]) or drawing.through(drawing.spot(a), drawing.spot(b))
        for a, b in drawing.drawable(clashes)
    )
    parts = [
        HATCHING,
        *drawing.land([fill or "url(#hatch)" for fill in paints], faded),
        _bold("".join(borders), 2 + 3 * drawing.line),
        *mapmarks.labels(labels, frame, {}),
    ]
    return document(frame.width, frame.height, caption, parts)


def _border(frame: Frame, one: list[NDArray[np.float64]], other: list[NDArray[np.float64]]) -> str:
    """Path data for the edges of one region that have both ends on the other."""
    shared = {corner for ring in other for corner in frame.place(ring)}
    rings = [frame.place(ring) for ring in one]
    edges = (edge for ring in rings for edge in zip(ring, ring[1:] + ring[:1], strict=True))
    return "".join(f"M{a} {b}" for a, b in edges if a != b and a in shared and b in shared)


def _bold(path: str, width: float) -> str:
    """A red line with a pale rim, which shows on any color."""
    return "".join(
        f'<path d="{path}" fill="none" stroke="{color}" stroke-width="{thickness:.1f}" '
        'stroke-linecap="round"/>'
        for color, thickness in ((PAPER, 1.9 * width), (ALARM, width))
    )


def marked_tiling(
    puzzle: Puzzle, patches: Sequence[Patch], report: TilingReport, caption: str
) -> str:
    """The pieces on the board: wrong ones ringed, gaps hatched, and overlaps crossed."""
    right, bottom = extent(puzzle.board)
    stray = [(x, y) for x, y in report.off_board if -3 <= x < right + 3 and -3 <= y < bottom + 3]
    xs, ys = zip(*puzzle.board, *stray, strict=True)
    width, height = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    side = max(4, min(64, SIZE // max(width, height)))
    parts = [HATCHING, f'<g transform="translate({-min(xs) * side} {-min(ys) * side})">']
    parts.append(f'<path d="{squares(puzzle.board, side)}" fill="{BLANK_FILL}"/>')
    labels = list(dict.fromkeys(patch.label for patch in patches))
    paints = dict(zip(labels, piece_fills(len(labels)), strict=True))
    parts += [_piece(patch, side, paints[patch.label]) for patch in patches]
    parts.append(f'<path d="{squares(report.uncovered, side)}" fill="url(#hatch)"/>')
    marks = [outline(patches[k].cells, side) for k in report.misshapen]
    marks += [_cross(cell, side) for cell in (*report.overlapped, *stray)]
    parts += [_bold("".join(marks), side / 14), "</g>"]
    return document(width * side, height * side, caption, parts)


def _piece(patch: Patch, side: int, fill: str) -> str:
    (x, y), label = patch.cells[0], svg.as_text(patch.label[:3])
    return (
        f'<path d="{squares(patch.cells, side)}" fill="{fill}"/>'
        f'<path d="{outline(patch.cells, side)}" stroke="{INK}" stroke-width="{side / 30:g}"/>'
        f'<text x="{(x + 0.5) * side}" y="{(y + 0.62) * side:g}" font-size="{side / 3:g}" '
        f'font-family="sans-serif" text-anchor="middle" fill="{INK}">{label}</text>'
    )


def _cross(cell: Cell, side: int) -> str:
    x, y, arm = (cell[0] + 0.3) * side, (cell[1] + 0.3) * side, 0.4 * side
    return f"M{x:g} {y:g}l{arm:g} {arm:g}m0 -{arm:g}l-{arm:g} {arm:g}"
