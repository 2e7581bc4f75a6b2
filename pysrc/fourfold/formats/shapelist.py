"""Lists of shapes: one list of `[x, y]` pairs on each line."""

from collections.abc import Iterator

from fourfold.polyominoes.bitmaps import cells_of
from fourfold.polyominoes.catalog import Catalog
from fourfold.polyominoes.listing import BATCH


def write_pairs(catalog: Catalog, separator: str = "\n") -> Iterator[str]:
    """The shapes, each followed by the separator, in chunks: there may be millions."""
    pattern = "[" + ", ".join(["[%d, %d]"] * catalog.n) + "]" + separator
    for box, codes in catalog.shelves:
        for start in range(0, len(codes), BATCH):
            cells = cells_of(codes[start : start + BATCH], box)
            yield pattern * len(cells) % tuple(cells.ravel().tolist())


def write_pairs_json(catalog: Catalog) -> Iterator[str]:
    """The shapes as one JSON array, in chunks."""
    pending = "["
    for chunk in write_pairs(catalog, ", "):
        yield pending
        pending = chunk
    yield pending.removesuffix(", ") + "]"
