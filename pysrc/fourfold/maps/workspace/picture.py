"""What the page needs to draw a map, and the files that show the same."""

from dataclasses import replace

import numpy as np

from fourfold.core import Search
from fourfold.core.wire import Export
from fourfold.geometry.outlines import Outlines, starts
from fourfold.maps.draw.layout import drawn, drawn_inferred
from fourfold.maps.export import export, renamings, stem_of
from fourfold.maps.scene import MapScene
from fourfold.maps.sites.sited import VoronoiMap
from fourfold.maps.solve import BLANK
from fourfold.maps.sources import LayerMap, LoadedMap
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
        "about": about(loaded),
    }
    if isinstance(loaded, VoronoiMap):
        x0, y0, x1, y1 = map(float, loaded.tiles.window.bounds)
        bounds = outlines.bounds() if loaded.tiles.degrees else (x0, y0, x1, y1)
        if loaded.tiles.degrees and loaded.tiles.within:
            bounds = _with_sites(outlines, loaded).bounds()
        return {**picture, "bounds": bounds, "step": loaded.step, **site_dots(loaded)}
    return {**picture, "bounds": outlines.bounds(), "points": np.zeros((0, 2))}


def _with_sites(outlines: Outlines, loaded: VoronoiMap) -> Outlines:
    """The corners of a map on the ground, and the sites that are in its window."""
    west, south, east, north = map(float, loaded.tiles.window.bounds)
    x, y = (xy := loaded.tiles.sites.xy).T
    shown = xy[((x - west) % 360 <= east - west) & (south <= y) & (y <= north)]
    return replace(outlines, xy=np.concatenate([outlines.xy, loaded.spots(shown)]))


def site_dots(loaded: VoronoiMap) -> MapUpdate:
    """Where the sites are drawn, and where they are."""
    return {"points": loaded.spots(loaded.tiles.sites.xy), "places": loaded.places}


def about(loaded: LoadedMap) -> About:
    """What the panel tells of a map."""
    told: About = {"names": (), "credit": loaded.credit, "nodes": loaded.noun == "node"}
    if isinstance(loaded, LayerMap):
        layer, regions = loaded.layer, loaded.regions
        told |= {"layer": layer.layer, "layers": layer.layers, "surveyed": layer.stated is None}
        told |= {"names": regions.names, "owners": regions.owners}
        told["fields"] = loaded.source.fields(layer)
    return told


def exported(loaded: LoadedMap, scene: MapScene, ending: str, shown: MapShown) -> Search[Export]:
    """A file's name and text, and any notes. Its picture is what the screen shows."""
    name, notes = f"{stem_of(loaded)}-colored{ending}", renamings(loaded, ending)
    if ending == ".svg":
        from fourfold.maps.workspace.lettering import picture  # the first answer does without it

        text, notes = yield from picture(loaded, scene, shown)
        return {"name": name, "text": text, "notes": notes}
    written = export(loaded, scene.colors or [BLANK] * len(loaded.graph), ending)
    if isinstance(written, bytes):
        return {"name": name, "text": "", "data": np.frombuffer(written, np.uint8), "notes": notes}
    return {"name": name, "text": "".join(written), "notes": notes}
