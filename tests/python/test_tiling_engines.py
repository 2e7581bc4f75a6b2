"""Each way to find a tiling or rule one out, on every grid, against brute force."""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from fourfold.core import Solved, finish
from fourfold.polyforms.grids import CUBE, HEX, KING, LATTICES, TRIANGLE
from fourfold.polyforms.lattice import SQUARE
from fourfold.tiling.puzzle import Piece, Placement, Puzzle
from fourfold.tiling.solve import deciding, search_steps, search_tiling
from fourfold.tiling.solve.beam import lookahead, search, search_beams, sweep
from fourfold.tiling.solve.bricks import search_bricks
from fourfold.tiling.solve.copies import without_gaps
from fourfold.tiling.solve.patches import Patchwork
from fourfold.tiling.solve.placements import Region
from fourfold.tiling.solve.racing import within_turns
from fourfold.tiling.solve.reasons import wrong_area

every_grid = pytest.mark.parametrize("lattice", LATTICES.values(), ids=LATTICES)
RANGES = [(0, None), (0, None), (0, None), (1, None), (0, 1), (1, 1), (1, 2), (2, 2)]


def box(*sides, less=()):
    return tuple(cell for cell in product(*map(range, sides)) if cell not in less)


def any_number(*cells, colors=""):
    return Piece(str(cells), tuple(sorted(cells)), 0, None, colors)


def blob(lattice, size, rng):
    cells = [rng.choice(lattice.units)]
    while len(cells) < size:
        if (cell := rng.choice(lattice.neighbors(rng.choice(cells)))) not in cells:
            cells.append(cell)
    return lattice.normalized(cells)


def random_puzzle(lattice, rng):
    board, colored = blob(lattice, rng.randint(2, 10), rng), rng.random() < 0.3
    pieces = []
    for name in "ABC"[: rng.randint(1, 3)]:
        shape = blob(lattice, rng.choice([1, 2, 2, 2, 3, 3, 4]), rng)
        colors = "".join(rng.choices("BBW", k=len(shape) * colored))
        pieces.append(Piece(name, shape, *rng.choice(RANGES), colors))
    return Puzzle(
        board,
        tuple(pieces),
        rng.choice(["free", "free", "one-sided", "fixed"]),
        gaps=rng.random() < 0.1,
        lattice=lattice,
        colors={cell: rng.choice("BBW") for cell in board if colored},
    )


def every_placement(puzzle):
    found, board = set(), set(puzzle.board)
    for k, piece in enumerate(puzzle.pieces):
        for motion in puzzle.lattice.motions(puzzle.moves):
            way = motion.apply(piece.shape)
            for slide in filter(None, (puzzle.lattice.slide(way[0], to) for to in board)):
                cells = [tuple(map(sum, zip(cell, slide))) for cell in way]
                under = "".join(puzzle.colors.get(cell, "") for cell in cells)
                if board.issuperset(cells) and under == piece.colors:
                    found.add(Placement(k, tuple(sorted(cells))))
    return sorted(found)


def in_range(puzzle, tiling):
    used = Counter(one.piece for one in tiling)
    return all(
        piece.least <= used[k] and (piece.most is None or used[k] <= piece.most)
        for k, piece in enumerate(puzzle.pieces)
    )


def has_tiling(puzzle):
    every = every_placement(puzzle)

    def fills(cells, placed):
        if not cells:
            return in_range(puzzle, placed)
        first = min(cells)
        fits = (one for one in every if one.cells[0] == first and cells.issuperset(one.cells))
        return any(fills(cells - set(one.cells), [*placed, one]) for one in fits) or (
            puzzle.gaps and fills(cells - {first}, placed)
        )

    taken = {cell for one in puzzle.givens for cell in one.cells}
    return fills(set(puzzle.board) - taken, puzzle.givens)


def assert_tiles(puzzle, tiling):
    cells = sorted(cell for one in tiling for cell in one.cells)
    assert cells == sorted(set(cells) if puzzle.gaps else puzzle.board)
    assert set(puzzle.givens) <= set(tiling) <= set(every_placement(puzzle))
    assert in_range(puzzle, tiling)


def assert_decided(puzzle, outcome):
    assert outcome.status == ("solved" if has_tiling(puzzle) else "impossible"), puzzle
    if outcome:
        assert_tiles(puzzle, outcome.answer)


