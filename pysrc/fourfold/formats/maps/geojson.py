"""GeoJSON (RFC 7946), and the looser shapes that it comes in."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from fourfold.core import InputError, Progress, Search
from fourfold.core.errors import quoted
from fourfold.core.words import at
from fourfold.formats.jsontext import Json
from fourfold.formats.maps.crs import crs_members, crs_name
from fourfold.formats.maps.geometries import (
    WITHOUT_AREA,
    coordinates_of,
    outlines_of,
    polygon_geometry,
    rings_of,
    with_heights,
)
from fourfold.formats.maps.layer import (
    ARRAY,
    BATCH,
    READING,
    Layer,
    check_count,
    feature,
    feature_collection,
    labels_of_features,
    place,
    polygon_layer,
    without,
)
from fourfold.formats.maps.lifting import Lifted
from fourfold.geometry.outlines import Floats

GEOMETRIES = ("Polygon", "MultiPolygon", "GeometryCollection", *WITHOUT_AREA)
CRS_TYPES = ("name", "link", "EPSG")
LOOSE = "loose_rings"
"""With this member, a region's rings are all in one Polygon, in any order and winding."""


def read_geojson(
    document: Any, verbatim: Callable[[], Any], lifted: Lifted | None = None
) -> Search[Layer]:
    """The layer of a parsed document, and of any rings that were lifted out of its text.

    `verbatim` gives the whole document again, with its numbers as typed.
    """
    collection = _as_collection(document)
    features = collection["features"]
    check_count(len(features))
    labels = labels_of_features(features)
    blocks: list[Floats] = []
    ring_lengths: list[int] = []
    ring_counts: list[int] = []
    for start in range(0, len(features), BATCH):
        yield Progress(READING, start / len(features))
        regions, xy = _read_batch(features[start : start + BATCH], start, labels.names)
        blocks.append(xy)
        ring_lengths += [len(ring) for rings in regions for ring in rings]
        ring_counts += map(len, regions)
    xy = np.concatenate(blocks)
    if lifted:
        xy, ring_lengths = lifted.restore(xy, ring_lengths)
    outlines = outlines_of(xy, ring_lengths, ring_counts)
    crs = crs_name(collection) or crs_name(features[0])
    return polygon_layer(
        outlines, labels, crs, lambda geographic: _tidied(_as_collection(verbatim()), geographic)
    )


def _tidied(collection: Json, geographic: bool) -> Json:
    """A collection as it was typed, unless its rings are loose."""
    if LOOSE not in collection:
        return collection
    features = (
        {**each, "geometry": _tidy(each.get("geometry"), geographic)}
        for each in collection["features"]
    )
    members = without(collection, LOOSE, "crs", "features")
    return feature_collection(features, members | crs_members(crs_name(collection), geographic))


def _tidy(geometry: Any, geographic: bool) -> Any:
    rings = [
        with_heights(coordinates_of([ring]), [ring]) for ring in rings_of(geometry, "coordinates")
    ]
    return polygon_geometry(rings, geographic) or geometry


def _read_batch(
    features: Sequence[Json], start: int, names: Sequence[str]
) -> tuple[list[list[Any]], Floats]:
    """Read many features at once, and only on a fault one by one, to learn whose it is."""
    try:
        return _read(features)
    except InputError:
        for index, suspect in enumerate(features, start):
            with at(place(index, names[index])):
                _read([suspect])
        raise


def _read(features: Sequence[Json]) -> tuple[list[list[Any]], Floats]:
    regions = [rings_of(_geometry(feature), "coordinates") for feature in features]
    return regions, coordinates_of([ring for rings in regions for ring in rings])


def _geometry(feature: Json) -> Any:
    if "geometry" not in feature and feature.get("type") != "Feature":
        raise InputError(f'"type" must be "Feature", not {quoted(feature.get("type"))}')
    geometry = feature.get("geometry")
    return getattr(geometry, "__geo_interface__", geometry)


def _as_collection(document: Any) -> Json:
    """The map as a FeatureCollection. A "crs" among its features goes where it belongs."""
    collection = _gathered(document)
    strays = [item for item in collection["features"] if _is_crs(item)]
    if not strays:
        return collection
    features = [item for item in collection["features"] if not _is_crs(item)]
    members = {"crs": strays[0].get("crs", strays[0])} | without(collection, "features")
    return feature_collection(features, members)


def _is_crs(item: Any) -> bool:
    if not isinstance(item, dict) or "geometry" in item:
        return False
    return item.get("type") in CRS_TYPES or [*item] == ["crs"]


def _gathered(document: Any) -> Json:
    if isinstance(document, ARRAY):
        return feature_collection([part for item in document for part in _features_in(item)])
    if not isinstance(document, dict):
        raise InputError(f"a map must be GeoJSON or TopoJSON, not {quoted(document)}")
    kind = document.get("type")
    if kind == "FeatureCollection" or (kind is None and "features" in document):
        features = _as_features(document, "features")
        return {"type": None, **document} | feature_collection(features)
    if kind == "GeometryCollection":
        features = _as_features(document, "geometries")
        return feature_collection(features, without(document, "type", "geometries"))
    if kind == "Feature" or kind in GEOMETRIES:
        crs = {"crs": document["crs"]} if "crs" in document else {}
        return feature_collection([_as_feature(document)], crs)
    found = 'it has no "type"' if kind is None else f'its "type" is {quoted(kind)}'
    raise InputError(f"this JSON is neither GeoJSON nor TopoJSON: {found}")


def _features_in(item: Any) -> list[Any]:
    if isinstance(item, dict) and item.get("type") == "FeatureCollection":
        crs = [{"crs": item["crs"]}] if "crs" in item else []
        return crs + _as_features(item, "features")
    return [_as_feature(item)]


def _as_features(document: Json, member: str) -> list[Any]:
    if not isinstance(items := document.get(member), ARRAY):
        raise InputError(f'"{member}" must be an array, not {quoted(items)}')
    return [_as_feature(item) for item in items]


def _as_feature(item: Any) -> Any:
    item = getattr(item, "__geo_interface__", item)
    is_bare = item is None or (isinstance(item, dict) and item.get("type") in GEOMETRIES)
    return feature(item, {}) if is_bare else item
