"""List the shapes of any grid, by growing all those of one size into all of the next.

Of the ways that a shape can lie, the list keeps the one with the least key, which is the flattest.
"""

from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import TypeAlias

import numpy as np

from fourfold.core import Progress
from fourfold.polyforms.lattice import Lattice, Shape
from fourfold.polyforms.solve.bitmaps import distinct
from fourfold.polyforms.solve.blocks import (
    Block,
    Coordinates,
    Keys,
    Strings,
    bytes_of,
    cells_in,
    coordinates_of,
    least_keys,
    neighbors_in,
    strings_of,
)
from fourfold.polyforms.solve.listing import Shelf

Shelving: TypeAlias = Generator[Progress, None, list[Shelf]]

PARENTS, SHAPES = 256, 4096  # grown at once, and turned at once


def block_shelves(n: int, kind: str, lattice: Lattice) -> Iterator[Shelf | Progress]:
    """All shapes of n cells, the flattest first, after the progress of making them."""
    shelves = yield from shelved([lattice.units[:1]], "free", lattice)
    for size in range(2, n + 1):
        parents = _together(shelves)
        batches = _batches(parents, PARENTS)
        keys = (least_keys(_children(one, lattice), lattice.motions(), lattice) for one in batches)
        shelves = yield from _sorted(keys, len(batches), f"Growing shapes of {size} cells", lattice)
    if kind != "free":
        ways = lattice.motions() if kind == "fixed" else (lattice.turns[0], lattice.mirror)
        copies = [[way.then(motion) for motion in lattice.motions(kind)] for way in ways]
        batches = _batches(_together(shelves), SHAPES)
        keys = (least_keys(batch, motions, lattice) for batch in batches for motions in copies)
        shelves = yield from _sorted(keys, len(batches) * len(ways), "Turning shapes", lattice)
    yield from shelves


def shelved(shapes: Sequence[Shape], kind: str, lattice: Lattice) -> Shelving:
    """Shapes of one size, lying and ordered as they are in the list."""
    batches = _batches(np.array(shapes, dtype=np.int8).T.copy(), SHAPES)
    keys = (least_keys(batch, lattice.motions(kind), lattice) for batch in batches)
    return _sorted(keys, len(batches), "Sorting the shapes", lattice)


def _together(shelves: Iterable[Shelf]) -> Coordinates:
    return np.concatenate([coordinates_of(codes, Block(box.sides)) for box, codes in shelves], 2)


def _batches(shapes: Coordinates, size: int) -> list[Coordinates]:
    return [shapes[:, :, start : start + size] for start in range(0, shapes.shape[2], size)]


def _children(parents: Coordinates, lattice: Lattice) -> Coordinates:
    """Each parent with each cell beside it added. They are found on a board with a margin."""
    parents = parents.copy()
    parents[: lattice.axes] += 1
    board = Block(tuple((parents.max(axis=(1, 2)) + 2).tolist()))
    own, rows = np.ravel_multi_index(tuple(parents), board.sides), np.arange(parents.shape[2])
    beside = np.zeros((len(rows), len(cells_in(board))), dtype=np.bool_)
    beside[rows[:, None], neighbors_in(board, lattice)[own]] = True
    beside[rows, own] = False
    parent, added = np.nonzero(beside)
    return np.concatenate([parents.take(parent, 2), cells_in(board).T.take(added[None], 1)], 1)


def _sorted(batches: Iterable[Keys], count: int, task: str, lattice: Lattice) -> Shelving:
    """The different shapes of so many batches, on a shelf for each box."""
    axes = len(lattice.units[0])
    found: dict[tuple[int, ...], list[Strings]] = {}
    for done, keys in enumerate(batches):
        rows = bytes_of(distinct(strings_of(keys.T)))
        boxes = strings_of(rows[:, :axes])
        for run in np.split(rows, np.flatnonzero(boxes[1:] != boxes[:-1]) + 1):
            found.setdefault(tuple(run[0, :axes].tolist()), []).append(strings_of(run[:, axes:]))
        yield Progress(task, done / count)
    shelves = []
    for sides in sorted(found):
        shelves.append(Shelf(Block(sides[::-1]), distinct(np.concatenate(found.pop(sides)))))
        yield Progress(task, 1.0)
    return shelves