@every_grid
def test_searches_agree_with_brute_force(lattice):
    rng, verdicts = Random(1), Counter()
    for _ in range(80):
        puzzle = random_puzzle(lattice, rng)
        if rng.random() < 0.3 and (every := every_placement(puzzle)):
            puzzle = puzzle.keeping([rng.choice(every)])
        assert_decided(puzzle, finish(search_steps(puzzle)))
        assert_decided(puzzle, outcome := finish(search_tiling(puzzle)))
        verdicts[outcome.status] += 1
    assert min(verdicts["solved"], verdicts["impossible"]) > 8


@every_grid
def test_matching_agrees_with_brute_force(lattice):
    rng = Random(2)
    for seed in range(40):
        piece = any_number(*blob(lattice, 2, rng))
        puzzle = Puzzle(blob(lattice, 2 * rng.randint(4, 10), rng), (piece,), lattice=lattice)
        assert_decided(puzzle, finish(search_tiling(puzzle, seed=seed)))


def swept(puzzle, seed=0):
    region = Region.of(puzzle)
    return finish(search_beams(region, finish(region.search_placements()), Random(seed))).answer


def with_half_turn(puzzle):
    """The board and its image through a point, so that the beam tries to fold it."""
    image = [tuple(1 - value for value in cell) for cell in puzzle.board]
    board = puzzle.lattice.normalized({*puzzle.board, *image})
    colors = {cell: "BW"[cell[0] % 3 == 1] for cell in board if puzzle.colors}
    return replace(puzzle, board=board, colors=colors, gaps=False)


@every_grid
def test_beams_agree_with_brute_force(lattice, monkeypatch):
    monkeypatch.setattr(search, "FIRST_WIDTH", 1)
    rng, verdicts = Random(3), Counter()
    while verdicts.total() < 50:
        monkeypatch.setattr(lookahead, "MOST_ENTRIES", rng.choice([5, 5000]))
        puzzle = random_puzzle(lattice, rng)
        if len(puzzle.board) < 7:
            puzzle = with_half_turn(puzzle)
        fitting = {one.piece for one in every_placement(puzzle)}
        if wrong_area(puzzle) is None and len(fitting) == len(puzzle.pieces):
            tiling = swept(puzzle)
            assert (tiling is not None) == has_tiling(puzzle), puzzle
            if tiling is not None:
                assert_tiles(puzzle, without_gaps(puzzle, tiling))
            verdicts[tiling is None] += 1
    assert min(verdicts[True], verdicts[False]) > 5


def drawn(picture):
    rows = enumerate(picture.split())
    return tuple(sorted((x, y) for y, row in rows for x, mark in enumerate(row) if mark == "#"))


Y5, Y6 = any_number(*drawn("#### .#..")), any_number(*drawn("##### .#..."))


def test_a_beam_finds_the_same_tiling_however_the_board_is_turned():
    board = box(9, 8, less=box(2, 3))
    pieces = (Piece("X", drawn(".#. ### .#."), 3, 3), replace(Y5, least=3, most=3))
    pieces += (Piece("L", drawn("### #.."), 9, 9),)
    found = set()
    for motion in SQUARE.motions():
        puzzle = Puzzle(SQUARE.moved(board, motion), pieces)
        assert_tiles(puzzle, tiling := swept(puzzle))
        back = [(one.piece, motion.inverse().apply(one.cells)) for one in tiling]
        left, top = (min(cell[k] for _, cells in back for cell in cells) for k in (0, 1))
        found.add(frozenset((k, *sorted((x - left, y - top) for x, y in c)) for k, c in back))
    assert len(found) == 1


@pytest.mark.parametrize(
    ("piece", "sides", "status"),
    [(Y5, (15, 15), "solved"), (Y5, (10, 13), "impossible"), (Y6, (24, 23), "solved")],
)
@pytest.mark.slow
def test_decides_the_rectangles_of_rigid_shapes(piece, sides, status):
    puzzle = Puzzle(box(*sides), (piece,))
    outcome = finish(within_turns(search_tiling(puzzle), 2000))
    assert outcome.status == status
    if outcome:
        assert_tiles(puzzle, outcome.answer)


