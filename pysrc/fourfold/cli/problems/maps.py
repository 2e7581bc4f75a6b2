"""A map file, its borders and its pins."""

from pathlib import Path
from typing import Any

import click

from fourfold.cli.files import shown
from fourfold.cli.output import note
from fourfold.cli.problems import together
from fourfold.cli.progress import watch
from fourfold.formats.files import read_bytes, read_sidecars
from fourfold.formats.maps import file_text
from fourfold.formats.maps.tilelist import integer
from fourfold.formats.text import at
from fourfold.library.regions import find_region
from fourfold.maps.borders import ADJACENCY
from fourfold.scene.built import BuiltFile
from fourfold.scene.sources import MapFile, read_tolerance
from fourfold.search import InputError, limits, whole_number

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


def load_map(path: str, options: dict[str, Any]) -> tuple[BuiltFile, dict[int, int]]:
    """The map and the pins that `map_options` pose. What the reader has to tell is told."""
    tolerance = None if options["tolerance"] is None else read_tolerance(options["tolerance"])
    with at(shown(path)):
        text = file_text(Path(path).name, read_bytes(path), read_sidecars(path))
    file = MapFile(shown(path), text, options["layer"], options["adjacency"], tolerance)
    built = BuiltFile(file, *watch(file.load()))
    pins = _read_pins(options["pins"], built)
    note(*built.regions.notes)
    return built, pins


def _read_pins(texts: tuple[str, ...], built: BuiltFile) -> dict[int, int]:
    """The region and color of each `--pin`."""
    pins: dict[int, int] = {}
    for text in texts:
        with at(f"--pin {text}"):
            key, equals, word = text.rpartition("=")
            if not equals:
                raise InputError("expected REGION=COLOR")
            pinned = whole_number(integer(word), "the color", 0, limits.COLORS - 1)
            if pins.setdefault(find_region(built.layer, key), pinned) != pinned:
                raise InputError("that region is pinned to another color already")
    return pins
