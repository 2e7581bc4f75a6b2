"""The picture of a colored map."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fourfold.formats.palettes import BLANK_FILL, fills
from fourfold.formats.svg import INK, Frame, document, label, title
from fourfold.maps.coloring import BLANK
from fourfold.maps.regions import Map, Outlines, borders_of

MOST_NUMBERED = 200


def map_svg(
    regions: Map, outlines: Outlines, colors: Sequence[int], palette: str, caption: str
) -> str:
    """A map, with one path for each region, and lines between the nodes of a bare graph."""
    frame = Frame(outlines.bounds())
    paints = fills(max(colors, default=0) + 1, palette)
    line = min(1, 20 / (len(colors) + 1) ** 0.5)
    parts = [f'<g stroke="{INK}" stroke-width="{line:.2f}" fill-rule="evenodd">']
    if regions.outlines is None:
        nodes = frame.place(outlines.centers())
        links = "".join(f"M{nodes[i]} {nodes[j]}" for i, j in borders_of(regions.neighbors))
        parts.append(f'<path d="{links}" fill="none" stroke-opacity=".5"/>')
    for region, (rings, color) in enumerate(zip(outlines, colors, strict=True)):
        fill = BLANK_FILL if color == BLANK else paints[color]
        path, name = "".join(map(frame.ring, rings)), title(regions.label(region))
        parts.append(f'<path d="{path}" fill="{fill}">{name}</path>')
    if BLANK in colors and len(colors) <= MOST_NUMBERED:  # an exercise, to be answered by number
        for region, rings in enumerate(outlines):
            places = frame.place(_middle(max(rings, key=len))) if rings else []
            parts += [label(regions.label(region), place, 15) for place in places]
    return document(frame.width, frame.height, caption, [*parts, "</g>"])


def _middle(ring: NDArray[np.float64]) -> NDArray[np.float64]:
    """The centroid of a ring, as one row: the mean of a fan of triangles, by signed area."""
    here = ring - ring[:1]
    after = np.roll(here, -1, axis=0)
    areas = here[:, 0] * after[:, 1] - here[:, 1] * after[:, 0]
    middle: NDArray[np.float64] = ring[:1] + areas @ (here + after) / (3 * areas.sum() or 1)
    return middle
