"""The picture of a tiling: its colors, which the page shares, and its SVG."""

from collections.abc import Sequence

from fourfold.formats.palettes import BLANK_FILL, piece_fills
from fourfold.formats.svg import INK, SIZE, document, label, title
from fourfold.maps.coloring import search_coloring
from fourfold.maps.regions import graph_of
from fourfold.polyominoes.shapes import Cell, edge_neighbors, extent
from fourfold.polyominoes.tiling.presets import calendar_labels
from fourfold.polyominoes.tiling.puzzle import Placement, Puzzle
from fourfold.search import Solved, finish

FEW_PIECES = 2
GRID = "#ffffff"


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
    width, height = extent(puzzle.board or ((0, 0),))
    side = max(4, min(48, SIZE // max(width, height)))
    parts = [f'<g stroke-width="{side / 20:g}" stroke-linecap="round">']
    parts.append(_shape(puzzle.board, side, BLANK_FILL, "The board", grid=GRID))
    for (x, y), text in calendar_labels(puzzle).items():
        parts.append(label(text, f"{(x + 0.5) * side:g} {(y + 0.5) * side:g}", side / 3))
    for (piece, cells), fill in zip(tiling, tiling_fills(puzzle, tiling), strict=True):
        parts.append(_shape(cells, side, fill, puzzle.pieces[piece].name))
    return document(width * side, height * side, caption, [*parts, "</g>"])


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
