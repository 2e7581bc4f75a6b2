"""A sheet of shapes, as SVG."""

from collections.abc import Iterator
from math import ceil, sqrt

from fourfold.formats.palettes import fills
from fourfold.formats.svg import INK, PAPER, document
from fourfold.polyominoes.catalog import Catalog
from fourfold.polyominoes.shapes import Shape, extent
from fourfold.search import InputError, Progress, Search, limits

CELL = 12
LETTER = 14
PROGRESS_EVERY = 200


def search_sheet(catalog: Catalog, caption: str) -> Search[str]:
    """The shapes in rows, each in a slot of the same size, over its letter if it has one."""
    count, names, palette = len(catalog), catalog.names(), fills(4)
    if count > limits.SHEET_SHAPES:
        raise InputError(
            f"a sheet holds at most {limits.SHEET_SHAPES:,} shapes, and this list has {count:,}: "
            "filter it, or export it as text"
        )
    width = CELL * (1 + max((box.width for box, _ in catalog.shelves), default=0))
    height = CELL * (1 + max((box.height for box, _ in catalog.shelves), default=0))
    pitch = height + (LETTER if names else 0)
    columns = max(1, min(count, ceil(sqrt(count * pitch / width))))
    paths, letters = [], []
    for index, shape in enumerate(catalog):
        row, column = divmod(index, columns)
        x, y = column * width + width // 2, row * pitch + height // 2
        fill = palette[(column + 2 * row) % len(palette)]
        paths.append(f'<path d="{"".join(_squares(shape, x, y))}" fill="{fill}"/>')
        if names:
            below = y + CELL * extent(shape)[1] // 2 + LETTER
            letters.append(f'<text x="{x}" y="{below}">{names[index]}</text>')
        if index % PROGRESS_EVERY == 0:
            yield Progress("Drawing the sheet", index / count)
    across, down = columns * width, ceil(count / columns) * pitch
    parts = [
        f'<rect width="{across}" height="{down}" fill="{PAPER}"/>',
        f'<g stroke="{INK}" stroke-width=".6">',
        *paths,
        f'</g><g fill="{INK}" font-family="sans-serif" font-size="11" text-anchor="middle">',
        *letters,
        "</g>",
    ]
    return document(across, down, caption, parts)


def _squares(shape: Shape, center_x: int, center_y: int) -> Iterator[str]:
    """Path data for each cell of a shape."""
    width, height = extent(shape)
    left, top = center_x - CELL * width // 2, center_y - CELL * height // 2
    return (f"M{left + x * CELL} {top + y * CELL}h{CELL}v{CELL}h-{CELL}Z" for x, y in shape)
