"""The one picture of a map: for exports, checks and notebooks alike."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from fourfold.core import Search
from fourfold.formats.palettes import DEFAULT_PALETTE, fills
from fourfold.formats.svg import (
    FADED,
    HATCHING,
    INK,
    PAPER,
    SIZE,
    Frame,
    as_text,
    bold,
    document,
    identifiers,
    ink_on,
    title,
)
from fourfold.geometry.graphs import borders_of
from fourfold.geometry.outlines import Outlines
from fourfold.maps.draw import marks as mapmarks
from fourfold.maps.draw.labels import FEW, SMALLEST, Box, Caption, Label, bounds_with, place_labels
from fourfold.maps.draw.layout import drawn, drawn_inferred
from fourfold.maps.draw.poles import middle
from fourfold.maps.regions import Map
from fourfold.maps.solve import BLANK

MOST_MISTAKES_LABELED = 60
WHITE_PAGE = '<rect x="-100%" y="-100%" width="200%" height="200%" fill="white"/>'


@dataclass(frozen=True)
class Marks:
    """What is drawn on a map besides its colors."""

    numbered: bool = False  # every region wears its name or number
    pins: Mapping[int, int] = field(default_factory=dict)
    witness: Sequence[int] = ()
    clashes: Sequence[Sequence[int]] = ()
    links: bool = False  # the neighbor graph
    patterns: Sequence[str] = ()  # for each color, the path data of one tile
    inferred: bool = False  # the borders across gaps and overlaps
    words: Sequence[str] = ()
    graded: bool = False  # blanks and clashes are mistakes, and all else fades
    sites: NDArray[np.float64] | None = None
    labels: Sequence[Label] | None = None  # if they are placed already
    notes: Sequence[str] = ()  # for the file's description
    captions: Sequence[Caption] = ()
    page: Box | None = None  # the bounds of the map and its captions, which get white paper


UNMARKED = Marks()


def draw_map(
    regions: Map,
    colors: Sequence[int],
    marks: Marks = UNMARKED,
    palette: str | Sequence[str] = DEFAULT_PALETTE,
    caption: str = "",
    outlines: Outlines | None = None,
) -> Search[str]:
    """A map in a palette or in some fills, with lines between the nodes of a bare graph.

    `outlines` are those of `drawn`, for a caller that has them already.
    """
    outlines = outlines or (yield from drawn(regions))
    count = max([0, *colors, *marks.pins.values()]) + 1
    paints = fills(count, palette) if isinstance(palette, str) else palette
    blanks = {region for region, color in enumerate(colors) if color == BLANK}
    wrong = blanks.union(*marks.clashes) if marks.graded else set()
    if marks.graded:
        labeled: Sequence[int] = sorted(wrong) if len(wrong) <= MOST_MISTAKES_LABELED else ()
    elif (marks.numbered or blanks) and len(colors) <= FEW:
        labeled = range(len(colors))
    else:  # On paper no pointer can ask for a name, so the regions of a witness wear theirs.
        labeled = marks.witness if len(marks.witness) <= FEW else ()
    texts = {region: regions.label(region) for region in labeled}
    labels = marks.labels or []
    if texts and marks.labels is None and not marks.page:
        labels = yield from place_labels(outlines, texts, marks.pins)
    drawing = Drawing(regions, outlines, labels, marks.page)
    blank = "url(#hatch)" if wrong else PAPER
    grounds = [blank if color == BLANK else paints[color] for color in colors]
    parts = [
        *[f"<desc>{as_text(' '.join(marks.notes))}</desc>"] * bool(marks.notes),
        *[WHITE_PAGE] * bool(marks.page),
        *[HATCHING] * marks.graded,
        *drawing.land(grounds, wrong),
        *(drawing.within_owners(grounds) if regions.owners and not wrong else ()),
        *_marks(drawing, colors, paints, marks),
        *_lettering(drawing, grounds, paints, marks),
    ]
    caption = caption or " ".join(marks.words) or "A map"
    return document(drawing.frame.width, drawing.frame.height, caption, parts, marks.words)


def _longer_side(box: Box) -> float:
    return max(box[2] - box[0], box[3] - box[1])


class Drawing:
    """A map's regions in a picture that has room for their labels."""

    def __init__(
        self, regions: Map, outlines: Outlines, labels: Sequence[Label], page: Box | None = None
    ) -> None:
        self.regions, self.rings, self.labels = regions, list(outlines), labels
        bounds = bounds_with(outlines, labels)
        side = max([SIZE, *(SMALLEST / label.size * _longer_side(bounds) for label in labels)])
        around = _longer_side(page or bounds) / _longer_side(bounds)
        self.frame = Frame(page or bounds, side=side * around)
        self.line = min(
            0.7 if regions.labeled else 1, 20 / (len(self.rings) + 1) ** 0.5 * side / SIZE
        )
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

    def border(self, one: int, other: int) -> str:
        """Path data for the edges that two regions share, or else for a line between them."""
        shared = {corner for ring in self.rings[other] for corner in self.frame.place(ring)}
        rings = map(self.frame.place, self.rings[one])
        edges = (edge for ring in rings for edge in zip(ring, ring[1:] + ring[:1], strict=True))
        path = "".join(f"M{a} {b}" for a, b in edges if a != b and a in shared and b in shared)
        return path or self.through(self.spot(one), self.spot(other))

    def land(self, paints: Sequence[str], wrong: set[int]) -> Iterator[str]:
        """The regions, each with its fill. If some are `wrong`, the others fade."""
        yield f'<g stroke="{INK}" stroke-width="{self.line:.2f}" fill-rule="evenodd">'
        if self.regions.outlines is None:
            yield f'<path d="{self.links()}" fill="none" stroke-opacity=".5"/>'
        names = list(map(self.regions.label, range(len(paints))))
        for region, (fill, key) in enumerate(zip(paints, identifiers("region", names))):
            style = FADED if wrong and region not in wrong else ""
            shape = f'<path d="{self.path(region)}" fill="{fill}"{style} id="{key}">'
            yield f"{shape}{title(names[region])}</path>"
        yield "</g>"

    def within_owners(self, paints: Sequence[str]) -> Iterator[str]:
        """Paint over the edges that two regions of one owner share, so that they show faintly."""
        edges: dict[tuple[str, str], Counter[tuple[str, str]]] = {}
        for owner, fill, rings in zip(self.regions.owners, paints, self.rings, strict=True):
            for ring in map(self.frame.place, rings if owner else ()):
                sides = {(min(a, b), max(a, b)): 1 for a, b in zip(ring, ring[1:] + ring[:1])}
                edges.setdefault((owner, fill), Counter()).update(sides)
        style = f'fill="none" stroke-width="{1.3 * self.line:.2f}"'
        for (_, fill), uses in edges.items():
            if path := "".join(f"M{a} {b}" for (a, b), n in uses.items() if n > 1 and a != b):
                faint = f'"{fill}" stroke-opacity=".7"'
                if ink_on(fill) == PAPER:  # On a dark fill the ink is faint already.
                    faint = f'"{PAPER}" stroke-opacity=".4"'
                yield f'<path class="inner" d="{path}" stroke={faint} {style}/>'


