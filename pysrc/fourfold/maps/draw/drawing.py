"""Where a map's regions go in a picture, in which y grows downward."""

from dataclasses import replace

import numpy as np

from fourfold.core import Search, finish
from fourfold.geometry.outlines import Outlines, starts
from fourfold.geometry.projection import project
from fourfold.maps.draw.layout import search_layout
from fourfold.maps.regions import Inferred, Map

NODE_CORNERS = 24


def drawn_inferred(regions: Map) -> list[Inferred]:
    """The inferred borders, with their spots where `drawn` would put them."""
    outlines, borders = regions.outlines, regions.inferred
    if outlines is None or not borders:
        return []
    # The projection is chosen to suit the whole map, so the spots go along as tiny regions.
    dots = [[np.array([[border.x, border.y]])] for border in borders]
    together = finish(drawn(replace(regions, outlines=Outlines.of([*outlines, *dots]))))
    spots = together.centers()[-len(borders) :].tolist()
    return [border._replace(x=x, y=y) for border, (x, y) in zip(borders, spots, strict=True)]


def drawn(regions: Map) -> Search[Outlines]:
    """The outlines to draw. The nodes of a bare graph become small discs."""
    outlines = regions.outlines
    if outlines is None:
        centers = yield from search_layout(regions.neighbors)
        angles = np.linspace(0, 2 * np.pi, NODE_CORNERS, endpoint=False)
        radius = min(24, 150 / (len(centers) + 1) ** 0.5)
        disc = radius * np.stack([np.cos(angles), np.sin(angles)], axis=1)
        xy = (centers[:, None] + disc).reshape(-1, 2)
        return Outlines.simple(xy, starts([NODE_CORNERS] * len(centers)))
    if regions.projection:
        return project(outlines, regions.projection)
    return replace(outlines, xy=outlines.xy * [1, -1]) if regions.y_up else outlines
