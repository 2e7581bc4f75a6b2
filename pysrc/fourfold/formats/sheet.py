"""A sheet of shapes, as SVG."""

from collections.abc import Sequence
from math import isqrt

from fourfold.formats.palettes import fills
from fourfold.formats.svg import INK, document
from fourfold.polyominoes.shapes import Shape, extent


def sheet_svg(shapes: Sequence[Shape], caption: str, cell: int = 12) -> str:
    """Shapes in rows, each in a slot of the same size."""
    extents = [extent(shape) for shape in shapes] or [(1, 1)]
    slot_width, slot_height = (cell * (max(sides) + 1) for sides in zip(*extents, strict=True))
    columns = max(1, min(len(shapes), isqrt(len(shapes) * slot_height // slot_width) + 1))
    palette = fills(4)
    parts = [f'<g stroke="{INK}" stroke-width=".6">']
    for index, (shape, (width, height)) in enumerate(zip(shapes, extents, strict=False)):
        row, column = divmod(index, columns)
        left = column * slot_width + (slot_width - width * cell) // 2
        top = row * slot_height + (slot_height - height * cell) // 2
        path = "".join(
            f"M{left + x * cell} {top + y * cell}h{cell}v{cell}h-{cell}Z" for x, y in shape
        )
        parts.append(f'<path d="{path}" fill="{palette[(column + 2 * row) % 4]}"/>')
    rows = -(-len(shapes) // columns)
    return document(columns * slot_width, rows * slot_height, caption, [*parts, "</g>"])
