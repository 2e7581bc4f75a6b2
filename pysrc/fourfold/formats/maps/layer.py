"""What every map reader gives, and how they all find the names and IDs of its regions."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from numbers import Real
from typing import Any, NamedTuple, TypeVar

import numpy as np

from fourfold.core import InputError, Progress, Search, limits
from fourfold.core.errors import quoted
from fourfold.core.words import counted
from fourfold.formats.jsontext import Json
from fourfold.formats.maps.crs import read_units
from fourfold.geometry.graphs import Graph
from fourfold.geometry.outlines import Outlines

T = TypeVar("T")
ARRAY = (list, tuple)
READING = "Reading the map"
BATCH = 256  # regions read between two signs of life
NOUNS = {"Polygon": "regions", "Point": "points"}  # the kinds of geometry that a reader may seek

Column = Callable[[str], Sequence[Any]]

# Best first. Each must match the whole of a property's name, in any letter case.
NAME_LIKE = (
    r"name",
    r"name_?(en|long|lsad)?\d{0,2}|admin|nom|nombre|nome|naam|namn|navn|nazwa|title|label",
    r"(?!(file|layer|var|nl)_?name).*(name|_nam|_nm|\dnm)|name.*",
    r"neighbou?rhood|district|county|province|state|region|country",
)

ID_LIKE = (
    r"id",
    r"geo_?id\d*|fips|iso_?a3|iso|code",
    r"fid|gid|objectid|polyid|areakey|.*_id|.*fips|.*code|id_.*",
)

UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")


class Labels(NamedTuple):
    """Each region's name and ID, the names of all the properties, and each one's values."""

    names: tuple[str, ...]
    ids: tuple[str, ...]
    properties: tuple[str, ...]
    column: Column


@dataclass(frozen=True)
class Layer:
    """The regions of a map file, in file order and in the file's own coordinates.

    `stated` is who borders whom, if the file says so. `layer` is the one
    chosen from `layers`. `properties` names those that any region has, and `column` gives
    one's value in each region.
    `collection` makes the same map as a GeoJSON FeatureCollection, whose
    features may be an iterator. `crs` is a name or WKT, if the file gives one.
    `topology` makes a layer from TopoJSON into a topology of its polygons and these names.
    `geopackage` gives the GeoPackage that it came from, with a column of this name and values.
    """

    count: int
    outlines: Outlines | None = field(repr=False)
    names: tuple[str, ...] = field(repr=False)
    ids: tuple[str, ...] = field(repr=False)
    collection: Callable[[], Json] = field(repr=False, compare=False)
    properties: tuple[str, ...] = ()
    column: Column = field(default=lambda _: (), repr=False, compare=False)
    stated: Graph | None = field(default=None, repr=False)
    crs: str = ""
    geographic: bool = False
    y_up: bool = True
    topology: Callable[[Sequence[str]], Json] | None = field(
        default=None, repr=False, compare=False
    )
    geopackage: Callable[[str, Sequence[int | None]], bytes] | None = field(
        default=None, repr=False, compare=False
    )
    layer: str | None = None
    layers: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def feature(geometry: Any, properties: Any, members: Mapping[str, Any] = {}) -> Json:
    """A GeoJSON Feature."""
    return {"type": "Feature", **members, "properties": properties, "geometry": geometry}


def feature_collection(features: Iterable[Json], members: Mapping[str, Any] = {}) -> Json:
    """A GeoJSON FeatureCollection."""
    return {"type": "FeatureCollection", **members, "features": features}


def polygon_layer(
    outlines: Outlines, labels: Labels, crs: str, collection: Callable[[bool], Json]
) -> Layer:
    """The layer of a file of shapes. `collection` is told whether they proved to be degrees."""
    geographic, guesses = read_units(outlines, crs)
    return Layer(
        count=len(labels.names),
        outlines=outlines,
        collection=lambda: collection(geographic),
        crs=crs,
        geographic=geographic,
        notes=guesses + _ringless_notes(outlines, labels.names),
        **labels._asdict(),
    )


def read_each(
    items: Sequence[Any], names: Sequence[str], read: Callable[..., T], task: str = READING
) -> Search[list[T]]:
    """What `read` makes of each region's item. A complaint names the region."""
    found = []
    for index, item in enumerate(items):
        if index % BATCH == 0:
            yield Progress(task, index / len(items))
        try:
            found.append(read(item))
        except InputError as error:
            raise InputError(f"{place(index, names[index])}: {error}") from None
    return found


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


