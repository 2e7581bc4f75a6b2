"""Many shapes of any grid at once, one byte a cell.

The cells of a bounding box are numbered in sorted order, and a shape's code is the sorted
numbers of its cells. A shape's *key* is the sides of its box, last first, and then its code.

The last axis of every array here runs over the shapes, so that numpy works on long rows of bytes.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.polyforms.lattice import Cell, Lattice, Motion, Shape

Strings: TypeAlias = NDArray[np.bytes_]
Keys: TypeAlias = NDArray[np.uint8]  # [byte, shape]
Coordinates: TypeAlias = NDArray[np.int8]  # [axis, cell, shape]


class Block(NamedTuple):
    """A bounding box of at most 256 cells, which gives the bytes of a code their meaning.

    >>> list(Block((2, 3)).encode([(0, 1), (1, 0), (1, 1)]))
    [1, 3, 4]
    """

    sides: tuple[int, ...]

    @classmethod
    def around(cls, shape: Shape, lattice: Lattice) -> "Block":
        """The box of a normalized shape. It has room for every sort of cell."""
        return cls(tuple(max(values) + 1 for values in zip(*shape, *lattice.units)))

    def encode(self, cells: Iterable[Cell]) -> bytes:
        """The code of these cells. numpy's strings never end in a zero."""
        numbers = np.ravel_multi_index(tuple(zip(*cells)), self.sides)
        return bytes(sorted(np.ravel(numbers).tolist())).rstrip(b"\0")

    def decode(self, codes: Strings) -> NDArray[np.int8]:
        """An array whose entry `[shape, cell]` is a cell, with each shape's cells sorted."""
        return cells_in(self).take(bytes_of(codes), axis=0)


@cache
def cells_in(block: Block) -> NDArray[np.int8]:
    """The cell of each number."""
    return np.array(list(np.ndindex(block.sides)), dtype=np.int8)


@cache
def neighbors_in(block: Block, lattice: Lattice) -> NDArray[np.intp]:
    """For each cell, the numbers of its neighbors. All outside the box have the number after it."""
    numbers = {cell: number for number, cell in enumerate(np.ndindex(block.sides))}
    rows = [[numbers.get(near, len(numbers)) for near in lattice.neighbors(c)] for c in numbers]
    return np.array(rows, dtype=np.intp)


def bytes_of(codes: Strings) -> NDArray[np.uint8]:
    """An array whose entry `[shape, cell]` is a cell's number."""
    return np.ascontiguousarray(codes).view(np.uint8).reshape(-1, codes.itemsize)


def strings_of(rows: NDArray[np.uint8]) -> Strings:
    """Each row of bytes as one value, which numpy can sort."""
    return np.ascontiguousarray(rows).view(f"S{rows.shape[1]}").ravel()


def coordinates_of(codes: Strings, block: Block) -> Coordinates:
    """The shapes, ready to be moved."""
    return cells_in(block).T.take(bytes_of(codes).T, axis=1)


def keys_after(shapes: Coordinates, motion: Motion, lattice: Lattice) -> Keys:
    """The keys of the shapes once they are turned or flipped."""
    axes, n, count = shapes.shape
    keys = np.zeros((axes + n, count), dtype=np.uint8)
    sides, numbers = keys[:axes][::-1], keys[axes:]
    for axis, (row, shift) in enumerate(zip(*motion)):
        values = sum((factor * old for factor, old in zip(row, shapes) if factor), np.int8(shift))
        if axis < lattice.axes:
            values -= values.min(axis=0)
            sides[axis] = values.max(axis=0) + 1
        else:
            sides[axis] = len(lattice.units)
        numbers *= sides[axis]
        numbers += values.view(np.uint8)
    _sort_columns(numbers)
    return keys


def least_keys(shapes: Coordinates, motions: Sequence[Motion], lattice: Lattice) -> Keys:
    """The least key that each shape has after any of the motions. All its copies share it."""
    least = keys_after(shapes, motions[0], lattice)
    for motion in motions[1:]:
        keys = keys_after(shapes, motion, lattice)
        is_less = np.zeros(keys.shape[1], dtype=np.bool_)
        for less, same in zip((keys < least)[::-1], (keys == least)[::-1]):
            is_less = less | same & is_less
        least += (keys - least) * is_less.view(np.uint8)
    return least


def _sort_columns(rows: NDArray[np.uint8]) -> None:
    """Odd-even transposition sort, which makes the same comparisons in every column."""
    for turn in range(len(rows)):
        upper, lower = rows[turn % 2 : -1 : 2], rows[turn % 2 + 1 :: 2]
        upper[:], lower[:] = np.minimum(upper, lower), np.maximum(upper, lower)
