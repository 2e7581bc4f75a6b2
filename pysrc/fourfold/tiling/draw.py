"""The picture of a tiling: its colors, which the page shares, and its SVG."""

from collections import Counter
from collections.abc import Sequence

from fourfold.core import Solved, finish
from fourfold.formats.palettes import BLANK_FILL, piece_fills
from fourfold.formats.svg import ACCENT, INK, NARROWEST_WORDS, SIZE, document, label, title
from fourfold.geometry.graphs import graph_of
from fourfold.maps.solve import search_coloring
from fourfold.polyforms.shapes import Cell, edge_neighbors, extent, slid
from fourfold.tiling.presets import calendar_labels
from fourfold.tiling.puzzle import Piece, Placement, Puzzle
from fourfold.tiling.solve.obstacles import Obstacle

FEW_PIECES = 2
GRID = "#ffffff"
TRAY_CELL, TRAY_GAP = 16, 24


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


def tiling_svg(puzzle: Puzzle, tiling: Sequence[Placement], caption: str) -> str:
    """The board, and the pieces on it."""
    width, height, parts = _board(puzzle, tiling, None, in_full=False)
    return document(width, height, caption, parts)


def table_svg(
    puzzle: Puzzle, placed: Sequence[Placement], words: Sequence[str], obstacle: Obstacle | None
) -> str:
    """All that the page shows: the board with any obstacle, the pieces left, and the answer."""
    width, height, parts = _board(puzzle, placed, obstacle, in_full=True)
    used, fills = Counter(piece for piece, _ in placed), piece_fills(len(puzzle.pieces))
    is_full = sum(len(cells) for _, cells in placed) == len(puzzle.board) and not obstacle
    x, y, room = 0, height + TRAY_GAP, max(width, NARROWEST_WORDS)
    for k, piece in enumerate(() if is_full else puzzle.pieces):
        if used[k] == piece.most:
            continue
        across, down = (TRAY_CELL * side for side in extent(piece.shape))
        if x and x + across > room:
            x, y = 0, height + TRAY_GAP
        spare = _spare(piece, fills[k], obstacle is not None and k in obstacle.pieces)
        parts.append(f'<g transform="translate({x} {y})">{spare}</g>')
        width, height, x = max(width, x + across), max(height, y + down), x + across + TRAY_GAP
    return document(width, height, " ".join(words) or "A tiling", parts, words)


def _board(
    puzzle: Puzzle, placed: Sequence[Placement], obstacle: Obstacle | None, in_full: bool
) -> tuple[int, int, list[str]]:
    """The width, the height and the parts of a board, wherever on the grid it lies.

    Drawn `in_full`, its pieces are named and it is as wide as the words above it.
    """
    labels = calendar_labels(puzzle)
    cells = [*puzzle.board, *labels] or [(0, 0)]
    (right, bottom), (width, height) = extent(tuple(cells)), extent(slid(cells))
    roomy = max(48, NARROWEST_WORDS // width) if in_full else 48
    side = max(4, min(roomy, SIZE // max(width, height)))

    def written(text: str, cell: Cell) -> str:
        return label(text, f"{(cell[0] + 0.5) * side:g} {(cell[1] + 0.5) * side:g}", side / 3)

    corner = f"translate({(width - right) * side} {(height - bottom) * side})"
    parts = [f'<g transform="{corner}" stroke-width="{side / 20:g}" stroke-linecap="round">']
    parts.append(_shape(puzzle.board, side, BLANK_FILL, "The board", grid=GRID))
    parts += [written(text, cell) for cell, text in labels.items()]
    for (piece, covered), fill in zip(placed, tiling_fills(puzzle, placed), strict=True):
        parts.append(_shape(covered, side, fill, puzzle.pieces[piece].name))
    if in_full and len(puzzle.pieces) > 1 and side >= 16:
        parts += [written(puzzle.pieces[k].name, _middle(covered)) for k, covered in placed]
    if obstacle and obstacle.cells:
        parts.append(_marked(obstacle, side))
    return width * side, height * side, [*parts, "</g>"]


def _middle(cells: Sequence[Cell]) -> Cell:
    x, y = (sum(values) / len(cells) for values in zip(*cells))
    return min(cells, key=lambda cell: (cell[0] - x) ** 2 + (cell[1] - y) ** 2)


def _marked(obstacle: Obstacle, side: int) -> str:
    """A checkerboard argument shades the cells of one color. Any other rings the cells at fault."""
    face = f'<path d="{squares(obstacle.cells, side)}"'
    if obstacle.kind == "checkerboard":
        return f'<g>{title("The dark cells")}{face} fill="{INK}" fill-opacity=".45"/></g>'
    ring = _ring(obstacle.cells, side)
    return f'<g>{title("The obstacle")}{face} fill="{ACCENT}" fill-opacity=".3"/>{ring}</g>'


def _spare(piece: Piece, fill: str, at_fault: bool) -> str:
    ring = _ring(piece.shape, TRAY_CELL) if at_fault else ""
    return _shape(piece.shape, TRAY_CELL, fill, f"{piece.name}, in the tray") + ring


def _ring(cells: Sequence[Cell], side: int) -> str:
    paint = f'stroke="{ACCENT}" stroke-width="3" stroke-linecap="round"'
    return f'<path d="{outline(cells, side)}" {paint}/>'


def _shape(cells: Sequence[Cell], side: int, fill: str, name: str, grid: str = "none") -> str:
    face = f'<path d="{squares(cells, side)}" fill="{fill}" stroke="{grid}"/>'
    return (
        f'<g>{title(name)}{face}<path d="{outline(cells, side)}" fill="none" stroke="{INK}"/></g>'
    )


def squares(cells: Sequence[Cell], side: float) -> str:
    """Path data for each cell."""
    return "".join(f"M{x * side:g} {y * side:g}h{side:g}v{side:g}h-{side:g}Z" for x, y in cells)


def outline(cells: Sequence[Cell], side: int) -> str:
    """Path data for the sides that no two of the cells share."""
    own = set(cells)
    return "".join(
        f"M{max(x, u) * side} {max(y, v) * side}{'v' if y == v else 'h'}{side}"
        for x, y in cells
        for u, v in edge_neighbors((x, y))
        if (u, v) not in own
    )
