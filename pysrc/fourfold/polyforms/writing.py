"""Lists of shapes: as `[x, y]` pairs, as text pictures, or as JSON.

There may be millions, so each writer gives its text in chunks.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from fourfold.polyforms.catalog import Catalog
from fourfold.polyforms.lattice import Shape
from fourfold.polyforms.shapes import extent
from fourfold.polyforms.solve.bitmaps import cells_of, pixels_of


def write_pairs(catalog: Catalog, separator: str = "\n") -> Iterator[str]:
    """Each shape as a list of pairs, followed by the separator."""
    pattern = "[" + ", ".join(["[%d, %d]"] * catalog.n) + "]" + separator
    for shelf in catalog.shelves:
        for codes in shelf.batches():
            yield pattern * len(codes) % tuple(cells_of(codes, shelf.box).ravel().tolist())


def write_pictures(catalog: Catalog) -> Iterator[str]:
    """Each shape as rows of `#` and `.`, under its letter if it has one, and then a blank line."""
    headings = (name + "\n" for name in catalog.names())
    for shelf in catalog.shelves:
        width, height = shelf.box
        size = (width + 1) * height
        for codes in shelf.batches():
            marks = np.full((len(codes), height, width + 1), ord("\n"), dtype=np.uint8)
            marks[:, :, :width] = np.where(pixels_of(codes, shelf.box), ord("#"), ord("."))
            text = marks.tobytes().decode()
            pictures = (text[start : start + size] for start in range(0, len(text), size))
            yield "".join(f"{next(headings, '')}{picture}\n" for picture in pictures)


def side_by_side(shapes: Sequence[Shape]) -> str:
    """A few text pictures in a row.

    >>> print(side_by_side([((0, 0), (0, 1)), ((0, 0), (1, 0))]))
    #   ##
    #
    """

    def row(shape: Shape, y: int) -> str:
        width, height = extent(shape)
        return "".join(" " if y >= height else ".#"[(x, y) in shape] for x in range(width))

    rows = range(max((extent(shape)[1] for shape in shapes), default=0))
    return "\n".join("   ".join(row(shape, y) for shape in shapes).rstrip() for y in rows)


def catalog_fields(catalog: Catalog) -> dict[str, Any]:
    """A catalog as fields for `write_json`."""
    return {"count": str(len(catalog)), "shapes": _pairs_array(catalog)}


def _pairs_array(catalog: Catalog) -> Iterator[str]:
    pending = "["
    for chunk in write_pairs(catalog, ", "):
        yield pending
        pending = chunk
    yield pending.removesuffix(", ") + "]"
