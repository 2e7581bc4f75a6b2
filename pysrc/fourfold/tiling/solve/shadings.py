"""Coloring arguments: shade some cells, and show that the pieces cannot cover that many.

Where one cell in `period` is shaded, the lean of some cells is `period` times the shaded ones,
less all of them. It is near 0 for most pieces, and on a checkerboard it is dark less light.
The leans of the placements in a tiling add up to the lean of the board.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fourfold.core import Impossible, Progress, Search
from fourfold.core.errors import quoted
from fourfold.core.words import counted
from fourfold.polyforms.lattice import Cell, Shape
from fourfold.polyforms.words import cell_noun
from fourfold.tiling.puzzle import blocked
from fourfold.tiling.solve.copies import Stock, needed_area
from fourfold.tiling.solve.placements import Placements, Region

MOST_WORK = 2**27  # bits of the table of leans, times the spare copies that pass over it
BITS_PER_TURN = 2**24
SHADING = Progress("Trying checkerboard arguments")


class Stripes(NamedTuple):
    """The cells whose coordinates, times one of the `slopes`, add up to a multiple of `period`.

    A period of None stands for the length of each straight piece, which crosses that many
    stripes and so covers exactly one shaded cell.
    """

    words: str
    period: int | None
    slopes: list[Cell]


_ON_SQUARES = [
    Stripes("the board like a checkerboard", 2, [(1, 1)]),
    Stripes("every other column", 2, [(1, 0)]),
    Stripes("every other row", 2, [(0, 1)]),
    Stripes("one diagonal in {}", None, [(1, 1), (1, -1)]),
]
STRIPES = {
    "square": _ON_SQUARES,
    "king": _ON_SQUARES,
    "hex": [
        Stripes("one hexagon in 3, so that no two dark ones touch", 3, [(1, -1)]),
        Stripes("every other row", 2, [(0, 1)]),
        Stripes("every other slanting row", 2, [(1, 0), (1, 1)]),
        Stripes("one diagonal in {}", None, [(1, -1), (1, 2), (2, 1)]),
    ],
    "triangle": [
        Stripes("the triangles that point down", 2, [(0, 0, 1)]),
        Stripes("every other row", 2, [(0, 1, 0)]),
        Stripes("every other slanting row", 2, [(1, 0, 0), (1, 1, 1)]),
    ],
    "cube": [
        Stripes("the cubes like a checkerboard in three dimensions", 2, [(1, 1, 1)]),
        Stripes("every other layer", 2, [(0, 0, 1)]),
        Stripes("every other column of each layer", 2, [(1, 0, 0)]),
        Stripes("every other row of each layer", 2, [(0, 1, 0)]),
        Stripes("all the layers like one checkerboard", 2, [(1, 1, 0)]),
        Stripes("one side like a checkerboard, and straight through", 2, [(1, 0, 1), (0, 1, 1)]),
        Stripes("one diagonal plane in {}", None, [(1, y, z) for y in (1, -1) for z in (1, -1)]),
    ],
}


class Shading(NamedTuple):
    """Some shaded cells: those of one of the board's own colors, or those that `words` describe."""

    shaded: NDArray[np.bool_]
    period: int = 2
    words: str = ""
    color: str = ""


def search_shadings(
    region: Region, placements: Sequence[Placements], gaps: bool
) -> Search[Impossible | None]:
    """The argument from the first shading that the pieces cannot match, if there is one."""
    area, work = len(region.cells), 0
    for shading in _shadings(region):
        weights = shading.period * shading.shaded.astype(np.int32) - 1
        leans = []
        for block in placements:
            leans.append(_leans(block, weights))
            work += 200 * block.size + 2**17
            if work > BITS_PER_TURN:
                work = 0
                yield SHADING
        if not (yield from _can_lean(region.stock, leans, area, int(weights.sum()))):
            cells = [region.cells[k] for k in np.flatnonzero(shading.shaded).tolist()]
            noun, dark = cell_noun(region.lattice), len(cells)
            if shading.color:
                words = (
                    f"The board has {counted(dark, noun)} of the color {quoted(shading.color)}, "
                    f"{_supply(region.stock, shading.color, gaps)}."
                )
            else:
                words = (
                    f"Shade {shading.words}: {dark:,} of the {area:,} {noun}s are dark and "
                    f"{area - dark:,} light. However the pieces{' and gaps' if gaps else ''} "
                    f"lie, they {_conclusion(leans, shading.period, noun)}."
                )
            return blocked(words, "checkerboard", cells)
    return None


def _shadings(region: Region) -> Iterator[Shading]:
    if region.colors:
        colors = [region.colors[cell] for cell in region.cells]
        marks = np.array(colors)
        yield from (Shading(marks == color, color=color) for color in dict.fromkeys(colors))
    points = np.array(region.cells, dtype=np.int32)
    bars = {p.size for p in region.stock if p.most > 1 and p.size > 2 and _is_straight(p.shape)}
    for words, stated, slopes in STRIPES[region.lattice.name]:
        for period, slope in product([stated] if stated else sorted(bars)[:3], slopes):
            stripe = points @ np.array(slope, dtype=np.int32) % period
            for phase in range(period if period > 2 else 1):
                yield Shading(stripe == phase, period, words.format(period))


def _is_straight(shape: Shape) -> bool:
    steps = {tuple(b - a for a, b in zip(*pair)) for pair in pairwise(shape)}
    return len(steps) == 1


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


def _conclusion(leans: Sequence[list[int]], period: int, noun: str) -> str:
    if any(lean for each in leans for lean in each):
        return "never cover exactly those numbers"
    if period == 2:
        return f"cover as many dark {noun}s as light"
    return f"cover one dark {noun} in {period}"


def _supply(stock: Sequence[Stock], color: str, gaps: bool) -> str:
    if all(piece.least == piece.most and piece.colors for piece in stock):
        return f"but the pieces have {sum(p.most * p.colors.count(color) for p in stock):,}"
    return f"and no mix of the pieces{' and gaps' if gaps else ''} covers exactly that many"
