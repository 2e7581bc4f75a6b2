"""Best packings, against brute force and published figures."""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from fourfold.core import Impossible, Progress, Solved, finish
from fourfold.polyforms.grids import LATTICES
from fourfold.tiling.check import check_tiling
from fourfold.tiling.puzzle import Piece, Placement, Puzzle
from fourfold.tiling.solve import search_tiling
from fourfold.tiling.solve.packing import best, search_packing
from fourfold.tiling.solve.racing import within_turns

TEE, SKEW = ((0, 0), (1, 0), (1, 1), (2, 0)), ((0, 0), (1, 0), (1, 1), (2, 1))
RANGES = [(0, None), (0, None), (0, None), (0, 1), (0, 2), (1, None), (1, 1), (2, 3), (0, 0)]


def square_of(side, shape, least=0, most=None):
    return Puzzle(tuple(product(range(side), repeat=2)), (Piece("A", shape, least, most),))


def blob(lattice, size, rng):
    cells = [lattice.units[0]]
    while len(cells) < size:
        if (near := rng.choice(lattice.neighbors(rng.choice(cells)))) not in cells:
            cells.append(near)
    return lattice.normalized(cells)


def random_puzzle(rng, lattice):
    shapes = [blob(lattice, rng.randint(2, 5), rng) for _ in range(rng.randint(1, 3))]
    pieces = tuple(Piece(str(k), shape, *rng.choice(RANGES)) for k, shape in enumerate(shapes))
    moves = rng.choice(["free", "one-sided", "fixed"])
    return Puzzle(blob(lattice, rng.randint(4, 15), rng), pieces, moves, lattice=lattice)


def every_placement(puzzle):
    for k, piece in enumerate(puzzle.pieces):
        for way, cell in product(
            puzzle.lattice.orientations(piece.shape, puzzle.moves), puzzle.board
        ):
            if (slide := puzzle.lattice.slide(way[0], cell)) is not None:
                cells = tuple(tuple(map(sum, zip(each, slide))) for each in way)
                if set(cells) <= set(puzzle.board):
                    yield Placement(k, cells)


def most_by_brute_force(puzzle):
    """Every set of covered cells that can be reached, with the copies that it took."""
    given = Counter(piece for piece, _ in puzzle.givens)
    start = frozenset(cell for _, cells in puzzle.givens for cell in cells)
    reached = {(start, tuple(given[k] for k in range(len(puzzle.pieces))))}
    for piece, cells in every_placement(puzzle):
        reached |= {
            (covered.union(cells), tuple(n + (k == piece) for k, n in enumerate(used)))
            for covered, used in reached
            if covered.isdisjoint(cells) and used[piece] != puzzle.pieces[piece].most
        }
    enough = (c for c, used in reached if all(n >= p.least for n, p in zip(used, puzzle.pieces)))
    return max(map(len, enough), default=None)


def checked(puzzle, most):
    """Run the search, and see that every claim on the way is true."""
    search, claims = search_packing(puzzle), []
    try:
        while True:
            claims.append(next(search).best)
    except StopIteration as end:
        outcome = end.value
    if most is None:
        assert isinstance(outcome, Impossible)
        return
    assert outcome.answer[1:] == (most, most)
    for tiling, covered, upper_bound in {outcome.answer, *filter(None, claims)}:
        assert check_tiling(replace(puzzle, gaps=True), tiling).right
        assert tiling[: len(puzzle.givens)] == puzzle.givens
        assert sum(len(cells) for _, cells in tiling) == covered <= most <= upper_bound


@pytest.mark.parametrize("grid", LATTICES)
@pytest.mark.parametrize("narrow", [False, True])
def test_covers_as_much_as_brute_force(grid, narrow, monkeypatch):
    if narrow:  # The beam must prove it alone, and it drops states from the first.
        monkeypatch.setattr(best, "FIRST_WIDTH", 1)
        monkeypatch.setattr(best, "WIDENING", 2)
        monkeypatch.setattr(best.Bounds, "aim_at_the_bound", lambda _: iter(()))
    rng = Random(f"{grid} {narrow}")
    for _ in range(20):
        puzzle = random_puzzle(rng, LATTICES[grid])
        allowed = [one for one in every_placement(puzzle) if puzzle.pieces[one.piece].most != 0]
        if allowed and rng.random() < 0.3:
            puzzle = puzzle.keeping([rng.choice(allowed)])
        checked(puzzle, most_by_brute_force(puzzle))


@pytest.mark.parametrize(
    ("shape", "copies"),
    [(TEE, [0, 0, 1, 4, 5, 8, 11, 16, 19, 24]), (SKEW, [0, 0, 1, 3, 4, 8, 9, 14, 16, 23])],
    ids=["A256535", "A355477"],
)
def test_tetrominoes_in_squares_as_published(shape, copies):
    for side, most in enumerate(copies, 1):
        checked(square_of(side, shape), 4 * most)


def test_a_shading_says_why_one_more_does_not_fit():
    outcome = finish(search_tiling(replace(square_of(13, SKEW, 37, 37), gaps=True)))
    assert "at most 36 pieces fit, not 37" in outcome.reason
    assert outcome.witness.cells == tuple(product(range(1, 13, 2), repeat=2))


def test_allowing_gaps_gives_a_good_fit():
    assert len(finish(search_tiling(replace(square_of(6, TEE), gaps=True))).answer) == 8


def test_a_large_board_is_improved_and_has_both_bounds_on_the_way():
    puzzle = square_of(23, TEE)
    events = list(within_turns(search_packing(puzzle), 60))
    first, *_, last = [e.best for e in events if isinstance(e, Progress) and e.best]
    assert first.covered < last.covered <= 524 <= last.upper_bound
    assert check_tiling(replace(puzzle, gaps=True), last.tiling).right


def test_givens_that_fill_the_board_are_the_best_packing():
    puzzle = Puzzle(TEE, (Piece("T", TEE),), givens=(Placement(0, TEE),))
    assert finish(search_packing(puzzle)) == Solved((puzzle.givens, 4, 4))
