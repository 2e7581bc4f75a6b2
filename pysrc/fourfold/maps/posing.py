"""From the library's arguments to a map with its names, owners, pins and earlier colors."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

from fourfold.core import InputError, Search
from fourfold.core.errors import quoted
from fourfold.core.words import at
from fourfold.formats.maps.layer import Layer
from fourfold.formats.maps.reading import path_text
from fourfold.maps.fields import field_named, field_text, values_of
from fourfold.maps.graphs import as_graph, as_layer
from fourfold.maps.keeping.changes import Preferences, own_preferences, preferences_from
from fourfold.maps.keeping.earlier import Earlier, of_layer, read_earlier
from fourfold.maps.pins import pins_on_graph, pins_on_layer
from fourfold.maps.regions import Map
from fourfold.maps.scene import Looks
from fourfold.maps.sources import survey

Field: TypeAlias = str | Mapping[Any, Any] | Iterable[Any]
"""A field's name, or its values: by region, or in order."""


class Posed(NamedTuple):
    """The regions' keys, their map, the pins by index, and the layer unless it is a graph."""

    keys: list[Any]
    regions: Map
    pins: dict[int, int]
    layer: Layer | None
    source: Any = None


def pose(
    source: Any,
    pins: Any,
    layer: str | None,
    adjacency: str,
    tolerance: float | None,
    labels: Field | None,
    group: Field | None,
) -> Search[Posed]:
    """The map of anything that the library takes."""
    if not hasattr(pins, "items"):
        raise InputError(f"the pins must map regions to colors, not {quoted(pins)}")
    found = yield from as_layer(source, layer)
    if found is None:
        keys, regions = as_graph(source)
    else:
        keys, regions = list(range(found.count)), (yield from survey(found, adjacency, tolerance))
    plain = Posed(keys, regions, {}, found, source)
    if labels is not None:
        with at("labels"):
            regions = replace(regions, names=_values(plain, labels), labeled=True)
    if group is not None:
        with at("group"):
            owners = _values(plain, group)
        names = regions.names or tuple(map(str, keys))
        regions = replace(regions, names=names, owners=owners if any(owners) else ())
    if found is None:
        return plain._replace(regions=regions, pins=pins_on_graph(keys, dict(pins.items())))
    pinned, doubts = pins_on_layer(found, pins.items(), regions)
    return plain._replace(regions=replace(regions, notes=(*regions.notes, *doubts)), pins=pinned)


def _values(posed: Posed, field: Field) -> tuple[str, ...]:
    """A graph's fields are its nodes' attributes, and `name` for their keys."""
    if not isinstance(field, str):
        return tuple(map(field_text, in_order(field, posed.keys, posed.regions, "value")))
    if posed.layer:
        return values_of(posed.layer, field)
    nodes = getattr(posed.source, "nodes", None)
    tables = [{"name": key, **(nodes[key] if nodes else {})} for key in posed.keys]
    chosen = field_named([*dict.fromkeys(str(name) for row in tables for name in row)], field)
    return tuple(field_text(table.get(chosen)) for table in tables)


def in_order(given: Any, keys: list[Any], regions: Map, noun: str = "color") -> list[Any]:
    """Each region's entry. A mapping may know a region by its key, or by a name that is its own.

    A series with an entry for each region, under an index of other numbers, is taken in order.
    """
    is_column = hasattr(given, "iloc") and regions.names and given.index.dtype.kind in "iu"
    if not hasattr(given, "items") or (is_column and noun != "color"):
        listed = list(given) if isinstance(given, Iterable) else None
        if listed is None or len(listed) != len(keys):
            raise InputError(f"expected a {noun} for each of {len(keys):,} regions")
        return listed
    uses = Counter(regions.names)
    places = {name: place for place, name in enumerate(regions.names) if uses[name] == 1}
    places |= {key: place for place, key in enumerate(keys)}
    found = [None] * len(keys)
    for key, value in given.items():
        if key not in places:
            whole = "the coloring" if noun == "color" else "it"
            raise InputError(f"{whole} has {quoted(key)}, which is no region of the map")
        found[places[key]] = value
    return found


def earlier_of(keys: list[Any], regions: Map, colors: Sequence[int]) -> Earlier:
    """One of the library's own results."""
    names, geographic = regions.names or tuple(map(field_text, keys)), bool(regions.projection)
    return Earlier(list(map(str, colors)), names, regions.ids, (), regions.outlines, geographic)


def preferences_of(
    posed: Posed, keep: Any, field: str | None, match: str | None, looks: Looks
) -> Search[tuple[Preferences, Looks]]:
    """The colors to keep, and the looks that they had."""
    with at("match"):
        if match and keep is None:
            raise InputError("it needs `keep`, for the result to match with")
        chosen = _values(posed, match) if match else ()
    with at("keep"):
        if keep is None:
            return own_preferences(_values(posed, field or ""), looks)
        regions = posed.regions
        regions = replace(regions, names=regions.names or tuple(map(field_text, posed.keys)))
        if isinstance(keep, str | os.PathLike):
            path = os.fspath(keep)
            with at(path):
                text = path_text(path)
                own = posed.layer.layer if posed.layer else None
                keep = yield from read_earlier(text, field, match, own)
        elif not isinstance(keep, Earlier) and (layer := (yield from as_layer(keep, None))):
            keep = of_layer(layer, field, match)
        if isinstance(keep, Earlier):
            return (yield from preferences_from(keep, regions, posed.layer, chosen, looks))
        if isinstance(keep, Mapping):  # Regions may have gone since.
            known = {*posed.keys, *regions.names}
            keep = {key: color for key, color in keep.items() if key in known}
        return own_preferences(
            list(map(field_text, in_order(keep, posed.keys, regions, "value"))), looks
        )
