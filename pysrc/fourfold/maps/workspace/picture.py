"""What the page needs to draw a map, and the files that show the same."""

from dataclasses import replace
from pathlib import PurePath
from typing import cast

import numpy as np

from fourfold.core import Search
from fourfold.core.wire import Export
from fourfold.geometry.outlines import Outlines, starts
from fourfold.maps.draw.labels import MOST_LABELED, Label, bounds_with, place_labels
from fourfold.maps.draw.layout import drawn, drawn_inferred
from fourfold.maps.draw.svg import Marks, draw_map
from fourfold.maps.export import export, renamings
from fourfold.maps.scene import MapScene
from fourfold.maps.sites.sited import VoronoiMap
from fourfold.maps.solve import BLANK
from fourfold.maps.sources import LayerMap, LoadedMap
from fourfold.maps.workspace.live import LiveColoring
from fourfold.maps.workspace.update import About, MapShown, MapUpdate


def _flips_view(loaded: LoadedMap) -> bool:
    """Sites are dragged in their own coordinates, so it is the view that flips for them."""
    return isinstance(loaded, VoronoiMap) and loaded.flipped


def _on_screen(loaded: LoadedMap) -> Search[Outlines]:
    return drawn(replace(loaded.regions, y_up=False) if _flips_view(loaded) else loaded.regions)


def shapes(loaded: LoadedMap) -> Search[MapUpdate]:
    """Everything but the colors."""
    regions, outlines = loaded.regions, (yield from _on_screen(loaded))
    neighbors = np.array([other for others in loaded.graph for other in others], dtype=np.int32)
    about: About = {"names": regions.names, "credit": loaded.credit, "nodes": loaded.noun == "node"}
    picture: MapUpdate = {
        "regions": {
            "xy": outlines.xy,
            "ring_starts": outlines.ring_starts,
            "region_starts": outlines.region_starts,
            "neighbors": neighbors,
            "starts": starts([len(row) for row in loaded.graph]),
        },
        "up": _flips_view(loaded),
        "inferred": drawn_inferred(regions),
        "about": about,
    }
    if isinstance(loaded, VoronoiMap):
        x0, y0, x1, y1 = map(float, loaded.tiles.window.bounds)
        bounds = outlines.bounds() if loaded.tiles.degrees else (x0, y0, x1, y1)
        return {**picture, "bounds": bounds, "step": loaded.step, **site_dots(loaded)}
    layer = loaded.layer
    about |= {"layer": layer.layer, "layers": layer.layers, "surveyed": layer.stated is None}
    return {**picture, "bounds": outlines.bounds(), "points": np.zeros((0, 2))}


def site_dots(loaded: VoronoiMap) -> MapUpdate:
    """Where the sites are drawn, and where they are."""
    return {"points": loaded.spots(loaded.tiles.sites.xy), "places": loaded.places}


def exercise_labels(coloring: LiveColoring) -> Search[MapUpdate]:
    """Where the regions' labels go, and the bounds of them all. The map holds still meanwhile."""
    if len(coloring.colors) > MOST_LABELED:
        return {"labels": None}
    outlines, regions = (yield from _on_screen(coloring.loaded)), coloring.bare()
    texts = {region: regions.label(region) for region in range(len(coloring.colors))}
    labels = yield from place_labels(outlines, texts, coloring.constraints.pins)
    placed = cast(list[Label], [vars(label) for label in labels])  # as JSON has them
    return {"labels": (placed, bounds_with(outlines, labels))}


def exported(loaded: LoadedMap, scene: MapScene, ending: str, shown: MapShown) -> Search[Export]:
    """A file's name and text, and any notes. Its picture is what the screen shows."""
    colors = scene.colors or [BLANK] * len(loaded.graph)
    if ending == ".svg":
        marks = Marks(
            numbered=scene.by_hand or shown.get("numbered", False),
            pins=scene.constraints.pins,
            witness=shown.get("witness", ()),
            clashes=shown.get("clashes", ()),
            links=scene.looks.links,
            patterns=shown.get("patterns", ()),
            inferred=shown.get("inferred", False),
            words=[words for words in (*shown.get("words", ()), loaded.credit) if words],
        )
        colors = shown.get("colors", colors)
        text = yield from draw_map(loaded.regions, colors, marks, scene.looks.palette)
    else:
        text = "".join(export(loaded, colors, ending))
    stem = PurePath(loaded.source.name).stem if isinstance(loaded, LayerMap) else "map"
    notes = renamings(loaded) if ending == ".geojson" else []
    return {"name": f"{stem}-colored{ending}", "text": text, "notes": notes}
