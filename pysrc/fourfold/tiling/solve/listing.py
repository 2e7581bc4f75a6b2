"""Listing every tiling, or one from each class, by whichever of three searches suits the puzzle.

The guided search finds tilings where no other can. The one in lockstep is far faster, if it finds
any. The sweep is faster still where copies fill the same cells in many ways, but gives nothing
until it ends. So each begins, and hands over to the next as soon as that one has a tiling.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import TypeAlias
from zlib import crc32

from fourfold.core import Progress
from fourfold.tiling.puzzle import Placement, Puzzle, Tiling
from fourfold.tiling.solve.copies import remainder, without_gaps
from fourfold.tiling.solve.counting.board import (
    Board,
    NoRoomError,
    Symmetry,
    prepare,
    symmetries_of,
)
from fourfold.tiling.solve.counting.cover import whole_cover
from fourfold.tiling.solve.counting.history import search_swept
from fourfold.tiling.solve.counting.lockstep import fits_lockstep
from fourfold.tiling.solve.counting.orbits import list_in_lockstep
from fourfold.tiling.solve.cover import SEARCHING
from fourfold.tiling.solve.paging import REMEMBERED, numbered_tilings

Stream: TypeAlias = Iterator[Tiling | Progress]

TILINGS_PER_TURN = 8


def tilings(puzzle: Puzzle, *, distinct: bool = False) -> Stream:
    """Every tiling once, in a fixed order, with signs of life between them.

    With `distinct`, one from each class of those that the puzzle's symmetries make of one another.
    The first is that of `search_tiling`. On a board too large to search whole, an `InputError`
    follows the last that was found.
    """
    rest = remainder(puzzle)
    group = (yield from symmetries_of(puzzle, rest.board)) if distinct else []
    listing = Listing(puzzle, group)
    guided = (
        one if isinstance(one, Progress) else tuple(sorted(one)) for one in numbered_tilings(rest)
    )
    while isinstance(first := next(guided, None), Progress):
        yield first
    if first is None:
        return
    for one in listing.relay(chain([first], guided), listing.exhaustive(), sift=True):
        yield one if isinstance(one, Progress) else (*puzzle.givens, *one)


class Listing:
    """The streams of a puzzle's tilings, without its givens. A `group` asks for distinct ones."""

    def __init__(self, puzzle: Puzzle, group: list[Symmetry]) -> None:
        self.puzzle, self.distinct, board = puzzle, bool(group), remainder(puzzle).board
        self.maps = [
            ({cell: board[k] for cell, k in zip(board, cells)}, pieces)
            for _, cells, pieces in group[1:]
        ]

    def images(self, tiling: Tiling) -> list[Tiling]:
        found = [tiling]
        for cells, pieces in self.maps:
            moved = (Placement(pieces[k], tuple(sorted(cells[c] for c in on))) for k, on in tiling)
            found.append(tuple(sorted(moved)))
        return found

    def is_first(self, tiling: Tiling) -> bool:
        """Whether it leads its class, by a hash: in a plain order, a huge branch may have none."""
        return not self.maps or tiling == min(
            self.images(tiling), key=lambda image: (crc32(repr(image).encode()), image)
        )

    def relay(self, leader: Stream, rival: Stream, sift: bool) -> Stream:
        """The leader's tilings until the rival has one, and from then on the rival's others.

        Those given are `seen`, with their images. If they grow too many to remember, the leader
        goes on alone. With `sift`, it has whole classes, and then only the first of each is given.
        """
        seen, held = set[Tiling](), 0
        for count, event in enumerate(leader):
            if isinstance(event, Progress):
                yield event
            elif event in seen:
                yield SEARCHING
            elif held < REMEMBERED:
                seen.update(images := self.images(event))
                held += len(images) * (1 + len(event))
                yield event
            else:
                yield event if not sift or self.is_first(event) else SEARCHING
            is_turn = isinstance(event, Progress) or count % TILINGS_PER_TURN == 0
            first = next(rival, SEARCHING) if is_turn and held < REMEMBERED else SEARCHING
            if not isinstance(first, Progress):
                for one in chain([first], rival):
                    if isinstance(one, Progress) or one not in seen:
                        yield one
                return

    def exhaustive(self) -> Stream:
        """The search in lockstep, and perhaps the sweep. Nothing if the puzzle is too large."""
        try:
            board = yield from prepare(self.puzzle)
        except NoRoomError:
            return
        if board is None or not fits_lockstep(board):
            return
        group = yield from symmetries_of(self.puzzle, board.cells)
        found = (
            one if isinstance(one, Progress) else without_gaps(self.puzzle, one)
            for one in list_in_lockstep(board, group, self.distinct)
        )
        if board.is_set:
            yield from found
        else:
            yield from self.relay(found, self.swept(board, group), sift=False)

    def swept(self, board: Board, group: list[Symmetry]) -> Stream:
        """The sweep's tilings. Nothing if they are many."""
        with suppress(NoRoomError):
            cover = yield from whole_cover(board, group[:1])
            for placements in (yield from search_swept(cover)) if cover else []:
                tiling = without_gaps(self.puzzle, placements)
                yield tiling if self.is_first(tiling) else SEARCHING
