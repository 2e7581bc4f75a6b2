"""Finding the first tiling of figures made of all 35 hexominoes, and of large boards."""

from itertools import product

from bench.benchmark import Benchmark, Side, under_milliseconds, within

PEERS = ["xcover", "numba"]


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
]
