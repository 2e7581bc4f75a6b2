"""The default method: color in smallest-last order, and make room when a region is blocked.

With `trace` it yields these steps:

    paint    (region, color)             to undo, blank the region
    swap     (regions, a, b)             a Kempe swap, which is its own undo
    recolor  ((region, old, new), ...)   a patch that was solved as a whole

A *patch* is the regions nearest a blocked one, and its *rim* is the colored regions around
it. If the patch can be colored to fit its rim, the work is done. If it cannot be colored
even with the rim ignored, neither can the map. So a small obstruction is found at a small
cost, however large the map.
"""

from collections.abc import Container, Iterator, Sequence
from itertools import islice

from fourfold.core import Progress, Search, Step
from fourfold.maps.solve.exact import decide
from fourfold.maps.solve.graph import BLANK, ListColoring, Obstruction
from fourfold.maps.solve.kempe import PartialColoring, shake, swap_and_place
from fourfold.maps.solve.pace import regions_per_beat

SHORT_CHAIN = 8
LONG_CHAIN = 32
SHAKES = 12  # before each patch
CUTTING = Progress("Searching around a blocked region")


def paint(
    partial: PartialColoring, order: Sequence[int], mixed: int = 0
) -> Search[Obstruction | None]:
    """Give each blank region in `order` the first free color, or find why that cannot be done.

    For variety, the palette's first `mixed` colors are shuffled again and again.

    >>> from random import Random
    >>> from fourfold.core import finish
    >>> path = PartialColoring([[1], [0, 2], [1]], [BLANK] * 3, [0, 1], (), range(3), Random(0))
    >>> finish(paint(path, [0, 1, 2])), path.colors
    (None, [0, 1, 0])
    """
    graph, colors, palette, trace = partial.graph, partial.colors, partial.palette, partial.trace
    for start, stop in _batches(len(order), regions_per_beat(graph) // 2 + 1):
        # Bit i of `taken` stands for preference[i]. The bit after the last color means blocked.
        preference = [*partial.rng.sample(palette[:mixed], mixed), *palette[mixed:], BLANK]
        bit = _bits(preference[:-1])
        for region in order[start:stop]:
            if colors[region] != BLANK:
                continue
            taken = 0
            for other in graph[region]:
                taken |= bit[colors[other]]
            colors[region] = color = preference[(~taken & (taken + 1)).bit_length() - 1]
            if color == BLANK:
                if obstruction := (yield from unblock(partial, region)):
                    return obstruction
                yield from partial.steps
                partial.steps.clear()
            elif trace:
                yield Step("paint", (region, color))
        yield Progress("Coloring", stop / len(order))
    return None


def unblock(partial: PartialColoring, region: int) -> Search[Obstruction | None]:
    """Color a region whose neighbors have every color, or prove that the map cannot be colored.

    The reach doubles each round. In the end the patch is all that the region is
    connected to, and the exact search on it must give one answer or the other.
    """
    for cap in (SHORT_CHAIN, LONG_CHAIN):
        if (yield from swap_and_place(partial, region, cap)):
            return None
    reach = LONG_CHAIN
    while partial.colors[region] == BLANK:
        if (yield from shake(partial, region, reach, SHAKES)):
            break
        if obstruction := (yield from repaint_patch(partial, region, reach)):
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


def repaint_patch(partial: PartialColoring, center: int, size: int) -> Search[Obstruction | None]:
    """Try a patch of so many regions. If that settles nothing, `center` stays blank."""
    patch = []
    for region in islice(partial.nearby(center), size):
        patch.append(region)
        if partial.pace.due(4 * len(partial.graph[region])):
            yield CUTTING
    has_rim = len(patch) == size
    beats = size // 8 if has_rim else None

    lists = yield from _cut_out(partial, patch, fixed=range(len(partial.graph)))
    decision = yield from decide(lists, partial.rng, beats)
    if decision and decision.colors is not None:
        colors = [partial.palette[color] for color in decision.colors]
        partial.recolor(dict(zip(patch, colors, strict=True)))
        return None

    if has_rim:
        lists = yield from _cut_out(partial, patch, fixed=partial.locked)
        decision = yield from decide(lists, partial.rng, beats)
    if decision and decision.colors is None:
        core = sorted(patch[place] for place in decision.core)
        pins = {other for r in core for other in partial.graph[r] if other in partial.locked}
        return Obstruction(core, sorted(pin for pin in pins if partial.colors[pin] != BLANK))
    return None


def _cut_out(
    partial: PartialColoring, patch: list[int], fixed: Container[int]
) -> Search[ListColoring]:
    """The patch as a list coloring, which must fit the `fixed` regions outside it.

    Regions are renumbered by their place in the patch, and colors by theirs in the palette.
    """
    colors, palette = partial.colors, partial.palette
    place = {region: i for i, region in enumerate(patch)}
    number = {color: i for i, color in enumerate(palette)}
    lists = ListColoring([], len(palette), [], [])
    for region in patch:
        neighbors = partial.graph[region]
        taken = {colors[other] for other in neighbors if other not in place and other in fixed}
        lists.graph.append([place[other] for other in neighbors if other in place])
        lists.options.append([number[color] for color in palette if color not in taken])
        lists.hints.append(number.get(colors[region], BLANK))
        if partial.pace.due(4 * len(neighbors) + len(palette)):
            yield CUTTING
    return lists
