"""A grid of cells, and the ways that a shape can slide, turn and flip on it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import mul, sub
from typing import NamedTuple, TypeAlias

from fourfold.core import choose

Cell: TypeAlias = tuple[int, ...]
Shape: TypeAlias = tuple[Cell, ...]
"""Normalized cells: sorted, and slid until they touch the axes."""


class Motion(NamedTuple):
    """A turn or a flip: a cell is multiplied by the matrix, and the shift is added.

    >>> QUARTER_TURN.apply([(2, 1)]), QUARTER_TURN.inverse().apply([(-1, 2)])
    ([(-1, 2)], [(2, 1)])
    """

    matrix: tuple[tuple[int, ...], ...]
    shift: Cell = (0, 0)

    def apply(self, cells: Iterable[Cell]) -> list[Cell]:
        """Where each cell goes, worked out one coordinate at a time."""
        before, after = list(zip(*cells)), []
        for row, shift in zip(self.matrix, self.shift) if before else ():
            values = [shift] * len(before[0])
            for factor, old in zip(row, before):
                if factor:
                    values = [value + factor * x for value, x in zip(values, old)]
            after.append(values)
        return list(zip(*after))

    def then(self, other: "Motion") -> "Motion":
        """This motion followed by the other."""
        columns = list(zip(*self.matrix))
        rows = (tuple(sum(map(mul, row, column)) for column in columns) for row in other.matrix)
        return Motion(tuple(rows), other.apply([self.shift])[0])

    def inverse(self) -> "Motion":
        """The motion that undoes this one. Repeats come full circle: it is the last but one."""
        powers = [self]
        while (power := powers[-1].then(self)) != self:
            powers.append(power)
        return powers[len(powers) - 2]


@dataclass(frozen=True, eq=False)
class Lattice:
    """All that one grid has of its own.

    A slide changes the first `axes` coordinates of a cell. Any other says which sort of cell it
    is, as a triangle points up or down. The `turns` begin with the one that moves nothing.
    """

    name: str
    axes: int
    turns: tuple[Motion, ...]
    flips: tuple[Motion, ...]
    neighbors: Callable[[Cell], list[Cell]]
    polygon: Callable[[Cell], Sequence[tuple[float, float]]]  # its corners, clockwise
    colorings: Mapping[str, Callable[[Cell], int]] = field(default_factory=dict)
    units: tuple[Cell, ...] = ((0, 0),)  # one cell of each sort, at the origin

    def __reduce__(self) -> tuple[object, ...]:
        """A grid is pickled and copied by its name, so that there is only ever one of each."""
        from fourfold.polyforms.grids import lattice_named

        return lattice_named, (self.name,)

    def motions(self, kind: str = "free") -> tuple[Motion, ...]:
        """The motions that leave a shape of this kind the same one."""
        kinds = {"free": self.turns + self.flips, "one-sided": self.turns, "fixed": self.turns[:1]}
        return choose(kinds, kind, "the kind")

    @property
    def mirror(self) -> Motion:
        """The flip that swaps left and right."""
        return next(flip for flip in self.flips if flip.matrix[1:] == self.turns[0].matrix[1:])

    @cached_property
    def conjugates(self) -> dict[Motion, Motion]:
        """For each motion, the first of its sort: the same but for how the grid is held."""
        firsts: dict[Motion, Motion] = {}
        views = [(view, view.inverse()) for view in self.motions()]
        for motion in self.motions():
            if motion not in firsts:
                firsts |= {view.then(motion).then(back): motion for view, back in views}
        return firsts

    def center(self, cell: Cell) -> tuple[float, float]:
        """The middle of a cell's polygon."""
        xs, ys = zip(*self.polygon(cell))
        return sum(xs) / len(xs), sum(ys) / len(ys)

    def steps_from(self, start: Cell, reach: int) -> dict[Cell, int]:
        """The cells within so many steps, the nearest first, and the steps to each."""
        steps, queue = {start: 0}, [start]
        for cell in queue:
            for near in self.neighbors(cell) if steps[cell] < reach else ():
                if near not in steps:
                    steps[near] = steps[cell] + 1
                    queue.append(near)
        return steps

    def slide(self, start: Cell, end: Cell) -> Cell | None:
        """What to add to one cell to reach another, if a shape may slide that way."""
        return tuple(map(sub, end, start)) if start[self.axes :] == end[self.axes :] else None

    def normalized(self, cells: Iterable[Cell]) -> Shape:
        """The cells, slid until they touch the axes, and sorted."""
        coordinates: list[Sequence[int]] = list(zip(*cells))
        for axis, values in enumerate(coordinates[: self.axes]):
            if least := min(values):
                coordinates[axis] = [value - least for value in values]
        return tuple(sorted(zip(*coordinates)))

    def moved(self, cells: Iterable[Cell], motion: Motion) -> Shape:
        """The shape that a turn or a flip makes of these cells."""
        return self.normalized(motion.apply(cells))

    def orientations(self, shape: Shape, kind: str = "free") -> list[Shape]:
        """The different ways that a shape of this kind can lie, its own first.

        >>> SQUARE.orientations(((0, 0), (1, 0)))
        [((0, 0), (1, 0)), ((0, 0), (0, 1))]
        """
        return list(dict.fromkeys(self.moved(shape, motion) for motion in self.motions(kind)))

    def islands(self, cells: Iterable[Cell]) -> list[list[Cell]]:
        """The groups of cells that are joined, neighbor to neighbor."""
        unseen, groups = dict.fromkeys(cells), []
        while unseen:
            group = [unseen.popitem()[0]]
            for cell in group:
                for near in self.neighbors(cell):
                    if near in unseen:
                        del unseen[near]
                        group.append(near)
            groups.append(sorted(group))
        return sorted(groups)


def edge_neighbors(cell: Iterable[int]) -> list[Cell]:
    """The four cells that share an edge with this one.

    >>> edge_neighbors((0, 0))
    [(-1, 0), (0, -1), (0, 1), (1, 0)]
    """
    x, y = cell
    return [(x - 1, y), (x, y - 1), (x, y + 1), (x + 1, y)]


def _square(cell: Cell) -> list[tuple[float, float]]:
    x, y = cell
    return [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]


STILL, QUARTER_TURN = Motion(((1, 0), (0, 1))), Motion(((0, -1), (1, 0)))
HALF_TURN = QUARTER_TURN.then(QUARTER_TURN)
MIRROR, TRANSPOSE = Motion(((-1, 0), (0, 1))), Motion(((0, 1), (1, 0)))

SQUARE = Lattice(
    name="square",
    axes=2,
    turns=(STILL, QUARTER_TURN, HALF_TURN, QUARTER_TURN.inverse()),
    flips=(MIRROR, MIRROR.then(HALF_TURN), TRANSPOSE, TRANSPOSE.then(HALF_TURN)),
    neighbors=edge_neighbors,
    polygon=_square,
    colorings={"checkerboard": lambda cell: sum(cell) % 2},
)
