"""What the sweep can tell: how many tilings there are, how many are distinct, and one of them."""

from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import numpy as np

from fourfold.core import Progress, Search, Solved, Stopped, limits, reporting
from fourfold.tiling.puzzle import Placement, Puzzle, Tiling
from fourfold.tiling.solve.counting.board import (
    Board,
    NoRoomError,
    conjugacy_classes,
    prepare,
    symmetries_of,
)
from fourfold.tiling.solve.counting.cover import Cover, symmetric_cover, whole_cover
from fourfold.tiling.solve.counting.lockstep import fits_lockstep
from fourfold.tiling.solve.counting.orbits import count_in_lockstep
from fourfold.tiling.solve.counting.stage import Weighing, count_ways, record_choices
from fourfold.tiling.solve.counting.sweep import Sweep

T = TypeVar("T")

COUNTING = Weighing(count_ways, np.add)
TOTAL_SHARE = 0.9  # of the progress shown; the symmetric tilings have the rest


@dataclass(frozen=True)
class Tally:
    """All the tilings, and how many differ by more than a symmetry of the puzzle."""

    total: int
    distinct: int


def search_tally(puzzle: Puzzle) -> Search[Solved[Tally] | Stopped[Tally]]:
    """Count the tilings, in all and up to symmetry."""
    return within_memory(tally(puzzle))


def search_one(puzzle: Puzzle) -> Search[Solved[Tiling | None] | Stopped[Tiling | None]]:
    """Find one tiling, or None if there is none."""
    return within_memory(one_tiling(puzzle))


def within_memory(search: Search[T]) -> Search[Solved[T] | Stopped[T]]:
    try:
        return Solved((yield from search))
    except NoRoomError:
        return Stopped(f"Stopped at the memory limit of {limits.COUNTING_BYTES / 2**20:,.0f} MB.")


def tally(puzzle: Puzzle) -> Search[Tally]:
    """Burnside's lemma: `distinct` is the mean number of tilings that a symmetry fixes."""
    board = yield from prepare(puzzle)
    if board is None:
        return Tally(0, 0)
    group = yield from symmetries_of(puzzle, board.cells)
    if suits_lockstep(board):
        return Tally(*(yield from spanning(count_in_lockstep(board, group), 0.0, 1.0)))
    _, *classes = conjugacy_classes(group)
    done = TOTAL_SHARE if classes else 1.0
    everything = yield from spanning(count(whole_cover(board, group)), 0.0, done)
    if not everything:
        return Tally(0, 0)
    fixed = everything
    for symmetry, size in classes:
        share = (1 - TOTAL_SHARE) / len(classes)
        fixed += size * (yield from spanning(count(symmetric_cover(board, symmetry)), done, share))
        done += share
    return Tally(everything, fixed // len(group))


def suits_lockstep(board: Board) -> bool:
    """Whether to visit every tiling, rather than sweep: for a solid and a set of large pieces.

    The sweep's states are then a whole layer wide, and each holds other pieces, so few merge.
    Copies and small pieces make far more tilings, and far more merges.
    """
    is_solid = board.lattice.axes == 3 and all(len(set(axis)) > 1 for axis in zip(*board.cells))
    return is_solid and board.is_set and fits_lockstep(board)


def spanning(search: Search[T], start: float, share: float) -> Search[T]:
    """The same search, as one share of a longer one."""

    def retell(part: Progress) -> Progress:
        return Progress("Counting tilings", min(start + share * (part.done or 0.0), 1.0))

    return reporting(search, retell)


def count(making: Search[Cover | None]) -> Search[int]:
    cover = yield from making
    if cover is None:
        return 0
    sweep, ways = Sweep(cover, COUNTING), 0
    while sweep.waiting:
        ways += sum((yield from sweep.next_part()))
    return ways


def one_tiling(puzzle: Puzzle) -> Search[Tiling | None]:
    board = yield from prepare(puzzle)
    if board is None:
        return None
    cover = yield from whole_cover(board, (yield from symmetries_of(puzzle, board.cells)))
    if cover is None:
        return None
    radix = max([2, *map(len, cover.options)])
    sweep = Sweep(cover, Weighing(partial(record_choices, radix), np.maximum))
    while sweep.waiting:
        if records := (yield from sweep.next_part()):
            placements = replay(cover, records[0], radix)
            return (*puzzle.givens, *(one for one in placements if one.piece < len(puzzle.pieces)))
    return None


def replay(cover: Cover, record: int, radix: int) -> list[Placement]:
    """After a record's leading 1, each digit chooses an option of the first cell still open."""
    choices = []
    while record > 1:
        record, digit = divmod(record, radix)
        choices.append(digit)
    placements, covered = [], 0
    for choice in reversed(choices):
        first = (covered ^ (covered + 1)).bit_length() - 1
        covered |= cover.options[first][choice].items << first
        placements.append(cover.placement(first, choice))
    return placements
