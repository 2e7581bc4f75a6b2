"""The tests of an empty square, and the smaller ones to try when one is failed.

Most tests are traps of a few points. A square wider than half the window covers the window's
middle wherever it is, so a point at a middling y bars it from one side, whatever its own y. Such
points leave it just one position, or just none.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeAlias

from fourfold.core import Search, answer_in, finish
from fourfold.core.assignment import Call, Case
from fourfold.squares.question import Question, ask
from fourfold.squares.search import search_square

Pair: TypeAlias = list[int]

SIDE = 500
WINDOW = (0, 0, SIDE, SIDE)
SECONDS = 3
FEW = 3  # points, in a case that can be taken in at a glance

EMPTY, OPEN, WALLS, BETWEEN = "isEmpty", "Open space", "Walls and corners", "Between points"
NO_ROOM, CROWDS = "No room", "Many points"
GROUPS = {EMPTY: 25, OPEN: 10, WALLS: 20, BETWEEN: 15, NO_ROOM: 10, CROWDS: 20}


def posed(points: Sequence[Pair], k: int | None = None, height: int | None = None) -> Question:
    """The question about some points in the assignment's window."""
    return ask(points, k, WINDOW, height)


def largest(points: Sequence[Pair]) -> Search[int]:
    """The largest k that fits."""
    found = answer_in((yield from search_square(posed(points))))
    assert found
    return int(found.width)


def scattered(rng: Random, count: int) -> list[Pair]:
    """So many random points."""
    return [[rng.randint(1, SIDE), rng.randint(1, SIDE)] for _ in range(count)]


def finding(group: str, name: str, points: list[Pair], k: int, *more: object) -> Case:
    """A test of `findSquare`."""
    seconds = SECONDS if len(points) < 20 else 4 * SECONDS
    call = Call(function="find_square", arguments=[points, k, *more], seconds=seconds)
    return Case(group, name, call)


