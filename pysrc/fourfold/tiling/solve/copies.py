"""How many copies of each piece a puzzle has room for, and what is left of it in mid-play."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from fourfold.polyforms.lattice import Shape
from fourfold.tiling.puzzle import Piece, Placement, Puzzle, Tiling


@dataclass(frozen=True)
class Stock:
    """A piece as the searches see it: both ends of its range are numbers.

    One with no `colors` lies on any color. The gap lies on any cell, whatever its sort.
    """

    shape: Shape
    least: int
    most: int
    colors: str = ""
    is_gap: bool = False

    @property
    def size(self) -> int:
        return len(self.shape)


def needed_area(pieces: Iterable[Piece | Stock]) -> int:
    """The cells that the least numbers of copies cover."""
    return sum(piece.least * len(piece.shape) for piece in pieces)


def sums_of(supply: Iterable[tuple[int, int]], limit: int) -> int:
    """Bit n is set if n, up to the limit, is a sum from so many copies of each size.

    Batches of 1, 2, 4... copies add up to any number of copies.

    >>> bin(sums_of([(2, 1), (3, 9)], 6))
    '0b1101101'
    """
    sums, within = 1, (2 << limit) - 1
    for size, copies in supply:
        left, batch = min(copies, limit // size), 1
        while left:
            sums |= (sums << size * batch) & within
            left -= batch
            batch = min(2 * batch, left)
    return sums


@lru_cache(maxsize=4096)
def sizes_in_mixes(supply: tuple[tuple[int, int], ...], area: int) -> tuple[int, ...]:
    """The sizes that have a part in some sum of exactly this area.

    >>> sizes_in_mixes(((4, 9), (5, 9)), 16)
    (4,)
    """
    found = []
    for size, copies in supply:
        rest = [(other, count - (other == size)) for other, count in supply]
        if copies and size <= area and sums_of(rest, area - size) >> (area - size):
            found.append(size)
    return tuple(found)


def mix_adds_up(stock: Sequence[Stock], area: int) -> bool:
    """Whether some numbers of copies, each within its range, cover exactly this area."""
    slack = area - needed_area(stock)
    return slack >= 0 and bool(sums_of(((p.size, p.most - p.least) for p in stock), slack) >> slack)


def share_of(stock: Sequence[Stock], parts: int, area: int) -> list[Stock] | None:
    """The pieces for each of so many equal parts of this area, if any mix of them adds up."""
    share = [replace(p, least=-(-p.least // parts), most=p.most // parts) for p in stock]
    return share if all(p.least <= p.most for p in share) and mix_adds_up(share, area) else None


def with_gap(puzzle: Puzzle) -> Sequence[Piece]:
    """A gap is a piece too: one cell, listed after the others. So every search covers exactly."""
    gap = Piece("gap", puzzle.lattice.units[:1], 0, None)
    return [*puzzle.pieces, gap] if puzzle.gaps else puzzle.pieces


def stock_of(puzzle: Puzzle) -> list[Stock]:
    """The pieces, with their ranges cut to what the board's area allows. It must allow some mix."""
    pieces = with_gap(puzzle)
    slack = len(puzzle.board) - needed_area(pieces)
    stock = []
    for number, piece in enumerate(pieces):
        room = piece.least + slack // len(piece.shape)
        most = room if piece.most is None else min(room, piece.most)
        stock.append(
            Stock(piece.shape, piece.least, most, piece.colors, number == len(puzzle.pieces))
        )
    surplus = sum(piece.most * piece.size for piece in stock) - len(puzzle.board)
    return [replace(p, least=max(p.least, p.most - surplus // p.size)) for p in stock]


def without_gaps(puzzle: Puzzle, placements: Iterable[Placement]) -> Tiling:
    """The placements of real pieces, sorted."""
    return tuple(sorted(one for one in placements if one.piece < len(puzzle.pieces)))


def remainder(puzzle: Puzzle) -> Puzzle:
    """The puzzle that the givens leave. Its pieces keep their indices."""
    covered = {cell for one in puzzle.givens for cell in one.cells}
    used = Counter(one.piece for one in puzzle.givens)
    pieces = tuple(
        replace(
            piece,
            least=max(0, piece.least - used[k]),
            most=None if piece.most is None else piece.most - used[k],
        )
        for k, piece in enumerate(puzzle.pieces)
    )
    board = tuple(cell for cell in puzzle.board if cell not in covered)
    return replace(puzzle, board=board, pieces=pieces, givens=())


def bare_minimum(puzzle: Puzzle) -> Puzzle:
    """A puzzle that has a tiling if and only if this one has: with gaps, spare copies can wait."""
    if not puzzle.gaps:
        return puzzle
    return replace(puzzle, pieces=tuple(replace(p, most=p.least) for p in puzzle.pieces))
