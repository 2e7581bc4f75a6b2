"""The many things that the library takes as a map."""

import os
from collections.abc import Mapping, Sequence, Set
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.core import InputError, Search
from fourfold.core.errors import quoted
from fourfold.core.words import at
from fourfold.formats.maps.layer import Layer
from fourfold.formats.maps.reading import layer_of, path_text, read_layer
from fourfold.formats.maps.tilelist import unbridged
from fourfold.geometry.graphs import graph_of
from fourfold.geometry.outlines import Outlines
from fourfold.maps.regions import Map

Pairs: TypeAlias = NDArray[np.int64]

ADVICE = "give a mapping from each region to its neighbors, or a networkx graph"
GEOJSON_PARTS = {"features", "geometry", "geometries", "coordinates", "arcs"}


class Tile(NamedTuple):
    """A region of a generated map: its corners in order, and the tiles that it borders."""

    polygon: list[tuple[float, float]]
    neighbors: list[int]


class GroundTile(Tile):
    """A tile in longitude and latitude. Bridges of no width lead to any other part or hole."""

    __slots__ = ()


def tiles_of(regions: Map) -> list[Tile]:
    """The tiles of a map whose regions have one ring each."""
    kind = GroundTile if regions.projection else Tile
    polygons = ([(x, y) for x, y in ring.tolist()] for (ring,) in regions.outlines or ())
    return [kind(*parts) for parts in zip(polygons, regions.neighbors, strict=True)]


def as_layer(source: Any, layer: str | None) -> Search[Layer | None]:
    """The layer of a file or of anything like GeoJSON; None for anything else."""
    if isinstance(source, str | os.PathLike):
        path = os.fspath(source)
        with at(path):
            text = path_text(path)
            return (yield from read_layer(text, layer))
    is_geojson = _is_mapping(source) and isinstance(source.get("type"), str)
    is_geojson = is_geojson and not GEOJSON_PARTS.isdisjoint(source)
    return layer_of(source) if is_geojson or hasattr(source, "__geo_interface__") else None


def as_graph(source: Any) -> tuple[list[Any], Map]:
    """The keys and the map of tiles, a networkx graph, or a mapping or list of neighbors."""
    outlines, projection = None, None
    if is_list := isinstance(source, Sequence):
        if source and all(isinstance(tile, Tile) for tile in source):
            projection = "auto" if isinstance(source[0], GroundTile) else None
            rings = (np.array(tile.polygon, dtype=np.float64).reshape(-1, 2) for tile in source)
            outlines = Outlines.of(unbridged(ring, bool(projection)) for ring in rings)
            source = [tile.neighbors for tile in source]
        source = dict(enumerate(source))
    adjacency = getattr(source, "adj", source)
    if not _is_mapping(adjacency):
        raise InputError(f"this is not a map, a graph or the path of one: {quoted(source)}")
    keys, pairs = _numbered(adjacency)
    if _is_matrix(adjacency, pairs, is_list):
        raise InputError(f"this looks like an adjacency matrix: {ADVICE}")
    if is_list and _is_edge_list(len(adjacency), pairs):
        raise InputError(f"this looks like a list of edges: {ADVICE}")
    if is_list and len(keys) > len(adjacency):
        stranger = quoted(keys[len(adjacency)])
        raise InputError(f"the neighbor {stranger} is no index into the list: {ADVICE}")
    return keys, Map(graph_of(len(keys), pairs), outlines, projection=projection)


def _is_mapping(source: Any) -> bool:
    """A networkx graph's `edges` and `nodes` are sets that map to attributes, not to neighbors."""
    return isinstance(source, Mapping) and not isinstance(source, Set)


def _numbered(adjacency: Mapping[Any, Any]) -> tuple[list[Any], Pairs]:
    """Every key, with those that are only neighbors last, and each listed neighbor by number."""
    index = {key: number for number, key in enumerate(adjacency)}
    owners: list[int] = []
    others: list[int] = []
    for key, neighbors in adjacency.items():
        try:
            if isinstance(neighbors, str | bytes):
                raise TypeError
            others += [index.setdefault(other, len(index)) for other in neighbors]
        except TypeError:
            raise InputError(
                f"region {quoted(key)} must have a list of neighbors, not {quoted(neighbors)}"
            ) from None
        owners += [index[key]] * (len(others) - len(owners))
    return list(index), np.array([owners, others], dtype=np.int64).T


def _is_matrix(adjacency: Mapping[Any, Any], pairs: Pairs, is_list: bool) -> bool:
    """Each of n regions has n entries, one more than it can have neighbors.

    A mapping may name neighbors that are not among its keys, so there the entries must also
    look the part: a 0 in every row, and a table that is symmetric or has only 0 and 1.
    """
    count = len(adjacency)
    if count < 2 or not _all_list(count, pairs, count):
        return False
    rows = [tuple(row.values() if isinstance(row, Mapping) else row) for row in adjacency.values()]
    binary = all(entry in (0, 1) for row in rows for entry in row)
    return is_list or (all(0 in row for row in rows) and (binary or rows == list(zip(*rows))))


def _is_edge_list(count: int, pairs: Pairs) -> bool:
    """Each row is a pair, and they are not the neighbors of regions that list each other."""
    if not _all_list(count, pairs, 2):
        return False
    listed = {(one, other) for one, other in pairs.tolist()}
    return any(one == other or (other, one) not in listed for one, other in listed)


def _all_list(count: int, pairs: Pairs, length: int) -> bool:
    """Whether each of so many regions lists this number of neighbors."""
    return bool((np.bincount(pairs[:, 0].astype(np.intp), minlength=count) == length).all())
