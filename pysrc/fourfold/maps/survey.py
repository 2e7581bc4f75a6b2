"""From a file's layer to a map with borders."""

from fourfold.core import Search
from fourfold.core.words import counted
from fourfold.formats.maps import Layer
from fourfold.geometry.graphs import graph_of
from fourfold.maps.borders import find_borders
from fourfold.maps.regions import Inferred, Map


def survey(
    layer: Layer, adjacency: str, tolerance: float | None, projection: str = "auto"
) -> Search[Map]:
    """A layer's map, with the borders that it states or else those that its outlines have."""
    graph, notes = layer.stated, list(layer.notes)
    inferred: tuple[Inferred, ...] = ()
    if graph is None and layer.outlines is not None:
        borders = yield from find_borders(
            layer.outlines, adjacency=adjacency, tolerance=tolerance, geographic=layer.geographic
        )
        graph, inferred = graph_of(layer.count, borders.pairs), borders.inferred
        if inferred:
            notes.append(f"Inferred {counted(len(inferred), 'border')} across gaps or overlaps.")
    elif adjacency != "edge" or tolerance:
        notes.append("This file lists its own borders, so adjacency and tolerance play no part.")
    return Map(
        neighbors=graph or [],
        outlines=layer.outlines,
        names=layer.names,
        ids=layer.ids,
        projection=projection if layer.geographic else None,
        y_up=layer.y_up,
        notes=tuple(notes),
        inferred=inferred,
    )
