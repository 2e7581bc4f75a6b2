"""A map file, its borders and its pins; and `fourfold check color`, which needs no more."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from fourfold.core import InputError, Search, limits, whole_number
from fourfold.core.errors import quoted
from fourfold.core.options import changed
from fourfold.core.verdict import Verdict
from fourfold.core.words import at
from fourfold.formats.files import read_bytes, read_sidecars
from fourfold.formats.jsontext import is_scene
from fourfold.formats.maps.reading import file_text, lossless_ending
from fourfold.formats.maps.tilelist import integer
from fourfold.maps.pins import pins_on_layer
from fourfold.maps.scene import Constraints
from fourfold.maps.sources import LayerMap, MapFile
from fourfold.terminal.checking import graded, grading
from fourfold.terminal.files import protect, shown
from fourfold.terminal.options import flags, together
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
        help="Fix a region's color. REGION is its index, or else its ID, name or owner.",
    ),
    flags(MapFile),
    click.option(
        "--layer", metavar="NAME", help="The layer of a GeoPackage, TopoJSON or zip file."
    ),
)


def load_map(path: str, options: dict[str, Any]) -> Search[tuple[LayerMap, Constraints]]:
    """The map and the constraints that a command's options pose. The reader's notes are told."""
    wanted = [_read_pin(text) for text in options["pins"]]
    with at(shown(path)):
        data = read_bytes(path)
        text = file_text(Path(path).name, data, read_sidecars(path))
    protect(path, but_for=lossless_ending(data, text))
    file = changed(MapFile(shown(path), text, options["layer"]), options)
    try:
        loaded = LayerMap(file, *(yield from file.load()))
    except InputError:
        if is_scene(text):
            raise InputError(f"{shown(path)}: {SAVED_SCENE}") from None
        raise
    with at("--pin"):
        pins, doubts = pins_on_layer(loaded.layer, wanted, loaded.regions)
    note(*loaded.regions.notes, *doubts)
    if file.group and not loaded.regions.owners:
        note(f"No region has a value of {quoted(file.group)}, so none has an owner.")
    return loaded, changed(Constraints(pins=pins), options)


def _read_pin(text: str) -> tuple[str, int]:
    with at(f"--pin {text}"):
        key, equals, word = text.rpartition("=")
        if not equals:
            raise InputError("expected REGION=COLOR")
        return key, whole_number(integer(word), "the color", 0, limits.COLORS - 1)


@click.command()
@click.argument("path", metavar="MAP")
@click.argument("answer", metavar="COLORS")
@flags(Constraints, "most", "minimum")
@map_options
@grading
def check(path: str, answer: str, **options: Any) -> Search[Verdict]:
    """Check a coloring of MAP. COLORS has a number or a name for each region, in order."""
    from fourfold.maps.grade import grade_coloring  # `color` starts sooner without it

    loaded, constraints = yield from load_map(path, options)
    return (yield from graded(answer, partial(grade_coloring, loaded.regions, constraints)))
