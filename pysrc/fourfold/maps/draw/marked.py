"""Answers with their mistakes marked. A mark is a shape as well as a color."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fourfold.core import finish
from fourfold.formats.svg import FADED, HATCHING, Frame, bold, document
from fourfold.geometry.outlines import Outlines
from fourfold.maps.draw import marks as mapmarks
from fourfold.maps.draw.labels import place_labels
from fourfold.maps.draw.svg import Drawing
from fourfold.maps.regions import Map

MOST_TAGS = 60


def marked_map(
    regions: Map,
    outlines: Outlines,
    paints: Sequence[str | None],
    clashes: Sequence[tuple[int, int]],
    caption: str,
) -> str:
    """The map in the student's colors: blanks hatched, and all faded but the clashes."""
    clashing = {region for pair in clashes for region in pair}
    at_fault = {k: regions.label(k) for k, fill in enumerate(paints) if k in clashing or not fill}
    labels = finish(place_labels(outlines, at_fault)) if 0 < len(at_fault) <= MOST_TAGS else []
    drawing = Drawing(regions, outlines, labels)
    frame, rings = drawing.frame, drawing.rings
    faded = {k: FADED for k in range(len(paints)) if at_fault and k not in at_fault}
    borders = (
        _border(frame, rings[a], rings[b]) or drawing.through(drawing.spot(a), drawing.spot(b))
        for a, b in drawing.drawable(clashes)
    )
    parts = [
        HATCHING,
        *drawing.land([fill or "url(#hatch)" for fill in paints], faded),
        bold("".join(borders), 2 + 3 * drawing.line),
        *mapmarks.labels(labels, frame, {}),
    ]
    return document(frame.width, frame.height, caption, parts)


def _border(frame: Frame, one: list[NDArray[np.float64]], other: list[NDArray[np.float64]]) -> str:
    """Path data for the edges of one region that have both ends on the other."""
    shared = {corner for ring in other for corner in frame.place(ring)}
    rings = [frame.place(ring) for ring in one]
    edges = (edge for ring in rings for edge in zip(ring, ring[1:] + ring[:1], strict=True))
    return "".join(f"M{a} {b}" for a, b in edges if a != b and a in shared and b in shared)
