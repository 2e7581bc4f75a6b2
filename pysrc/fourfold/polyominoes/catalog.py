"""A finished list of polyominoes, kept as codes and turned into cells on demand."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from fourfold.polyominoes.bitmaps import Box, cells_of
from fourfold.polyominoes.listing import BATCH, Shelf, listed_degree, shelves
from fourfold.polyominoes.shapes import Shape, extent, images
from fourfold.search import Search, Solved

NAMES = ("mon", "d", "tr", "tetr", "pent", "hex", "hept", "oct", "non", "dec", "undec", "dodec")


@dataclass(frozen=True)
class Catalog:
    """Polyominoes of one degree and kind, in a fixed order."""

    n: int
    kind: str
    shelves: tuple[Shelf, ...]

    def __len__(self) -> int:
        return sum(len(shelf.codes) for shelf in self.shelves)

    def __iter__(self) -> Iterator[Shape]:
        for shelf in self.shelves:
            yield from shapes_on(shelf)

    def __getitem__(self, index: int) -> Shape:
        for box, codes in self.shelves:
            if 0 <= index < len(codes):
                return next(shapes_on(Shelf(box, codes[index : index + 1])))
            index -= len(codes)
        raise IndexError("no such shape")

    def find(self, shape: Shape) -> int | None:
        """Where the shape is listed, however it lies."""
        before = 0
        for box, codes in self.shelves:
            for lying in images(shape, self.kind):
                if Box(*extent(lying)) == box:
                    at = int(np.searchsorted(codes, box.encode(lying)))
                    if at < len(codes) and codes[at] == box.encode(lying):
                        return before + at
            before += len(codes)
        return None


def shapes_on(shelf: Shelf) -> Iterator[Shape]:
    """The shapes of one shelf, as cells."""
    for start in range(0, len(shelf.codes), BATCH):
        for cells in cells_of(shelf.codes[start : start + BATCH], shelf.box).tolist():
            yield tuple(map(tuple, cells))


def search_catalog(n: int, kind: str = "free") -> Search[Solved[Catalog]]:
    """List every polyomino of n cells."""
    found = []
    for item in shelves(listed_degree(n, kind), kind):
        if isinstance(item, Shelf):
            found.append(item)
        else:
            yield item
    return Solved(Catalog(n, kind, tuple(found)))


def describe_count(count: int, n: int, kind: str) -> str:
    """A count as a sentence.

    >>> describe_count(12, 5, "free")
    'There are 12 free pentominoes.'
    """
    verb, plural = ("is", "") if count == 1 else ("are", "es")
    name = f"{NAMES[n - 1]}omino{plural}" if n <= len(NAMES) else f"polyomino{plural} of {n} cells"
    return f"There {verb} {count:,} {kind} {name}."
