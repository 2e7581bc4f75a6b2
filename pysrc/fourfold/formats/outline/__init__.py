"""An outline as users give it: any file of polygons, or polygons in the library.

placing   laying it under some points, which must be in the same system
"""

from collections.abc import Iterable, Mapping
from os import PathLike, fspath
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from fourfold.core import InputError, Search, finish
from fourfold.core.errors import quoted
from fourfold.core.words import at
from fourfold.formats.files import read_bytes, read_sidecars
from fourfold.formats.maps.layer import Layer
from fourfold.formats.maps.reading import layer_of, main_text, read_layer
from fourfold.formats.pointfields import read_rings
from fourfold.geometry.outlines import Outlines

UNNAMED = "within"  # what the library calls it


class OutlineFile(NamedTuple):
    """Regions as they came. `crs` is a name or WKT; with none, `degrees` is a guess."""

    name: str
    regions: Outlines
    crs: str = ""
    degrees: bool = False
    y_up: bool = False
    notes: tuple[str, ...] = ()


def reading_outline(files: Mapping[str, bytes], layer: str | None = None) -> Search[OutlineFile]:
    """The polygons of one file, by its name. Any other files are a shapefile's sidecars."""
    name, text = main_text(files)
    with at(name):
        return _of_layer(name, (yield from read_layer(text, layer, saved=True)))


def reading_path(path: str, name: str, layer: str | None = None) -> Search[OutlineFile]:
    """The polygons of a file on the disk, which messages call by `name`."""
    with at(name):
        files = {name: read_bytes(path), **read_sidecars(path)}
    return reading_outline(files, layer)


def as_outline_file(source: Any) -> OutlineFile:
    """A path, anything like GeoJSON, a list of those, a ring of corners, or a list of rings.

    A bare geometry or ring names no system, and is not taken for degrees on its own account.
    """
    if isinstance(source, str | PathLike):
        return finish(reading_path(fspath(source), Path(source).name))
    with at(UNNAMED):
        if not _is_shape(source):
            if not isinstance(source, Iterable):
                raise InputError(f"must be polygons, rings or a path, not {quoted(source)}")
            source = list(source)
            if not any(map(_is_shape, source)):
                is_ring = source and np.ndim(np.array(source[0], dtype=object)) == 1
                return OutlineFile(UNNAMED, read_rings([source] if is_ring else source))
        file = _of_layer(UNNAMED, layer_of(source))
    return file if file.crs or isinstance(source, Mapping) else file._replace(degrees=False)


def _is_shape(source: Any) -> bool:
    return isinstance(source, Mapping) or "__geo_interface__" in dir(source)


def _of_layer(name: str, layer: Layer) -> OutlineFile:
    if layer.outlines is None or not len(layer.outlines.xy):
        raise InputError("an outline needs a polygon, and this file has none")
    chosen = (f"Took the layer {quoted(layer.layer)} of {name}.",) if len(layer.layers) > 1 else ()
    return OutlineFile(name, layer.outlines, layer.crs, layer.geographic, layer.y_up, chosen)
