"""The quick reasons why a puzzle has no tiling: those that need no search."""

from collections.abc import Sequence

import numpy as np

from fourfold.core import Impossible, Search
from fourfold.core.errors import quoted
from fourfold.polyforms.shapes import islands
from fourfold.tiling.puzzle import Puzzle
from fourfold.tiling.solve.colorings import search_colorings
from fourfold.tiling.solve.copies import needed_area, stock_of, sums_of
from fourfold.tiling.solve.fitting import Grid, Spots, along_short_side
from fourfold.tiling.solve.obstacles import blocked, cells_in_words


def search_reasons(puzzle: Puzzle) -> Search[Impossible | tuple[Grid, list[Spots] | None]]:
    """The plainest reason that there is, or else the placements that were looked at.

    The board must have a cell.
    """
    if (reason := wrong_area(puzzle)) is not None:
        return reason
    grid = Grid(along_short_side(puzzle.board), stock_of(puzzle), puzzle.moves)
    spots = yield from grid.search_spots()
    reason = None if spots is None else _homeless_piece(puzzle, spots)
    if reason is None:
        reason = _wrong_island(puzzle)
    if reason is None and spots is not None:
        reason = _bare_cell(grid, spots)
        if reason is None:
            reason = yield from search_colorings(grid, spots, puzzle.gaps)
    return (grid, spots) if reason is None else reason


def wrong_area(puzzle: Puzzle) -> Impossible | None:
    """The pieces cover too much, or too little, or no mix of them adds up."""
    area, needed, pieces = len(puzzle.board), needed_area(puzzle.pieces), puzzle.pieces
    exact = all(piece.least == piece.most for piece in pieces)
    to_cover = f"There {'is' if area == 1 else 'are'} {cells_in_words(area)} to cover"
    if needed > area:
        amount = f"{'' if exact else 'at least '}{needed:,}"
        return blocked(
            f"{to_cover}, but the pieces have {amount}: {needed - area:,} too many.", "area"
        )
    spares = [(len(p.shape), area if p.most is None else p.most - p.least) for p in pieces]
    if puzzle.gaps or sums_of(spares, area - needed) >> (area - needed):
        return None
    most = needed + sum(size * copies for size, copies in spares)
    if most < area:
        amount = f"{'only' if exact else 'at most'} {most:,}"
        return blocked(
            f"{to_cover}, but the pieces have {amount}: {area - most:,} too few.", "area"
        )
    nearest = needed + sums_of(spares, area - needed).bit_length() - 1
    return blocked(
        f"{to_cover}, and no mix of the pieces adds up to that: the nearest below is {nearest:,}.",
        "area",
    )


def _homeless_piece(puzzle: Puzzle, spots: Sequence[Spots]) -> Impossible | None:
    homeless = [k for k, piece in enumerate(puzzle.pieces) if piece.least and not len(spots[k])]
    if not homeless:
        return None
    name, others = quoted(puzzle.pieces[homeless[0]].name), len(homeless) - 1
    more = {0: "", 1: ", and nor does one other"}.get(others, f", and nor do {others:,} others")
    return blocked(f"Piece {name} fits nowhere on the board{more}.", "piece", pieces=homeless)


def _wrong_island(puzzle: Puzzle) -> Impossible | None:
    if puzzle.gaps:
        return None
    area = len(puzzle.board)
    sums = sums_of(
        ((len(p.shape), area if p.most is None else p.most) for p in puzzle.pieces), area
    )
    for island in sorted(islands(puzzle.board), key=len):
        if not sums >> len(island) & 1:
            x, y = island[0]
            return blocked(
                f"The island at ({x}, {y}) has {cells_in_words(len(island))}, "
                "and no mix of the pieces adds up to that.",
                "island",
                island,
            )
    return None


def _bare_cell(grid: Grid, spots: Sequence[Spots]) -> Impossible | None:
    reached = np.zeros(len(grid.cells), dtype=np.bool_)
    for block in spots:
        reached[block] = True
    bare = sorted(grid.cells[k] for k in np.flatnonzero(~reached).tolist())
    if not bare:
        return None
    (x, y), others = bare[0], len(bare) - 1
    more = {0: "", 1: ", or one other"}.get(others, f", or {others:,} others")
    return blocked(f"No piece can cover the cell at ({x}, {y}){more}.", "cell", bare)
