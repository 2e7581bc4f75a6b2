"""A finished list of polyominoes, kept as codes and turned into cells on demand."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from fourfold.core import Progress, Search, Solved
from fourfold.polyforms.filters import NO_FILTER, Filter
from fourfold.polyforms.names import NAMED_DEGREES, name_of
from fourfold.polyforms.shapes import Shape, extent, images
from fourfold.polyforms.solve.bitmaps import Box, cells_of
from fourfold.polyforms.solve.listing import Shelf, listed_degree, shelves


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
        ways = [(Box(*extent(lying)), lying) for lying in images(shape, self.kind)]
        before = 0
        for box, codes in self.shelves:
            for code in (box.encode(lying) for around, lying in ways if around == box):
                at = int(np.searchsorted(codes, code))
                if at < len(codes) and codes[at] == code:
                    return before + at
            before += len(codes)
        return None

    def names(self) -> list[str]:
        """The letter of each shape, or no letters at all if this degree has none."""
        named = self if self.n in NAMED_DEGREES else ()
        return [name_of(shape, self.kind) or "" for shape in named]

    def filtered(self, only: Filter) -> Search["Catalog"]:
        """The part of this catalog that passes a filter."""
        return _gather(self.n, self.kind, sifted(self.shelves, self.kind, only))


def shapes_on(shelf: Shelf) -> Iterator[Shape]:
    """The shapes of one shelf, as cells."""
    for codes in shelf.batches():
        for cells in cells_of(codes, shelf.box).tolist():
            yield tuple(map(tuple, cells))


def sifted(
    items: Iterable[Shelf | Progress], kind: str, only: Filter
) -> Iterator[Shelf | Progress]:
    """Each shelf with only the shapes that pass, if any do, and progress in between."""
    progress = Progress("Filtering shapes")
    for item in items:
        if isinstance(item, Progress):
            progress = item
        if isinstance(item, Progress) or only == NO_FILTER:
            yield item
            continue
        passed = []
        for codes in item.batches():
            passed.append(only.sift(codes, item.box, kind))
            yield progress
        if any(map(len, passed)):
            yield Shelf(item.box, np.concatenate(passed))


def search_catalog(n: int, kind: str = "free", only: Filter = NO_FILTER) -> Search[Solved[Catalog]]:
    """List every polyomino of n cells that passes the filter."""
    items = sifted(shelves(listed_degree(n, kind), kind), kind, only)
    return Solved((yield from _gather(n, kind, items)))


def _gather(n: int, kind: str, items: Iterable[Shelf | Progress]) -> Search[Catalog]:
    found = []
    for item in items:
        if isinstance(item, Shelf):
            found.append(item)
        else:
            yield item
    return Catalog(n, kind, tuple(found))
