"""TopoJSON: each border is stored once, as an arc, and a ring is a list of arcs.

A ring names arc i as `i`, or as `~i` to run along it backward. In a topology
with a "transform", each position but an arc's first is a step from the one before.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fourfold.core import InputError, Progress, Search, choose, limits
from fourfold.core.errors import quoted
from fourfold.core.words import at, counted
from fourfold.formats.jsontext import Json
from fourfold.formats.maps.crs import crs_name, is_on_screen
from fourfold.formats.maps.geometries import (
    array_of,
    coordinates_of,
    finite,
    in_range,
    line_geometry,
    nested_geometry,
    outlines_of,
    polygons_of,
    rings_of,
    with_heights,
)
from fourfold.formats.maps.layer import (
    ARRAY,
    READING,
    Layer,
    check_count,
    feature,
    feature_collection,
    fullest,
    labels_of_features,
    named,
    place,
    polygon_layer,
    read_each,
    without,
)
from fourfold.geometry.outlines import Floats, starts

NOT_FOREIGN = ("type", "arcs", "coordinates", "geometries", "geometry", "properties")


class SharedArcs(NamedTuple):
    """Arc i is `xy[starts[i]:starts[i + 1]]`. `transform` is a scale and a shift.

    For writing, `xy` may have heights in a third column, with NaN where there is none.
    """

    xy: Floats
    starts: NDArray[np.int32]
    transform: Floats
    steps: Floats | None = None  # as the file has them, if it has a transform


def read_topojson(topology: Json, layer: str | None, verbatim: Callable[[], Any]) -> Search[Layer]:
    """One of a topology's objects. `verbatim` gives the topology with its numbers as typed."""
    objects = topology.get("objects")
    if not isinstance(objects, dict) or not objects:
        raise InputError('"objects" must be an object that holds at least one layer')
    notes: tuple[str, ...] = ()
    if layer is None:
        layer, notes = fullest({name: _polygon_count(value) for name, value in objects.items()})
    geometries = _geometries(choose(objects, layer, "the layer"))
    check_count(len(geometries))
    labels = labels_of_features(geometries)
    yield Progress(READING)
    arcs, names = _decode(topology), labels.names
    regions = yield from read_each(
        geometries, names, lambda geometry: _checked(rings_of(geometry, "arcs"), arcs)
    )
    xy, ring_lengths = _stitch(list(chain.from_iterable(regions)), arcs)
    outlines = outlines_of(xy, ring_lengths, [len(rings) for rings in regions])
    crs = crs_name(topology)
    found = polygon_layer(
        outlines, labels, crs, lambda degrees: _collection(verbatim(), layer, arcs, names, degrees)
    )
    return replace(
        found,
        y_up=found.geographic or bool(crs) or not is_on_screen(outlines),
        topology=lambda shown: _bare(geometries, shown, regions, arcs),
        layer=layer,
        layers=tuple(objects),
        notes=notes + found.notes,
    )


def _geometries(layer: Any) -> Sequence[Any]:
    if not isinstance(layer, dict) or layer.get("type") != "GeometryCollection":
        return [layer]
    geometries = layer.get("geometries")
    return geometries if isinstance(geometries, ARRAY) else [layer]


def _polygon_count(layer: Any) -> int:
    kinds = [part.get("type") for part in _geometries(layer) if isinstance(part, dict)]
    return kinds.count("Polygon") + kinds.count("MultiPolygon")


def _decode(topology: Json) -> SharedArcs:
    """Every arc's positions, computed once, so that two neighbors get the very same floats."""
    lines = topology.get("arcs", [])
    if not isinstance(lines, ARRAY):
        raise InputError(f'"arcs" must be an array, not {quoted(lines)}')
    xy = _arc_positions(lines)
    lengths = [len(line) for line in lines]
    edges = starts(lengths)
    if (transform := topology.get("transform")) is None:
        return SharedArcs(xy, edges, np.array([[1, 1], [0, 0]], dtype=np.float64))
    with at('"transform" needs a "scale" and a "translate"'):
        members = transform if isinstance(transform, dict) else {}
        scale, shift = both = coordinates_of([[members.get("scale"), members.get("translate")]])
    with at('"arcs"'):
        return SharedArcs(finite(_summed(xy, edges) * scale + shift), edges, both, xy)


def _arc_positions(lines: Sequence[Any]) -> Floats:
    try:
        if not all(lines):
            raise InputError("an arc is empty")
        return coordinates_of(lines)
    except InputError:
        for index, line in enumerate(lines):
            with at(f"arc {index}"):
                coordinates_of([line or [None]])
        raise


def _summed(steps: Floats, edges: NDArray[np.int32]) -> Floats:
    """Running totals that start afresh with each arc."""
    if (steps != np.round(steps)).any() or np.abs(steps).sum() >= 2**53:
        # One total over all the arcs would round, and carry the error from each into the next.
        return np.concatenate([arc.cumsum(axis=0) for arc in np.split(steps, edges[1:-1])])
    totals: Floats = steps.cumsum(axis=0)
    totals -= np.repeat((totals - steps)[edges[:-1]], np.diff(edges), axis=0)
    return totals


