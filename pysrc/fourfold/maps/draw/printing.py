"""A map to print: with its labels, in the user's colors, under a title and over a legend."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from fourfold.core import Search
from fourfold.core.words import counted
from fourfold.geometry.outlines import Outlines
from fourfold.maps.draw.captions import captions_of
from fourfold.maps.draw.labels import Box, Label, bounds_with, place_labels
from fourfold.maps.draw.layout import drawn
from fourfold.maps.draw.svg import UNMARKED, Marks, draw_map
from fourfold.maps.regions import Map, named
from fourfold.maps.scene import Looks


class BaseMap(NamedTuple):
    """The part of a picture that takes time, and that no color changes."""

    outlines: Outlines
    labels: list[Label] | None = None
    notes: Sequence[str] = ()  # on the regions that lack a label

    @property
    def bounds(self) -> Box:
        """Of the map and its labels."""
        return bounds_with(self.outlines, self.labels or ())


def lay_out(regions: Map, numbered: bool = False, pinned: Collection[int] = ()) -> Search[BaseMap]:
    """A map's outlines, and its labels if it has them. If `numbered`, every region gets one."""
    outlines, everyone = (yield from drawn(regions)), range(len(regions.neighbors))
    if not (numbered or regions.labeled):
        return BaseMap(outlines)
    texts = {r: regions.label(r) for r in everyone if numbered or regions.names[r]}
    labels = yield from place_labels(outlines, texts, pinned, roomy=not numbered)
    placed, shapes = {label.region for label in labels}, list(outlines)
    lacking = {
        "no name": [r for r in everyone if r not in texts],
        "no shape": [r for r in texts if not shapes[r]],
        "no room, in or near it": [r for r in texts if shapes[r] and r not in placed],
    }
    notes = [
        f"No label on {counted(len(some), 'region')} with {why}: {named(regions, some)}."
        for why, some in lacking.items()
        if some
    ]
    return BaseMap(outlines, labels, notes)


def print_map(
    regions: Map,
    colors: Sequence[int],
    looks: Looks,
    base: BaseMap,
    marks: Marks = UNMARKED,
    noun: str = "region",
    credit: str = "",
) -> Search[str]:
    """The picture, in SVG. `credit` is that of a built-in map."""
    marks = replace(marks, labels=base.labels, notes=base.notes)
    if looks.captioned:
        captions, page = captions_of(regions, colors, looks, base.bounds, noun, credit)
        marks = replace(marks, captions=captions, page=page)
    paints = looks.paints(max([0, *colors, *marks.pins.values()]) + 1)
    plain = f"A map in {counted(len(set(colors)), 'color')}. {credit}".strip()
    caption = looks.title or " ".join(marks.words) or plain
    return draw_map(regions, colors, marks, paints, caption, base.outlines)
