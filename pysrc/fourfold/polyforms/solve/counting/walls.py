"""The seeds of the shapes that a turn leaves as they are.

Such a shape either covers its center or rings it. Flood the empty cells from
the center, across corners too. The flooded cells are the *hole*, which may have
none, and the filled cells that stop the flood are its *wall*. A polyomino has
just one such wall, and it is connected.
"""

from typing import NamedTuple

from fourfold.polyforms.shapes import extent, islands, slid
from fourfold.polyforms.solve.counting.orbits import Orbits, Seed
from fourfold.polyforms.solve.counting.shares import Work

FLOODS_PER_YIELD = 250


class Flood(NamedTuple):
    """A flood under way. The first three fields are sets of orbits."""

    wall: int
    hole: int
    met: int
    missing: int  # cells that the shape needs besides the wall
    width: int  # of the hole
    height: int
    share: float  # of all the work


def find_walls(orbits: Orbits, n: int) -> Work[list[Seed]]:
    """Every hole and wall to which whole orbits can be added to make n cells."""
    # An orbit's box is centered, so the box of several is as wide as the widest.
    boxes = [extent(slid(cells)) for cells in orbits.cells]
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
            if flood.missing % usual_size == 0 and len(islands(orbits.cells_in(flood.wall))) == 1:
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
