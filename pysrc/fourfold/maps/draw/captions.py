"""The words around a map: its title above, and its legend and credit below.

Sizes are in pixels of a map whose longer side is 800, so they keep their proportion as it grows.
"""

from collections import Counter
from collections.abc import Sequence

from fourfold.core.words import counted
from fourfold.formats.lettering import width_of, wrapped
from fourfold.maps.draw.labels import SIDE, Box, Caption
from fourfold.maps.owners import called, worth_naming
from fourfold.maps.regions import Map
from fourfold.maps.scene import Looks
from fourfold.maps.solve import BLANK

TITLE, LEGEND, CREDIT, GAP, NARROWEST = 24, 12, 9, 14, 400
LINE, INDENT, BOLD = 1.45, 1.6, 1.1  # in multiples of the size


def legend_of(regions: Map, colors: Sequence[int], noun: str = "region") -> dict[int, str]:
    """What has each color: the owners that are worth naming, and how many other regions.

    >>> legend_of(Map([[]] * 4, None, owners=("Spain", "Spain", "", "")), [0, 0, 0, 1])
    {0: 'Spain and 1 other region', 1: '1 region'}
    """
    named = dict.fromkeys(worth_naming(regions.owners))
    owners: dict[int, set[str]] = {color: set() for color in sorted(set(colors) - {BLANK})}
    others: Counter[int] = Counter()
    for color, owner in zip(colors, regions.owners or [""] * len(colors), strict=True):
        if owner in named and color != BLANK:
            owners[color].add(owner)
        else:
            others[color] += 1
    legend = {}
    for color, held in owners.items():
        rest = [counted(others[color], f"other {noun}" if held else noun)] * (others[color] > 0)
        *first, last = [called(owner) for owner in named if owner in held] + rest
        legend[color] = f"{', '.join(first)} and {last}" if first else last
    return legend


def place_captions(
    bounds: Box, looks: Looks, legend: dict[int, str], credit: str
) -> tuple[list[Caption], Box]:
    """The lines around a map with these bounds, in its units; and the bounds of it all."""
    x0, y0, x1, y1 = bounds
    pixel = max(x1 - x0, y1 - y0) / SIDE
    width = max(x1 - x0, NARROWEST * pixel)
    left, captions = (x0 + x1 - width) / 2, []

    size = TITLE * pixel
    title = wrapped(looks.title or "", width / size / BOLD)
    top = y0 - bool(title) * GAP * pixel - len(title) * 1.2 * size
    for row, line in enumerate(title):
        captions.append(Caption(line, left, top + (1.2 * row + 0.9) * size, size, "title"))

    size, paints = LEGEND * pixel, looks.paints(max(legend, default=0) + 1)
    column = (max(map(width_of, legend.values()), default=0) + 2 * INDENT) * size
    across, y = max(1, int(width / column)), y1 + GAP * pixel
    for place, (color, text) in enumerate(legend.items()):
        x = left + place % across * column + INDENT * size
        for row, line in enumerate(wrapped(text, 0.97 * width / size - INDENT)):
            y += LINE * size * (place % across == 0 or row > 0)
            captions.append(Caption(line, x, y, size, "legend", None if row else paints[color]))

    size = CREDIT * pixel
    y += GAP * pixel / 2 * bool(legend and credit)
    for line in wrapped(credit, 0.97 * width / size):
        y += LINE * size
        captions.append(Caption(line, left, y, size, "credit"))
    return captions, (left, top, left + width, y + size / 2 if legend or credit else y1)


def captions_of(
    regions: Map, colors: Sequence[int], looks: Looks, bounds: Box, noun: str, credit: str
) -> tuple[list[Caption], Box]:
    """All that some looks ask for. `credit` is the map's own, which the user's replaces."""
    legend = legend_of(regions, colors, noun) if looks.legend else {}
    return place_captions(bounds, looks, legend, looks.credit or credit)
