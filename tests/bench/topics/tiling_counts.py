"""Counting the tilings of the classic puzzles, on squares, triangles and cubes."""

import time
from datetime import date

from bench.benchmark import Benchmark, Side, Target, faster, under_megabytes, within

PEERS = ["xcover", "numba"]
COUNTS = {
    "pentominoes-6x10": (9356, 2339),
    "hexiamonds": (624, 156),
    "pentominoes-3x4x5": (31_520, 3940),
    "soma": (11_520, 240),
    "bedlam": (460_464, 19_186),
    "tetrahexes": (18, 9),
    "tetracubes": (11_120, 695),
}
WARM_UP = "tetrahexes"
PATIENCE = 25  # seconds, for xcover
FIRST_SHOWN = "pentominoes-6x10"

# From the page's request for an answer until the last reply to it, with every slice and message.
ASKING = """window.asking = {};
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message, buffers) {
    const { job, operation } = JSON.parse(message.text);
    if (operation === "answer") asking = { job, start: performance.now() };
    const lap = () => { asking.seconds = (performance.now() - asking.start) / 1000; };
    if (job === asking.job) this.addEventListener("message", lap, { once: true });
    post.call(this, message, buffers);
};"""


def preset(name):
    from fourfold.tiling.presets import PRESETS

    return PRESETS[name](date(2000, 1, 1))


def our_count(clock, *names):
    """Time the last of these counts."""
    from fourfold.core import finish
    from fourfold.tiling.solve import search_count
    from fourfold.tiling.solve.counting import Tally

    for each in names:
        puzzle = preset(each)
        with clock:
            tally = finish(search_count(puzzle)).answer
        assert tally == Tally(*COUNTS[each])


def our_list(clock, name):
    from fourfold.core import Progress
    from fourfold.tiling.solve import tilings

    for each in (WARM_UP, name):
        puzzle = preset(each)
        with clock:
            found = sum(not isinstance(one, Progress) for one in tilings(puzzle))
        assert found == COUNTS[each][0]


def reduced_options(name):
    """A list of items for each option, and how many tilings each of the first stands for.

    Those are our openings, one from each orbit, and an item of their own admits exactly one.
    """
    from fourfold.core import finish
    from fourfold.tiling.solve.counting.board import prepare, symmetries_of
    from fourfold.tiling.solve.counting.orbits import search_orbits

    puzzle = preset(name)
    board = finish(prepare(puzzle))
    orbits = finish(search_orbits(board, finish(symmetries_of(puzzle, board.cells))))
    table, openings = orbits.table, orbits.search.openings
    rows = [[item for item in row if item < table.primary] for row in table.items.T.tolist()]
    anchor = rows[openings[0, 0]][0]
    firsts = [[table.primary, *(item for k in each for item in rows[k])] for each in openings]
    options = firsts + [row for row in rows if row and row[0] != anchor]
    weights = [orbits.total(opening[None]) for opening in openings]
    return [list(map(str, option)) for option in options], weights


def xcover_count(clock, name):
    from xcover import covers

    for each in (WARM_UP, name):
        options, weights = reduced_options(each)
        found, total = 0, COUNTS[each][0]
        with clock:
            start = time.perf_counter()
            for cover in covers(options):
                found += weights[min(cover)]
                if each != WARM_UP and time.perf_counter() - start > PATIENCE:
                    return f"stopped at {found:,} of {total:,}"
        assert found == total
    return None


def count_in(user, name):
    """Open a preset, and give the seconds from a click on Count until the answer is drawn."""
    from bench.page import answer_time

    user.tab("Tiling")
    if name != FIRST_SHOWN:
        user.choose("Start from a puzzle", name)
    seconds = answer_time(user.page, "click", user.button("Count").click)
    assert all(f"{count:,}" in user.status for count in COUNTS[name])
    return seconds


def first_click(clock, name):
    from bench.page import page_megabytes, visit

    with visit() as user:
        clock.record(count_in(user, name), page_megabytes(user.page))


def page_count(clock, *names):
    """Time the last of these counts, as the page waits for it."""
    from bench.page import page_megabytes, visit

    with visit() as user:
        user.page.evaluate(f"() => {{ {ASKING} }}")
        for name in names:
            count_in(user, name)
        clock.record(user.page.evaluate("asking.seconds"), page_megabytes(user.page))


def against_native(work, side, names, targets=()):
    return Benchmark(work, Side(side, *names), "native", Side(our_count, *names), targets, runs=9)


def against_xcover(work, name, targets, runs=3):
    ours, peer = Side(our_count, WARM_UP, name), Side(xcover_count, name)
    return Benchmark(work, ours, "xcover, same symmetry", peer, targets, runs)


GIGABYTE = under_megabytes(1000)
FIVE_MINUTES = Target("under 5 minutes", lambda ours, _: ours.seconds < 300)
BENCHMARKS = [
    against_xcover("Count the pentomino tilings of 6 × 10", "pentominoes-6x10", [faster(15)]),
    against_xcover("Count the hexiamond tilings of 6 × 6", "hexiamonds", [faster(3), GIGABYTE]),
    against_xcover(
        "Count the solid pentominoes in 3 × 4 × 5", "pentominoes-3x4x5", [faster(3), GIGABYTE], 1
    ),
    Benchmark(
        "Count the Bedlam cube's solutions",
        Side(our_count, WARM_UP, "bedlam"),
        targets=[FIVE_MINUTES, GIGABYTE],
        runs=1,
    ),
    Benchmark(
        "List all 9,356 pentomino tilings of 6 × 10",
        Side(our_list, "pentominoes-6x10"),
        "xcover, listing 2,339",
        Side(xcover_count, "pentominoes-6x10"),
    ),
    Benchmark("List all 11,520 Soma cubes", Side(our_list, "soma")),
    against_native(
        "Count the Soma cubes in the page", page_count, ["tetracubes", "soma"], [within(5)]
    ),
    against_native("A first click on Count for Soma, until it is drawn", first_click, ["soma"]),
    against_native("A first click on Count for 6 × 10", first_click, ["pentominoes-6x10"]),
]
