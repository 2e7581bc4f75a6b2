"""Count the fixed polyominoes that a turn or a flip leaves as they are.

Each such shape holds exactly one *seed*: a connected symmetric set of cells,
with some cells around it that are known to be empty. Whatever orbits are added
to a seed, edge to edge, the shape stays connected.
"""

from fourfold.polyforms.shapes import FLIPS, TURNS, Cell, Motion
from fourfold.polyforms.solve.counting.growth import count_growths
from fourfold.polyforms.solve.counting.orbits import Orbits, Seed
from fourfold.polyforms.solve.counting.shares import Count, scaled, weighted_sum
from fourfold.polyforms.solve.counting.walls import find_walls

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

WALLS_SHARE = 0.3  # of the work for a turn


def count_symmetric(n: int, motion: Motion) -> Count:
    """Count the fixed polyominoes of n cells that the motion maps to themselves."""
    places = PLACES[motion].items()
    return weighted_sum([(times, _count_at(n, motion, shift), 1.0) for shift, times in places])


def _count_at(n: int, motion: Motion, shift: Cell) -> Count:
    orbits = Orbits(motion, shift, reach=n)
    if motion in FLIPS:
        return (yield from count_growths(orbits, [_first_on_axis(orbits, motion)], n))
    seeds = yield from scaled(find_walls(orbits, n), 0.0, WALLS_SHARE)
    return (yield from scaled(count_growths(orbits, seeds, n), WALLS_SHARE, 1.0))


def _first_on_axis(orbits: Orbits, mirror: Motion) -> Seed:
    """A shape must meet its axis. Slide it until it first does so at cell (0, 0)."""
    slope = 1 if mirror == DIAGONAL_MIRROR else 0
    earlier = [(slope * y, y) for y in range(-orbits.reach, 0)]
    return Seed(orbits.holding([(0, 0)]), orbits.holding(earlier))
