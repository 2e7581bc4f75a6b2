"""The states of Jensen's transfer matrix: all that matters about a half-built polyomino.

A strip is filled column by column, each from the top. The *frontier* is the
last cell decided in each row. The filled cells so far form *parts*, and every
part must reach the frontier, or nothing could join it to the rest.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Flags: TypeAlias = NDArray[np.bool_]
Small: TypeAlias = NDArray[np.uint8]

TOP, BOTTOM = 1, 2


class States(NamedTuple):
    """Many states at once. The last axis of each array runs over the states.

    `parts[row]` is 0 where the frontier is empty. Otherwise it has a bit for each
    row in which the frontier cell belongs to the same part, so there are at most 16 rows.
    """

    parts: NDArray[np.uint16]
    sides: Small  # which of TOP and BOTTOM have been touched
    cells: Small  # how many are filled
    ways: NDArray[np.int64]  # how many half-built shapes are in this state

    def at(self, indices: NDArray[np.intp]) -> "States":
        """The states with these indices."""
        return States._make(field.take(indices, axis=-1) for field in self)

    def where(self, keep: Flags) -> "States":
        """The states whose flag is set."""
        return self.at(np.flatnonzero(keep))


def empty_strip(height: int) -> States:
    """The one state before any cell is decided."""
    none = np.zeros(1, dtype=np.uint8)
    return States(np.zeros((height, 1), dtype=np.uint16), none, none, np.ones(1, dtype=np.int64))


def together(batches: list[States]) -> States:
    """Several batches as one."""
    return States._make(np.concatenate(fields, axis=-1) for fields in zip(*batches))


def left_empty(states: States, row: int) -> States:
    """The states once this row's next cell is left empty, save those that strand a part."""
    bit = np.uint16(1 << row)
    states = states.where(states.parts[row] != bit)
    parts = states.parts & ~bit
    parts[row] = 0
    return states._replace(parts=parts)


def filled(states: States, row: int) -> States:
    """The states once this row's next cell is filled, which joins the parts left and above."""
    parts, sides, cells, ways = states
    joined = parts[row] | np.uint16(1 << row)
    if row > 0:
        joined |= parts[row - 1]
    parts = parts | joined * (parts & joined != 0)
    parts[row] = joined
    touched = TOP * (row == 0) | BOTTOM * (row == len(parts) - 1)
    return States(parts, sides | np.uint8(touched), cells + np.uint8(1), ways)


def links(states: States) -> tuple[Flags, Flags]:
    """For each frontier cell, whether its part is also in a row above, and in a row below.

    Parts cannot cross, so these nest like brackets and tell all that `parts` does.
    """
    bits = np.uint16(1) << np.arange(len(states.parts), dtype=np.uint16)[:, None]
    above = bits - np.uint16(1)
    return states.parts & above != 0, states.parts & ~(above | bits) != 0


def signatures(states: States) -> NDArray[np.uint64]:
    """One number for each state: from the high end, 6 bits of cells, 2 of sides and 3 a row."""
    up, down = links(states)
    digits = (states.parts != 0) + np.uint8(2) * up + np.uint8(4) * down
    keys = states.cells.astype(np.uint64) << np.uint64(2) | states.sides
    for digit in digits:
        keys <<= np.uint64(3)
        keys |= digit
    return keys


def merged(states: States, keys: NDArray[np.uint64]) -> States:
    """Each different state once, with the ways of its copies added up."""
    order = np.argsort(keys, kind="stable")
    keys = keys[order]
    is_first = np.ones(len(keys), dtype=np.bool_)
    is_first[1:] = keys[1:] != keys[:-1]
    firsts = np.flatnonzero(is_first)
    return states.at(order[firsts])._replace(ways=np.add.reduceat(states.ways[order], firsts))


def is_whole(states: States) -> Flags:
    """Whether a state is one part that touches both sides."""
    one_part = states.parts.max(axis=0) == np.bitwise_or.reduce(states.parts, axis=0)
    whole: Flags = one_part & (states.sides == TOP | BOTTOM)
    return whole
