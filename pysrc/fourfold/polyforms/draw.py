"""A sheet of shapes, as SVG."""

from collections.abc import Iterator, Sequence
from math import ceil, sqrt

from fourfold.core import InputError, Progress, Search, limits
from fourfold.formats.palettes import fills
from fourfold.formats.svg import ACCENT, INK, PAPER, document, title
from fourfold.polyforms.catalog import Catalog
from fourfold.polyforms.shapes import Shape, extent

CELL = 12
LETTER = 14
PROGRESS_EVERY = 200


def search_sheet(
    catalog: Catalog, caption: str, selected: Shape | None = None, picked: Sequence[Shape] = ()
) -> Search[str]:
    """The shapes in rows, each in a slot of the same size, over its letter if it has one.

    The selected shape is framed, and lies as the user has turned it. Picked ones are ticked.
    """
    count, names, palette = len(catalog), catalog.names(), fills(4)
    if count > limits.SHEET_SHAPES:
        raise InputError(
            f"a sheet holds at most {limits.SHEET_SHAPES:,} shapes, and this list has {count:,}: "
            "filter it, or export it as text"
        )
    chosen, ticked = selected and catalog.find(selected), {catalog.find(shape) for shape in picked}
    boxes = [(box.width, box.height) for box, _ in catalog.shelves]
    boxes += [extent(selected)] if selected else []
    margin = 2 if selected or picked else 1
    width, height = (CELL * (margin + max(sides)) for sides in zip((0, 0), *boxes))
    pitch = height + (LETTER if names else 0)
    columns = max(1, min(count, ceil(sqrt(count * pitch / width))))
    paths, letters, marks = [], [], []
    for index, listed in enumerate(catalog):
        shape = selected if selected and index == chosen else listed
        row, column = divmod(index, columns)
        x, y = column * width + width // 2, row * pitch + height // 2
        fill = palette[(column + 2 * row) % len(palette)]
        paths.append(f'<path d="{"".join(_squares(shape, x, y))}" fill="{fill}"/>')
        if names:
            below = y + CELL * extent(shape)[1] // 2 + LETTER
            letters.append(f'<text x="{x}" y="{below}">{names[index]}</text>')
        if index == chosen:
            marks.append(_frame(column * width, row * pitch, width, pitch))
        if index in ticked:
            marks.append(_tick((column + 1) * width - 8, row * pitch + 8))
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
        *marks,
    ]
    return document(across, down, caption, parts, [caption])


def _frame(left: int, top: int, width: int, height: int) -> str:
    place = f'x="{left + 1}" y="{top + 1}" width="{width - 2}" height="{height - 2}" rx="6"'
    return (
        f'<rect {place} fill="none" stroke="{ACCENT}" stroke-width="1.5">{title("Selected")}</rect>'
    )


def _tick(x: int, y: int) -> str:
    tick = f'<polyline points="-2.3,0 -.5,1.8 2.3,-1.8" fill="none" stroke="{PAPER}"/>'
    return (
        f'<g transform="translate({x} {y})">{title("Picked")}<circle r="5" fill="{INK}"/>{tick}</g>'
    )


def _squares(shape: Shape, center_x: int, center_y: int) -> Iterator[str]:
    """Path data for each cell of a shape."""
    width, height = extent(shape)
    left, top = center_x - CELL * width // 2, center_y - CELL * height // 2
    return (f"M{left + x * CELL} {top + y * CELL}h{CELL}v{CELL}h-{CELL}Z" for x, y in shape)
