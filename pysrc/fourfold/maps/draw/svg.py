"""The picture of a colored map."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from fourfold.core import finish
from fourfold.formats.palettes import fills
from fourfold.formats.svg import INK, PAPER, SIZE, Frame, document, title
from fourfold.geometry.graphs import borders_of
from fourfold.geometry.outlines import Outlines
from fourfold.maps.draw import marks as mapmarks
from fourfold.maps.draw.labels import MOST_LABELED, SMALLEST, Label, bounds_with, place_labels
from fourfold.maps.draw.poles import middle
from fourfold.maps.regions import Map
from fourfold.maps.solve import BLANK


@dataclass(frozen=True)
class Marks:
    """What is drawn on a map besides its colors."""

    labels: Sequence[Label] = ()
    pins: Mapping[int, int] = field(default_factory=dict)
    witness: Sequence[int] = ()
    clashes: Sequence[Sequence[int]] = ()
    links: bool = False  # the neighbor graph
    patterns: Sequence[str] = ()  # for each color, the path data of one tile
    inferred: Sequence[tuple[int, int, float, float]] = ()  # two regions, and a spot between
    words: Sequence[str] = ()


def map_svg(
    regions: Map,
    outlines: Outlines,
    colors: Sequence[int],
    palette: str,
    caption: str,
    marks: Marks | None = None,
) -> str:
    """A map, with one path for each region, and lines between the nodes of a bare graph.

    Unless it is given its marks, a map with blank regions is labeled, as an exercise.
    """
    if marks is None:
        is_exercise = BLANK in colors and len(colors) <= MOST_LABELED
        texts = {region: regions.label(region) for region in range(len(colors) * is_exercise)}
        marks = Marks(finish(place_labels(outlines, texts)) if texts else ())
    drawing = Drawing(regions, outlines, marks.labels)
    paints = fills(max([0, *colors, *marks.pins.values()]) + 1, palette)
    parts = [
        *drawing.land([PAPER if color == BLANK else paints[color] for color in colors]),
        *_marks(drawing, colors, paints, marks),
    ]
    return document(drawing.frame.width, drawing.frame.height, caption, parts, marks.words)


class Drawing:
    """A map's regions in a picture that has room for their labels."""

    def __init__(self, regions: Map, outlines: Outlines, labels: Sequence[Label]) -> None:
        self.regions, self.rings = regions, list(outlines)
        x0, y0, x1, y1 = bounds = bounds_with(outlines, labels)
        legible = [SMALLEST / label.size * max(x1 - x0, y1 - y0) for label in labels]
        self.frame = Frame(bounds, side=max([SIZE, *legible]))
        self.line = min(1, 20 / (len(self.rings) + 1) ** 0.5)
        self.spots = {label.region: np.array(label.spot) for label in labels}

    def path(self, *regions: int) -> str:
        """Path data for the outlines of some regions."""
        return "".join(self.frame.ring(ring) for region in regions for ring in self.rings[region])

    def spot(self, region: int) -> NDArray[np.float64]:
        """A spot inside a region that has an outline, in the map's units."""
        if region not in self.spots:
            self.spots[region] = middle(self.rings[region])
        return self.spots[region]

    def through(self, *spots: NDArray[np.float64]) -> str:
        """Path data for a line through some spots."""
        return "M" + " ".join(self.frame.place(np.array(spots)))

    def drawable(self, pairs: Sequence[Sequence[int]]) -> list[Sequence[int]]:
        """The pairs whose regions both have outlines."""
        return [pair for pair in pairs if self.rings[pair[0]] and self.rings[pair[1]]]

    def links(self) -> str:
        """Path data for the neighbor graph."""
        borders = self.drawable(borders_of(self.regions.neighbors))
        return "".join(self.through(self.spot(a), self.spot(b)) for a, b in borders)

    def land(self, paints: Sequence[str], styles: Mapping[int, str] | None = None) -> Iterator[str]:
        """The regions, each with its fill and any more attributes."""
        yield f'<g stroke="{INK}" stroke-width="{self.line:.2f}" fill-rule="evenodd">'
        if self.regions.outlines is None:
            yield f'<path d="{self.links()}" fill="none" stroke-opacity=".5"/>'
        for region, fill in enumerate(paints):
            name, style = title(self.regions.label(region)), (styles or {}).get(region, "")
            yield f'<path d="{self.path(region)}" fill="{fill}"{style}>{name}</path>'
        yield "</g>"


def _marks(
    drawing: Drawing, colors: Sequence[int], paints: Sequence[str], marks: Marks
) -> Iterator[str]:
    frame, spot = drawing.frame, drawing.spot
    for color, strokes in enumerate(marks.patterns):
        if strokes and (alike := [region for region, own in enumerate(colors) if own == color]):
            yield mapmarks.patterned(f"color-{color}", strokes, drawing.path(*alike))
    if marks.links and drawing.regions.outlines is not None:
        yield mapmarks.links(drawing.links(), max(0.5, drawing.line))
    for one, other, x, y in marks.inferred:
        between = np.array([x, y])
        link = drawing.through(spot(one), between, spot(other))
        yield mapmarks.inferred(link, frame.at(between), drawing.line)
    if clashes := drawing.drawable(marks.clashes):
        clashing = sorted({region for pair in clashes for region in pair})
        yield mapmarks.patterned("clash", mapmarks.HATCH, drawing.path(*clashing))
    for a, b in clashes:
        yield mapmarks.clash(drawing.through(spot(a), spot(b)), frame.at((spot(a) + spot(b)) / 2))
    if rings := [ring for region in marks.witness for ring in drawing.rings[region]]:
        yield mapmarks.witness(drawing.path(*marks.witness), frame, np.concatenate(rings))
    pins = {region: paints[color] for region, color in marks.pins.items()}
    yield from mapmarks.labels(marks.labels, frame, pins)
    labeled = {label.region for label in marks.labels}
    for region, fill in pins.items():
        if region not in labeled and drawing.rings[region]:
            yield mapmarks.pin(frame.at(spot(region)), fill)
