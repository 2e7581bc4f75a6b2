"""The quick reasons why a puzzle has no tiling: those that need no search."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fourfold.core import Impossible, Progress, Search
from fourfold.core.errors import quoted
from fourfold.core.words import counted
from fourfold.polyforms.shapes import extent
from fourfold.tiling.puzzle import Puzzle, blocked
from fourfold.tiling.solve.copies import Stock, needed_area, sums_of
from fourfold.tiling.solve.placements import Placements, Region

MOST_WORK = 2**27  # bits of the table of leans, times the spare copies that pass over it
BITS_PER_TURN = 2**24
SHADING = Progress("Trying checkerboard arguments")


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
    to_cover = f"There {'is' if area == 1 else 'are'} {counted(area, 'cell')} to cover"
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
    return blocked(f"Piece {name} fits nowhere on the board{more}.", "piece", pieces=homeless)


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
                f"The island at {island[0]} has {counted(len(island), 'cell')}, "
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
    return blocked(f"No piece can cover the cell at {bare[0]}{more}.", "cell", bare)


class Shading(NamedTuple):
    words: str
    period: int
    shaded: NDArray[np.bool_]


def search_shadings(
    region: Region, placements: Sequence[Placements], gaps: bool
) -> Search[Impossible | None]:
    """Shade some cells, and show that the pieces cannot cover that many.

    Where one cell in `period` is shaded, the lean of some cells is `period` times the shaded ones,
    less all of them. It is near 0 for most pieces, and on a checkerboard it is dark less light.
    The leans of the placements in a tiling add up to the lean of the board.
    """
    area, work = len(region.cells), 0
    for words, period, shaded in _shadings(region):
        weights = period * shaded.astype(np.int32) - 1
        leans = []
        for block in placements:
            leans.append(_leans(block, weights))
            work += 200 * block.size + 2**17
            if work > BITS_PER_TURN:
                work = 0
                yield SHADING
        if not (yield from _can_lean(region.stock, leans, area, int(weights.sum()))):
            cells = [region.cells[k] for k in np.flatnonzero(shaded).tolist()]
            return blocked(
                f"Shade {words}: {len(cells):,} of the {area:,} cells are dark and "
                f"{area - len(cells):,} light. However the pieces{' and gaps' if gaps else ''} "
                f"lie, they {_conclusion(leans, period)}.",
                "checkerboard",
                cells,
            )
    return None


def _shadings(region: Region) -> Iterator[Shading]:
    x, y = np.array(region.cells, dtype=np.int32).T
    yield Shading("the board like a checkerboard", 2, (x + y) % 2 == 0)
    yield Shading("every other column", 2, x % 2 == 0)
    yield Shading("every other row", 2, y % 2 == 0)
    # A bar of n cells crosses n diagonals in a row, so it covers exactly one shaded cell.
    bars = {piece.size for piece in region.stock if piece.most > 1 and 1 in extent(piece.shape)}
    for period in sorted(bars - {1, 2})[:3]:
        for diagonal in (x + y, x - y):
            for phase in range(period):
                yield Shading(f"one diagonal in {period}", period, diagonal % period == phase)


def _leans(placements: Placements, weights: NDArray[np.int32]) -> list[int]:
    """The different leans of a piece's placements."""
    shifted = weights[placements].sum(axis=1, dtype=np.int32) + placements.shape[1]
    return [lean - placements.shape[1] for lean in np.flatnonzero(np.bincount(shifted)).tolist()]


def _can_lean(
    stock: Sequence[Stock], leans: Sequence[list[int]], area: int, wanted: int
) -> Search[bool]:
    """Whether some mix of copies, each with one of its leans, has this area and this lean.

    Bit `spare * stride + reach + lean` of `table` is set when some mix has that lean, and spare
    copies that cover `spare` cells. No lean passes `reach`. A table that would be too large has
    a stride of 0: it forgets the area, and so proves less.
    """
    reach = max(area * abs(lean) // p.size for p, each in zip(stock, leans) for lean in each)
    slack, spares = area - needed_area(stock), sum(p.most - p.least for p in stock)
    stride = 2 * reach + 1 if spares * slack * (2 * reach + 1) <= MOST_WORK else 0
    if abs(wanted) > reach:
        return False
    table, within, work = 1 << reach, (2 << slack * stride + 2 * reach) - 1, 0
    for piece, each in zip(stock, leans):
        spare_shifts = [piece.size * stride + lean for lean in each]
        for copy in range(piece.most):
            if copy < piece.least:
                grown = _shifted(table, each) & within
            else:
                grown = table | _shifted(table, spare_shifts) & within
                if grown == table:
                    break
            table = grown
            work += len(each) * (table.bit_length() + 4000)
            if work > BITS_PER_TURN:
                work = 0
                yield SHADING
    return bool(table >> slack * stride + reach + wanted & 1)


def _shifted(table: int, shifts: Sequence[int]) -> int:
    union = 0
    for shift in shifts:
        union |= table << shift if shift >= 0 else table >> -shift
    return union


def _conclusion(leans: Sequence[list[int]], period: int) -> str:
    if any(lean for each in leans for lean in each):
        return "never cover exactly those numbers"
    return (
        "cover as many dark cells as light" if period == 2 else f"cover one dark cell in {period}"
    )