def test_a_beam_that_runs_out_of_room_hands_over(monkeypatch):
    monkeypatch.setattr(sweep, "MOST_BYTES", 1000)
    monkeypatch.setattr(deciding, "HEAD_START", 0)
    puzzle = Puzzle(box(10, 13), (Y5,))
    assert finish(within_turns(search_tiling(puzzle), 200)).witness.kind == "search"


LARGE = [
    Puzzle(box(21, 21), (any_number((0, 0), (0, 1), (1, 0)),), lattice=KING),
    Puzzle(box(21, 21), (any_number((0, 0), (0, 1), (0, 2)),), lattice=HEX),
    Puzzle(box(15, 15, 2), (any_number((0, 0, 0), (0, 0, 1), (1, 0, 0)),), lattice=TRIANGLE),
    Puzzle(box(9, 8, 6), (any_number((0, 0, 0), (0, 1, 0), (1, 0, 0)),), lattice=CUBE),
]


@pytest.mark.parametrize("puzzle", LARGE, ids=lambda puzzle: puzzle.lattice.name)
def test_bricks_and_patches_tile_each_grid(puzzle):
    region = Region.of(puzzle)
    for engine in (search_bricks(region, Random(0)), Patchwork(region, Random(0)).search()):
        assert_tiles(puzzle, finish(engine).answer)


def test_a_large_colored_board_keeps_its_colors():
    shape, board = ((0, 0), (0, 1), (1, 0)), box(21, 21)
    pieces = tuple(replace(any_number(*shape, colors=c), name=c) for c in ("BWW", "WBB"))
    puzzle = Puzzle(board, pieces, colors={cell: "BW"[sum(cell) % 2] for cell in board})
    outcome = finish(search_tiling(puzzle))
    assert isinstance(outcome, Solved)
    assert_tiles(puzzle, outcome.answer)


DOMINO, DIAMOND = any_number((0, 0), (1, 0)), any_number((0, 0, 0), (0, 0, 1))
HEX_TRIANGLE = any_number((0, 0), (0, 1), (1, 0))
THREE_LEAVES = ((2, 2), (3, 2), (4, 2), (4, 1), (1, 3), (0, 4), (1, 4), (2, 1), (2, 0), (1, 1))
STRIPED = {cell: "BW"[cell[0] == 0] for cell in box(4, 2)}


@pytest.mark.parametrize(
    ("lattice", "board", "piece", "words"),
    [
        (HEX, box(2, 2), HEX_TRIANGLE, "There are 4 hexagons to cover"),
        (HEX, box(7, 7, less=[(3, 2)]), HEX_TRIANGLE, "cover one dark hexagon in 3"),
        (HEX, THREE_LEAVES, DOMINO, "hexagons form 2 groups of odd size"),
        (TRIANGLE, box(4, 4, 2, less=[(0, 0, 0), (2, 2, 0)]), DIAMOND, "point down: 14 of the 30"),
        (CUBE, box(3, 3, 3, less=[(1, 1, 1)]), DIAMOND, "three dimensions: 14 of the 26 cubes"),
        (CUBE, box(6, 6, 6), any_number(*box(4, 1, 1)), "one diagonal plane in 4"),
        (KING, box(4, 3), any_number((0, 0), (1, 1)), "every other row"),
        (KING, ((0, 0), (1, 1), (2, 2), (4, 4)), any_number((0, 0), (1, 1)), "island at (4, 4)"),
    ],
)
def test_reasons_suit_the_grid(lattice, board, piece, words):
    puzzle = Puzzle(tuple(sorted(board)), (piece,), lattice=lattice)
    assert words in finish(search_tiling(puzzle)).reason


@pytest.mark.parametrize(
    ("pieces", "words"),
    [
        ([("BW", 4)], "No piece can cover the cell at (2, 0)"),
        ([("BW", 1), ("BB", 3)], "2 cells of the color 'W', but the pieces have 1."),
    ],
)
def test_reasons_name_the_boards_own_colors(pieces, words):
    dominoes = tuple(Piece(colors, DOMINO.shape, count, count, colors) for colors, count in pieces)
    puzzle = Puzzle(box(4, 2), dominoes, lattice=SQUARE, colors=STRIPED)
    assert words in finish(search_tiling(puzzle)).reason
