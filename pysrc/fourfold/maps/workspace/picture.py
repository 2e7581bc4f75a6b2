"""What the page needs to draw a map, whole or in part."""

from dataclasses import replace

import numpy as np

from fourfold.core import Search
from fourfold.core.wire import Update
from fourfold.formats.palettes import fills, names
from fourfold.geometry.outlines import Outlines, starts
from fourfold.geometry.sphere.vectors import Floats
from fourfold.maps.built import Built, BuiltSites
from fourfold.maps.draw.drawing import drawn, drawn_inferred
from fourfold.maps.draw.labels import MOST_LABELED, bounds_with, place_labels
from fourfold.maps.workspace.paintwork import Paintwork


def _flips_view(built: Built) -> bool:
    """Sites are dragged in their own coordinates, so it is the view that flips for them."""
    return isinstance(built, BuiltSites) and built.flipped


def _on_screen(built: Built) -> Search[Outlines]:
    return drawn(replace(built.regions, y_up=False) if _flips_view(built) else built.regions)


def shapes(built: Built) -> Search[Update]:
    """Everything but the colors."""
    regions, outlines = built.regions, (yield from _on_screen(built))
    neighbors = np.array([other for others in built.graph for other in others], dtype=np.int32)
    picture: Update = {
        "outlines": vars(outlines),
        "up": _flips_view(built),
        "inferred": drawn_inferred(regions),
        "graph": {"neighbors": neighbors, "starts": starts([len(row) for row in built.graph])},
        "about": {"names": regions.names, "credit": built.credit, "nodes": built.noun == "node"},
    }
    if isinstance(built, BuiltSites):
        window = [float(bound) for bound in built.tiles.window.bounds]
        bounds = outlines.bounds() if built.tiles.degrees else window
        return {**picture, "bounds": bounds, "step": built.step, **site_dots(built)}
    layer = built.layer
    picture["about"] |= {
        "layer": layer.layer,
        "layers": layer.layers,
        "surveyed": layer.stated is None,
    }
    return {**picture, "bounds": outlines.bounds(), "points": np.zeros((0, 2))}


def site_dots(built: BuiltSites) -> Update:
    """Where the sites are drawn, and where they are."""
    return {"points": built.spots(built.tiles.sites.xy), "places": places(built)}


def places(built: BuiltSites) -> Floats | None:
    """The sites' longitudes and latitudes, if the map is on the ground."""
    return built.tiles.sites.xy if built.tiles.degrees else None


def exercise_labels(paint: Paintwork) -> Search[Update]:
    """Where the regions' labels go, and the bounds of them all. The map holds still meanwhile."""
    if len(paint.colors) > MOST_LABELED:
        return {"labels": None}
    outlines, regions = (yield from _on_screen(paint.built)), paint.bare()
    texts = {region: regions.label(region) for region in range(len(paint.colors))}
    labels = yield from place_labels(outlines, texts, paint.wishes.pins)
    placed = [vars(label) for label in labels]
    return {"labels": {"placed": placed, "bounds": bounds_with(outlines, labels)}}


def all_colors(paint: Paintwork, palette: str) -> Update:
    """Every region's color."""
    return {"colors": np.array(paint.colors, dtype=np.int32), **some_colors(paint, palette, [])}


def some_colors(paint: Paintwork, palette: str, regions: list[int]) -> Update:
    """These regions' colors, with the fills and the pins."""
    return {
        "recolored": [[region, paint.colors[region]] for region in regions],
        "fills": fills(paint.palette, palette),
        "color_names": names(paint.palette, palette),
        "pins": list(paint.wishes.pins.items()),
    }
