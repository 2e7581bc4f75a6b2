"""Count the fixed polyominoes that a turn or a flip leaves as they are.

Each such shape holds exactly one *seed*: a connected symmetric set of cells,
with some cells around it that are known to be empty. Whatever orbits are added
to a seed, edge to edge, the shape stays connected.

A shape that a turn keeps either covers its center or rings it. Flood the empty cells from the
center, across corners too. The flooded cells are the *hole*, which may have none, and the filled
cells that stop the flood are its *wall*. There is just one such wall, and it is connected.
"""

from typing import NamedTuple

from fourfold.polyforms.lattice import (
    HALF_TURN,
    MIRROR,
    QUARTER_TURN,
    SQUARE,
    TRANSPOSE,
    Cell,
    Motion,
)
from fourfold.polyforms.shapes import extent
from fourfold.polyforms.solve.counting.growth import Orbits, Seed, count_growths
from fourfold.polyforms.solve.counting.shares import Count, Work, scaled, weighted_sum

PLACES: dict[Motion, dict[Cell, int]] = {
    HALF_TURN: {(0, 0): 1, (1, 0): 2, (1, 1): 1},
    QUARTER_TURN: {(0, 0): 1, (1, 0): 1},
    MIRROR: {(0, 0): 1, (1, 0): 1},
    TRANSPOSE: {(0, 0): 1},
}
"""Where a motion can take cell (0, 0), which sets its center or axis on a cell, an edge or
a corner. The center of a half turn can be on two sorts of edge, which count alike."""

WALLS_SHARE = 0.3  # of the work for a turn
FLOODS_PER_YIELD = 250


def count_symmetric(n: int, motion: Motion) -> Count:
    """Count the fixed polyominoes of n cells that the motion maps to themselves."""
    places = PLACES[motion].items()
    return weighted_sum([(times, _count_at(n, motion, shift), 1.0) for shift, times in places])


def _count_at(n: int, motion: Motion, shift: Cell) -> Count:
    orbits = Orbits(motion._replace(shift=shift), reach=n)
    if motion in SQUARE.flips:
        return (yield from count_growths(orbits, [_first_on_axis(orbits, motion)], n))
    seeds = yield from scaled(_find_walls(orbits, n), 0.0, WALLS_SHARE)
    return (yield from scaled(count_growths(orbits, seeds, n), WALLS_SHARE, 1.0))


def _first_on_axis(orbits: Orbits, mirror: Motion) -> Seed:
    """A shape must meet its axis. Slide it until it first does so at cell (0, 0)."""
    slope = 1 if mirror == TRANSPOSE else 0
    earlier = [(slope * y, y) for y in range(-orbits.reach, 0)]
    return Seed(orbits.holding([(0, 0)]), orbits.holding(earlier))


class Flood(NamedTuple):
    """A flood under way. The first three fields are sets of orbits."""

    wall: int
    hole: int
    met: int
    missing: int  # cells that the shape needs besides the wall
    width: int  # of the hole
    height: int
    share: float  # of all the work


def _find_walls(orbits: Orbits, n: int) -> Work[list[Seed]]:
    """Every hole and wall to which whole orbits can be added to make n cells."""
    # An orbit's box is centered, so the box of several is as wide as the widest.
    boxes = [extent(SQUARE.normalized(cells)) for cells in orbits.cells]
    central = [(x, y) for x in range(boxes[0][0]) for y in range(boxes[0][1])]
    usual_size = len(orbits.cells[-1])
    stack = [Flood(0, 0, orbits.holding(central), n, 0, 0, 1.0)]
    seeds, done, steps = [], 0.0, 0
    while stack:
        flood = stack.pop()
        if undecided := flood.met & ~flood.wall & ~flood.hole:
            # The outermost first: that closes the ring early, leaving few cells to try inside it.
            orbit = undecided.bit_length() - 1
            choices = _choices(flood, orbits, orbit, boxes[orbit], n)
        else:
            choices = []
            fits = flood.missing % usual_size == 0
            if fits and len(SQUARE.islands(orbits.cells_in(flood.wall))) == 1:
                seeds.append(Seed(flood.wall, flood.hole))
        stack += choices
        done += 0.0 if choices else flood.share
        if (steps := steps + 1) % FLOODS_PER_YIELD == 0:
            yield done
    return seeds


def _choices(flood: Flood, orbits: Orbits, orbit: int, box: tuple[int, int], n: int) -> list[Flood]:
    """The flood with this orbit filled and with it empty, where n cells could allow that."""
    wall, hole, met, missing, width, height, share = flood
    bit, size = 1 << orbit, len(orbits.cells[orbit])
    wider, taller = max(width, box[0]), max(height, box[1])
    can_fill = size <= missing
    can_flood = 2 * (wider + taller) + 4 <= n  # the shortest ring around the hole
    share /= max(1, can_fill + can_flood)
    choices = []
    if can_fill:
        choices.append(Flood(wall | bit, hole, met, missing - size, width, height, share))
    if can_flood:
        met |= orbits.around[orbit]
        choices.append(Flood(wall, hole | bit, met, missing, wider, taller, share))
    return choices
