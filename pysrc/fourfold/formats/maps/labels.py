"""Which of a map's properties are its regions' names, and which their IDs."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from numbers import Real
from typing import Any, NamedTuple

from fourfold.core import InputError
from fourfold.formats.maps.layer import place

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
    """Each region's name and ID, and the names of all the properties."""

    names: tuple[str, ...]
    ids: tuple[str, ...]
    properties: tuple[str, ...]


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
    return Labels(tuple(names), tuple(ids), tuple(keys))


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
