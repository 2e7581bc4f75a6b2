"""Which regions a user's pins name."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from fourfold.core import InputError
from fourfold.core.errors import quoted
from fourfold.core.words import TOLD_OF_A_KIND
from fourfold.formats.maps.layer import Layer
from fourfold.maps.regions import Map


class Match(NamedTuple):
    """A region that a key may mean, because the key is `what` of it: its index, ID or name."""

    region: int
    what: str
    label: str


def pins_on_graph(keys: list[Any], pins: Mapping[Any, int]) -> dict[int, int]:
    """The pins by index, where the regions go by these keys."""
    index = {key: number for number, key in enumerate(keys) if key in pins} if pins else {}
    for key in pins:
        if key not in index:
            raise InputError(f"a pin names {quoted(key)}, which is no region of the map")
    return {index[key]: color for key, color in pins.items()}


def pins_on_layer(
    layer: Layer, pins: Iterable[tuple[Any, int]], regions: Map
) -> tuple[dict[int, int], list[str]]:
    """The pins by index, and a note on each whose key could have meant another region.

    A key is an index, or else an ID, or else a name, or else an owner.
    """
    pins = [(str(key).strip(), color) for key, color in pins]
    labels = _labels(layer, regions) if pins else {}
    pinned: dict[int, int] = {}
    notes = []
    for key, color in pins:
        matches = labels.get(_loosely(key), [])
        chosen = _by_index(layer, key) or _by_label(matches, key)
        region = _named(regions.names, chosen.region)
        fellows = regions.holdings.fellows(chosen.region)
        if pinned.setdefault(chosen.region, color) != color:
            raise InputError(f"{quoted(key)} means {region}, pinned to another color already")
        if other := next((match for match in matches if match.region not in fellows), None):
            notes.append(
                f"Pinned {region}, whose {chosen.what} is {chosen.label}, "
                f"and not {_named(regions.names, other.region)}, "
                f"whose {other.what} is {other.label}."
            )
    return pinned, notes


def _labels(layer: Layer, regions: Map) -> dict[str, list[Match]]:
    """Every ID, then every name and then every owner, under its loose spelling."""
    labels = defaultdict(list)
    columns = {"ID": layer.ids, "name": regions.names}
    if layer.names != regions.names:
        columns["usual name"] = layer.names
    for what, column in columns.items():
        for region, label in enumerate(column):
            if label:
                labels[_loosely(label)].append(Match(region, what, label))
    for region in regions.holdings.first if regions.owners else ():
        if owner := regions.owners[region]:
            labels[_loosely(owner)].append(Match(region, "owner", owner))
    return labels


def _loosely(label: str) -> str:
    """Whoever types 6 may be thinking of the ID 06."""
    return label.casefold().lstrip("0")


def _by_index(layer: Layer, key: str) -> Match | None:
    is_index = key.isdecimal() and len(key) < 10 and str(int(key)) == key
    return Match(int(key), "index", key) if is_index and int(key) < layer.count else None


def _by_label(matches: list[Match], key: str) -> Match:
    exact = [match for match in matches if match.label.casefold() == key.casefold()]
    if not exact:
        raise InputError(f"no region has the index, ID or name {quoted(key)}")
    rivals = [str(match.region) for match in exact if match.what == exact[0].what]
    if len(rivals) > 1:
        indices = ", ".join(rivals[:TOLD_OF_A_KIND]) + ", …" * (len(rivals) > TOLD_OF_A_KIND)
        raise InputError(f"{quoted(key)} names several regions; give an index: {indices}")
    return exact[0]


def _named(names: Sequence[str], region: int) -> str:
    name = names[region] if names else ""
    return f"region {region} ({quoted(name)})" if name else f"region {region}"
