"""The files that the Map tab writes. Its picture is what the screen shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath

from fourfold.core import Search
from fourfold.core.wire import Update
from fourfold.formats.maps import has_property
from fourfold.formats.maps.cells import free_name
from fourfold.maps.built import Built, BuiltFile, BuiltSites, export
from fourfold.maps.draw.drawing import drawn, drawn_inferred
from fourfold.maps.draw.labels import MOST_LABELED, place_labels
from fourfold.maps.draw.svg import Marks, map_svg
from fourfold.maps.scene import MapScene
from fourfold.maps.solve import BLANK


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


def exported(built: Built, scene: MapScene, ending: str, shown: Shown) -> Search[Update]:
    """A file's name and text, and any notes."""
    colors, name, notes = scene.colors or [BLANK] * len(built.graph), "color", []
    if ending == ".svg":
        text = yield from _picture(built, scene, shown.colors or colors, shown)
    else:
        if ending == ".geojson" and isinstance(built, BuiltSites):
            notes = built.renamings()
        elif ending == ".geojson" and has_property(layer := built.layer, name):
            name = free_name(name, layer.properties)
            notes = [f'The map has a property "color" already, so the new one is "{name}".']
        text = "".join(export(built, colors, ending, property_name=name))
    stem = PurePath(built.source.name).stem if isinstance(built, BuiltFile) else "map"
    return {"name": f"{stem}-colored{ending}", "text": text, "notes": notes}


def _picture(built: Built, scene: MapScene, colors: Sequence[int], shown: Shown) -> Search[str]:
    """On paper no pointer can ask for a name, so the regions of a witness are labeled too."""
    regions, pins = built.regions, scene.wishes.pins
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
        words=[words for words in (*shown.words, built.credit) if words],
    )
    return map_svg(regions, outlines, colors, scene.palette, " ".join(marks.words), marks)