def _marks(
    drawing: Drawing, colors: Sequence[int], paints: Sequence[str], marks: Marks
) -> Iterator[str]:
    frame, spot = drawing.frame, drawing.spot
    for color, strokes in enumerate(marks.patterns):
        if strokes and (alike := [region for region, own in enumerate(colors) if own == color]):
            yield mapmarks.patterned(f"color-{color}", strokes, drawing.path(*alike))
    if marks.links and drawing.regions.outlines is not None:
        links = mapmarks.rimmed(drawing.links(), INK, max(0.5, drawing.line))
        yield f'<g class="links">{links}</g>'
    for one, other, x, y in drawn_inferred(drawing.regions) if marks.inferred else ():
        between = np.array([x, y])
        link = drawing.through(spot(one), between, spot(other))
        yield mapmarks.inferred(link, frame.at(between), drawing.line)
    if (clashes := drawing.drawable(marks.clashes)) and marks.graded:
        yield bold("".join(drawing.border(a, b) for a, b in clashes), 2 + 3 * drawing.line)
    elif clashes:
        clashing = sorted({region for pair in clashes for region in pair})
        yield mapmarks.patterned("clash", mapmarks.HATCH, drawing.path(*clashing))
        for a, b in clashes:
            link = drawing.through(spot(a), spot(b))
            yield mapmarks.clash(link, frame.at((spot(a) + spot(b)) / 2))
    if rings := [ring for region in marks.witness for ring in drawing.rings[region]]:
        yield mapmarks.witness(drawing.path(*marks.witness), frame, np.concatenate(rings))
    if marks.sites is not None:
        yield mapmarks.dots(frame, marks.sites)


def _lettering(
    drawing: Drawing, grounds: Sequence[str], paints: Sequence[str], marks: Marks
) -> Iterator[str]:
    frame, spot = drawing.frame, drawing.spot
    pins = {region: paints[color] for region, color in marks.pins.items()}
    is_busy = marks.patterns or marks.links or marks.inferred or marks.clashes or marks.graded
    is_busy = is_busy or marks.sites is not None
    yield from mapmarks.labels(drawing.labels, frame, pins, () if is_busy else grounds)
    yield from mapmarks.captions(marks.captions, frame)
    labeled = {label.region for label in drawing.labels}
    for region, fill in pins.items():
        if region not in labeled and drawing.rings[region]:
            yield mapmarks.pin(frame.at(spot(region)), fill)
