"""The many things that the library takes as a map."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from fourfold.formats.files import read_bytes, read_sidecars
from fourfold.formats.maps import Layer, file_text, layer_of, read_layer
from fourfold.formats.text import at
from fourfold.maps.regions import Map, Outlines, graph_of
from fourfold.search import InputError, finish
from fourfold.search.errors import quoted

GEOJSON_PARTS = {"features", "geometry", "geometries", "coordinates", "arcs"}


class Tile(NamedTuple):
    """A region of a generated map: its corners in order, and the tiles that it borders."""

    polygon: list[tuple[float, float]]
    neighbors: list[int]


def tiles_of(regions: Map) -> list[Tile]:
    """The tiles of a map whose regions have one ring each."""
    polygons = ([(x, y) for x, y in ring.tolist()] for (ring,) in regions.outlines or ())
    return [Tile(*parts) for parts in zip(polygons, regions.neighbors, strict=True)]


def as_layer(source: Any, layer: str | None) -> Layer | None:
    """The layer of a file or of anything like GeoJSON; None for anything else."""
    if isinstance(source, str | os.PathLike):
        path = os.fspath(source)
        with at(path):
            text = file_text(Path(path).name, read_bytes(path), read_sidecars(path))
            return finish(read_layer(text, layer))
    is_geojson = isinstance(source, Mapping) and isinstance(source.get("type"), str)
    is_geojson = is_geojson and not GEOJSON_PARTS.isdisjoint(source)
    return layer_of(source) if is_geojson or hasattr(source, "__geo_interface__") else None


def as_graph(source: Any) -> tuple[list[Any], Map]:
    """The keys and the map of tiles, a networkx graph, or a mapping or list of neighbors."""
    outlines = None
    if isinstance(source, Sequence):
        if source and all(isinstance(tile, Tile) for tile in source):
            outlines = Outlines.of([np.array(tile.polygon, dtype=np.float64)] for tile in source)
            source = [tile.neighbors for tile in source]
        source = dict(enumerate(source))
    adjacency = getattr(source, "adj", source)
    if not isinstance(adjacency, Mapping):
        raise InputError(f"this is not a map, a graph or the path of one: {quoted(source)}")
    index = {key: number for number, key in enumerate(adjacency)}
    owners: list[int] = []
    others: list[int] = []
    for key, neighbors in adjacency.items():
        if not isinstance(neighbors, Iterable):
            raise InputError(f"region {quoted(key)} must have a list of neighbors")
        others += [index.setdefault(other, len(index)) for other in neighbors]
        owners += [index[key]] * (len(others) - len(owners))
    pairs = np.array([owners, others], dtype=np.int64).T
    return list(index), Map(graph_of(len(index), pairs), outlines)


def find_region(layer: Layer, key: object) -> int:
    """The region with this index, or else the one with this ID or name."""
    text = str(key).strip()
    if text.isdecimal() and len(text) < 10 and str(int(text)) == text and int(text) < layer.count:
        return int(text)
    for labels in (layer.ids, layer.names):
        found = [
            i for i, label in enumerate(labels) if text and label.casefold() == text.casefold()
        ]
        if len(found) == 1:
            return found[0]
        if found:
            indices = ", ".join(map(str, found[:8])) + (", …" if len(found) > 8 else "")
            raise InputError(f"{quoted(text)} names several regions; give an index: {indices}")
    raise InputError(f"no region has the index, ID or name {quoted(text)}")
