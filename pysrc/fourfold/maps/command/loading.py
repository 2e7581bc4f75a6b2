"""A map file, its borders and its pins."""

from pathlib import Path
from typing import Any

import click

from fourfold.core import InputError, Search, limits, whole_number
from fourfold.core.words import at
from fourfold.formats.files import read_bytes, read_sidecars
from fourfold.formats.jsontext import is_scene
from fourfold.formats.maps import file_text, is_geojson
from fourfold.formats.maps.tilelist import integer
from fourfold.maps.borders import ADJACENCY
from fourfold.maps.pins import pins_on_layer
from fourfold.maps.sources import LayerMap, MapFile, read_tolerance
from fourfold.terminal.files import protect, shown
from fourfold.terminal.options import together
from fourfold.terminal.output import note

SAVED_SCENE = (
    "this is a saved scene: `fourfold run SCENE` colors it, "
    "and with `-o NAME.geojson` writes its map as a file"
)

map_options = together(
    click.option(
        "--pin",
        "pins",
        multiple=True,
        metavar="REGION=COLOR",
        help="Fix a region's color. REGION is its index, or else its ID or name.",
    ),
    click.option(
        "--adjacency",
        type=click.Choice(list(ADJACENCY)),
        default="edge",
        help="With corner, one shared point makes a border.",
    ),
    click.option(
        "--tolerance", metavar="D", help="Count near misses up to D.  [default: automatic]"
    ),
    click.option("--layer", metavar="NAME", help="The layer of a TopoJSON or zip file."),
)


def load_map(path: str, options: dict[str, Any]) -> Search[tuple[LayerMap, dict[int, int]]]:
    """The map and the pins that `map_options` pose. What the reader has to tell is told."""
    tolerance = None if options["tolerance"] is None else read_tolerance(options["tolerance"])
    wanted = [_read_pin(text) for text in options["pins"]]
    with at(shown(path)):
        text = file_text(Path(path).name, read_bytes(path), read_sidecars(path))
    protect(path, but_for=".geojson" if is_geojson(text) else None)
    file = MapFile(shown(path), text, options["layer"], options["adjacency"], tolerance)
    try:
        loaded = LayerMap(file, *(yield from file.load()))
    except InputError:
        if is_scene(text):
            raise InputError(f"{shown(path)}: {SAVED_SCENE}") from None
        raise
    with at("--pin"):
        pins, doubts = pins_on_layer(loaded.layer, wanted)
    note(*loaded.regions.notes, *doubts)
    return loaded, pins


def _read_pin(text: str) -> tuple[str, int]:
    with at(f"--pin {text}"):
        key, equals, word = text.rpartition("=")
        if not equals:
            raise InputError("expected REGION=COLOR")
        return key, whole_number(integer(word), "the color", 0, limits.COLORS - 1)
