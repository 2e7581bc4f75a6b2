"""Boards and pieces as parts of an SVG picture, on any grid. Cubes are laid out by layers."""

from collections.abc import Iterable, Sequence
from math import isqrt
from typing import NamedTuple

from fourfold.formats.palettes import BLANK_FILL, fills
from fourfold.formats.svg import ACCENT, INK, label, title
from fourfold.polyforms.figures import Point, bounds, faces_of
from fourfold.polyforms.grids import CUBE
from fourfold.polyforms.lattice import SQUARE, Cell, Lattice
from fourfold.polyforms.paths import faces, outline, solid
from fourfold.tiling.puzzle import PLAIN, Piece, Puzzle

CELL_LINES = "#ffffff"
LEGIBLE = 16  # the smallest cell that has room for a name
USUAL_COLORS = {
    "B": "#555b6e",
    "K": "#555b6e",
    "W": "#ffffff",
    PLAIN: BLANK_FILL,
    "R": "#d1495b",
    "G": "#5a9e5d",
    "Y": "#f2cf4a",
}
STRIPES = (
    '<pattern id="given" width="6" height="6" patternUnits="userSpaceOnUse" '
    f'patternTransform="rotate(45)"><path d="M3 0v6" stroke="{INK}" stroke-opacity=".3"/></pattern>'
)


class Drawing(NamedTuple):
    """Some elements, which fill a box of this size at the origin."""

    svg: str
    width: float
    height: float

    def at(self, x: float, y: float) -> str:
        return f'<g transform="translate({x:g} {y:g})">{self.svg}</g>'


def in_rows(drawings: Iterable[Drawing], room: float, gap: float) -> Drawing:
    """Drawings set like words, in rows no wider than the room."""
    parts, x, y, width, height = [], 0.0, 0.0, 0.0, 0.0
    for one in drawings:
        if x and x + one.width > room:
            x, y = 0, height + gap
        parts.append(one.at(x, y))
        width, height = max(width, x + one.width), max(height, y + one.height)
        x += one.width + gap
    return Drawing("\n".join(parts), width, height)


def color_fills(puzzle: Puzzle) -> dict[str, str]:
    """The fill for each color of a colored puzzle. B is black and W is white."""
    colors = sorted({*puzzle.colors.values(), *"".join(piece.colors for piece in puzzle.pieces)})
    usual = {color: USUAL_COLORS.get(color.upper(), "") for color in colors}
    if all(usual.values()) and len(set(usual.values())) == len(usual):
        return usual
    return dict(zip(colors, fills(len(colors), "vivid"), strict=True))


