"""The quick reasons why a puzzle has no tiling: those that need no search."""

from collections.abc import Sequence

import numpy as np

from fourfold.core import Impossible, Search
from fourfold.core.errors import quoted
from fourfold.core.words import counted
from fourfold.polyforms.words import cell_noun
from fourfold.tiling.puzzle import Puzzle, blocked
from fourfold.tiling.solve.copies import needed_area, sums_of
from fourfold.tiling.solve.placements import Placements, Region
from fourfold.tiling.solve.shadings import search_shadings


def search_reasons(puzzle: Puzzle) -> Search[Impossible | tuple[Region, list[Placements] | None]]:
    """The plainest reason that there is, or else the placements that were looked at.

    The board must have a cell.
    """
    if (reason := wrong_area(puzzle)) is not None:
        return reason
    region = Region.of(puzzle)
    placements = yield from region.search_placements()
    reason = None if placements is None else _homeless_piece(puzzle, placements)
    if reason is None:
        reason = _wrong_island(puzzle)
    if reason is None and placements is not None:
        reason = _bare_cell(region, placements)
        if reason is None:
            reason = yield from search_shadings(region, placements, puzzle.gaps)
    return (region, placements) if reason is None else reason


def wrong_area(puzzle: Puzzle) -> Impossible | None:
    """The pieces cover too much, or too little, or no mix of them adds up."""
    area, needed, pieces = len(puzzle.board), needed_area(puzzle.pieces), puzzle.pieces
    exact = all(piece.least == piece.most for piece in pieces)
    to_cover = (
        f"There {'is' if area == 1 else 'are'} {counted(area, cell_noun(puzzle.lattice))} to cover"
    )
    spares = [(len(p.shape), area if p.most is None else p.most - p.least) for p in pieces]
    most = needed + sum(size * copies for size, copies in spares)
    if needed > area:
        amount = f"{'' if exact else 'at least '}{needed:,}"
        fault = f"but the pieces have {amount}: {needed - area:,} too many"
    elif (
        puzzle.gaps or (nearest := needed + sums_of(spares, area - needed).bit_length() - 1) == area
    ):
        return None
    elif most < area:
        amount = f"{'only' if exact else 'at most'} {most:,}"
        fault = f"but the pieces have {amount}: {area - most:,} too few"
    else:
        fault = f"and no mix of the pieces adds up to that: the nearest below is {nearest:,}"
    return blocked(f"{to_cover}, {fault}.", "area")


def _homeless_piece(puzzle: Puzzle, placements: Sequence[Placements]) -> Impossible | None:
    homeless = [
        k for k, piece in enumerate(puzzle.pieces) if piece.least and not len(placements[k])
    ]
    if not homeless:
        return None
    name, others = quoted(puzzle.pieces[homeless[0]].name), len(homeless) - 1
    more = {0: "", 1: ", and nor does one other"}.get(others, f", and nor do {others:,} others")
    where = "on the board with its colors matching" if puzzle.colors else "on the board"
    return blocked(f"Piece {name} fits nowhere {where}{more}.", "piece", pieces=homeless)


def _wrong_island(puzzle: Puzzle) -> Impossible | None:
    if puzzle.gaps:
        return None
    area = len(puzzle.board)
    sums = sums_of(
        ((len(p.shape), area if p.most is None else p.most) for p in puzzle.pieces), area
    )
    for island in sorted(puzzle.lattice.islands(puzzle.board), key=len):
        if not sums >> len(island) & 1:
            return blocked(
                f"The island at {island[0]} has {counted(len(island), cell_noun(puzzle.lattice))}, "
                "and no mix of the pieces adds up to that.",
                "island",
                island,
            )
    return None


def _bare_cell(region: Region, placements: Sequence[Placements]) -> Impossible | None:
    reached = np.zeros(len(region.cells), dtype=np.bool_)
    for block in placements:
        reached[block] = True
    bare = sorted(region.cells[k] for k in np.flatnonzero(~reached).tolist())
    if not bare:
        return None
    others = len(bare) - 1
    more = {0: "", 1: ", or one other"}.get(others, f", or {others:,} others")
    noun = cell_noun(region.lattice)
    return blocked(f"No piece can cover the {noun} at {bare[0]}{more}.", "cell", bare)
