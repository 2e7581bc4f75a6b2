"""From a file or an object to a layer, whatever its format."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext, suppress
from dataclasses import replace
from posixpath import basename, splitext
from typing import Any

from fourfold.core import InputError, Progress, Search, choose, finish
from fourfold.core.errors import quoted
from fourfold.core.words import at
from fourfold.formats.files import SIDECARS, name_key
from fourfold.formats.jsontext import collector_paused
from fourfold.formats.maps import archive, esri, shapefile
from fourfold.formats.maps.dimacs import is_dimacs, read_dimacs
from fourfold.formats.maps.edges import is_edge_list, read_edges
from fourfold.formats.maps.geojson import read_geojson
from fourfold.formats.maps.layer import READING, Layer, fullest, require_polygons
from fourfold.formats.maps.tilelist import read_tile_list
from fourfold.formats.maps.topojson import read_topojson
from fourfold.formats.maps.verbatim import Typed, parse
from fourfold.formats.text import decode, require_size

FORMATS = "GeoJSON, TopoJSON, Esri JSON, a shapefile, a DIMACS graph, an edge list or a tile list"
ZIPPED_MAPS = (
    ".shp",
    ".geojson",
    ".topojson",
    ".json",
    ".geojsonl",
    ".geojsons",
    ".ndjson",
    ".col",
)
ONE_SITTING = 4 * 2**20  # characters of JSON, read and freed before the collector sees them
ZIPS_DEEP = 3  # within the one that is opened
RECORD_SEPARATOR = b"\x1e"  # opens each feature of a GeoJSON text sequence

JSON = re.compile(r'\s*+(\{\s*+["\'}]|\[\s*+[\[\]{]|[\[{]\s*+$)')
DRESSED_JSON = re.compile(r'\s*+(//|/\*|```|var |const |let )[^{]{0,999}+\{\s*+"')
OTHER_JSON = re.compile(r'"(?:Topology"|(?:rings|curveRings)"\s*:)')
TILE_LIST = re.compile(
    r""".*+ \n [ \t]*+                                              # a header, and then
    (?: (?: \d++ | \S++ (?:[ \t]++[-+.\deE]++){4} ) [ \t]*+ (?:\n|$)  # a count and any window,
      | \d++ (?: (?:[ \t]++\S++){1,3} [ \t]*+ | .*[^\d\s.].*+ ) \n  # or a count and words
        \s*+ (?:[-+.\deE]++[ \t]++){5}                              # above a perimeter
    )""",
    re.VERBOSE,
)
# A count and many more numbers, above a perimeter. With no word in its header, it is a grid.
TITLED_NUMBERS = re.compile(r"(?=.*[^-\d\s.]).*+\n.*+\n\s*+(?:[-+.\deE]++[ \t]++){5}")
XML = re.compile(r"\s*+<[?!a-z]")


def file_text(name: str, data: bytes, sidecars: Mapping[str, bytes] = {}) -> str:
    """The text that a scene keeps for a file: itself, or a zip file as a data URL."""
    stem, ending = _stem_and_ending(name)
    if ending in SIDECARS:
        raise InputError(f"this is one part of a shapefile: open {quoted(stem + '.shp')} with it")
    if data.startswith(archive.MAGIC):
        require_size(len(data))
        return archive.as_text(data)
    if not data.startswith(shapefile.MAGIC):
        return _decode(data, name)
    files = {stem + ".shp": data}
    for other, content in sidecars.items():
        other_stem, ending = _stem_and_ending(other)
        if name_key(other_stem) == name_key(stem) and ending in SIDECARS:
            files[stem + ending] = content
    require_size(sum(map(len, files.values())))
    return archive.as_text(archive.pack(files))


def _stem_and_ending(name: str) -> tuple[str, str]:
    stem, ending = splitext(basename(name.replace("\\", "/")))
    return stem.encode(errors="replace").decode() or "map", ending.lower()


def _decode(data: bytes, name: str) -> str:
    if RECORD_SEPARATOR + b"{" in data[:8]:
        data = data.replace(b"}" + RECORD_SEPARATOR, b"}\n").replace(RECORD_SEPARATOR, b"")
    return decode(data, name)


def is_geojson(text: str) -> bool:
    """Whether a map's text is surely GeoJSON, which can be written back with nothing lost."""
    return bool(JSON.match(text)) and not OTHER_JSON.search(text)


