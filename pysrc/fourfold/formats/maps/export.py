"""A layer as a file: with its colors as GeoJSON, a GeoPackage or CSV, or bare for a link."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from fourfold.core import InputError
from fourfold.core.errors import quoted
from fourfold.core.words import counted
from fourfold.formats.jsontext import Json, compact_json
from fourfold.formats.maps.crs import crs_member
from fourfold.formats.maps.geojson import LOOSE
from fourfold.formats.maps.layer import Layer, feature, feature_collection, named
from fourfold.formats.maps.tilelist import tile_lines
from fourfold.formats.maps.verbatim import spell
from fourfold.geometry.graphs import Graph
from fourfold.geometry.outlines import Floats

# In some countries a spreadsheet starts a new cell after a semicolon, whatever the quotes say.
FORMULA_START = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[ \"]*+[-=+@＝＋－＠])")
BYTE_ORDER_MARK = "\ufeff"  # without it, Excel does not take a file for UTF-8
NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")
NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')


def has_property(layer: Layer, name: str) -> bool:
    """Whether any region has a property of this name."""
    return name in layer.properties


def write_geojson(
    layer: Layer, colors: Sequence[int], property: str = "color", overwrite: bool = False
) -> Iterator[str]:
    """A FeatureCollection with one more property, a feature to a line. A blank color is null."""
    if has_property(layer, property) and not overwrite:
        raise _taken(property)
    return _collection_chunks(layer.collection(), _checked(layer, colors), property)


def write_geopackage(
    layer: Layer, colors: Sequence[int], title: str, property: str, overwrite: bool = False
) -> bytes:
    """The GeoPackage that the layer came from with one more column, or else a new one."""
    from fourfold.formats.maps.geopackage.writing import new_geopackage  # the page fetches sqlite3

    same = [name for name in layer.properties if name.lower() == property.lower()]  # as in SQL
    if same and not overwrite:
        raise _taken(same[0])
    name, values = property if property in same or not same else same[0], _checked(layer, colors)
    if layer.geopackage:
        return layer.geopackage(name, values)
    return new_geopackage(layer, title, name, values)


def _taken(property: str) -> InputError:
    return InputError(
        f"the map already has a property {quoted(property)}: "
        "pick another name with --property, or pass --overwrite"
    )


def _collection_chunks(collection: Json, colors: list[int | None], property: str) -> Iterator[str]:
    for position, (name, value) in enumerate(collection.items()):
        yield ("," if position else "{") + spell(name) + ":"
        if name != "features":
            yield spell(value)
            continue
        for index, (each, color) in enumerate(zip(value, colors, strict=True)):
            properties = {**(each.get("properties") or {}), property: color}
            yield (",\n" if index else "[\n") + spell({**each, "properties": properties})
        yield "\n]"
    yield "}\n"


def write_csv(layer: Layer, colors: Sequence[int]) -> Iterator[str]:
    """A row for each region: its index, ID, name and color. A blank color is an empty cell."""
    regions = enumerate(zip(layer.ids, layer.names, _checked(layer, colors)))
    rows = (
        f"{index},{csv_cell(code)},{csv_cell(name)},{'' if color is None else color}\n"
        for index, (code, name, color) in regions
    )
    return chain([BYTE_ORDER_MARK + "index,id,name,color\n"], rows)


def csv_cell(text: str) -> str:
    """Text as a CSV cell, with an apostrophe before whatever a spreadsheet would run.

    >>> print(csv_cell("036"), csv_cell("-99"), csv_cell("=1+1"), csv_cell("Bonn, Stadt"))
    036 -99 '=1+1 "Bonn, Stadt"
    """
    if not NEGATIVE_NUMBER.fullmatch(text):
        text = FORMULA_START.sub("'", text)
    return '"' + text.replace('"', '""') + '"' if NEEDS_QUOTES.search(text) else text


def _checked(layer: Layer, colors: Sequence[int]) -> list[int | None]:
    if len(colors) != layer.count:
        raise InputError(f"{counted(len(colors), 'color')} for {counted(layer.count, 'region')}")
    return [None if color < 0 else int(color) for color in colors]


def bare_text(layer: Layer) -> Iterator[str]:
    """Shapes and names alone, which read back as the same map. A graph has no place for names."""
    if layer.outlines is None:
        return _dimacs(layer.stated or [])
    if layer.stated is not None:
        bounds = map(str, layer.outlines.bounds())
        return tile_lines("tiles", bounds, layer.outlines, layer.stated, layer.geographic)
    crs = {"crs": crs_member(layer.crs)} if layer.crs else {}
    if layer.topology:
        return compact_json(crs | layer.topology(layer.names))
    features = (
        feature(_loose(rings), named(name)) for rings, name in zip(layer.outlines, layer.names)
    )
    return compact_json(feature_collection(features, {LOOSE: True, **crs}))


def _dimacs(graph: Graph) -> Iterator[str]:
    yield f"p edge {len(graph)} {sum(map(len, graph)) // 2}\n"
    for node, neighbors in enumerate(graph):
        yield "".join(f"e {node + 1} {other + 1}\n" for other in neighbors if node < other)


def _loose(rings: list[Floats]) -> Json | None:
    closed = (np.concatenate([ring, ring[:1]]) for ring in rings)
    return {"type": "Polygon", "coordinates": closed} if rings else None
