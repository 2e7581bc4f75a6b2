"""Finding the first tiling: by all 35 hexominoes, by one rigid shape, and by an inventory."""

from itertools import product

from bench.benchmark import Benchmark, Side, Target, under_milliseconds, within

PEERS = ["xcover", "numba"]
A_MINUTE = Target("under a minute", lambda ours, _: ours.seconds < 60)


def box(width, height, left=0, top=0):
    return set(product(range(left, left + width), range(top, top + height)))


FIGURES = {
    "15 × 15 less a 5 × 3 hole": box(15, 15) - box(5, 3, 5, 6),
    "19 × 11 with a nub": box(19, 11, 0, 1) | {(9, 0)},
    "17 × 13 less a slot": box(17, 13) - box(11, 1, 3, 6),
    "a staircase of 20": {(x, y) for x, y in box(20, 20) if x <= y},
    "a 15 × 14 parallelogram": {(x + y, y) for x, y in box(15, 14)},
}
WARM_UP = box(10, 6)
SHAPES = {
    "Y pentomino": "#### .#..",
    "N pentacube": "###. ..##",
    "Y hexomino": "##### .#...",
    "heptomino": "##### .##..",
    "I": "#####",
    "N": "###. ..##",
    "P": "### ##.",
    "T": "### .#. .#.",
    "X": ".#. ### .#.",
    "Z": "##. .#. .##",
    "square": "## ##",
    "skew": "##. .##",
    "tee": "### .#.",
}
RIGID = [
    ("Y pentomino", (15, 15)),
    ("Y pentomino", (17, 25)),
    ("Y hexomino", (23, 24)),
    ("heptomino", (21, 26)),
    ("N pentacube", (5, 5, 5)),
]
INVENTORIES = {
    "three rooms in a row": (
        box(7, 8) | box(6, 2, 7, 3) | box(5, 12, 13, 0) | box(5, 2, 18, 8) | box(6, 7, 23, 6),
        {"P": 8, "I": 5, "T": 6, "X": 7, "N": 6, "Z": 4},
    ),
    "a comb": (
        box(34, 5) | {cell for left in range(0, 34, 7) for cell in box(6, 9, left, 5)},
        {"P": 8, "I": 10, "T": 14, "X": 20, "N": 8, "Z": 8, "square": 7, "skew": 12, "tee": 6},
    ),
}
THREE_WEDGES = {
    (x, y)
    for x, y in box(22, 20)
    if y in (9, 10) or x <= min(4, y, 19 - y) or (y < 9 and 21 - x <= min(4, y))
}
AN_X_TOO_MANY = {"P": 12, "T": 4, "X": 9, "N": 1, "Z": 3, "skew": 1}


def drawn(name):
    rows = enumerate(SHAPES[name].split())
    return tuple(sorted((x, y) for y, row in rows for x, mark in enumerate(row) if mark == "#"))


def one_of_each(board, n):
    from fourfold import generate_polyominoes
    from fourfold.tiling.puzzle import make_piece, make_puzzle

    shapes = enumerate(generate_polyominoes(n))
    return make_puzzle(board, [make_piece(str(k), shape) for k, shape in shapes])


def time_ours(clock, puzzle):
    from fourfold.core import finish
    from fourfold.tiling.check import check_tiling
    from fourfold.tiling.solve import search_tiling

    for each in (one_of_each(WARM_UP, 5), puzzle):
        with clock:
            tiling = finish(search_tiling(each)).answer
        assert check_tiling(each, tiling).right


def our_figure(clock, name):
    time_ours(clock, one_of_each(FIGURES[name], 6))


def xcover_figure(clock, name):
    from xcover import covers

    from fourfold.tiling.check import check_tiling
    from placements import placements_of

    for puzzle in (one_of_each(WARM_UP, 5), one_of_each(FIGURES[name], 6)):
        every = [one for k in range(len(puzzle.pieces)) for one in placements_of(puzzle, k)]
        options = [[str(piece), *map(str, cells)] for piece, cells in every]
        items = [*map(str, puzzle.board), *map(str, range(len(puzzle.pieces)))]
        with clock:
            chosen = next(covers(options, primary=items))
        assert check_tiling(puzzle, [every[k] for k in chosen]).right


def our_trominoes(clock):
    from fourfold.tiling.puzzle import make_piece, make_puzzle

    corner = make_piece("L", [(0, 0), (0, 1), (1, 0)], 0, None)
    time_ours(clock, make_puzzle(box(100, 100) - {(40, 61)}, [corner]))


def our_rigid_shape(clock, name, sides):
    from fourfold.polyforms.grids import CUBE
    from fourfold.tiling.puzzle import Piece, Puzzle

    board, shape = tuple(product(*map(range, sides))), drawn(name)
    if len(sides) == 2:
        time_ours(clock, Puzzle(board, (Piece(name, shape, 0, None),)))
    else:
        solid = Piece(name, tuple((*cell, 0) for cell in shape), 0, None)
        time_ours(clock, Puzzle(board, (solid,), "one-sided", lattice=CUBE))


def our_inventory(clock, name):
    from fourfold.tiling.puzzle import make_piece, make_puzzle

    board, counts = INVENTORIES[name]
    time_ours(clock, make_puzzle(board, [make_piece(k, drawn(k), n, n) for k, n in counts.items()]))


def our_refusal(clock):
    from fourfold.core import finish
    from fourfold.tiling.puzzle import make_piece, make_puzzle
    from fourfold.tiling.solve import search_tiling

    pieces = [make_piece(k, drawn(k), n, n) for k, n in AN_X_TOO_MANY.items()]
    with clock:
        outcome = finish(search_tiling(make_puzzle(THREE_WEDGES, pieces)))
    assert outcome.status == "impossible"


BENCHMARKS = [
    *(
        Benchmark(
            f"35 hexominoes on {name}",
            Side(our_figure, name),
            "xcover",
            Side(xcover_figure, name),
            [within(2)],
        )
        for name in FIGURES
    ),
    Benchmark(
        "L trominoes on 100 × 100 less a cell",
        Side(our_trominoes),
        targets=[under_milliseconds(1000)],
    ),
    *(
        Benchmark(
            f"The {name} on {' × '.join(map(str, sides))}",
            Side(our_rigid_shape, name, sides),
            targets=[A_MINUTE],
        )
        for name, sides in RIGID
    ),
    *(
        Benchmark(
            f"An inventory of {sum(counts.values())} pieces on {name}",
            Side(our_inventory, name),
            targets=[A_MINUTE],
        )
        for name, (_, counts) in INVENTORIES.items()
    ),
    Benchmark(
        "An inventory of 30 pieces that cannot fit three wedges",
        Side(our_refusal),
        targets=[A_MINUTE],
    ),
]