def read_layer(text: str, layer: str | None = None, saved: bool = False) -> Search[Layer]:
    """The map in a file's text. With no layer named, it is the one with the most regions.

    Features with not one polygon among them are refused, and so is a grid of numbers that could
    pass for a tile list. But a scene must always open, so a file `saved` in one may be either.
    """
    yield Progress(READING)
    try:
        if text.startswith(archive.PREFIX):
            found = yield from _read_archive(archive.Archive(text), layer)
        else:
            found = yield from _read_text(text, layer)
    except InputError:
        if saved and layer is None:
            with suppress(InputError):
                return read_tile_list(text)
        raise
    return found if saved else require_polygons(found)


def layer_of(source: Any) -> Layer:
    """The layer of a GeoJSON-like dict, of anything with `__geo_interface__`, or of several."""
    document = getattr(source, "__geo_interface__", source)
    if isinstance(document, Mapping):
        document = dict(document)
    elif isinstance(document, Iterable) and not isinstance(document, str | bytes):
        document = list(document)
    return require_polygons(finish(_read_document(document, None, lambda: document)))


def _read_text(text: str, layer: str | None) -> Search[Layer]:
    if JSON.match(text):
        return (yield from _read_json(text, layer))
    if DRESSED_JSON.match(text):
        raise InputError("line 1: JSON must stand alone, with no comment, fence or code around it")
    _refuse_layer(layer)
    if not text or text.isspace():
        raise InputError("the file is empty")
    if is_dimacs(text):
        return (yield from read_dimacs(text))
    if TILE_LIST.match(text):
        return read_tile_list(text)
    if XML.match(text):
        raise InputError(f"line 1: this is XML or HTML, and a map must be {FORMATS}")
    try:
        return (yield from read_edges(text))
    except InputError as error:
        if TITLED_NUMBERS.match(text):
            with suppress(InputError):
                return read_tile_list(text)
        if is_edge_list("", text):
            raise
        raise InputError(f"this is not {FORMATS} (as an edge list, {error})") from None


def _read_json(text: str, layer: str | None) -> Search[Layer]:
    with collector_paused():
        search = _read_document(parse(text), layer, lambda: parse(text, Typed))
        if len(text) < ONE_SITTING:
            return finish(search)
    return (yield from search)


def _read_document(document: Any, layer: str | None, verbatim: Callable[[], Any]) -> Search[Layer]:
    if isinstance(document, dict) and document.get("type") == "Topology":
        return read_topojson(document, layer, verbatim)
    _refuse_layer(layer)
    if features := esri.feature_set(document):
        return esri.read_esri(features, lambda: esri.feature_set(verbatim()) or features)
    return read_geojson(document, verbatim)


def _refuse_layer(layer: str | None) -> None:
    if layer is not None:
        raise InputError(f"there is no layer {quoted(layer)}: this file has no layers")


def _read_archive(zipped: archive.Archive, layer: str | None) -> Search[Layer]:
    _unpack_inner_zips(zipped)
    paths = _layer_paths(zipped.paths)
    if not paths:
        raise InputError("the zip file holds no .shp, .geojson, .topojson, .json or .col file")
    notes: tuple[str, ...] = ()
    if len(paths) == 1:
        [(name, path)] = paths.items()
        if not _is_shp(path):  # a lone topology brings layers of its own
            with at(path):
                return (yield from _read_text(_decode(zipped.read(path), path), layer))
        layer = name if layer is None else layer
    elif layer is None:
        layer, notes = fullest({name: _polygon_count(zipped, paths[name]) for name in paths})
    layer = archive.readable(layer)
    found = yield from _read_member(zipped, choose(paths, layer, "the layer"), len(paths) > 1)
    return replace(found, layer=layer, layers=tuple(paths), notes=notes + found.notes)


def _unpack_inner_zips(zipped: archive.Archive) -> None:
    """Look inside them for as long as no map has turned up."""
    for _ in range(ZIPS_DEEP):
        inner = [path for path in zipped.paths if path.lower().endswith(".zip")]
        maps = _layer_paths(zipped.paths).values()
        if not inner or any(
            path.lower().endswith(".col") or _polygon_count(zipped, path) for path in maps
        ):
            return
        for path in inner:
            zipped.unpack(path)


def _read_member(zipped: archive.Archive, path: str, one_of_several: bool) -> Search[Layer]:
    with at(path) if one_of_several else nullcontext():
        if not _is_shp(path):
            return (yield from _read_text(_decode(zipped.read(path), path), None))
        sidecars = {ending: zipped.beside(path, ending) for ending in SIDECARS}
        return (yield from shapefile.read_shapefile({".shp": zipped.read(path), **sidecars}))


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
        return data.count(b'Polygon"') + data.count(b'"rings"')
    with at(path):
        return sum(
            map(shapefile.is_polygon, shapefile.records_of(data, zipped.beside(path, ".shx")))
        )
