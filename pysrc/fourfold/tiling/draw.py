"""The picture of a tiling: its colors, which the page shares, and its SVG."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypedDict

from fourfold.core import Solved, finish
from fourfold.formats.palettes import BLANK_FILL, piece_fills
from fourfold.formats.svg import (
    ACCENT,
    HATCHING,
    INK,
    NARROWEST_WORDS,
    SIZE,
    bold,
    document,
    label,
    title,
)
from fourfold.geometry.graphs import graph_of
from fourfold.maps.solve import search_coloring
from fourfold.polyforms.draw import faces, outline
from fourfold.polyforms.lattice import Cell, Shape, edge_neighbors
from fourfold.polyforms.shapes import extent
from fourfold.tiling.check import TilingReport
from fourfold.tiling.presets import calendar_labels
from fourfold.tiling.puzzle import Obstacle, ObstacleKind, Placement, Puzzle

FEW_PIECES = 2
CELL_LINES = "#ffffff"
TRAY_CELL, TRAY_GAP = 16, 24


class ShownPlacement(TypedDict):
    piece: int
    cells: tuple[Cell, ...]
    fill: str


class ShownObstacle(TypedDict):
    kind: ObstacleKind
    cells: tuple[Cell, ...]
    pieces: tuple[int, ...]


class Marks(NamedTuple):
    """What a picture may show besides the pieces. With `words` above it, it has its tray below.

    A checked answer has a `report` of its mistakes, and its own `labels` for its placements.
    """

    words: Sequence[str] = ()
    obstacle: Obstacle | None = None
    report: TilingReport | None = None
    labels: Sequence[str] = ()
    fills: Sequence[str] = ()


NO_MARKS = Marks()


def tiling_fills(puzzle: Puzzle, tiling: Sequence[Placement]) -> list[str]:
    """Each piece has its color. With only a kind or two, the tiling is colored as a map."""
    colors: Sequence[int] = [piece for piece, _ in tiling]
    if len(puzzle.pieces) <= FEW_PIECES:
        owner = {cell: index for index, (_, cells) in enumerate(tiling) for cell in cells}
        pairs = [(owner[a], owner[b]) for a in owner for b in edge_neighbors(a) if b in owner]
        outcome = finish(search_coloring(graph_of(len(tiling), pairs)))
        colors = outcome.answer.colors if isinstance(outcome, Solved) else colors
    fills = piece_fills(max(colors, default=0) + 1)
    return [fills[color] for color in colors]


def tiling_svg(
    puzzle: Puzzle, placed: Sequence[Placement], caption: str = "A tiling", marks: Marks = NO_MARKS
) -> str:
    """The board, wherever on the grid it lies, with the pieces and the marks on it."""
    dates, (right, bottom) = calendar_labels(puzzle), extent(puzzle.board or ((0, 0),))
    off_board = marks.report.off_board if marks.report else ()
    stray = [(x, y) for x, y in off_board if -3 <= x < right + 3 and -3 <= y < bottom + 3]
    xs, ys = zip(*[*puzzle.board, *dates, *stray] or [(0, 0)])
    columns, rows = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    roomy = max(48, NARROWEST_WORDS // columns) if marks.words else 48
    side = max(4, min(roomy, SIZE // max(columns, rows)))

    def written(text: str, cell: Cell) -> str:
        return label(text, f"{(cell[0] + 0.5) * side:g} {(cell[1] + 0.5) * side:g}", side / 3)

    corner = f"translate({-min(xs) * side} {-min(ys) * side})"
    parts = [f'<g transform="{corner}" stroke-width="{side / 20:g}" stroke-linecap="round">']
    parts.append(_shape(puzzle.board, side, BLANK_FILL, "The board", lines=CELL_LINES))
    parts += [written(text, cell) for cell, text in dates.items()]
    names = marks.labels or [puzzle.pieces[piece].name for piece, _ in placed]
    for (_, cells), name, fill in zip(placed, names, marks.fills or tiling_fills(puzzle, placed)):
        parts.append(_shape(cells, side, fill, name))
        if (marks.labels or len(puzzle.pieces) > 1) and side >= 16:
            parts.append(written(name[:3] if marks.labels else name, _middle(cells)))
    if marks.obstacle and marks.obstacle.cells:
        parts.append(_obstacle(marks.obstacle, side))
    if report := marks.report:  # Gaps are hatched, wrong pieces ringed, and overlaps crossed.
        parts += [HATCHING, f'<path d="{faces(report.uncovered, side)}" fill="url(#hatch)"/>']
        rings = [outline(placed[k].cells, side) for k in report.misshapen]
        crosses = [_cross(cell, side) for cell in (*report.overlapped, *stray)]
        parts.append(bold("".join(rings + crosses), side / 14))
    parts.append("</g>")
    width, height = columns * side, rows * side
    is_full = sum(len(cells) for _, cells in placed) == len(puzzle.board) and not marks.obstacle
    spares = _spares(puzzle, placed, marks.obstacle) if marks.words and not is_full else ()
    x, y, room = 0, height + TRAY_GAP, max(width, NARROWEST_WORDS)
    for shape, drawn in spares:
        across, down = (TRAY_CELL * cells for cells in extent(shape))
        if x and x + across > room:
            x, y = 0, height + TRAY_GAP
        parts.append(f'<g transform="translate({x} {y})">{drawn}</g>')
        width, height, x = max(width, x + across), max(height, y + down), x + across + TRAY_GAP
    return document(width, height, caption, parts, marks.words)


def _middle(cells: Sequence[Cell]) -> Cell:
    x, y = (sum(values) / len(cells) for values in zip(*cells))
    return min(cells, key=lambda cell: (cell[0] - x) ** 2 + (cell[1] - y) ** 2)


def _obstacle(obstacle: Obstacle, side: int) -> str:
    """A checkerboard argument shades the cells of one color. Any other rings the cells at fault."""
    face = f'<path d="{faces(obstacle.cells, side)}"'
    if obstacle.kind == "checkerboard":
        return f'<g>{title("The dark cells")}{face} fill="{INK}" fill-opacity=".45"/></g>'
    ring = _ring(obstacle.cells, side)
    return f'<g>{title("The obstacle")}{face} fill="{ACCENT}" fill-opacity=".3"/>{ring}</g>'


def _spares(
    puzzle: Puzzle, placed: Sequence[Placement], obstacle: Obstacle | None
) -> Iterator[tuple[Shape, str]]:
    """The pieces that have a copy left, drawn small. Any at fault is ringed."""
    used, fills = Counter(piece for piece, _ in placed), piece_fills(len(puzzle.pieces))
    for k, piece in enumerate(puzzle.pieces):
        if used[k] != piece.most:
            drawn = _shape(piece.shape, TRAY_CELL, fills[k], f"{piece.name}, in the tray")
            is_at_fault = obstacle and k in obstacle.pieces
            yield piece.shape, drawn + (_ring(piece.shape, TRAY_CELL) if is_at_fault else "")


def _cross(cell: Cell, side: int) -> str:
    x, y, arm = (cell[0] + 0.3) * side, (cell[1] + 0.3) * side, 0.4 * side
    return f"M{x:g} {y:g}l{arm:g} {arm:g}m0 -{arm:g}l-{arm:g} {arm:g}"


def _ring(cells: Sequence[Cell], side: int) -> str:
    paint = f'stroke="{ACCENT}" stroke-width="3" stroke-linecap="round"'
    return f'<path d="{outline(cells, side)}" {paint}/>'


def _shape(cells: Sequence[Cell], side: int, fill: str, name: str, lines: str = "none") -> str:
    face = f'<path d="{faces(cells, side)}" fill="{fill}" stroke="{lines}"/>'
    return (
        f'<g>{title(name)}{face}<path d="{outline(cells, side)}" fill="none" stroke="{INK}"/></g>'
    )
