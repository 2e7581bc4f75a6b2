"""From a file or an object to a layer, whatever its format."""

import gc
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from posixpath import basename, splitext
from typing import Any

from fourfold.formats.maps import archive, shp
from fourfold.formats.maps.dimacs import read_dimacs
from fourfold.formats.maps.geojson import read_geojson
from fourfold.formats.maps.layer import READING, Layer, fullest
from fourfold.formats.maps.shapefile import SIDECARS, read_shapefile
from fourfold.formats.maps.tilelist import read_tile_list, tile_layer
from fourfold.formats.maps.topojson import read_topojson
from fourfold.formats.maps.verbatim import Typed, parse
from fourfold.formats.text import at, decode, require_size
from fourfold.search import InputError, Progress, Search, choose, finish
from fourfold.search.errors import quoted

FORMATS = "GeoJSON, TopoJSON, a shapefile, a DIMACS graph or a tile list"
ZIPPED_MAPS = (".shp", ".geojson", ".topojson", ".json", ".geojsonl", ".ndjson", ".col")
ONE_SITTING = 4 * 2**20  # characters of JSON, read and freed before the collector sees them
RECORD_SEPARATOR = b"\x1e"  # opens each feature of a GeoJSON text sequence

JSON = re.compile(r'\s*+(\{\s*+["\'}]|\[\s*+[\[\]{]|[\[{]\s*+$)')
TILE_LIST = re.compile(r"[^\n]*+\n[ \t]*+\d")
DIMACS = re.compile(r"^[ \t]*+(p[ \t]+[a-z]|e[ \t]+\d|c[ \t])", re.MULTILINE | re.IGNORECASE)
XML = re.compile(r"\s*+<[?!a-z]")


def file_text(name: str, data: bytes, sidecars: Mapping[str, bytes] = {}) -> str:
    """The text that a scene keeps for a file: itself, or a zip file as a data URL."""
    stem, ending = _stem_and_ending(name)
    if ending in SIDECARS:
        raise InputError(f"this is one part of a shapefile: open {quoted(stem + '.shp')} with it")
    if data.startswith(archive.MAGIC):
        require_size(len(data))
        return archive.as_text(data)
    if not data.startswith(shp.MAGIC):
        return _decode(data)
    files = {stem + ".shp": data}
    for other, content in sidecars.items():
        other_stem, ending = _stem_and_ending(other)
        if other_stem.lower() == stem.lower() and ending in SIDECARS:
            files[stem + ending] = content
    require_size(sum(map(len, files.values())))
    return archive.as_text(archive.pack(files))


def _stem_and_ending(name: str) -> tuple[str, str]:
    stem, ending = splitext(basename(name.replace("\\", "/")))
    return stem.encode(errors="replace").decode() or "map", ending.lower()


def _decode(data: bytes) -> str:
    is_sequence = data.startswith(RECORD_SEPARATOR)
    return decode(data.replace(RECORD_SEPARATOR, b"") if is_sequence else data)


def is_geojson(text: str) -> bool:
    """Whether a map's text is surely GeoJSON, which can be written back with nothing lost."""
    return bool(JSON.match(text)) and '"Topology"' not in text


def read_layer(text: str, layer: str | None = None) -> Search[Layer]:
    """The map in a file's text. With no layer named, it is the one with the most regions."""
    yield Progress(READING)
    if text.startswith(archive.PREFIX):
        return (yield from _read_archive(archive.Archive(text), layer))
    return (yield from _read_text(text, layer))


def layer_of(source: Any) -> Layer:
    """The layer of a GeoJSON-like dict, of anything with `__geo_interface__`, or of several."""
    document = getattr(source, "__geo_interface__", source)
    if isinstance(document, Mapping):
        document = dict(document)
    elif isinstance(document, Iterable) and not isinstance(document, str | bytes):
        document = list(document)
    return finish(_read_document(document, None, lambda: document))


def _read_text(text: str, layer: str | None) -> Search[Layer]:
    if JSON.match(text):
        return (yield from _read_json(text, layer))
    _refuse_layer(layer)
    if not text or text.isspace():
        raise InputError("the file is empty")
    if not TILE_LIST.match(text):
        if XML.match(text):
            raise InputError(f"line 1: this is XML or HTML, and a map must be {FORMATS}")
        if DIMACS.search(text):
            return (yield from read_dimacs(text))
    try:
        return tile_layer(read_tile_list(text))
    except InputError as error:
        if TILE_LIST.match(text):
            raise
        raise InputError(f"this is not {FORMATS} (as a tile list, {error})") from None


def _read_json(text: str, layer: str | None) -> Search[Layer]:
    with _collector_paused():
        search = _read_document(parse(text), layer, lambda: parse(text, Typed))
        if len(text) < ONE_SITTING:
            return finish(search)
    return (yield from search)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """The cycle collector would walk every position many times, in vain."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _read_document(document: Any, layer: str | None, verbatim: Callable[[], Any]) -> Search[Layer]:
    if isinstance(document, dict) and document.get("type") == "Topology":
        return read_topojson(document, layer, verbatim)
    _refuse_layer(layer)
    return read_geojson(document, verbatim)


def _refuse_layer(layer: str | None) -> None:
    if layer is not None:
        raise InputError(f"there is no layer {quoted(layer)}: this file has no layers")


def _read_archive(zipped: archive.Archive, layer: str | None) -> Search[Layer]:
    paths = _layer_paths(zipped.paths)
    if not paths:
        raise InputError("the zip file holds no .shp, .geojson, .topojson, .json or .col file")
    notes: tuple[str, ...] = ()
    if len(paths) == 1:
        [(name, path)] = paths.items()
        if not _is_shp(path):  # a lone topology brings layers of its own
            with at(path):
                return (yield from _read_text(_decode(zipped.read(path)), layer))
        layer = name if layer is None else layer
    elif layer is None:
        layer, notes = fullest({name: _polygon_count(zipped, paths[name]) for name in paths})
    found = yield from _read_member(zipped, choose(paths, layer, "the layer"), len(paths) > 1)
    return replace(found, layer=layer, layers=tuple(paths), notes=notes + found.notes)


def _read_member(zipped: archive.Archive, path: str, one_of_several: bool) -> Search[Layer]:
    with at(path) if one_of_several else nullcontext():
        if not _is_shp(path):
            return (yield from _read_text(_decode(zipped.read(path)), None))
        sidecars = {ending: zipped.beside(path, ending) for ending in SIDECARS}
        return (yield from read_shapefile({".shp": zipped.read(path), **sidecars}))


def _layer_paths(paths: list[str]) -> dict[str, str]:
    """The maps in a zip file, by their stems, or by their whole paths if two share a stem."""
    maps = [path for path in paths if path.lower().endswith(ZIPPED_MAPS)]
    by_stem = {_stem_and_ending(path)[0]: path for path in maps}
    return by_stem if len(by_stem) == len(maps) else {path: path for path in maps}


def _is_shp(path: str) -> bool:
    return path.lower().endswith(".shp")


def _polygon_count(zipped: archive.Archive, path: str) -> int:
    data = zipped.read(path)
    if not _is_shp(path):
        return data.count(b'Polygon"')
    with at(path):
        return sum(map(shp.is_polygon, shp.records_of(data, zipped.beside(path, ".shx"))))
