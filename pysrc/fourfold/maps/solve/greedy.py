"""The default method: color in smallest-last order, and make room when a region is blocked.

With `trace` it yields these steps:

    paint    (region, color)             to undo, blank the region
    swap     (regions, a, b)             a Kempe swap, which is its own undo
    recolor  ((region, old, new), ...)   a patch that was solved as a whole
"""

from collections.abc import Iterator, Sequence

from fourfold.core import Progress, Search, Step
from fourfold.maps.solve.answers import Obstruction
from fourfold.maps.solve.graph import BLANK
from fourfold.maps.solve.kempe import shake, swap_and_place
from fourfold.maps.solve.pace import regions_per_beat
from fourfold.maps.solve.painting import Painting
from fourfold.maps.solve.patches import repaint_patch

SHORT_CHAIN = 8
LONG_CHAIN = 32
SHAKES = 12  # before each patch


def paint(painting: Painting, order: Sequence[int], mixed: int = 0) -> Search[Obstruction | None]:
    """Give each blank region in `order` the first free color, or find why that cannot be done.

    For variety, the palette's first `mixed` colors are shuffled again and again.

    >>> from random import Random
    >>> from fourfold.core import finish
    >>> path = Painting([[1], [0, 2], [1]], [BLANK] * 3, [0, 1], (), range(3), Random(0))
    >>> finish(paint(path, [0, 1, 2])), path.colors
    (None, [0, 1, 0])
    """
    graph, colors, palette, trace = (
        painting.graph,
        painting.colors,
        painting.palette,
        painting.trace,
    )
    for start, stop in _batches(len(order), regions_per_beat(graph) // 2 + 1):
        # Bit i of `taken` stands for preference[i]. The bit after the last color means blocked.
        preference = [*painting.rng.sample(palette[:mixed], mixed), *palette[mixed:], BLANK]
        bit = _bits(preference[:-1])
        for region in order[start:stop]:
            if colors[region] != BLANK:
                continue
            taken = 0
            for other in graph[region]:
                taken |= bit[colors[other]]
            colors[region] = color = preference[(~taken & (taken + 1)).bit_length() - 1]
            if color == BLANK:
                if obstruction := (yield from unblock(painting, region)):
                    return obstruction
                yield from painting.steps
                painting.steps.clear()
            elif trace:
                yield Step("paint", (region, color))
        yield Progress("Coloring", stop / len(order))
    return None


def unblock(painting: Painting, region: int) -> Search[Obstruction | None]:
    """Color a region whose neighbors have every color, or prove that the map cannot be colored.

    The reach doubles each round. In the end the patch is all that the region is
    connected to, and the exact search on it must give one answer or the other.
    """
    for cap in (SHORT_CHAIN, LONG_CHAIN):
        if (yield from swap_and_place(painting, region, cap)):
            return None
    reach = LONG_CHAIN
    while painting.colors[region] == BLANK:
        if (yield from shake(painting, region, reach, SHAKES)):
            break
        if obstruction := (yield from repaint_patch(painting, region, reach)):
            return obstruction
        reach *= 2
    return None


def _bits(colors: Sequence[int]) -> list[int]:
    """A table from each color to its bit. The last entry, where BLANK lands, is 0."""
    bit = [0] * (max(colors) + 2)
    for place, color in enumerate(colors):
        bit[color] = 1 << place
    return bit


def _batches(count: int, longest: int) -> Iterator[tuple[int, int]]:
    """Cut a range into batches that start short, so that a small map has several too.

    >>> list(_batches(12, longest=4))
    [(0, 1), (1, 3), (3, 7), (7, 11), (11, 12)]
    """
    start = 0
    while start < count:
        stop = min(start + min(start + 1, longest), count)
        yield start, stop
        start = stop