class Painter:
    """Draws on a puzzle's board, which it widens to take in some `extra` cells.

    Lengths are in pixels once `side`, the size of a cell, is set by `fitted`.
    """

    def __init__(self, puzzle: Puzzle, extra: Sequence[Cell] = ()) -> None:
        self.puzzle, self.colors, self.side = puzzle, color_fills(puzzle), 1.0
        self.lattice: Lattice = SQUARE if puzzle.lattice is CUBE else puzzle.lattice
        cells = [*puzzle.board, *extra] or [puzzle.lattice.units[0]]
        self.spans = [range(min(values), max(values) + 1) for values in zip(*cells)]
        self.box = bounds(map(self.lattice.polygon, self.flat(cells)))
        self.columns, self.rows = self.box[2] - self.box[0], self.box[3] - self.box[1]

    def fitted(self, width: float, height: float, largest: float) -> "Painter":
        """The same painter, with cells as large as this room allows. Triangles get more."""
        largest *= 1.25 if len(self.lattice.units) > 1 else 1
        self.side = max(4, int(min(largest, width / self.columns, height / self.rows)))
        return self

    def flat(self, cells: Iterable[Cell]) -> list[Cell]:
        """Where cells lie on paper. Layers run from the lowest, a cell apart, in rows."""
        if self.puzzle.lattice is not CUBE:
            return list(cells)
        xs, ys, zs = self.spans
        across, down = len(xs) + 1, len(ys) + 1
        abreast = max(1, 24 // across, isqrt(len(zs) * down // across))
        layers = ((x, y, *divmod(z - zs[0], abreast)) for x, y, z in cells)
        return [(x + column * across, y + row * down) for x, y, row, column in layers]

    def framed(self, parts: Iterable[str]) -> Drawing:
        """The parts, slid so that the board's corner is at the origin."""
        left, top = (0 - value * self.side for value in self.box[:2])
        paint = f'stroke-width="{self.side / 20:g}" stroke-linecap="round"'
        svg = "\n".join([f'<g transform="translate({left:g} {top:g})" {paint}>', *parts, "</g>"])
        return Drawing(svg, self.columns * self.side, self.rows * self.side)

    def faces(self, cells: Iterable[Cell]) -> str:
        return faces(self.flat(cells), self.side, self.lattice)

    def outline(self, cells: Iterable[Cell]) -> str:
        return outline(self.flat(cells), self.side, self.lattice)

    def center(self, cell: Cell) -> Point:
        x, y = self.lattice.center(self.flat([cell])[0])
        return self.side * x, self.side * y

    def written(self, text: str, cell: Cell) -> str:
        return label(text, "{:g} {:g}".format(*self.center(cell)), max(10, self.side / 3))

    def board(self) -> str:
        """The empty board, in its colors if it has any."""
        cells, colors = self.puzzle.board, self.puzzle.colors
        by_fill: dict[str, list[Cell]] = {}
        for cell in cells:
            by_fill.setdefault(self.colors[colors[cell]] if colors else BLANK_FILL, []).append(cell)
        painted = "".join(self._filled(group, fill, CELL_LINES) for fill, group in by_fill.items())
        return f"<g>{title('The board')}{painted}{self._edge(cells)}</g>"

    def piece(self, cells: Sequence[Cell], fill: str, name: str, is_given: bool = False) -> str:
        """A given is striped. A colored piece has a dot in the color of each cell."""
        painted = self._filled(cells, fill) + self._filled(cells, "url(#given)") * is_given
        for cell in filter(self.puzzle.colors.__contains__, cells):
            place = 'cx="{:g}" cy="{:g}"'.format(*self.center(cell))
            dot = self.colors[self.puzzle.colors[cell]]
            painted += f'<circle {place} r="{0.22 * self.side:g}" fill="{dot}"/>'
        return f"<g>{title(name + ', given' * is_given)}{painted}{self._edge(cells)}</g>"

    def names(self, cells: Sequence[Cell], name: str) -> list[str]:
        """A piece's name in its middle, or in each of its parts where layers cut it."""
        if self.side < LEGIBLE:
            return []
        cell_at = dict(zip(self.flat(cells), cells, strict=True))
        parts = SQUARE.islands(cell_at) if self.puzzle.lattice is CUBE else [list(cell_at)]
        return [self.written(name, self._middle([cell_at[at] for at in part])) for part in parts]

    def ring(self, cells: Iterable[Cell]) -> str:
        paint = f'stroke="{ACCENT}" stroke-width="3" stroke-linecap="round"'
        return f'<path d="{self.outline(cells)}" {paint}/>'

    def _middle(self, cells: Sequence[Cell]) -> Cell:
        centers = {cell: self.center(cell) for cell in cells}
        x, y = (sum(values) / len(centers) for values in zip(*centers.values()))
        return min(
            cells, key=lambda c: round((centers[c][0] - x) ** 2 + (centers[c][1] - y) ** 2, 6)
        )

    def _filled(self, cells: Iterable[Cell], fill: str, lines: str = "none") -> str:
        return f'<path d="{self.faces(cells)}" fill="{fill}" stroke="{lines}"/>'

    def _edge(self, cells: Iterable[Cell]) -> str:
        return f'<path d="{self.outline(cells)}" fill="none" stroke="{INK}"/>'


def solid_drawing(colors: dict[Cell, str], side: float, ghost: Sequence[Cell] = ()) -> Drawing:
    """Cubes in their colors, in front of the faint shape of some others."""
    x0, y0, x1, y1 = bounds(face.corners for face in faces_of({*colors, *ghost}, CUBE))
    faint = solid(dict.fromkeys(ghost, BLANK_FILL), side)
    paint = f'stroke="{INK}" stroke-width="{side / 30:g}"'
    svg = f'<g {paint}><g opacity=".3">{faint}</g>{solid(colors, side)}</g>'
    return Drawing(
        Drawing(svg, 0, 0).at(-x0 * side, -y0 * side), (x1 - x0) * side, (y1 - y0) * side
    )


def spare_drawing(
    puzzle: Puzzle, piece: Piece, fill: str, side: int, is_at_fault: bool = False
) -> Drawing:
    """A piece by itself, ringed if it is at fault. One of cubes is a solid."""
    name, colors = f"{piece.name}, in the tray", dict(zip(piece.shape, piece.colors))
    tints = color_fills(puzzle) if colors else {}
    if puzzle.lattice is CUBE:
        cubes = {cell: tints[colors[cell]] if colors else fill for cell in piece.shape}
        svg, width, height = solid_drawing(cubes, side)
        ring = f'<rect width="{width:g}" height="{height:g}" rx="4" fill="none" stroke="{ACCENT}"/>'
        return Drawing(f"<g>{title(name)}{svg}{ring * is_at_fault}</g>", width, height)
    painter = Painter(Puzzle(piece.shape, (), lattice=puzzle.lattice, colors=colors))
    painter.side, painter.colors = side, tints
    parts = [painter.piece(piece.shape, fill, name), painter.ring(piece.shape) * is_at_fault]
    return painter.framed(filter(None, parts))
