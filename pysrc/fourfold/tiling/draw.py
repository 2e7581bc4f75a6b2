"""The picture of a tiling: its colors, which the page shares, and its SVG."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypedDict

from fourfold.core import finish
from fourfold.core.outcomes import answer_in
from fourfold.formats.palettes import BLANK_FILL, piece_fills
from fourfold.formats.svg import ACCENT, HATCHING, INK, NARROWEST_WORDS, SIZE, bold, document, title
from fourfold.geometry.graphs import graph_of
from fourfold.maps.solve import search_coloring
from fourfold.polyforms.grids import CUBE
from fourfold.polyforms.lattice import Cell
from fourfold.tiling.check import TilingReport
from fourfold.tiling.painting import (
    STRIPES,
    Drawing,
    Painter,
    in_rows,
    solid_drawing,
    spare_drawing,
)
from fourfold.tiling.presets import calendar_labels
from fourfold.tiling.puzzle import Obstacle, ObstacleKind, Placement, Puzzle, cells_covered

FEW_PIECES = 2
LARGEST_CELL, TRAY_CELL, TRAY_GAP = 48, 16, 24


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
        around = puzzle.lattice.neighbors
        pairs = [(owner[a], owner[b]) for a in owner for b in around(a) if b in owner]
        coloring = answer_in(finish(search_coloring(graph_of(len(tiling), pairs))))
        colors = coloring.colors if coloring else colors
    fills = piece_fills(max(colors, default=0) + 1)
    return [fills[color] for color in colors]


def tiling_svg(
    puzzle: Puzzle, placed: Sequence[Placement], caption: str = "A tiling", marks: Marks = NO_MARKS
) -> str:
    """The board, wherever on the grid it lies, with the pieces and the marks on it.

    Cubes are shown twice: in layers from the lowest, and as a solid.
    """
    fills = marks.fills or tiling_fills(puzzle, placed)
    board = _board(puzzle, placed, fills, marks)
    room, below = max(board.width, NARROWEST_WORDS), []
    if puzzle.lattice is CUBE and puzzle.board:
        below.append(_solid(puzzle, placed, fills))
    if marks.words and (marks.obstacle or cells_covered(placed) != len(puzzle.board)):
        below.append(in_rows(_spares(puzzle, placed, marks.obstacle), room, TRAY_GAP))
    parts, (_, width, height) = [board.svg], board
    for drawing in (one for one in below if one.svg):
        parts.append(drawing.at(0, height + TRAY_GAP))
        width, height = max(width, drawing.width), height + TRAY_GAP + drawing.height
    return document(width, height, caption, parts, marks.words)


def _board(
    puzzle: Puzzle, placed: Sequence[Placement], fills: Sequence[str], marks: Marks
) -> Drawing:
    dates, givens = calendar_labels(puzzle), set(puzzle.givens)
    stray = _near(puzzle, marks.report.off_board if marks.report else ())
    painter = Painter(puzzle, [*dates, *stray])
    roomy = NARROWEST_WORDS / painter.columns if marks.words else 0
    painter.fitted(SIZE, SIZE, max(LARGEST_CELL, roomy))
    parts = [*([STRIPES] if givens else []), painter.board()]
    parts += [painter.written(text, cell) for cell, text in dates.items()]
    names = marks.labels or [puzzle.pieces[piece].name for piece, _ in placed]
    for one, name, fill in zip(placed, names, fills):
        parts.append(painter.piece(one.cells, fill, name, one in givens))
        if marks.labels or len(puzzle.pieces) > 1:
            parts += painter.names(one.cells, name[:8] if marks.labels else name)
    if marks.obstacle and marks.obstacle.cells:
        parts.append(_obstacle(painter, marks.obstacle))
    if report := marks.report:  # Gaps are hatched, wrong pieces ringed, and overlaps crossed.
        parts += [HATCHING, f'<path d="{painter.faces(report.uncovered)}" fill="url(#hatch)"/>']
        rings = [painter.outline(placed[k].cells) for k in (*report.misshapen, *report.miscolored)]
        crosses = [_cross(painter, cell) for cell in (*report.overlapped, *stray)]
        parts.append(bold("".join(rings + crosses), painter.side / 14))
    return painter.framed(parts)


def _near(puzzle: Puzzle, cells: Sequence[Cell]) -> list[Cell]:
    """Those of some cells that are close enough to the board to be in its picture."""
    spans = [range(min(values) - 3, max(values) + 4) for values in zip(*puzzle.board)]
    return [cell for cell in cells if all(value in span for value, span in zip(cell, spans))]


def _solid(puzzle: Puzzle, placed: Sequence[Placement], fills: Sequence[str]) -> Drawing:
    board = set(puzzle.board)
    colors = {c: fill for (_, cells), fill in zip(placed, fills) for c in cells if c in board}
    longest = max(max(values) - min(values) + 1 for values in zip(*board))
    side, ghost = (
        min(LARGEST_CELL, NARROWEST_WORDS / longest),
        () if len(colors) == len(board) else puzzle.board,
    )
    return solid_drawing(colors or dict.fromkeys(board, BLANK_FILL), side, ghost)


def _obstacle(painter: Painter, obstacle: Obstacle) -> str:
    """A checkerboard argument shades the cells of one color. Any other rings the cells at fault."""
    face = f'<path d="{painter.faces(obstacle.cells)}"'
    if obstacle.kind == "checkerboard":
        return f'<g>{title("The dark cells")}{face} fill="{INK}" fill-opacity=".45"/></g>'
    ring = painter.ring(obstacle.cells)
    return f'<g>{title("The obstacle")}{face} fill="{ACCENT}" fill-opacity=".3"/>{ring}</g>'


def _spares(
    puzzle: Puzzle, placed: Sequence[Placement], obstacle: Obstacle | None
) -> Iterator[Drawing]:
    """The pieces that have a copy left, drawn small. Any at fault is ringed."""
    used, fills = Counter(piece for piece, _ in placed), piece_fills(len(puzzle.pieces))
    for k, piece in enumerate(puzzle.pieces):
        if used[k] != piece.most:
            is_at_fault = obstacle is not None and k in obstacle.pieces
            yield spare_drawing(puzzle, piece, fills[k], TRAY_CELL, is_at_fault)


def _cross(painter: Painter, cell: Cell) -> str:
    (x, y), arm = painter.center(cell), 0.4 * painter.side
    return f"M{x - arm / 2:g} {y - arm / 2:g}l{arm:g} {arm:g}m0 -{arm:g}l-{arm:g} {arm:g}"
