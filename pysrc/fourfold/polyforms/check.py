"""Judging a list of shapes from the definition, with no logic from the listing."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import combinations, permutations, product
from typing import TypeAlias

from fourfold.core import Progress, Search
from fourfold.polyforms.lattice import SQUARE, Cell, Lattice, Shape

Column: TypeAlias = Sequence[int]  # one coordinate of every cell

PARENTS_AT_A_TIME = 5


def touches_axes(cells: Collection[Cell], lattice: Lattice = SQUARE) -> bool:
    """Whether the least x and the least y are both 0, and among cubes the least z."""
    return all(min(values) == 0 for values in list(zip(*cells, strict=True))[: lattice.axes])


def standard_form(cells: Iterable[Cell], kind: str, lattice: Lattice = SQUARE) -> Shape:
    """The least way that a shape can lie. Two shapes are one if they have the same.

    >>> standard_form([(5, 5), (6, 5)], "free"), standard_form([(5, 5), (6, 5)], "fixed")
    (((0, 0), (0, 1)), ((0, 0), (1, 0)))
    """
    ways_of: dict[str, Callable[..., Iterable[Sequence[Column]]]]
    ways_of = {"hex": _slanted_ways, "triangle": _slanted_ways, "cube": _solid_ways}
    ways = ways_of.get(lattice.name, _square_ways)(kind, *zip(*cells, strict=True))
    return tuple(min(sorted(zip(*way, strict=True)) for way in ways))


def every_form(n: int, kind: str, lattice: Lattice = SQUARE) -> Search[list[Shape]]:
    """Every shape's standard form. Each is one of a cell fewer, with a cell put beside it."""
    forms = sorted({standard_form([cell], kind, lattice) for cell in lattice.units})
    for size in range(2, n + 1):
        grown: set[Shape] = set()
        for index, parent in enumerate(forms):
            rim = {near for cell in parent for near in lattice.neighbors(cell)}.difference(parent)
            grown.update(standard_form((*parent, cell), kind, lattice) for cell in rim)
            if index % PARENTS_AT_A_TIME == 0:
                yield Progress(f"Growing shapes of {size} cells", index / len(forms))
        forms = sorted(grown)
    return forms


def _square_ways(kind: str, xs: Column, ys: Column) -> Iterable[Sequence[Column]]:
    (east, west), (south, north) = _from_both_ends(xs), _from_both_ends(ys)
    ways = [(east, south)]
    if kind != "fixed":
        ways += [(north, east), (west, north), (south, west)]
    if kind == "free":
        ways += [(down, across) for across, down in ways]
    return ways


def _slanted_ways(kind: str, xs: Column, ys: Column, zs: Column = ()) -> Iterator[Sequence[Column]]:
    """A cell lies in three rows that cross. Any two of them can be x and y, from either end."""
    thirds = [-sum(cell) for cell in (zip(xs, ys, zs) if zs else zip(xs, ys))]
    rows = [_from_both_ends(values) for values in (xs, ys, thirds)]
    pointing: list[list[Column]] = [[zs], [[1 - z for z in zs]]] if zs else [[], []]
    for order, end in product(permutations(range(3)), (0, 1)):
        if _is_allowed(kind, order, ends=[end], mirrors=0):
            yield rows[order[0]][end], rows[order[1]][end], *pointing[end]


def _solid_ways(kind: str, *columns: Column) -> Iterator[Sequence[Column]]:
    """The axes come in any order, each from either end."""
    axes = [_from_both_ends(values) for values in columns]
    for order, ends in product(permutations(range(3)), product((0, 1), repeat=3)):
        if _is_allowed(kind, order, ends, mirrors=sum(ends)):
            yield [axes[axis][end] for axis, end in zip(order, ends)]


def _is_allowed(kind: str, order: Sequence[int], ends: Sequence[int], mirrors: int) -> bool:
    """Each swap of two axes is one more mirror, and two mirrors make a turn."""
    swaps = sum(one > other for one, other in combinations(order, 2))
    if kind == "fixed":
        return not swaps and not any(ends)
    return kind == "free" or (swaps + mirrors) % 2 == 0


def _from_both_ends(values: Column) -> tuple[list[int], list[int]]:
    low, high = min(values), max(values)
    return [value - low for value in values], [high - value for value in values]
