"""Cells, shapes, and the eight ways to turn and flip them."""

from collections.abc import Iterable
from numbers import Integral
from typing import TypeAlias

from fourfold.core import InputError, choose
from fourfold.core.errors import quoted

Cell: TypeAlias = tuple[int, int]
Shape: TypeAlias = tuple[Cell, ...]
"""Normalized cells: sorted, with least x and least y both 0."""
Cells: TypeAlias = Iterable[Iterable[int]]
"""Cells as a user may give them: any pairs, in any order, anywhere."""

Motion: TypeAlias = tuple[int, int, int, int]
"""`(a, b, c, d)` takes `(x, y)` to `(ax + by, cx + dy)`."""

TURNS: tuple[Motion, ...] = ((1, 0, 0, 1), (0, -1, 1, 0), (-1, 0, 0, -1), (0, 1, -1, 0))
FLIPS: tuple[Motion, ...] = ((-1, 0, 0, 1), (1, 0, 0, -1), (0, 1, 1, 0), (0, -1, -1, 0))
MOTIONS = {"free": TURNS + FLIPS, "one-sided": TURNS, "fixed": TURNS[:1]}
"""For each kind of polyomino, the motions that leave it the same one."""


def kind_named(word: object, name: str = "the kind") -> str:
    """A kind of polyomino, as a user may spell it.

    >>> kind_named("One sided")
    'one-sided'
    """
    kinds = {kind.replace("-", ""): kind for kind in MOTIONS}
    letters = "".join(filter(str.isalnum, word)).lower() if isinstance(word, str) else ""
    if letters not in kinds:
        choose(MOTIONS, word, name)
    return kinds[letters]


def as_cells(cells: Cells) -> list[Cell]:
    """The cells as tuples, once each is seen to be a pair of whole numbers."""
    if not isinstance(cells, Iterable):
        raise InputError(f"cells must be a list of pairs, not {quoted(cells)}")
    pairs = [tuple(cell) if isinstance(cell, Iterable) else (cell,) for cell in cells]
    for pair in pairs:
        if len(pair) != 2 or not all(isinstance(value, Integral) for value in pair):
            raise InputError(f"a cell must be a pair of whole numbers, not {quoted(list(pair))}")
    return [(int(x), int(y)) for x, y in pairs]


def edge_neighbors(cell: Iterable[int]) -> list[Cell]:
    """The four cells that share an edge with this one.

    >>> edge_neighbors((0, 0))
    [(-1, 0), (0, -1), (0, 1), (1, 0)]
    """
    x, y = cell
    return [(x - 1, y), (x, y - 1), (x, y + 1), (x + 1, y)]


def surrounding_cells(cell: Iterable[int]) -> list[Cell]:
    """The eight cells that share an edge or a corner with this one.

    >>> len(surrounding_cells((3, 4)))
    8
    """
    x, y = cell
    return [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def slid(cells: list[Cell]) -> Shape:
    """`normalize`, for cells that need no checking."""
    left = min((x for x, _ in cells), default=0)
    top = min((y for _, y in cells), default=0)
    return tuple(sorted((x - left, y - top) for x, y in cells))


def normalize(cells: Cells) -> Shape:
    """Slide the cells until they touch both axes, and sort them.

    >>> normalize([(1, 2), (1, 1)])
    ((0, 0), (0, 1))
    """
    return slid(as_cells(cells))


def is_normalized(cells: Cells) -> bool:
    """Whether the least x and the least y are both 0. The cells may come in any order.

    >>> is_normalized([(0, 1), (0, 0)]), is_normalized([(1, 0), (2, 0)])
    (True, False)
    """
    pairs = as_cells(cells)
    return tuple(sorted(pairs)) == slid(pairs)


def moved(cells: Iterable[Cell], motion: Motion) -> Shape:
    """The shape that a turn or a flip makes of these cells."""
    a, b, c, d = motion
    return slid([(a * x + b * y, c * x + d * y) for x, y in cells])


def images(shape: Shape, kind: str = "free") -> list[Shape]:
    """The different ways that a shape of this kind can lie, its own first."""
    return list(dict.fromkeys(moved(shape, motion) for motion in choose(MOTIONS, kind, "the kind")))


def same_shape(one: Cells, other: Cells, kind: str = "free") -> bool:
    """Whether two sets of cells are equal up to sliding, turning and flipping.

    One-sided shapes may not be flipped, and fixed ones may only slide.

    >>> same_shape([(0, 0), (1, 0)], [(5, 5), (5, 6)])
    True
    """
    return normalize(other) in images(normalize(one), kind)


def islands(cells: Iterable[Cell]) -> list[list[Cell]]:
    """The groups of cells that are joined by edges."""
    unseen = dict.fromkeys(cells)
    groups = []
    while unseen:
        group = [unseen.popitem()[0]]
        for cell in group:
            for near in edge_neighbors(cell):
                if near in unseen:
                    del unseen[near]
                    group.append(near)
        groups.append(sorted(group))
    return sorted(groups)


def is_polyomino(cells: Cells, n: int | None = None) -> bool:
    """Whether these are n different cells, in any order, all joined by edges.

    >>> is_polyomino([(1, 1), (0, 0), (1, 0)], 3), is_polyomino([(0, 0), (1, 1)])
    (True, False)
    """
    pairs = as_cells(cells)
    return len(set(pairs)) == len(pairs) and n in (None, len(pairs)) and len(islands(pairs)) == 1


def extent(shape: Shape) -> tuple[int, int]:
    """The width and height of a shape's bounding box."""
    return max(x for x, _ in shape) + 1, max(y for _, y in shape) + 1
