"""Pieces for a laser cutter or a pair of scissors: closed outlines, in millimeters."""

from collections.abc import Iterator
from math import sqrt
from numbers import Real

from fourfold.core import InputError, limits
from fourfold.core.errors import quoted
from fourfold.formats.svg import title
from fourfold.polyforms.figures import bounds, rings
from fourfold.polyforms.grids import CUBE, KING
from fourfold.polyforms.lattice import SQUARE, Cell, Lattice, Shape
from fourfold.polyforms.paths import closed
from fourfold.tiling.puzzle import Piece, Puzzle, orientations

CELL_MM, SMALLEST_MM, LARGEST_MM = 20.0, 1, 1000
GAP_MM = 3
HAIRLINE = 'fill="none" stroke="#ff0000" stroke-width="0.1"'


def cutting_svg(puzzle: Puzzle, cell_mm: float = CELL_MM) -> str:
    """Every copy that the puzzle can use, laid apart. A piece of cubes comes in layers, to glue.

    The size is a square's or a triangle's side, or a hexagon's width from side to side.
    No path is moved by a transform, since not every cutter's software heeds one.
    """
    if not isinstance(cell_mm, Real) or not SMALLEST_MM <= cell_mm <= LARGEST_MM:
        span = f"from {SMALLEST_MM} to {LARGEST_MM:,} mm"
        raise InputError(f"the size of a cell must be {span}, not {quoted(cell_mm)}")
    area = sum(_copies(puzzle, piece) * len(piece.shape) for piece in puzzle.pieces)
    if not area:
        raise InputError("there are no pieces to cut")
    if area > limits.SHEET_CELLS:
        raise InputError(f"the pieces have {area:,} cells; the limit is {limits.SHEET_CELLS:,}")
    flat = SQUARE if puzzle.lattice is CUBE else puzzle.lattice
    parts = [
        (name, rings(cells, flat))
        for piece in puzzle.pieces
        for name, cells in list(_parts(piece, puzzle.lattice)) * _copies(puzzle, piece)
    ]
    boxes, gap = [bounds(outlines) for _, outlines in parts], GAP_MM / cell_mm
    room = 1.2 * sqrt(sum((x1 - x0 + gap) * (y1 - y0 + gap) for x0, y0, x1, y1 in boxes))
    paths, left, top, right, bottom = [], gap, gap, 0.0, 0.0
    for (name, outlines), (x0, y0, x1, y1) in zip(parts, boxes, strict=True):
        if left > gap and left + x1 - x0 > room:
            left, top = gap, bottom
        slid = ([(x - x0 + left, y - y0 + top) for x, y in ring] for ring in outlines)
        paths.append(f'<path d="{closed(slid, cell_mm)}" {HAIRLINE}>{title(name)}</path>')
        left += x1 - x0 + gap
        right, bottom = max(right, left), max(bottom, top + y1 - y0 + gap)
    width, height = (f"{length * cell_mm:.2f}" for length in (right, bottom))
    size = f'width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}"'
    caption = title(f"Pieces to cut, with cells of {cell_mm:g} mm")
    return "\n".join(
        [f'<svg xmlns="http://www.w3.org/2000/svg" {size}>', caption, *paths, "</svg>\n"]
    )


def _copies(puzzle: Puzzle, piece: Piece) -> int:
    """Its greatest count or, if it has none, as many as the board has room for."""
    fitting = max(1, piece.least, len(puzzle.board) // len(piece.shape))
    return fitting if piece.most is None else piece.most


def _parts(piece: Piece, lattice: Lattice) -> Iterator[tuple[str, list[Cell]]]:
    if lattice is KING and len(SQUARE.islands(piece.shape)) > 1:
        raise InputError(f"piece {quoted(piece.name)} would fall apart: a corner holds it together")
    if lattice is not CUBE:
        yield piece.name, list(piece.shape)
        return
    layers = min(map(_layers, orientations(piece.shape, "one-sided", CUBE)), key=len)
    for z, cells in layers:
        yield f"{piece.name}, layer {z + 1}" if len(layers) > 1 else piece.name, cells


def _layers(shape: Shape) -> list[tuple[int, list[Cell]]]:
    """The flat parts of a solid, each with its height."""
    heights = sorted({cell[2] for cell in shape})
    return [
        (z, part) for z in heights for part in SQUARE.islands(c[:2] for c in shape if c[2] == z)
    ]
