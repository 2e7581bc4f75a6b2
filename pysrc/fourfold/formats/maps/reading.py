"""From a file or an object to a layer, whatever its format."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from fourfold.core import InputError, Progress, Search, finish
from fourfold.core.errors import quoted
from fourfold.core.words import at
from fourfold.formats.files import (
    LOG,
    PACKED,
    SHAPEFILE,
    SHAPEFILE_PARTS,
    SIDECARS,
    SQLITE,
    ZIP,
    main_file,
    name_key,
    read_bytes,
    read_sidecars,
    stem_and_ending,
)
from fourfold.formats.jsontext import collector_paused
from fourfold.formats.maps import archive, esri, members, shapefile
from fourfold.formats.maps.crs import crs_member, crs_of_frame
from fourfold.formats.maps.dimacs import is_dimacs, read_dimacs
from fourfold.formats.maps.edges import is_edge_list, read_edges
from fourfold.formats.maps.geojson import read_geojson
from fourfold.formats.maps.layer import READING, Layer, refuse_layer, require_polygons
from fourfold.formats.maps.lifting import lift_rings
from fourfold.formats.maps.tilelist import read_tile_list
from fourfold.formats.maps.topojson import read_topojson
from fourfold.formats.maps.verbatim import Typed, parse
from fourfold.formats.text import decode, require_size

FORMATS = (
    "GeoJSON, TopoJSON, Esri JSON, a shapefile, a GeoPackage, a DIMACS graph, an edge list "
    "or a tile list"
)
ONE_SITTING = 4 * 2**20  # characters of JSON, read and freed before the collector sees them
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
    """The text that a scene keeps for a file: itself, or else a zip file of it as a data URL."""
    stem, ending = stem_and_ending(name)
    if ending in SIDECARS:
        whole, main = (
            ("shapefile", ".shp") if ending in SHAPEFILE_PARTS else ("GeoPackage", ".gpkg")
        )
        raise InputError(f"this is one part of a {whole}: open {quoted(stem + main)} with it")
    if data.startswith(ZIP):
        require_size(len(data))
        return archive.data_url(data)
    if not data.startswith((SHAPEFILE, SQLITE)):
        return _decode(data, name)
    main, parts = (".gpkg", [LOG]) if data.startswith(SQLITE) else (".shp", [*SHAPEFILE_PARTS])
    files = {stem + main: data}
    for other, content in sidecars.items():
        other_stem, ending = stem_and_ending(other)
        if name_key(other_stem) == name_key(stem) and ending in parts:
            files[stem + ending] = content
    require_size(sum(map(len, files.values())))
    return archive.data_url(archive.pack(files))


def path_text(path: str) -> str:
    """The text of a file on the disk, with any sidecars that lie beside it."""
    return file_text(Path(path).name, read_bytes(path), read_sidecars(path))


def main_text(files: Mapping[str, bytes]) -> tuple[str, str]:
    """The name and the text of the main file. Any other files are its sidecars."""
    name, data, sidecars = main_file(files)
    with at(name):
        return name, file_text(name, data, sidecars)


def _decode(data: bytes, name: str) -> str:
    if RECORD_SEPARATOR + b"{" in data[:8]:
        data = data.replace(b"}" + RECORD_SEPARATOR, b"}\n").replace(RECORD_SEPARATOR, b"")
    return decode(data, name)


def is_geojson(text: str) -> bool:
    """Whether a map's text is surely GeoJSON, which can be written back with nothing lost."""
    return bool(JSON.match(text)) and not OTHER_JSON.search(text)


def lossless_ending(data: bytes, text: str) -> str | None:
    """The ending, if any, under which a map's file is written back with nothing lost."""
    return ".gpkg" if data.startswith(SQLITE) else ".geojson" if is_geojson(text) else None


def is_packed_map(text: str) -> bool:
    """Whether a text stands for a zip file, a shapefile or a GeoPackage, of more than points."""
    if not text.startswith(PACKED):
        return False
    zipped = archive.Archive(text)
    return members.holds(zipped, "Polygon") or not members.holds(zipped, "Point")


def read_layer(text: str, layer: str | None = None, saved: bool = False) -> Search[Layer]:
    """The map in a file's text. With no layer named, it is the one with the most regions.

    Features with not one polygon among them are refused, and so is a grid of numbers that could
    pass for a tile list. But a scene must always open, so a file `saved` in one may be either.
    """
    yield Progress(READING)
    try:
        if text.startswith(PACKED):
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
        if crs := crs_of_frame(source):
            document.setdefault("crs", crs_member(crs))
    elif isinstance(document, Iterable) and not isinstance(document, str | bytes):
        document = list(document)
    return require_polygons(finish(_read_document(document, None, lambda: document)))


def _read_text(text: str, layer: str | None) -> Search[Layer]:
    if JSON.match(text):
        return (yield from _read_json(text, layer))
    if DRESSED_JSON.match(text):
        raise InputError("line 1: JSON must stand alone, with no comment, fence or code around it")
    refuse_layer(layer)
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
    search = _parse_and_read(text, layer, lambda: parse(text, Typed))
    if len(text) < ONE_SITTING:
        with collector_paused():
            return finish(search)
    return (yield from search)


def _parse_and_read(text: str, layer: str | None, verbatim: Callable[[], Any]) -> Search[Layer]:
    if layer is None and (lifted := (yield from lift_rings(text))):
        with suppress(InputError):  # Only the whole text can say what is wrong, and where.
            return (yield from read_geojson(parse(lifted.left), verbatim, lifted))
    return (yield from _read_document(parse(text), layer, verbatim))


def _read_document(document: Any, layer: str | None, verbatim: Callable[[], Any]) -> Search[Layer]:
    if isinstance(document, dict) and document.get("type") == "Topology":
        return read_topojson(document, layer, verbatim)
    refuse_layer(layer)
    if features := esri.feature_set(document):
        return esri.read_esri(features, lambda: esri.feature_set(verbatim()) or features)
    return read_geojson(document, verbatim)


def _read_archive(zipped: archive.Archive, layer: str | None) -> Search[Layer]:
    member = members.choose_member(zipped, layer, "Polygon")
    with member.blamed():
        if member.table:
            from fourfold.formats.maps.geopackage.reading import read_geopackage  # needs sqlite3

            search = read_geopackage(members.geopackage_bytes(zipped, member.path), member.table)
        elif member.is_shapefile:
            search = shapefile.read_shapefile(members.shapefile_parts(zipped, member.path))
        else:
            text = _decode(zipped.read(member.path), member.path)
            search = _read_text(text, None if member.layers else layer)
        found = yield from search
    if not member.layers:  # a lone topology brings layers of its own
        return found
    notes = member.notes + found.notes
    return replace(found, layer=member.layer, layers=member.layers, notes=notes)
