"""Where each region's label goes: inside it, as large as fits, or else beside it with a leader.

No two labels overlap. Sizes are chosen for a picture whose longer side is 800 pixels, or more
if the map is crowded, and they are given in the outlines' own units.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from math import inf, log, sqrt
from typing import Literal, NamedTuple

import numpy as np

from fourfold.core import Progress, Search
from fourfold.formats.lettering import in_two, width_of
from fourfold.geometry.measure import ring_areas
from fourfold.geometry.outlines import Outlines, run_of
from fourfold.maps.draw.leaders import Margins
from fourfold.maps.draw.poles import Interior

SIDE = 800
LARGEST, LARGEST_NUMBER, SMALLEST, BESIDE = 14, 20, 7.5, 9.5  # sizes of type, in pixels
MOST_BESIDE, MOST_ENLARGED = 30, 3  # The picture grows rather than have more leaders, so far.
FEW, FARTHEST = 250, 60  # Past so many labels both grow, and leaders are short or left out.
RELUCTANCE = 0.25  # A roomy picture grows by 10% if that saves 2.4% of its labels a leader.
MOST_LABELED = 5000
LONGEST = 60  # characters
LINE, PADDING, PIN_WIDTH, PIN_HEIGHT = 1.1, 0.25, 1.2, 1.6  # in multiples of the size
PLACING = Progress("Placing labels")

Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class Label:
    """Lines of text, under a pin if it has one, in a box around `x` and `y`.

    `spot` is well inside the region, and there the text could have the size `room`.
    A label that is beside its region has a `leader`: where the line from `spot` ends.
    """

    region: int
    lines: tuple[str, ...]
    pinned: bool
    x: float = 0
    y: float = 0
    size: float = 1
    spot: tuple[float, float] = (0, 0)
    room: float = 0
    leader: tuple[float, float] | None = None

    @property
    def shape(self) -> tuple[float, float]:
        """The box's width and height, in multiples of the size."""
        width = max(*map(width_of, self.lines), PIN_WIDTH * self.pinned)
        return width + 2 * PADDING, LINE * len(self.lines) + PIN_HEIGHT * self.pinned + PADDING

    @property
    def box(self) -> Box:
        """`(x0, y0, x1, y1)`."""
        across, down = (side * self.size / 2 for side in self.shape)
        return self.x - across, self.y - down, self.x + across, self.y + down


class Caption(NamedTuple):
    """A line of text outside the map, which starts at `x` on the baseline `y`, after any swatch."""

    text: str
    x: float
    y: float
    size: float
    kind: Literal["title", "legend", "credit"]
    swatch: str | None = None


def place_labels(
    outlines: Outlines, texts: Mapping[int, str], pinned: Collection[int] = (), roomy: bool = False
) -> Search[list[Label]]:
    """A label for each region that has a text and an outline, with room for any pin.

    Of many labels, those are left out that have no room in or near their regions. A `roomy`
    picture grows more readily, as it is for print.
    """
    x0, y0, x1, y1 = outlines.bounds()
    pixel, rings = max(x1 - x0, y1 - y0) / SIDE, list(outlines)
    largest: float = LARGEST_NUMBER if all(map(str.isdecimal, texts.values())) else LARGEST
    fitted, chosen = [], list(texts)
    if len(chosen) > MOST_LABELED:
        sizes = np.bincount(run_of(outlines.region_starts), ring_areas(outlines), len(rings))
        chosen = sorted(chosen, key=lambda region: -sizes[region])[:MOST_LABELED]
    crowd = max(1, len(chosen) / FEW)
    for done, region in enumerate(chosen):
        if own := [ring for ring in rings[region] if len(ring)]:
            label = Label(region, (_tidied(texts[region]),), region in pinned)
            fitted.append(_inside(label, Interior(own, grain=pixel), largest * pixel))
            yield PLACING._replace(done=done / len(chosen))
    growth = _growth([label.room / pixel for label in fitted], crowd, roomy)
    pixel, largest = pixel / growth, largest * (min(sqrt(growth), 1.5) if roomy else 1)
    margins = Margins(outlines, pixel, farthest=inf if crowd == 1 else FARTHEST)
    labels, crowded = [], []
    for label in (replace(label, size=min(label.room, largest * pixel)) for label in fitted):
        if label.size > 0.999 * SMALLEST * pixel and margins.is_free(label.box):
            margins.take(label.box)
            labels.append(label)
        else:
            margins.keep_clear(label.spot)
            crowded.append(label)
        yield PLACING
    for label in sorted(crowded, key=lambda label: -margins.crowd_at(label.spot)):
        (width, height), size = label.shape, BESIDE * pixel
        if found := margins.settle(label.spot, width * size, height * size):
            (x, y), leader = found
            labels.append(replace(label, x=x, y=y, size=size, leader=leader))
        yield PLACING
    return sorted(labels, key=lambda label: label.region)


def _growth(rooms: list[float], crowd: float, roomy: bool) -> float:
    """How many times its size to draw a map whose labels have room for these sizes of type."""
    most = MOST_ENLARGED * sqrt(crowd)
    # With the k-th of these, k labels still need a leader.
    growths = [max(1, SMALLEST / max(room, 1e-9)) for room in sorted(rooms)] + [1]
    ways = [way for way in enumerate(growths[: int(MOST_BESIDE * crowd) + 1]) if way[1] <= most]
    if not (ways and roomy and rooms):
        return ways[-1][1] if ways else most
    return min(ways, key=lambda way: way[0] / len(rooms) + RELUCTANCE * log(way[1]))[1]


def bounds_with(outlines: Outlines, labels: Iterable[Label]) -> Box:
    """The bounds of a map and its labels, so that none is cut off."""
    x0, y0, x1, y1 = zip(outlines.bounds(), *(label.box for label in labels), strict=True)
    return min(x0), min(y0), max(x1), max(y1)


def _tidied(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= LONGEST else f"{text[: LONGEST - 1]}…"


def _inside(label: Label, interior: Interior, largest: float) -> Label:
    """On one line or on two, whichever lets it be larger."""
    ways = []
    for lines in dict.fromkeys([label.lines, in_two(label.lines[0])]):
        way = replace(label, lines=lines)
        spot, room = interior.pole(*way.shape, enough=2.5 * largest)
        (x, y), size = spot.tolist(), min(room, largest)
        ways.append(replace(way, x=x, y=y, size=size, spot=(x, y), room=room))
        if size == largest:
            break
    return max(ways, key=lambda way: way.size)
