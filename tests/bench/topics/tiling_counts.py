"""Counting the ways that the twelve pentominoes fill a rectangle."""

from bench.benchmark import Benchmark, Side, faster

PEERS = ["xcover", "numba"]
PENTOMINOES = {
    "F": ".## ##. .#.",
    "I": "#####",
    "L": "#### #...",
    "N": "##.. .###",
    "P": "### ##.",
    "T": "### .#. .#.",
    "U": "#.# ###",
    "V": "#.. #.. ###",
    "W": "#.. ##. .##",
    "X": ".#. ### .#.",
    "Y": "#### .#..",
    "Z": "##. .#. .##",
}
TOTALS = {(20, 3): 8, (10, 6): 9356}  # The first is the warm-up.
SYMMETRIES = 4


def pentominoes(width, height):
    from fourfold.tiling.puzzle import make_piece, make_puzzle

    def cells_of(rows):
        return [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]

    pieces = [make_piece(name, cells_of(rows.split())) for name, rows in PENTOMINOES.items()]
    return make_puzzle(cells_of(["#" * width] * height), pieces)


def our_count(clock):
    from fourfold.core import finish
    from fourfold.tiling.solve.counting import Tally, search_tally

    for size, total in TOTALS.items():
        puzzle = pentominoes(*size)
        with clock:
            tally = finish(search_tally(puzzle)).answer
        assert tally == Tally(total, total // SYMMETRIES)


def exact_cover_options(width, height, reduced):
    """A list of items for each placement. If reduced, the X stays in the top left quarter."""
    from placements import placements_of

    puzzle, options = pentominoes(width, height), []
    for number, piece in enumerate(puzzle.pieces):
        for _, cells in placements_of(puzzle, number):
            x, y = cells[2]
            if not (reduced and piece.name == "X") or (2 * x < width and 2 * y < height):
                options.append([piece.name, *(f"{x},{y}" for x, y in cells)])
    return options


def xcover_count(clock, reduced):
    from xcover import covers

    for size in TOTALS:
        options = exact_cover_options(*size, reduced)
        with clock:
            found = sum(1 for _ in covers(options))
    assert found * (SYMMETRIES if reduced else 1) == TOTALS[size]


def page_count(clock):
    """The Tiling tab opens on this puzzle."""
    from bench.page import answer_time, page_megabytes, visit

    with visit() as user:
        user.tab("Tiling")
        seconds = answer_time(user.page, "click", user.button("Count").click)
        clock.record(seconds, page_megabytes(user.page))
        assert "9,356" in user.status
        assert "2,339" in user.status


WORK = "Count the pentomino tilings of 6 × 10"
BENCHMARKS = [
    Benchmark(WORK, Side(our_count), "xcover", Side(xcover_count, False), [faster(25)]),
    Benchmark(WORK, Side(our_count), "xcover, with the X in one quarter", Side(xcover_count, True)),
    Benchmark(
        f"{WORK} in the page",
        Side(page_count),
        "xcover, native",
        Side(xcover_count, False),
        [faster(10)],
    ),
]
