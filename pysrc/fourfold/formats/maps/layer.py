"""What every map reader gives, and the few things that they all have to say."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from fourfold.core import InputError, limits
from fourfold.core.errors import quoted
from fourfold.core.words import counted
from fourfold.geometry.graphs import Graph
from fourfold.geometry.outlines import Outlines

Json = dict[str, Any]
ARRAY = (list, tuple)
READING = "Reading the map"
BATCH = 256  # regions read between two signs of life


@dataclass(frozen=True)
class Layer:
    """The regions of a map file, in file order and in the file's own coordinates.

    `stated` is who borders whom, if the file says so. `layer` is the one
    chosen from `layers`. `properties` names those that any region has.
    `collection` makes the same map as a GeoJSON FeatureCollection, whose
    features may be an iterator. `crs` is a name or WKT, if the file gives one.
    `topology` makes a layer from TopoJSON into a topology of its polygons and names alone.
    """

    count: int
    outlines: Outlines | None = field(repr=False)
    names: tuple[str, ...] = field(repr=False)
    ids: tuple[str, ...] = field(repr=False)
    collection: Callable[[], Json] = field(repr=False, compare=False)
    properties: tuple[str, ...] = ()
    stated: Graph | None = field(default=None, repr=False)
    crs: str = ""
    geographic: bool = False
    y_up: bool = True
    topology: Callable[[], Json] | None = field(default=None, repr=False, compare=False)
    layer: str | None = None
    layers: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def feature(geometry: Any, properties: Any, members: Mapping[str, Any] = {}) -> Json:
    """A GeoJSON Feature."""
    return {"type": "Feature", **members, "properties": properties, "geometry": geometry}


def feature_collection(features: Iterable[Json], members: Mapping[str, Any] = {}) -> Json:
    """A GeoJSON FeatureCollection."""
    return {"type": "FeatureCollection", **members, "features": features}


def graph_layer(ids: Sequence[int | str], graph: Graph, notes: Iterable[str]) -> Layer:
    """The layer of a graph with no shapes, whose nodes go by these ids."""
    names = tuple(map(str, ids))
    return Layer(
        count=len(names),
        outlines=None,
        names=names,
        ids=names,
        collection=lambda: feature_collection(feature(None, {}, {"id": node}) for node in ids),
        stated=graph,
        notes=tuple(notes),
    )


def named(name: str) -> Json:
    """The properties of a region that has nothing but its name."""
    return {"name": name} if name else {}


def without(members: Mapping[str, Any], *names: str) -> Json:
    """A JSON object less some of its members."""
    return {name: value for name, value in members.items() if name not in names}


def check_count(count: int) -> None:
    """Refuse a map with no regions, or with too many."""
    if count == 0:
        raise InputError("the map has no regions")
    if count > limits.REGIONS:
        raise InputError(f"the map has more regions than the limit of {limits.REGIONS:,}")


def require_polygons(layer: Layer) -> Layer:
    """The layer, unless it is neither a graph nor has a single polygon."""
    if layer.outlines is not None and not len(layer.outlines.xy):
        which = f"the layer {quoted(layer.layer)}" if len(layer.layers) > 1 else "this file"
        raise InputError(
            f"{which} has no polygons, so there is nothing to color: "
            "its features are points, lines or empty"
        )
    return layer


def place(index: int, name: str) -> str:
    """A feature as a message names it.

    >>> place(3, "Utah"), place(3, "")
    ("feature 3 ('Utah')", 'feature 3')
    """
    return f"feature {index} ({quoted(name)})" if name else f"feature {index}"


def ringless_notes(outlines: Outlines, names: tuple[str, ...]) -> tuple[str, ...]:
    """A note on the regions whose geometry is null, a point or a line."""
    ringless = np.flatnonzero(np.diff(outlines.region_starts) == 0).tolist()
    if not ringless:
        return ()
    first = place(ringless[0], names[ringless[0]])
    others = f" and {len(ringless) - 1:,} more" if len(ringless) > 1 else ""
    regions = counted(len(ringless), "region")
    return (f"Kept {regions} with no polygon, and so no neighbors: {first}{others}.",)


def fullest(polygons: Mapping[str, int]) -> tuple[str, tuple[str, ...]]:
    """The first layer with the most polygons, and a note if there was a choice."""
    chosen = max(polygons, key=polygons.__getitem__)
    if len(polygons) == 1:
        return chosen, ()
    others = ", ".join(quoted(name) for name in polygons if name != chosen)
    return chosen, (f"Took the layer {quoted(chosen)}, which has the most regions, not {others}.",)
