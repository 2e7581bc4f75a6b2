"""A catalog as the page's gallery takes it, and the pad on which a shape is sketched."""

from typing import NotRequired, TypedDict

import numpy as np

from fourfold.core.wire import Bytes, Words
from fourfold.formats.palettes import fills
from fourfold.polyforms.catalog import Catalog
from fourfold.polyforms.figures import Ring, Stencil, stencil_of
from fourfold.polyforms.filters import Filter, unfit
from fourfold.polyforms.grids import CUBE, HEX, TRIANGLE
from fourfold.polyforms.lattice import Cell, Lattice
from fourfold.polyforms.solve.bitmaps import Box
from fourfold.polyforms.solve.listing import Shelf
from fourfold.polyforms.symmetries import SYMMETRIES

FILLS = {"light": fills(4), "dark": [*fills(3), "#8f9fe3"]}  # navy is lost on a dark stage
MEASURED = 500  # shapes of a shelf: the page shrinks any other that is larger still
PAD_SIDE, LONGEST, LAYER_SIDE = 8, 15, 4


class PackedShelf(TypedDict):
    """Shapes with one bounding box, whose cells are numbered.

    A shape is two words of `bits`, low and high, with x changing fastest from bit to bit.
    Or else it is n `numbers`, with x changing slowest.
    """

    title: str
    sides: list[int]
    count: int
    width: float  # of the widest on paper
    height: float
    bits: NotRequired[Words]
    numbers: NotRequired[Bytes]


class PadCell(TypedDict):
    """A cell that can be filled in a sketch."""

    cell: Cell
    corners: Ring
    label: str


class PackedCatalog(TypedDict):
    """A catalog for the page to draw, and what the panel offers on its grid."""

    key: str
    stencil: Stencil
    shelves: list[PackedShelf]
    names: list[str]
    fills: dict[str, list[str]]
    empty: str  # what to say if it has no shapes
    too_many: bool  # they are only counted, so no filter applies
    symmetries: dict[str, str]
    unfit: list[str]  # filters
    pad: list[list[PadCell]]


def packed(catalog: Catalog, passing: Filter, empty: str, too_many: bool = False) -> PackedCatalog:
    """A catalog for the page."""
    lattice = catalog.lattice
    return {
        "key": f"{lattice.name} {catalog.kind} {catalog.n} {passing.describe(lattice)}",
        "stencil": stencil_of(lattice),
        "shelves": [_packed_shelf(shelf, lattice) for shelf in catalog.shelves],
        "names": catalog.names(),
        "fills": FILLS,
        "empty": empty,
        "too_many": too_many,
        "symmetries": {name: one.phrase.capitalize() for name, one in SYMMETRIES[lattice].items()},
        "unfit": list(unfit(lattice)),
        "pad": pad_of(lattice, catalog.n),
    }


def _packed_shelf(shelf: Shelf, lattice: Lattice) -> PackedShelf:
    (box, codes), stencil = shelf, stencil_of(lattice)
    cells = box.decode(codes[:: 1 + len(codes) // MEASURED]).astype(np.int64)
    spots = cells[:, :, : lattice.axes] @ np.array(stencil["steps"])
    sort = cells[:, :, lattice.axes :].sum(axis=2)
    corners = np.array([[at for ring, _ in faces for at in ring] for faces in stencil["sorts"]])
    low, high = spots + corners.min(axis=1)[sort], spots + corners.max(axis=1)[sort]
    width, height = (high.max(axis=1) - low.min(axis=1)).max(axis=0).tolist()
    fields: PackedShelf = {
        "title": " × ".join(map(str, box.sides[: lattice.axes])),
        "sides": list(box.sides),
        "count": len(codes),
        "width": width,
        "height": height,
    }
    if isinstance(box, Box):
        return {**fields, "bits": codes.astype("<u8").view("<u4")}
    return {**fields, "numbers": codes.view(np.uint8)}


def pad_of(lattice: Lattice, n: int) -> list[list[PadCell]]:
    """Rows of cells to sketch a shape on. Cubes get four layers, two beside two."""
    rows = columns = 2 * LAYER_SIDE if lattice is CUBE else min(max(PAD_SIDE, n), LONGEST)
    if lattice is TRIANGLE:
        rows, columns = rows // 2 + 2, rows + 3
    return [[_pad_cell(row, column, lattice) for column in range(columns)] for row in range(rows)]


def _pad_cell(row: int, column: int, lattice: Lattice) -> PadCell:
    cell: Cell = column, row
    if lattice is CUBE:
        (right, x), (down, y) = divmod(column, LAYER_SIDE), divmod(row, LAYER_SIDE)
        cell = x, y, 2 * down + right
        corners = [(u + right / 2, v + down / 2) for u, v in lattice.polygon((column, row))]
        label = f"Layer {cell[2] + 1}, row {y + 1}, column {x + 1}"
        return {"cell": cell, "corners": corners, "label": label}
    if lattice is HEX:
        cell = column - row // 2, row
    elif lattice is TRIANGLE:
        cell = (column - row) // 2, row, (column - row) % 2
    label = f"Row {row + 1}, column {column + 1}"
    return {"cell": cell, "corners": list(lattice.polygon(cell)), "label": label}
