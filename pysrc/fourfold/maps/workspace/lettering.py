"""The labels and captions on the stage, and the export that shows the same."""

from collections.abc import Collection
from dataclasses import replace
from typing import cast

from fourfold.core import Search
from fourfold.maps.draw.captions import captions_of
from fourfold.maps.draw.labels import Box, Label
from fourfold.maps.draw.printing import BaseMap, lay_out, print_map
from fourfold.maps.draw.svg import Marks
from fourfold.maps.export import site_spots
from fourfold.maps.scene import Looks, MapScene
from fourfold.maps.solve import BLANK
from fourfold.maps.sources import LayerMap, LoadedMap, MapFile
from fourfold.maps.workspace.live import LiveColoring
from fourfold.maps.workspace.update import MapShown, MapUpdate

MOST_IN_EXERCISE = 1000  # Past that, the stage names only the region under the pointer, unasked.

_latest: dict[tuple[MapFile, bool, frozenset[int]], BaseMap] = {}
"""The base map of a file that was last laid out, for Undo and for exports."""


def _base_map(loaded: LoadedMap, numbered: bool, pinned: Collection[int]) -> Search[BaseMap]:
    if not isinstance(loaded, LayerMap):
        return (yield from lay_out(loaded.regions, numbered, pinned))
    key = replace(loaded.source, group=None), numbered, frozenset(pinned)
    if key not in _latest:
        base = yield from lay_out(loaded.regions, numbered, pinned)
        _latest.clear()
        _latest[key] = base
    return _latest[key]


def labels(coloring: LiveColoring, by_hand: bool) -> Search[tuple[MapUpdate, Box]]:
    """Where the regions' labels go, and the bounds of the map with them."""
    loaded, pinned = coloring.loaded, coloring.constraints.pins if by_hand else {}
    numbered = by_hand and len(coloring.colors) <= MOST_IN_EXERCISE
    if isinstance(loaded, LayerMap):
        base = yield from _base_map(loaded, numbered, pinned)
    else:  # For sites it is the view that flips.
        base = yield from lay_out(replace(loaded.regions, y_up=False), numbered, pinned)
    if base.labels is None:
        return {"labels": None}, base.bounds
    placed = cast(list[Label], [vars(label) for label in base.labels])  # as JSON has them
    return {"labels": (placed, base.bounds), "notes": list(base.notes)}, base.bounds


def captions(coloring: LiveColoring, looks: Looks, bounds: Box) -> MapUpdate:
    """The title, the legend and the credit."""
    loaded, colors = coloring.loaded, coloring.colors
    placed = captions_of(loaded.regions, colors, looks, bounds, loaded.noun, loaded.credit)
    return {"captions": placed}


def picture(loaded: LoadedMap, scene: MapScene, shown: MapShown) -> Search[tuple[str, list[str]]]:
    """The SVG and any notes. With a title it is a finished map, with no answer, proof or pin."""
    looks, is_step = scene.looks, "colors" in shown
    colors = shown.get("colors", scene.colors or [BLANK] * len(loaded.graph))
    credit = "" if looks.captioned else loaded.credit
    marks = Marks(
        numbered=scene.by_hand or shown.get("numbered", False),
        pins=scene.constraints.pins,
        witness=shown.get("witness", ()),
        clashes=shown.get("clashes", ()),
        links=looks.links,
        patterns=shown.get("patterns", ()),
        inferred=shown.get("inferred", False),
        words=[words for words in (*shown.get("words", ()), credit) if words],
        sites=None if scene.by_hand or is_step else site_spots(loaded),
    )
    if looks.title and not is_step:
        marks = replace(marks, words=(), witness=(), pins=marks.pins if scene.by_hand else {})
    is_worksheet = scene.by_hand or not (scene.colors or is_step)
    base = yield from _base_map(loaded, is_worksheet, marks.pins)
    drawing = print_map(loaded.regions, colors, looks, base, marks, loaded.noun, loaded.credit)
    return (yield from drawing), list(base.notes)
