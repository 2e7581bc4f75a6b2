"""What to make of the files that are opened on the Map tab: a map, or points to use as sites."""

import re
from collections.abc import Mapping
from contextlib import suppress

from fourfold.formats.files import SIDECARS
from fourfold.formats.maps import file_text
from fourfold.formats.points import read_points
from fourfold.formats.text import at
from fourfold.geometry.points import Points
from fourfold.scene.sources import MapFile
from fourfold.search import InputError

NUMBER = r"[-+]?[\d.]+(?:[eE][-+]?\d+)?"
PAIRS = re.compile(rf"\s*\[\s*\[|(?:.*\n)?(?:\s*{NUMBER}[ \t,;]+{NUMBER}[ \t]*(?:\n|$)){{2}}")
TILE_LIST = re.compile(rf".*\n\s*\d+(?:[ \t]+{NUMBER}){{4}}[ \t]*\n")


def open_files(files: Mapping[str, bytes]) -> MapFile | Points:
    """The main file's map or points. Any other files are its sidecars."""
    mains = [name for name in files if not name.lower().endswith(SIDECARS)]
    shapefiles = [name for name in mains if name.lower().endswith(".shp")]
    if len(shapefiles or mains) != 1:
        raise InputError("open one map at a time: one file, or a .shp together with its sidecars")
    name = (shapefiles or mains)[0]
    with at(name):
        sidecars = {other: data for other, data in files.items() if other not in mains}
        text = file_text(name, files[name], sidecars)
        if PAIRS.match(text):
            return read_points(text)
    with suppress(InputError):
        if not TILE_LIST.match(text) and not text.startswith("data:"):
            return read_points(text) or MapFile(name, text)
    return MapFile(name, text)
