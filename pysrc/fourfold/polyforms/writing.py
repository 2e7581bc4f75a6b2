"""Lists of shapes: as `[x, y]` pairs, as text pictures, or as JSON.

There may be millions, so each writer gives its text in chunks.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from fourfold.polyforms.catalog import Catalog
from fourfold.polyforms.solve.bitmaps import cells_of, grids_of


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
            marks[:, :, :width] = np.where(grids_of(codes, shelf.box), ord("#"), ord("."))
            text = marks.tobytes().decode()
            pictures = (text[start : start + size] for start in range(0, len(text), size))
            yield "".join(f"{next(headings, '')}{picture}\n" for picture in pictures)


def catalog_fields(catalog: Catalog) -> dict[str, Any]:
    """A catalog as fields for `write_json`."""
    return {"count": str(len(catalog)), "shapes": _pairs_array(catalog)}


def _pairs_array(catalog: Catalog) -> Iterator[str]:
    pending = "["
    for chunk in write_pairs(catalog, ", "):
        yield pending
        pending = chunk
    yield pending.removesuffix(", ") + "]"
