"""All the shapes of one size: their list, their number, and the sentence that says it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from fourfold.core import InputError, Progress, Search, Solved, finish, limits
from fourfold.polyforms.filters import NO_FILTER, Filter
from fourfold.polyforms.lattice import SQUARE, Lattice, Shape
from fourfold.polyforms.names import names_of
from fourfold.polyforms.shapes import extent
from fourfold.polyforms.solve.bitmaps import Box
from fourfold.polyforms.solve.blocks import Block
from fourfold.polyforms.solve.counting import counted_degree, search_count
from fourfold.polyforms.solve.levels import block_shelves
from fourfold.polyforms.solve.listing import Shelf, listed_degree, shelves
from fourfold.polyforms.words import of_degree, polyforms


@dataclass(frozen=True)
class Catalog:
    """Shapes of one degree, kind and grid, in a fixed order, kept as codes."""

    n: int
    kind: str
    shelves: tuple[Shelf, ...]
    lattice: Lattice = SQUARE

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
        if len(shape) != self.n:
            return None
        ways, before = encodings(shape, self.kind, self.lattice), 0
        for box, codes in self.shelves:
            for code in (code for around, code in ways if around.sides == box.sides):
                at = int(np.searchsorted(codes, code))
                if at < len(codes) and codes[at] == code:
                    return before + at
            before += len(codes)
        return None

    def names(self) -> list[str]:
        """The name of each shape, or no names at all if this degree has none."""
        names = names_of(self.n, self.kind, self.lattice)
        return [names[shape] for shape in self] if names else []

    def filtered(self, only: Filter) -> Search["Catalog"]:
        """The part of this catalog that passes a filter."""
        passed = yield from _gather(sifted(self.shelves, self.kind, only, self.lattice))
        return replace(self, shelves=passed)


def encodings(shape: Shape, kind: str, lattice: Lattice = SQUARE) -> list[tuple[Box | Block, Any]]:
    """The box and the code of each orientation of a shape."""
    ways = lattice.orientations(shape, kind)
    boxes = [Box(*extent(way)) if lattice is SQUARE else Block.around(way, lattice) for way in ways]
    return [(box, box.encode(way)) for box, way in zip(boxes, ways)]


def shapes_on(shelf: Shelf) -> Iterator[Shape]:
    """The shapes of one shelf, as cells."""
    for codes in shelf.batches():
        for cells in shelf.box.decode(codes).tolist():
            yield tuple(map(tuple, cells))


def sifted(
    items: Iterable[Shelf | Progress], kind: str, only: Filter, lattice: Lattice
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
            passed.append(only.sift(Shelf(item.box, codes), kind, lattice))
            yield progress
        if any(map(len, passed)):
            yield Shelf(item.box, np.concatenate(passed))


def listing(n: int, kind: str, only: Filter, lattice: Lattice) -> Iterator[Shelf | Progress]:
    """The shelves of the shapes that pass a filter, as they are made."""
    n = listed_degree(n, kind, lattice)
    only.require(lattice)
    made = shelves(n, kind) if lattice is SQUARE else block_shelves(n, kind, lattice)
    return sifted(made, kind, only, lattice)


def search_catalog(
    n: int, kind: str = "free", only: Filter = NO_FILTER, lattice: Lattice = SQUARE
) -> Search[Solved[Catalog]]:
    """List every shape of n cells that passes the filter."""
    return Solved(Catalog(n, kind, (yield from _gather(listing(n, kind, only, lattice))), lattice))


def every_shape(n: int, kind: str = "free", lattice: Lattice = SQUARE) -> list[Shape]:
    """The shapes of n cells, as a plain list.

    >>> len(every_shape(5))
    12
    """
    return list(finish(search_catalog(n, kind, NO_FILTER, lattice)).answer)


def _gather(items: Iterable[Shelf | Progress]) -> Search[tuple[Shelf, ...]]:
    found = []
    for item in items:
        if isinstance(item, Shelf):
            found.append(item)
        else:
            yield item
    return tuple(found)


def longest_list(kind: str, lattice: Lattice) -> int:
    """The greatest degree whose shapes are few enough to list."""
    return limits.LISTED_DEGREE[lattice.name][kind]


def census_degree(n: object, kind: str, only: Filter, lattice: Lattice = SQUARE) -> int:
    """The degree, once it is seen to be one that can be counted under this filter."""
    degree, most = counted_degree(n, kind, lattice), longest_list(kind, lattice)
    only.require(lattice)
    if only != NO_FILTER and degree > most:
        raise InputError(
            f"a filter needs a list, and {kind} {polyforms(lattice)} are listed up to "
            f"{most} cells: clear the filter to count those of {degree}"
        )
    return degree


def search_census(
    n: int, kind: str, only: Filter = NO_FILTER, lattice: Lattice = SQUARE
) -> Search[Solved[int]]:
    """Count the shapes that pass a filter. Without one, none is listed."""
    degree = census_degree(n, kind, only, lattice)
    if only == NO_FILTER:
        return (yield from search_count(degree, kind, lattice))
    return Solved(len((yield from search_catalog(degree, kind, only, lattice)).answer))


def describe_count(
    count: int, n: int, kind: str, only: Filter = NO_FILTER, lattice: Lattice = SQUARE
) -> str:
    """A count as a sentence.

    >>> describe_count(12, 5, "free")
    'There are 12 free pentominoes.'
    >>> describe_count(1, 7, "free", Filter(holes=True))
    'There is 1 free heptomino with a hole.'
    """
    verb, number = "is" if count == 1 else "are", f"{count:,}" if count else "no"
    name = of_degree(n, lattice, count)
    return f"There {verb} {number} {kind} {name} {only.describe(lattice)}".rstrip() + "."
