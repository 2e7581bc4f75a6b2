"""All the polyominoes of one size: their list, their number, and the sentence that says it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from fourfold.core import InputError, Progress, Search, Solved, finish, limits
from fourfold.polyforms.filters import NO_FILTER, Filter
from fourfold.polyforms.lattice import SQUARE, Lattice, Shape
from fourfold.polyforms.names import name_of, names_of
from fourfold.polyforms.shapes import extent
from fourfold.polyforms.solve.bitmaps import Box, cells_of
from fourfold.polyforms.solve.counting import counted_degree, search_count
from fourfold.polyforms.solve.growing import grow_one_of_each
from fourfold.polyforms.solve.listing import Shelf, listed_degree, shelves

PREFIXES = ("mon", "d", "tr", "tetr", "pent", "hex", "hept", "oct", "non", "dec", "undec", "dodec")


@dataclass(frozen=True)
class Catalog:
    """Polyominoes of one degree and kind, in a fixed order, kept as codes."""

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
        ways, before = encodings(shape, self.kind), 0
        for box, codes in self.shelves:
            for code in (code for around, code in ways if around == box):
                at = int(np.searchsorted(codes, code))
                if at < len(codes) and codes[at] == code:
                    return before + at
            before += len(codes)
        return None

    def names(self) -> list[str]:
        """The letter of each shape, or no letters at all if this degree has none."""
        named = self if names_of(self.n, self.kind) else ()
        return [name_of(shape, self.kind) or "" for shape in named]

    def filtered(self, only: Filter) -> Search["Catalog"]:
        """The part of this catalog that passes a filter."""
        return _gather(self.n, self.kind, sifted(self.shelves, self.kind, only))


def encodings(shape: Shape, kind: str) -> list[tuple[Box, np.uint64]]:
    """The box and the code of each orientation of a shape."""
    ways = ((Box(*extent(cells)), cells) for cells in SQUARE.orientations(shape, kind))
    return [(box, box.encode(cells)) for box, cells in ways]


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


def every_shape(n: int, kind: str = "free", lattice: Lattice = SQUARE) -> list[Shape]:
    """The shapes of n cells, as a plain list.

    >>> len(every_shape(5))
    12
    """
    if lattice is SQUARE:
        return list(finish(search_catalog(n, kind)).answer)
    return finish(grow_one_of_each(n, kind, lattice))


def _gather(n: int, kind: str, items: Iterable[Shelf | Progress]) -> Search[Catalog]:
    found = []
    for item in items:
        if isinstance(item, Shelf):
            found.append(item)
        else:
            yield item
    return Catalog(n, kind, tuple(found))


def is_listed(n: int, kind: str) -> bool:
    """Whether these polyominoes are few enough to list."""
    return n <= limits.LISTED_DEGREE[kind]


def census_degree(n: object, kind: str, only: Filter) -> int:
    """The degree, once it is seen to be one that can be counted under this filter."""
    degree = counted_degree(n, kind)
    if only != NO_FILTER and not is_listed(degree, kind):
        raise InputError(
            f"a filter needs a list, and {kind} polyominoes are listed up to "
            f"{limits.LISTED_DEGREE[kind]} cells: clear the filter to count those of {degree}"
        )
    return degree


def search_census(n: int, kind: str, only: Filter = NO_FILTER) -> Search[Solved[int]]:
    """Count the polyominoes that pass a filter. Without one, none is listed."""
    degree = census_degree(n, kind, only)
    if only == NO_FILTER:
        return (yield from search_count(degree, kind))
    return Solved(len((yield from search_catalog(degree, kind, only)).answer))


def describe_count(count: int, n: int, kind: str, only: Filter = NO_FILTER) -> str:
    """A count as a sentence.

    >>> describe_count(12, 5, "free")
    'There are 12 free pentominoes.'
    >>> describe_count(1, 7, "free", Filter(holes=True))
    'There is 1 free heptomino with a hole.'
    """
    verb, plural = ("is", "") if count == 1 else ("are", "es")
    has_prefix = n <= len(PREFIXES)
    name = f"{PREFIXES[n - 1]}omino{plural}" if has_prefix else f"polyomino{plural} of {n} cells"
    number = f"{count:,}" if count else "no"
    return f"There {verb} {number} {kind} {name} {only.describe()}".rstrip() + "."
