"""Judging a list of polyominoes from the definition, with no logic from the listing."""

from collections.abc import Collection, Iterable

from fourfold.core import Progress, Search
from fourfold.polyforms.lattice import SQUARE, Cell, Shape

PARENTS_AT_A_TIME = 5


def touches_axes(cells: Collection[Cell]) -> bool:
    """Whether the least x and the least y are both 0."""
    return all(min(values) == 0 for values in zip(*cells, strict=True))


def standard_form(cells: Iterable[Cell], kind: str) -> Shape:
    """The least way that a shape can lie. Two shapes are one if they have the same.

    >>> standard_form([(5, 5), (6, 5)], "free"), standard_form([(5, 5), (6, 5)], "fixed")
    (((0, 0), (0, 1)), ((0, 0), (1, 0)))
    """
    xs, ys = zip(*cells, strict=True)
    (east, west), (south, north) = _from_both_ends(xs), _from_both_ends(ys)
    ways = [(east, south)]
    if kind != "fixed":
        ways += [(north, east), (west, north), (south, west)]
    if kind == "free":
        ways += [(down, across) for across, down in ways]
    return tuple(min(sorted(zip(across, down, strict=True)) for across, down in ways))


def every_form(n: int, kind: str) -> Search[list[Shape]]:
    """Every polyomino's standard form. Each is one of a cell fewer, with a cell put beside it."""
    forms: list[Shape] = [((0, 0),)]
    for size in range(2, n + 1):
        grown: set[Shape] = set()
        for index, parent in enumerate(forms):
            rim = {near for cell in parent for near in SQUARE.neighbors(cell)}.difference(parent)
            grown.update(standard_form((*parent, cell), kind) for cell in rim)
            if index % PARENTS_AT_A_TIME == 0:
                yield Progress(f"Growing shapes of {size} cells", index / len(forms))
        forms = sorted(grown)
    return forms


def _from_both_ends(values: tuple[int, ...]) -> tuple[list[int], list[int]]:
    low, high = min(values), max(values)
    return [value - low for value in values], [high - value for value in values]
