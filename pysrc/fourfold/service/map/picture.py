"""What the page needs to draw a map, whole or in part."""

from dataclasses import replace

import numpy as np

from fourfold.formats.palettes import fills
from fourfold.geometry.rectangle import snap_places
from fourfold.maps.drawing import drawn
from fourfold.maps.regions import starts
from fourfold.scene.built import Built, BuiltSites
from fourfold.search import Search
from fourfold.service.map.paintwork import Paintwork
from fourfold.service.workspace import Update


def shapes(built: Built) -> Search[Update]:
    """Everything but the colors."""
    regions = built.regions
    # Sites are dragged in their own coordinates, so it is the view that flips for them.
    flips_view = isinstance(built, BuiltSites) and built.y_up
    outlines = yield from drawn(replace(regions, y_up=False) if flips_view else regions)
    neighbors = np.array([other for others in built.graph for other in others], dtype=np.int32)
    picture: Update = {
        "outlines": vars(outlines),
        "up": flips_view,
        "graph": {"neighbors": neighbors, "starts": starts([len(row) for row in built.graph])},
        "about": {"names": regions.names, "credit": built.credit, "nodes": built.noun == "node"},
    }
    if isinstance(built, BuiltSites):
        window = built.tiles.window
        bounds, step = [float(bound) for bound in window.bounds], 10.0 ** -snap_places(window)
        return {**picture, "bounds": bounds, "step": step, "points": built.tiles.sites.xy}
    layer = built.layer
    picture["about"] |= {
        "layer": layer.layer,
        "layers": layer.layers,
        "surveyed": layer.stated is None,
    }
    return {**picture, "bounds": outlines.bounds(), "points": np.zeros((0, 2))}


def all_colors(paint: Paintwork, palette: str) -> Update:
    """Every region's color."""
    return {"colors": np.array(paint.colors, dtype=np.int32), **some_colors(paint, palette, [])}


def some_colors(paint: Paintwork, palette: str, regions: list[int]) -> Update:
    """These regions' colors, with the fills and the pins."""
    return {
        "recolored": [[region, paint.colors[region]] for region in regions],
        "fills": fills(paint.palette, palette),
        "pins": list(paint.wishes.pins.items()),
    }