def _checked(paths: list[Any], arcs: SharedArcs) -> list[Any]:
    count = len(arcs.starts) - 1
    for index in chain.from_iterable(paths):
        if type(index) is not int or not -count <= index < count:
            raise InputError(f"there is no arc {quoted(index)} among {counted(count, 'arc')}")
    return paths


def _stitch(paths: Sequence[Sequence[int]], arcs: SharedArcs) -> tuple[Floats, NDArray[np.int32]]:
    """The positions along some paths of arcs, end to end, and how many each path has."""
    signed = np.fromiter(chain.from_iterable(paths), dtype=np.int64)
    path_starts = starts([len(path) for path in paths])
    backward = signed < 0
    arc = np.where(backward, ~signed, signed)
    low, high = arcs.starts[arc], arcs.starts[arc + 1] - 1
    first, last = np.where(backward, high, low), np.where(backward, low, high)
    step = np.where(backward, np.int32(-1), np.int32(1))

    joined = (arcs.xy[first, :2] == arcs.xy[np.roll(last, 1), :2]).all(axis=1)
    joined[path_starts[:-1]] = False
    lengths = high - low + 1 - joined  # where two arcs meet, their common position comes once
    if lengths.sum(dtype=np.int64) > limits.CORNERS:
        raise InputError(f"the map has more corners than the limit of {limits.CORNERS:,}")
    edges = starts(lengths)
    along = np.arange(edges[-1], dtype=np.int32) - np.repeat(edges[:-1] - joined, lengths)
    rows = np.repeat(first, lengths) + np.repeat(step, lengths) * along
    return arcs.xy[rows], np.diff(edges[path_starts])


def _bare(
    geometries: Sequence[Any], names: Sequence[str], regions: Sequence[Any], arcs: SharedArcs
) -> Json:
    """A topology of these geometries' polygons and names, with only the arcs that they use."""
    used = sorted({max(arc, ~arc) for rings in regions for ring in rings for arc in ring})
    numbers = {arc: new for new, arc in enumerate(used)}
    numbers |= {~arc: ~new for arc, new in numbers.items()}
    shapes = []
    for geometry, name in zip(geometries, names):
        polygons = [
            [[numbers[arc] for arc in ring] for ring in rings]
            for rings in polygons_of(geometry, "arcs")
        ]
        kind, nested = (
            ("Polygon", polygons[0]) if len(polygons) == 1 else ("MultiPolygon", polygons)
        )
        shapes.append({"type": kind, "arcs": nested, "properties": named(name)})
    positions = arcs.xy if arcs.steps is None else arcs.steps
    transform = dict(zip(("scale", "translate"), arcs.transform.tolist()))
    return {
        "type": "Topology",
        **({} if arcs.steps is None else {"transform": transform}),
        "objects": {"map": {"type": "GeometryCollection", "geometries": shapes}},
        "arcs": (positions[arcs.starts[arc] : arcs.starts[arc + 1]] for arc in used),
    }


def _collection(
    topology: Json, layer: str, arcs: SharedArcs, names: Sequence[str], geographic: bool
) -> Json:
    arcs = arcs._replace(xy=with_heights(arcs.xy, topology.get("arcs", [])))
    chosen = topology["objects"][layer]
    members = without(topology, "type", "objects", "arcs", "transform", "bbox")
    if chosen.get("type") == "GeometryCollection":
        members |= without(chosen, "type", "geometries")
    features = []
    for index, source in enumerate(_geometries(chosen)):
        others = without(source, *NOT_FOREIGN)
        with at(place(index, names[index])):
            geometry = _geometry(source, arcs, geographic)
        features.append(feature(geometry, source.get("properties"), others))
    return feature_collection(features, members)


def _geometry(source: Json | None, arcs: SharedArcs, geographic: bool) -> Json | None:
    """The same geometry in GeoJSON. Points and lines meet their first check here."""
    if source is None or (kind := source.get("type")) is None:
        return None
    if kind == "GeometryCollection":
        members = [_geometry(member, arcs, geographic) for member in source["geometries"]]
        return {"type": kind, "geometries": [member for member in members if member]}
    member, is_multiple = "coordinates" if "Point" in kind else "arcs", kind.startswith("Multi")
    given: Any = source.get(member)
    parts = array_of(given, member) if is_multiple else [given]
    if "Polygon" in kind:
        geometry = nested_geometry([_lines(polygon, arcs) for polygon in parts], geographic)
    elif "LineString" in kind:
        geometry = line_geometry(_lines(parts, arcs), geographic)
    else:
        scale, shift = arcs.transform
        xy = coordinates_of([parts]) * scale + shift
        spots = (in_range(xy) if geographic else xy).tolist()
        points = [[*spot, *position[2:3]] for spot, position in zip(spots, parts)]
        return {"type": kind, "coordinates": points if is_multiple else points[0]}
    if is_multiple and geometry and geometry["type"] != kind:
        return {"type": kind, "coordinates": [geometry["coordinates"]]}
    return geometry


def _lines(paths: Any, arcs: SharedArcs) -> list[Floats]:
    """The positions along each path of arcs."""
    paths = [path for path in array_of(paths, "arcs") if array_of(path, "arcs")]
    return [_stitch(_checked([path], arcs), arcs)[0] for path in paths]
