"""Count the fixed polyominoes that a turn or a flip leaves as they are.

Each such shape holds exactly one *seed*: a connected symmetric set of cells,
with some cells around it that are known to be empty. Whatever orbits are added
to a seed, edge to edge, the shape stays connected.
"""

from collections.abc import Generator, Iterator

from fourfold.polyominoes.counting.growth import count_growths
from fourfold.polyominoes.counting.orbits import Orbits, Seed, members
from fourfold.polyominoes.counting.shares import Count, weighted_sum
from fourfold.polyominoes.shapes import FLIPS, TURNS, Cell, Motion, extent, islands, slid

QUARTER_TURN, HALF_TURN = TURNS[1], TURNS[2]
MIRROR, DIAGONAL_MIRROR = FLIPS[0], FLIPS[2]

PLACES: dict[Motion, dict[Cell, int]] = {
    HALF_TURN: {(0, 0): 1, (1, 0): 2, (1, 1): 1},
    QUARTER_TURN: {(0, 0): 1, (1, 0): 1},
    MIRROR: {(0, 0): 1, (1, 0): 1},
    DIAGONAL_MIRROR: {(0, 0): 1},
}
"""Where a motion can take cell (0, 0), which sets its center or axis on a cell, an edge or
a corner. The center of a half turn can be on two sorts of edge, which count alike."""

HOLES_PER_YIELD = 500


def count_symmetric(n: int, motion: Motion) -> Count:
    """Count the fixed polyominoes of n cells that the motion maps to themselves."""
    places = PLACES[motion].items()
    return weighted_sum([(times, _count_at(n, motion, shift), 1.0) for shift, times in places])


def _count_at(n: int, motion: Motion, shift: Cell) -> Count:
    orbits = Orbits(motion, shift, n)
    if motion in FLIPS:
        seeds = [_first_on_axis(orbits, motion)]
    else:
        seeds = yield from _walls(orbits, n)
    return (yield from count_growths(orbits, seeds, n))


def _first_on_axis(orbits: Orbits, mirror: Motion) -> Seed:
    """A shape must meet its axis. Slide it until it first does so at cell (0, 0)."""
    slope = 1 if mirror == DIAGONAL_MIRROR else 0
    earlier = [(slope * y, y) for y in range(-orbits.reach, 0)]
    return Seed(orbits.holding([(0, 0)]), orbits.holding(earlier))


def _walls(orbits: Orbits, n: int) -> Generator[float, None, list[Seed]]:
    """Every hole around the center of a turn, with its wall. The hole may have no cells.

    A shape either covers its center or rings it. Flood the empty cells from the center,
    across corners too: the filled cells that stop the flood are connected.
    """
    seeds = []
    for step, seed in enumerate(_floods(orbits, n)):
        if seed and len(islands(orbits.cells_in(seed.filled))) == 1:
            seeds.append(seed)
        if step % HOLES_PER_YIELD == 0:
            yield 0.0
    return seeds


def _floods(orbits: Orbits, n: int) -> Iterator[Seed | None]:
    """Decide each orbit that the flood meets both ways. An unfinished flood yields None."""
    stack = [(0, 0, orbits.holding(_cells_at_center(orbits)))]
    while stack:
        wall, hole, met = stack.pop()
        undecided = met & ~wall & ~hole
        if not undecided:
            yield Seed(wall, hole)
            continue
        orbit = next(members(undecided))
        bit = 1 << orbit
        if orbits.area(wall | bit) <= n:
            stack.append((wall | bit, hole, met))
        if _shortest_ring(orbits.cells_in(hole | bit)) <= n:
            stack.append((wall, hole | bit, met | orbits.around[orbit]))
        yield None


def _cells_at_center(orbits: Orbits) -> list[Cell]:
    width, height = extent(slid(orbits.cells_in(orbits.holding([(0, 0)]))))
    return [(x, y) for x in range(width) for y in range(height)]


def _shortest_ring(hole: list[Cell]) -> int:
    width, height = extent(slid(hole))
    return 2 * (width + height) + 4
