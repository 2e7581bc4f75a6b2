"""What the page needs to draw a map, whole or in part."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

import numpy as np

from fourfold.core import Search
from fourfold.core.wire import Update
from fourfold.formats.maps import has_property
from fourfold.formats.maps.cells import free_name
from fourfold.formats.palettes import fills, names
from fourfold.geometry.outlines import Floats, Outlines, starts
from fourfold.maps.draw.labels import MOST_LABELED, bounds_with, place_labels
from fourfold.maps.draw.layout import drawn, drawn_inferred
from fourfold.maps.draw.svg import Marks, map_svg
from fourfold.maps.export import export
from fourfold.maps.scene import MapScene
from fourfold.maps.solve import BLANK
from fourfold.maps.sources import LayerMap, LoadedMap, VoronoiMap
from fourfold.maps.workspace.live import LiveColoring


def _flips_view(loaded: LoadedMap) -> bool:
    """Sites are dragged in their own coordinates, so it is the view that flips for them."""
    return isinstance(loaded, VoronoiMap) and loaded.flipped


def _on_screen(loaded: LoadedMap) -> Search[Outlines]:
    return drawn(replace(loaded.regions, y_up=False) if _flips_view(loaded) else loaded.regions)


def shapes(loaded: LoadedMap) -> Search[Update]:
    """Everything but the colors."""
    regions, outlines = loaded.regions, (yield from _on_screen(loaded))
    neighbors = np.array([other for others in loaded.graph for other in others], dtype=np.int32)
    picture: Update = {
        "outlines": vars(outlines),
        "up": _flips_view(loaded),
        "inferred": drawn_inferred(regions),
        "graph": {"neighbors": neighbors, "starts": starts([len(row) for row in loaded.graph])},
        "about": {"names": regions.names, "credit": loaded.credit, "nodes": loaded.noun == "node"},
    }
    if isinstance(loaded, VoronoiMap):
        window = [float(bound) for bound in loaded.tiles.window.bounds]
        bounds = outlines.bounds() if loaded.tiles.degrees else window
        return {**picture, "bounds": bounds, "step": loaded.step, **site_dots(loaded)}
    layer = loaded.layer
    picture["about"] |= {
        "layer": layer.layer,
        "layers": layer.layers,
        "surveyed": layer.stated is None,
    }
    return {**picture, "bounds": outlines.bounds(), "points": np.zeros((0, 2))}


def site_dots(loaded: VoronoiMap) -> Update:
    """Where the sites are drawn, and where they are."""
    return {"points": loaded.spots(loaded.tiles.sites.xy), "places": places(loaded)}


def places(loaded: VoronoiMap) -> Floats | None:
    """The sites' longitudes and latitudes, if the map is on the ground."""
    return loaded.tiles.sites.xy if loaded.tiles.degrees else None


def exercise_labels(coloring: LiveColoring) -> Search[Update]:
    """Where the regions' labels go, and the bounds of them all. The map holds still meanwhile."""
    if len(coloring.colors) > MOST_LABELED:
        return {"labels": None}
    outlines, regions = (yield from _on_screen(coloring.loaded)), coloring.bare()
    texts = {region: regions.label(region) for region in range(len(coloring.colors))}
    labels = yield from place_labels(outlines, texts, coloring.constraints.pins)
    placed = [vars(label) for label in labels]
    return {"labels": {"placed": placed, "bounds": bounds_with(outlines, labels)}}


def all_colors(coloring: LiveColoring, palette: str) -> Update:
    """Every region's color."""
    return {
        "colors": np.array(coloring.colors, dtype=np.int32),
        **some_colors(coloring, palette, []),
    }


def some_colors(coloring: LiveColoring, palette: str, regions: list[int]) -> Update:
    """These regions' colors, with the fills and the pins."""
    return {
        "recolored": [[region, coloring.colors[region]] for region in regions],
        "fills": fills(coloring.palette, palette),
        "color_names": names(coloring.palette, palette),
        "pins": list(coloring.constraints.pins.items()),
    }


@dataclass(frozen=True)
class Shown:
    """What is on the screen and in no scene. `colors` are those of the player's step."""

    words: Sequence[str] = ()
    witness: Sequence[int] = ()
    clashes: Sequence[Sequence[int]] = ()
    patterns: Sequence[str] = ()
    inferred: bool = False
    numbered: bool = False
    colors: Sequence[int] | None = None


def exported(loaded: LoadedMap, scene: MapScene, ending: str, shown: Shown) -> Search[Update]:
    """A file's name and text, and any notes."""
    colors, name, notes = scene.colors or [BLANK] * len(loaded.graph), "color", []
    if ending == ".svg":
        text = yield from _picture(loaded, scene, shown.colors or colors, shown)
    else:
        if ending == ".geojson" and isinstance(loaded, VoronoiMap):
            notes = loaded.renamings()
        elif ending == ".geojson" and has_property(layer := loaded.layer, name):
            name = free_name(name, layer.properties)
            notes = [f'The map has a property "color" already, so the new one is "{name}".']
        text = "".join(export(loaded, colors, ending, property_name=name))
    stem = PurePath(loaded.source.name).stem if isinstance(loaded, LayerMap) else "map"
    return {"name": f"{stem}-colored{ending}", "text": text, "notes": notes}


def _picture(
    loaded: LoadedMap, scene: MapScene, colors: Sequence[int], shown: Shown
) -> Search[str]:
    """On paper no pointer can ask for a name, so the regions of a witness are labeled too."""
    regions, pins = loaded.regions, scene.constraints.pins
    outlines = yield from drawn(regions)
    labels_all = scene.by_hand or shown.numbered or BLANK in colors
    choices = [range(len(colors))] * labels_all + [shown.witness]
    labeled = next((some for some in choices if len(some) <= MOST_LABELED), ())
    texts = {region: regions.label(region) for region in labeled}
    marks = Marks(
        labels=(yield from place_labels(outlines, texts, pins)) if texts else (),
        pins=pins,
        witness=shown.witness,
        clashes=shown.clashes,
        links=scene.links,
        patterns=shown.patterns,
        inferred=drawn_inferred(regions) if shown.inferred else (),
        words=[words for words in (*shown.words, loaded.credit) if words],
    )
    return map_svg(regions, outlines, colors, scene.palette, " ".join(marks.words), marks)
