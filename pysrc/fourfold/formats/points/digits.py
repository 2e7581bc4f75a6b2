"""Which typed decimals a float would round, decided for a whole array at once.

A float stands for its shortest decimal. A cell of 15 significant digits is always
that decimal and one of 18 never is. Between them it takes a closer look, and
`repr` is too slow to take it two million times.
"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.geometry.numbers import portable
from fourfold.geometry.outlines import Flags, Floats, Indices
from fourfold.geometry.points import FLOAT_DIGITS, Pair, Points

Wholes: TypeAlias = NDArray[np.int64]
Cells: TypeAlias = NDArray[np.bytes_]

MOST_DIGITS = 17  # that the shortest decimal of a float can have
POWERS = np.array([float(10**power) for power in range(23)], dtype=np.float64)  # all exact
MARGIN = 1e-6  # a call this close is left to `repr`


class Block(NamedTuple):
    """Some points as floats, which of them this rounds, and how those were typed."""

    xy: Floats
    rounded: Wholes
    cells: Cells


def block_of(xy: Floats, cells: Cells | None) -> Block:
    """A block of points. Their cells may be left out if all are short."""
    if cells is None:
        return Block(xy, np.empty(0, dtype=np.int64), np.empty((0, 2), dtype="S1"))
    x_rounded, y_rounded = _is_rounded(np.abs(xy).ravel(), cells.ravel()).reshape(-1, 2).T
    rows = np.flatnonzero(x_rounded | y_rounded).astype(np.int64)
    return Block(xy, rows, cells[rows])


def joined(blocks: Sequence[Block]) -> Points:
    """The points of all the blocks, in order."""
    xy = np.concatenate([np.empty((0, 2), dtype=np.float64), *(block.xy for block in blocks)])
    return Points(xy, LongPoints(blocks) or {})


class LongPoints(Mapping[int, Pair]):
    """`Points.long`, kept as it was typed until a point is asked for."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self._rows: list[Wholes] = []
        self._cells: list[Cells] = []
        start = 0
        for block in blocks:
            if len(block.rounded):
                self._rows.append(block.rounded + start)
                self._cells.append(block.cells)
            start += len(block.xy)
        self._firsts = [int(rows[0]) for rows in self._rows]

    def __len__(self) -> int:
        return sum(map(len, self._rows))

    def __iter__(self) -> Iterator[int]:
        return (index for rows in self._rows for index in rows.tolist())

    def __getitem__(self, index: int) -> Pair:
        block = bisect_right(self._firsts, index) - 1
        if block >= 0:
            place = self._rows[block].searchsorted(index, side="right") - 1
            if self._rows[block][place] == index:
                x, y = self._cells[block][place].tolist()
                return portable(x.decode()), portable(y.decode())
        raise KeyError(index)


def may_be_long(text: str) -> bool:
    """Whether the text has 16 digits and points in a row."""
    letters = np.frombuffer(text.encode(errors="replace"), dtype=np.uint8)
    run = (letters >= ord(".")) & (letters <= ord("9"))
    for length in (1, 2, 4, 8):  # two runs of a length, end to end, are a run of twice that
        run = run[:-length] & run[length:]
    return bool(run.any())


def _is_rounded(sizes: Floats, cells: Cells) -> Flags:
    digits, tails = _significant(cells)
    rounded = digits > MOST_DIGITS
    close = np.flatnonzero((digits > FLOAT_DIGITS) & ~rounded)
    shortest, sure = _is_shortest(sizes[close], digits[close], tails[close])
    rounded[close] = ~shortest
    for index in close[~sure].tolist():
        typed = Decimal(cells[index].decode()).copy_abs()
        rounded[index] = typed != Decimal(repr(float(sizes[index])))
    return rounded


def _significant(cells: Cells) -> tuple[Wholes, Wholes]:
    """How many significant digits each cell has, and the number that its last two make.

    They run from the first digit that is not 0 to the last, short of any exponent:

        - 0 1 2 0 . 5 0 e 7
            ^     ^ ^
        first point last        4 digits, whose last two make 05

    >>> [each.tolist() for each in _significant(np.array([b"-0120.50e7", b"0.0314"]))]
    [[4, 3], [5, 14]]
    """
    letters = cells.view(np.uint8).reshape(len(cells), cells.itemsize)  # a row for each cell
    is_nonzero = (letters >= ord("1")) & (letters <= ord("9"))
    if (is_e := letters > ord("9")).any():
        is_nonzero &= ~np.logical_or.accumulate(is_e, axis=1)
    first = is_nonzero.argmax(axis=1)  # `argmax` finds the first True, or gives 0
    last = cells.itemsize - 1 - is_nonzero[:, ::-1].argmax(axis=1)
    point = (letters == ord(".")).argmax(axis=1)
    spans_point = (first < point) & (point < last)
    before_last = np.where(point == last - 1, last - 2, last - 1)

    def digit_at(places: Indices) -> Wholes:
        found: Wholes = letters[np.arange(len(cells), dtype=np.intp), places].astype(np.int64)
        return found - ord("0")

    digits = np.where(is_nonzero.any(axis=1), last - first + 1 - spans_point, 0)
    return digits.astype(np.int64), 10 * digit_at(before_last) + digit_at(last)


def _is_shortest(sizes: Floats, digits: Wholes, tails: Wholes) -> tuple[Flags, Flags]:
    """Whether each decimal is its float's shortest, and whether that answer is sure.

    Measure in units of the decimal's last digit. It is the shortest if it is the whole
    number nearest to the float, and no multiple of ten rounds to the float too. All these
    lie within 12 units of each other, so the last two digits tell them apart.

    For 0.30000000000000004, the unit is 1e-17 and the float ends in …04.44. The typed 04
    is 0.44 away, and so the nearest. The multiple of ten, 00, is 4.44 away, and the float
    reaches only 2.78 to each side. So the decimal is the shortest.
    """
    magnitude = np.log10(sizes)
    places = digits - 1 - np.floor(magnitude).astype(np.int64)  # after the decimal point
    in_range = (places >= 0) & (places < len(POWERS))
    sizes, scale = np.where(in_range, sizes, 1.0), POWERS[places * in_range]
    product, error = _exact_product(sizes, scale)
    whole = np.floor(product)
    ending = whole.astype(np.int64) % 100 + (product - whole) + error  # the 04.44
    to_typed, to_ten = _to_multiple(ending - tails, 100), _to_multiple(ending, 10)
    reach = np.spacing(sizes) / 2 * scale
    is_tie = (np.abs(to_typed - 0.5) < MARGIN) | (np.abs(to_ten - reach) < MARGIN)
    is_lopsided = np.frexp(sizes)[0] == 0.5  # floats lie closer below a power of two
    sure = in_range & ~is_tie & ~is_lopsided & (_to_multiple(magnitude, 1) > MARGIN**2)
    return (to_typed < 0.5) & (to_ten > reach), sure


def _to_multiple(values: Floats, step: int) -> Floats:
    distances: Floats = np.abs(values - step * np.rint(values / step))
    return distances


def _exact_product(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    """The rounded product and what it lacks, by Dekker's method."""
    (a_high, a_low), (b_high, b_low), product = _halves(a), _halves(b), a * b
    return product, a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low


def _halves(values: Floats) -> tuple[Floats, Floats]:
    """Two floats of 26 bits that add up to each value, so that their products are exact."""
    spread = values * (2.0**27 + 1)
    high = spread - (spread - values)
    return high, values - high
