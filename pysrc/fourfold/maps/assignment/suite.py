"""The tests of a coloring, and the smaller ones to try when one is failed.

On random maps of one size, backtracking takes from tens of placements to millions. So maps are
drawn until one is found on which it has to retreat, and yet is quick in all the usual orders.
"""

from collections.abc import Iterator, Sequence
from random import Random

from fourfold.core import Progress, Search, finish
from fourfold.core.assignment import Call, Case
from fourfold.geometry.graphs import Graph
from fourfold.maps.assignment.effort import placements, usual_orders
from fourfold.maps.assignment.puzzles import SIDE, Puzzle, Site, from_sites, part_of, renumbered
from fourfold.maps.assignment.snares import SNARES

SECONDS = 2
FEW = 20  # regions, in a case that can be taken in at a glance
LARGER = (22, 24, 26, 28)
MOST_PLACEMENTS = 2_000  # by index, or with the most neighbors first
MOST_IN_OTHER_ORDERS = 10_000
NUMBERINGS = 12  # that are tried for each random map
SHUFFLES = 60  # and for each snare

SMALL, APART, DEAD_ENDS, LARGE = "Small maps", "Islands", "Dead ends", "Larger maps"
GROUPS = {SMALL: 15, APART: 15, DEAD_ENDS: 40, LARGE: 30}

SMALL_MAPS = {
    "two tiles": [(300, 400), (700, 600)],
    "one tile": [(500, 500)],
    "four tiles that all touch": [(500, 520), (500, 250), (260, 680), (740, 680)],
    "a ring of five": [(500, 500), (500, 200), (790, 410), (680, 740), (320, 740), (210, 410)],
}


def coloring(group: str, name: str, puzzle: Puzzle, *more: object) -> Case:
    """A test of `fourcolor`."""
    seconds = SECONDS if len(puzzle["neighbors"]) <= FEW else 3 * SECONDS
    return Case(group, name, Call(function="color", arguments=[puzzle, *more], seconds=seconds))


def suite(seed: int) -> Search[list[Case]]:
    """Every test."""
    rng, small = Random(seed), {}
    for name, sites in SMALL_MAPS.items():
        small[name] = yield from from_sites(_turned(rng, sites))
    cases = [coloring(SMALL, name, puzzle) for name, puzzle in small.items()]
    pair, *others = small.values()
    cases.insert(1, coloring(SMALL, "the same, after other maps", pair, others[:1]))
    cases += yield from _apart(rng)
    for number, snare in enumerate(SNARES):
        puzzle = yield from _snare(rng, number)
        cases.append(coloring(DEAD_ENDS, f"a snare of {len(snare)} tiles", puzzle))
    for count in LARGER:
        puzzle = yield from fair_map(rng, count, needs_undo=count == LARGER[-1])
        cases.append(coloring(LARGE, f"{count} tiles", puzzle))
    return cases


def fair_map(rng: Random, count: int, needs_undo: bool = False) -> Search[Puzzle]:
    """A random map that takes some backtracking, and not much.

    With `needs_undo`, most-neighbors-first fails on it unless retreats are undone, which is rare.
    """
    while True:
        sites = _scattered(rng, count)
        graph = (yield from from_sites(sites))["neighbors"]
        for _ in range(NUMBERINGS):
            yield Progress("Choosing maps")
            x, y = rng.randint(0, SIDE), rng.randint(0, SIDE)
            order = sorted(
                range(count), key=lambda i: (sites[i][0] - x) ** 2 + (sites[i][1] - y) ** 2
            )
            if _is_fair(renumbered(graph, order), needs_undo):
                return (yield from from_sites([sites[i] for i in order]))


def _is_fair(graph: Graph, needs_undo: bool) -> bool:
    index, most, *others = usual_orders(graph)
    least = len(graph) + len(graph) // 4
    return (
        (placements(graph, index, MOST_PLACEMENTS) or 0) >= least
        and placements(graph, most, MOST_PLACEMENTS) is not None
        and not (needs_undo and placements(graph, most, MOST_PLACEMENTS, undo=False))
        and all(placements(graph, order, MOST_IN_OTHER_ORDERS) for order in others)
    )


def _snare(rng: Random, number: int) -> Search[Puzzle]:
    """A snare, numbered at random until it is quick to color, but only if retreats are undone.

    The snares take turns at tripping each of the first few usual orders. Not every snare can trip
    every order, so the last numbering may have to do.
    """
    sites = _turned(rng, SNARES[number])
    graph, order = (yield from from_sites(sites))["neighbors"], list(range(len(sites)))
    for _ in range(SHUFFLES):
        yield Progress("Choosing maps")
        shuffled = rng.sample(order, len(order))
        tried = renumbered(graph, shuffled)
        orders = usual_orders(tried)
        if all(placements(tried, one, MOST_PLACEMENTS) for one in orders):
            order = shuffled
            if not placements(tried, orders[number % 4], MOST_PLACEMENTS, undo=False):
                break
    return (yield from from_sites([sites[i] for i in order]))


def _apart(rng: Random) -> Search[list[Case]]:
    """Maps in several pieces: what is left of a jittered grid when some columns are flooded."""
    sites = [
        (100 + 160 * column + rng.randint(-25, 25), 125 + 250 * row + rng.randint(-40, 40))
        for column in range(6)
        for row in range(4)
    ]
    grid = yield from from_sites(sites)
    parts = {
        "only islands": [0, 3, 20, 23],
        "an island first": [1, *range(12, 20)],
        "an island last": [*range(8), 22],
        "two mainlands": [*range(8), *range(16, 24)],
    }
    return [coloring(APART, name, part_of(grid, kept)) for name, kept in parts.items()]


def _scattered(rng: Random, count: int) -> list[Site]:
    """Random sites, far enough apart that each tile is easy to see."""
    sites: list[Site] = []
    while len(sites) < count:
        x, y = rng.randint(30, SIDE - 30), rng.randint(30, SIDE - 30)
        if all((x - a) ** 2 + (y - b) ** 2 > 80**2 for a, b in sites):
            sites.append((x, y))
    return sites


def _turned(rng: Random, sites: Sequence[Site]) -> list[Site]:
    """The sites under one of the window's eight symmetries."""
    for _ in range(rng.randrange(4)):
        sites = [(SIDE - y, x) for x, y in sites]
    return [(y, x) for x, y in sites] if rng.randrange(2) else list(sites)


def smaller(case: Case) -> Iterator[Case]:
    """The same map without some of its sites or, if it has none, without some of its tiles."""
    puzzle, *earlier = case.call["arguments"]
    count, saved = len(puzzle["neighbors"]), puzzle["scene"]

    def instead(other: Puzzle) -> Case:
        return case._replace(call=coloring("", "", other, *earlier).call)

    if count > FEW:  # a dead end on a large map seldom outlasts the loss of a tile
        for number in range(len(SNARES)):
            yield instead(finish(_snare(Random(number), number)))
    if saved.get("tiles") == list(range(count)):
        sites = saved["sites"]
        for kept in _fewer(count):
            yield instead(finish(from_sites([sites[i] for i in kept])))
    if count > FEW or "sites" not in saved:
        yield from (instead(part_of(puzzle, kept)) for kept in _fewer(count))


def _fewer(count: int) -> Iterator[list[int]]:
    """The regions without a half of them, then without a quarter, and so on, from the last."""
    run = count // 2
    while run:
        for start in reversed(range(0, count, run)):
            yield [*range(start), *range(start + run, count)]
        run //= 2