def check_count(count: int, kind: str = "Polygon") -> None:
    """Refuse a map with no regions, or with too many; or a layer with too many points."""
    if kind == "Point":
        if count > limits.POINTS:
            raise InputError(f"there are more points than the limit of {limits.POINTS:,}")
    elif count == 0:
        raise InputError("the map has no regions")
    elif count > limits.REGIONS:
        raise InputError(f"the map has more regions than the limit of {limits.REGIONS:,}")


def refuse_layer(layer: str | None) -> None:
    """Refuse the choice of a layer in a file that has none."""
    if layer is not None:
        raise InputError(f"there is no layer {quoted(layer)}: this file has no layers")


def require_polygons(layer: Layer) -> Layer:
    """The layer, unless it is neither a graph nor has a single polygon."""
    if layer.outlines is not None and not len(layer.outlines.xy):
        which = f"the layer {quoted(layer.layer)}" if len(layer.layers) > 1 else "this file"
        raise InputError(f"{which} has no polygons: its features are points, lines or empty")
    return layer


def place(index: int, name: str) -> str:
    """A feature as a message names it.

    >>> place(3, "Utah"), place(3, "")
    ("feature 3 ('Utah')", 'feature 3')
    """
    return f"feature {index} ({quoted(name)})" if name else f"feature {index}"


def _ringless_notes(outlines: Outlines, names: tuple[str, ...]) -> tuple[str, ...]:
    """A note on the regions whose geometry is null, a point or a line."""
    ringless = np.flatnonzero(np.diff(outlines.region_starts) == 0).tolist()
    if not ringless:
        return ()
    first = place(ringless[0], names[ringless[0]])
    others = f" and {len(ringless) - 1:,} more" if len(ringless) > 1 else ""
    regions = counted(len(ringless), "region")
    return (f"Kept {regions} with no polygon, and so no neighbors: {first}{others}.",)


def fullest(polygons: Mapping[str, int], noun: str = "regions") -> tuple[str, tuple[str, ...]]:
    """The first layer with the most polygons, and a note if there was a choice."""
    chosen = max(polygons, key=polygons.__getitem__)
    if len(polygons) == 1:
        return chosen, ()
    others = ", ".join(quoted(name) for name in polygons if name != chosen)
    return chosen, (f"Took the layer {quoted(chosen)}, which has the most {noun}, not {others}.",)


def labels_of_features(features: Sequence[Any]) -> Labels:
    """The labels of GeoJSON features or of TopoJSON geometries."""
    rows = [_properties(index, feature) for index, feature in enumerate(features)]
    keys = [key for key in dict.fromkeys(chain.from_iterable(rows)) if isinstance(key, str)]
    ids = [feature.get("id") for feature in features]
    return labels_of_table(keys, lambda key: [row.get(key) for row in rows], ids)


def labels_of_table(keys: Sequence[str], column: Column, own_ids: Sequence[Any]) -> Labels:
    """The labels in a table. A region's own ID, unless it is None, outranks any column."""
    ids = [label_of(value) for value in own_ids]
    if not all(ids):
        ids = _filled(ids, _best(ID_LIKE, keys, column))
    names = _filled(_best(NAME_LIKE, keys, column) or ids, ids)
    return Labels(tuple(names), tuple(ids), tuple(keys), column)


def _properties(index: int, feature: Any) -> Mapping[Any, Any]:
    if not isinstance(feature, dict):
        raise InputError(f"{place(index, '')}: must be an object")
    properties = feature.get("properties") or {}  # PHP writes an empty object as []
    if not isinstance(properties, dict | Mapping):
        where = place(index, label_of(feature.get("id")))
        raise InputError(f'{where}: "properties" must be an object or null')
    return properties


def _best(patterns: Iterable[str], keys: Sequence[str], column: Column) -> list[str]:
    """Among the columns that fit the earliest pattern, the one that tells most regions apart."""
    for pattern in patterns:
        fitting = [key for key in keys if re.fullmatch(pattern, key, re.IGNORECASE)]
        columns = ([label_of(value) for value in column(key)] for key in fitting)
        best: list[str] = max(columns, key=lambda labels: len(set(labels) - {""}), default=[])
        if any(best):
            return best
    return []


def _filled(labels: list[str], spares: list[str]) -> list[str]:
    return [label or spare for label, spare in zip(labels, spares)] if spares else labels


def label_of(value: Any) -> str:
    """A value as a name on one line. Only text and numbers make one."""
    if isinstance(value, str):
        return (value if value.isprintable() else UNPRINTABLE.sub(" ", value)).strip()
    if isinstance(value, Real) and value == value:  # NaN is not equal to itself
        return str(value).removesuffix(".0")
    return ""
