"""A layer as a file of its shapes and names alone, which reads back as the very same map."""

from collections.abc import Iterator

import numpy as np

from fourfold.formats.jsontext import compact_json
from fourfold.formats.maps.crs import crs_member
from fourfold.formats.maps.geojson import LOOSE
from fourfold.formats.maps.layer import Json, Layer, feature, feature_collection, named
from fourfold.formats.maps.tilelist import tile_lines
from fourfold.geometry.graphs import Graph
from fourfold.geometry.outlines import Floats


def bare_text(layer: Layer) -> Iterator[str]:
    """The file, in small chunks. That of a graph has no place for names."""
    if layer.outlines is None:
        return _dimacs(layer.stated or [])
    if layer.stated is not None:
        bounds = map(str, layer.outlines.bounds())
        return tile_lines("tiles", bounds, layer.outlines, layer.stated, layer.geographic)
    crs = {"crs": crs_member(layer.crs)} if layer.crs else {}
    if layer.topology:
        return compact_json(crs | layer.topology())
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
