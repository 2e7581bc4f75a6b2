"""Listing every tiling, or one from each class, as fast as may be."""

from collections.abc import Callable, Iterator
from zlib import crc32

from fourfold.core import Progress, Search
from fourfold.polyforms.lattice import Cell
from fourfold.tiling.puzzle import Placement, Puzzle, Tiling
from fourfold.tiling.solve.copies import remainder, without_gaps
from fourfold.tiling.solve.counting.board import NoRoomError, prepare, symmetries_of
from fourfold.tiling.solve.counting.lockstep import fits_lockstep
from fourfold.tiling.solve.counting.orbits import list_in_lockstep
from fourfold.tiling.solve.cover import SEARCHING
from fourfold.tiling.solve.paging import REMEMBERED, numbered_tilings


def tilings(puzzle: Puzzle, *, distinct: bool = False) -> Iterator[Tiling | Progress]:
    """Every tiling once, in a fixed order, with signs of life between them.

    With `distinct`, one from each class of those that the puzzle's symmetries make of one another.
    The first is that of `search_tiling`. On a board too large to search whole, an `InputError`
    follows the last that was found.
    """
    found = _tilings(puzzle, distinct)
    return (one if isinstance(one, Progress) else (*puzzle.givens, *one) for one in found)


def _tilings(puzzle: Puzzle, distinct: bool) -> Iterator[Tiling | Progress]:
    """The search in lockstep is far the faster, but on a hard puzzle it may never find a tiling.

    So the guided one leads, and they take turns until the other has found one. Those given until
    then are `seen`, with their images. If they grow too many to remember, the guided one goes on
    alone, and gives only the first of each class.
    """
    rest = remainder(puzzle)
    images_of = (yield from _imager(puzzle, rest)) if distinct else lambda tiling: [tiling]
    seen, held, fast = set[Tiling](), 0, _in_lockstep(puzzle, distinct)
    for event in numbered_tilings(rest):
        if isinstance(event, Progress):
            yield event
        elif (tiling := tuple(sorted(event))) not in seen:
            images = images_of(tiling)
            if held < REMEMBERED:
                seen.update(images)
                held += len(images) * (1 + len(tiling))
                yield tiling
            elif not distinct or tiling == min(images, key=_rank):
                yield tiling
            else:
                yield SEARCHING
        if 0 < held < REMEMBERED and not isinstance(first := next(fast, SEARCHING), Progress):
            yield from [] if first in seen else [first]
            yield from (one for one in fast if isinstance(one, Progress) or one not in seen)
            return


def _in_lockstep(puzzle: Puzzle, distinct: bool) -> Iterator[Tiling | Progress]:
    """Every tiling without its givens, or nothing if the puzzle is too large for that search."""
    try:
        board = yield from prepare(puzzle)
    except NoRoomError:
        return
    if board is not None and fits_lockstep(board):
        group = yield from symmetries_of(puzzle, board.cells)
        for event in list_in_lockstep(board, group, distinct):
            yield event if isinstance(event, Progress) else without_gaps(puzzle, event)


def _imager(puzzle: Puzzle, rest: Puzzle) -> Search[Callable[[Tiling], list[Tiling]]]:
    """A function from a tiling of what the givens leave to its images under each symmetry."""
    group = yield from symmetries_of(puzzle, rest.board)
    maps = [
        ({cell: rest.board[k] for cell, k in zip(rest.board, cells)}, pieces)
        for _, cells, pieces in group
    ]

    def image(tiling: Tiling, cells: dict[Cell, Cell], pieces: list[int]) -> Tiling:
        moved = (Placement(pieces[k], tuple(sorted(cells[c] for c in on))) for k, on in tiling)
        return tuple(sorted(moved))

    return lambda tiling: [image(tiling, *each) for each in maps]


def _rank(tiling: Tiling) -> tuple[int, Tiling]:
    """An order that begins with a hash. In a plain one, a huge branch might hold no first."""
    return crc32(repr(tiling).encode()), tiling
