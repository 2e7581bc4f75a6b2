"""Where a map's regions go in a picture, in which y grows downward."""

from dataclasses import replace

import numpy as np

from fourfold.maps.layout import search_layout
from fourfold.maps.projection import project
from fourfold.maps.regions import Map, Outlines, starts
from fourfold.search import Search

NODE_CORNERS = 24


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
