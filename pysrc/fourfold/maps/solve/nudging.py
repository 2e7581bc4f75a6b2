"""Give some regions new colors while changing as few others as possible.

A region that takes a color *evicts* the neighbors that have it, and they must move in turn.
A Kempe swap is the special case in which only two colors are involved.
"""

from collections.abc import Iterator
from typing import NamedTuple

from fourfold.core import Progress, Search
from fourfold.maps.solve.graph import Palette
from fourfold.maps.solve.painting import Painting

NUDGING = Progress("Mending the colors")
BEAM = 64  # plans kept after each move
MOST_MOVES = 100


class Plan(NamedTuple):
    """New colors that do not clash with each other, and the regions that still have to move."""

    moves: dict[int, int]
    evicted: list[int]


def nudge(painting: Painting, groups: list[list[int]]) -> Search[dict[int, int] | None]:
    """A few changes that move all of one group and make no clash, if a short search finds them.

    All plans grow by one move at a time, so the first to finish is the shortest, unless
    a shorter one fell out of the beam for having too many regions waiting.

    >>> from random import Random
    >>> from fourfold.core import finish
    >>> path = Painting([[1], [0, 2], [1, 3], [2]], [0, -1, 1, 0], [0, 1], (), (), Random(0))
    >>> finish(nudge(path, [[1]]))
    {1: 0, 0: 1}
    """
    palette = painting.rng.sample(painting.palette, len(painting.palette))
    plans = [Plan({}, group) for group in groups]
    for made in range(MOST_MOVES):
        longer = []
        for plan in plans:
            for sequel in _sequels(painting, plan, palette):
                if not sequel.evicted:
                    return sequel.moves
                longer.append(sequel)
            if painting.pace.due((8 + made // 4) * len(palette)):
                yield NUDGING
        if not longer:
            break
        plans = sorted(longer, key=lambda plan: len(plan.evicted))[:BEAM]
    return None


def _sequels(painting: Painting, plan: Plan, palette: Palette) -> Iterator[Plan]:
    """Each way to move the region that has waited longest. No region moves twice."""
    colors, locked, moves = painting.colors, painting.locked, plan.moves
    region, *waiting = plan.evicted
    holders: dict[int, list[int]] = {color: [] for color in palette if color != colors[region]}
    painting.pace.work += 2 * len(painting.graph[region])
    for other in painting.graph[region]:
        if other in moves or other in locked:
            holders.pop(moves.get(other, colors[other]), None)
        elif colors[other] in holders and other not in waiting:
            holders[colors[other]].append(other)
    for color, evicted in holders.items():
        if len(moves) + len(waiting) + len(evicted) < MOST_MOVES:
            yield Plan({**moves, region: color}, waiting + evicted)
