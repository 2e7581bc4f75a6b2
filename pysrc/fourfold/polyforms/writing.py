"""Lists of shapes: as cells in brackets, as text pictures, or as JSON.

There may be millions, so each writer gives its text in chunks.
"""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

import numpy as np

from fourfold.polyforms.catalog import Catalog, shapes_on
from fourfold.polyforms.lattice import SQUARE, Lattice, Shape
from fourfold.polyforms.pictures import picture_of
from fourfold.polyforms.solve.bitmaps import Box, pixels_of
from fourfold.polyforms.solve.listing import Shelf


def write_pairs(catalog: Catalog, separator: str = "\n") -> Iterator[str]:
    """Each shape as a list of cells, followed by the separator."""
    cell = "[" + ", ".join(["%d"] * len(catalog.lattice.units[0])) + "]"
    pattern = "[" + ", ".join([cell] * catalog.n) + "]" + separator
    for shelf in catalog.shelves:
        for codes in shelf.batches():
            yield pattern * len(codes) % tuple(shelf.box.decode(codes).ravel().tolist())


def write_pictures(catalog: Catalog) -> Iterator[str]:
    """Each shape as rows of text, under its name if it has one, and then a blank line."""
    headings = (name + "\n" for name in catalog.names())
    for shelf in catalog.shelves:
        for codes in shelf.batches():
            pictures = _pictures(Shelf(shelf.box, codes), catalog.lattice)
            yield "".join(f"{next(headings, '')}{picture}\n" for picture in pictures)


def _pictures(shelf: Shelf, lattice: Lattice) -> Iterator[str]:
    box, codes = shelf
    if not isinstance(box, Box):
        return ("\n".join(picture_of(shape, lattice)) + "\n" for shape in shapes_on(shelf))
    marks = np.full((len(codes), box.height, box.width + 1), ord("\n"), dtype=np.uint8)
    marks[:, :, :-1] = np.where(pixels_of(codes, box), ord("#"), ord("."))
    text, size = marks.tobytes().decode(), marks[0].size
    return (text[start : start + size] for start in range(0, len(text), size))


def side_by_side(shapes: Sequence[Shape], lattice: Lattice = SQUARE) -> str:
    """A few text pictures in a row.

    >>> print(side_by_side([((0, 0), (0, 1)), ((0, 0), (1, 0))]))
    #   ##
    #
    """
    pictures = [picture_of(shape, lattice) for shape in shapes]
    widths = [max(map(len, picture)) for picture in pictures]
    rows = zip_longest(*pictures, fillvalue="")
    return "\n".join("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def catalog_fields(catalog: Catalog) -> dict[str, Any]:
    """A catalog as fields for `write_json`."""
    return {"count": str(len(catalog)), "shapes": _pairs_array(catalog)}


def _pairs_array(catalog: Catalog) -> Iterator[str]:
    pending = "["
    for chunk in write_pairs(catalog, ", "):
        yield pending
        pending = chunk
    yield pending.removesuffix(", ") + "]"
