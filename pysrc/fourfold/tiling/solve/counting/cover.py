"""Tilings as exact covers: choose options so that each item is covered once.

For all tilings, an item is a cell and an option is a placement. For the tilings that a symmetry
fixes, an item is an orbit of cells and an option is an orbit of placements.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fourfold.tiling.puzzle import Placement
from fourfold.tiling.solve.counting.board import PREPARING, Board, Job, Symmetry, cycle
from fourfold.tiling.solve.placements import Placements, bits_of

CELLS_PER_YIELD = 4_000


class CoverOption(NamedTuple):
    """So many copies of a piece. Bit k of `items` is the k-th item after the option's first.

    `ways` is how many options this one stands for.
    """

    piece: int
    items: int
    copies: int = 1
    ways: int = 1


@dataclass
class Cover:
    """`options[i]` are those whose first item is `i`, and cell `c` belongs to `item_of[c]`.

    `last_chance` has the pieces in play, each with the last item at which it can be placed.
    No option stretches over more than `span` items. The `anchor` is a piece used exactly once.
    """

    board: Board
    item_of: list[int]
    options: list[list[CoverOption]]
    last_chance: dict[int, int]
    span: int = 1
    anchor: int | None = None

    def add(self, piece: int, items: list[int], copies: int = 1, ways: int = 1) -> None:
        """Offer an option on these items, which are in increasing order."""
        most, first, bits = self.board.pieces[piece].most, items[0], 0
        if most is None or copies <= most:
            for item in items:
                bits |= 1 << (item - first)
            self.options[first].append(CoverOption(piece, bits, copies, ways))
            self.span = max(self.span, items[-1] - first + 1)
            if first > self.last_chance.get(piece, -1):
                self.last_chance[piece] = first

    def placement(self, first: int, option: int) -> Placement:
        """One of an item's options, where items are cells."""
        piece, items, _, _ = self.options[first][option]
        cells = (self.board.cells[first + bit] for bit in bits_of(items))
        return Placement(piece, tuple(sorted(cells)))

    def lacks(self, piece: int) -> bool:
        """Whether the piece must be used and has no option."""
        return self.board.pieces[piece].least > 0 and piece not in self.last_chance


def empty_cover(board: Board, item_of: list[int]) -> Cover:
    return Cover(board, item_of, [[] for _ in range(max(item_of, default=-1) + 1)], {})


def in_handfuls(placements: Placements) -> Iterator[list[list[int]]]:
    size = CELLS_PER_YIELD // placements.shape[1]
    return (placements[start : start + size].tolist() for start in range(0, len(placements), size))


def whole_cover(board: Board, group: list[Symmetry]) -> Job[Cover | None]:
    """All the tilings, or None if some piece fits nowhere.

    One piece, the anchor, takes only the first placement of each orbit, which counts for all.
    """
    cover, anchor = empty_cover(board, list(range(len(board.cells)))), anchor_of(board, group)
    cover.anchor = anchor
    for piece, placements in enumerate(board.placements):
        for handful in in_handfuls(placements):
            for placement in handful:
                if piece != anchor:
                    cover.add(piece, placement)
                elif ways := placements_stood_for(placement, keeping(piece, group)):
                    cover.add(piece, placement, ways=ways)
            yield PREPARING
        if cover.lacks(piece):
            return None
    return cover


def keeping(piece: int, group: list[Symmetry]) -> list[Symmetry]:
    return [symmetry for symmetry in group if symmetry.pieces[piece] == piece]


def anchor_of(board: Board, group: list[Symmetry]) -> int | None:
    """Of the pieces used exactly once and kept by most symmetries, that with fewest placements."""
    singles = [p for p, piece in enumerate(board.pieces) if piece.least == piece.most == 1]
    return min(
        singles, key=lambda p: (-len(keeping(p, group)), len(board.placements[p])), default=None
    )


def placements_stood_for(placement: list[int], group: list[Symmetry]) -> int:
    """The size of the placement's orbit if it comes first in it, and otherwise 0."""
    orbit = {tuple(symmetry.image(placement)) for symmetry in group}
    return len(orbit) if tuple(placement) == min(orbit) else 0


def symmetric_cover(board: Board, symmetry: Symmetry) -> Job[Cover | None]:
    """The tilings that a symmetry fixes, or None if some piece can be in none.

    Pieces that it exchanges are used equally often, so only the first of them is counted.
    """
    leaders = [min(cycle(symmetry.cells, cell)) for cell in range(len(board.cells))]
    items = {leader: item for item, leader in enumerate(dict.fromkeys(leaders))}
    cover = empty_cover(board, [items[leader] for leader in leaders])
    for piece, placements in enumerate(board.placements):
        exchanged = cycle(symmetry.pieces, piece)
        if piece != min(exchanged):
            continue
        if len(exchanged) == board.pieces[piece].most == 1:  # Its one copy must be its own image.
            images = np.sort(np.array(symmetry.cells, dtype=np.int32)[placements], axis=1)
            placements = placements[(images == placements).all(axis=1)]
        for handful in in_handfuls(placements):
            for placement in handful:
                if copies := copies_in_orbit(placement, symmetry, len(exchanged)):
                    cover.add(piece, sorted(cover.item_of[cell] for cell in placement), copies)
            yield PREPARING
        if cover.lacks(piece):
            return None
    return cover


def copies_in_orbit(placement: list[int], symmetry: Symmetry, period: int) -> int:
    """How many of a placement's images are the same piece, which comes back every `period` moves.

    It is 0 if the images overlap, or if an earlier placement of this piece has the same orbit.
    """
    orbit = [placement]
    while (image := symmetry.image(orbit[-1])) != placement:
        orbit.append(image)
    own = orbit[::period]
    if placement != min(own) or len(set().union(*orbit)) < len(placement) * len(orbit):
        return 0
    return len(own)
