"""An answer with its mistakes marked."""

from collections.abc import Sequence

from fourfold.formats import svg
from fourfold.formats.palettes import BLANK_FILL, piece_fills
from fourfold.formats.svg import HATCHING, INK, SIZE, bold, document
from fourfold.polyforms.shapes import Cell, extent
from fourfold.tiling.answers import Patch
from fourfold.tiling.check import TilingReport
from fourfold.tiling.draw import outline, squares
from fourfold.tiling.puzzle import Puzzle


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
    parts += [bold("".join(marks), side / 14), "</g>"]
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