def suite(seed: int) -> Search[list[Case]]:
    """Every test. The seed moves the points, and leaves the traps as they are."""
    rng = Random(seed)
    cases = [*_emptiness(rng), *_traps(rng)]
    for count in (12, 25, 40, 80):
        points = scattered(rng, count)
        k = yield from largest(points)
        cases.append(finding(CROWDS, f"{count} points, and just room", points, k))
        if count in (12, 40):
            cases.append(finding(CROWDS, f"{count} points, and just no room", points, k + 1))
    cases.append(finding(CROWDS, "80 points, and a small square", points, k // 3))
    lane = [[x, y] for x in (1, 2, 3) for y in (1, 2, 3)]
    cases.append(finding(CROWDS, "a thicket in the first corner", lane, 2))
    return cases


def _emptiness(rng: Random) -> Iterator[Case]:
    """The rectangle is off the diagonal and no square, so that x and y cannot be mixed up."""
    left, top = rng.randint(40, 90), rng.randint(260, 300)
    right, bottom = left + rng.randint(130, 160), top + rng.randint(60, 100)
    x, y = (left + right) // 2, (top + bottom) // 2
    around = [[left - 1, y], [right + 1, y], [x, top - 1], [x, bottom + 1]]
    far = [[10, 10], [490, 10], [10, 490], [490, 490], [y, x]]
    tests = {
        "no points": [],
        "a point in the middle": [[x, y]],
        "points far outside": far,
        "points just outside": around,
        "points on the left and right sides": [[left, y], [right, y]],
        "points on the top and bottom sides": [[x, top], [x, bottom]],
        "points on the corners": [[a, b] for a in (left, right) for b in (top, bottom)],
        "a point just inside the top left": [[left + 1, top + 1]],
        "a point just inside the bottom right": [[right - 1, bottom - 1]],
        "only the first point inside": [[right - 1, top + 1], *far],
        "only the last point inside": [*around, *far, [left + 1, bottom - 1]],
        "only a middle point inside": [around[0], [x, y], around[1]],
    }
    boxes = [(name, points, [left, top], [right, bottom]) for name, points in tests.items()]
    boxes.append(("a tall rectangle", [[y, right - 1]], [top, left], [bottom, right]))
    boxes.append(("points below a tall one", [[y, right], [x, y]], [top, left], [bottom, right]))
    for name, *arguments in boxes:
        yield Case(EMPTY, name, Call(function="is_empty", arguments=arguments, seconds=SECONDS))


def _traps(rng: Random) -> Iterator[Case]:
    k = rng.choice([307, 311, 313, 317, 323, 329, 331])
    far = SIDE - k
    x, y = rng.sample([41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97, 101], 2)  # on no grid

    def bar(*places: int) -> list[Pair]:
        """Points with these x, which no square can pass above or below."""
        return [[place, rng.randint(210, 290)] for place in places]

    def shelf(*places: int) -> list[Pair]:
        return [point[::-1] for point in bar(*places)]

    yield finding(OPEN, "no points", [], rng.randint(20, 200))
    yield finding(OPEN, "no points, and the whole window", [], SIDE)
    earlier = [[[[100, 100]], 400], [[[250, 250]], 300]]
    yield finding(OPEN, "the same, after other calls", [], SIDE, earlier)
    yield finding(OPEN, "one point in the way", [[x, y]], rng.randint(120, 200))
    yield finding(OPEN, "the same point twice", [[y, x], [y, x]], k)
    yield finding(OPEN, "the smallest square", [[1, 1]], 1)
    yield finding(OPEN, "a point in the very middle", [[250, 250]], 250)

    across, down = {"left": k, "right": far}, {"top": k, "bottom": far}
    for row, b in down.items():
        for column, a in across.items():
            yield finding(WALLS, f"only the {row} {column} corner", bar(a) + shelf(b), k)
    for wall, a in across.items():
        yield finding(WALLS, f"only the {wall} wall", bar(a) + shelf(y, y + k), k)
    for wall, b in down.items():
        yield finding(WALLS, f"only the {wall} wall", shelf(b) + bar(x + k, x), k)
    yield finding(WALLS, "points on the walls", bar(0, SIDE) + shelf(0, SIDE), SIDE)

    cage = bar(x) + shelf(y + k) + bar(x + k) + shelf(y)
    yield finding(BETWEEN, "past two different points", bar(x) + shelf(y), k)
    yield finding(BETWEEN, "an exact fit from left to right", bar(x, x + k), k)
    yield finding(BETWEEN, "an exact fit from top to bottom", shelf(y + k, y), k)
    yield finding(BETWEEN, "past the second of two points", bar(x - 9, x, x + k), k)
    yield finding(BETWEEN, "a point on each side", cage, k)
    yield finding(BETWEEN, "a point on each side, in another order", cage[::-1], k)
    yield finding(BETWEEN, "among points that do not touch it", [[3, 7], *cage, [y, 499]], k)

    yield finding(NO_ROOM, "a point in the middle", [[250, 250]], k)
    yield finding(NO_ROOM, "larger than the window", [], SIDE + 1)
    yield finding(NO_ROOM, "one short at the left and top walls", [[k - 1, k - 1]], k)
    yield finding(NO_ROOM, "one short at the right and bottom walls", [[far + 1, far + 1]], k)
    yield finding(NO_ROOM, "one short from left to right", bar(x, x + k - 1), k)
    yield finding(NO_ROOM, "one short from top to bottom", shelf(y, y + k - 1), k)


def smaller(case: Case) -> Iterator[Case]:
    """The same test with fewer points. Without them the square must grow to fit as tightly."""
    points, *rest = case.call["arguments"]

    def instead(*arguments: object) -> Case:
        return case._replace(call={**case.call, "arguments": list(arguments)})

    if case.call["function"] == "is_empty":
        yield from (instead(kept, *rest) for kept in _fewer(points))
        return
    k = rest[0]
    if len(points) > 2 * FEW:  # a mistake among many points seldom outlasts the loss of one
        for trap in _traps(Random(k)):
            if len(trap.call["arguments"][0]) <= FEW and len(trap.call["arguments"]) == 2:
                yield case._replace(call=trap.call)
    for kept in _fewer(points):
        yield instead(kept, *rest)
        if len(points) > FEW:
            tight = finish(largest(kept))
            yield from (instead(kept, size) for size in (tight, tight + 1) if size != k)


def _fewer(points: list[Pair]) -> Iterator[list[Pair]]:
    """The points without a half of them, then without a quarter, and so on."""
    run = len(points)
    while run:
        for start in range(0, len(points), run):
            yield points[:start] + points[start + run :]
        run //= 2
