"""Esri JSON, as ArcGIS and its servers write it, turned into GeoJSON with loose rings."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from fourfold.core import InputError, Search
from fourfold.core.words import at
from fourfold.formats.jsontext import Json
from fourfold.formats.maps.crs import code_name, crs_member
from fourfold.formats.maps.geojson import LOOSE, read_geojson
from fourfold.formats.maps.geometries import array_of, coordinates_of, with_heights
from fourfold.formats.maps.layer import ARRAY, Layer, feature, feature_collection, place

KINDS = {"rings": "Polygon", "paths": "MultiLineString", "points": "MultiPoint"}
PARTIAL = "The server that wrote this file stopped at its limit, so some regions are missing."


def feature_set(document: Any) -> Json | None:
    """The feature set that a document is or holds, if it is Esri JSON."""
    if isinstance(document, ARRAY):
        document = {"features": document}
    if not isinstance(document, dict) or document.get("type") == "FeatureCollection":
        return None
    if _is_feature(document):
        return {"features": [document]}
    if isinstance(features := document.get("features"), ARRAY):
        return document if any(map(_is_feature, features)) else None
    layers = document["layers"] if isinstance(document.get("layers"), ARRAY) else ()
    inner = [document.get("featureSet"), document.get("featureCollection"), *layers]
    found = filter(None, map(feature_set, inner))
    return max(found, key=_polygon_count, default=None)


def read_esri(features: Json, verbatim: Callable[[], Json]) -> Search[Layer]:
    """The layer of a feature set. `verbatim` gives it again, with its numbers as typed."""
    layer = yield from read_geojson(_as_geojson(features), lambda: _as_geojson(verbatim()))
    is_partial = features.get("exceededTransferLimit")
    return replace(layer, notes=(PARTIAL, *layer.notes)) if is_partial else layer


def _as_geojson(features: Json) -> Json:
    """The same features. Attributes become properties, heights stay and measures go."""
    items = [{"geometry": item} if _has(item, "rings") else item for item in features["features"]]
    converted = []
    for index, item in enumerate(items):
        with at(place(index, "")):
            if not isinstance(item, dict):
                raise InputError("must be an object")
            geometry = _geometry(item.get("geometry"), features)
        converted.append(feature(geometry, item.get("attributes")))
    holders = [features, *(item.get("geometry") for item in items)]
    crs = next(filter(None, map(_crs, holders)), "")
    return feature_collection(converted, {LOOSE: True} | ({"crs": crs_member(crs)} if crs else {}))


def _has(item: Any, *members: str) -> bool:
    return isinstance(item, dict) and any(member in item for member in members)


def _is_feature(item: Any) -> bool:
    shape = item.get("geometry", item) if isinstance(item, dict) else None
    return _has(shape, *KINDS, "curveRings", "x") and not _has(shape, "coordinates", "features")


def _polygon_count(features: Json) -> int:
    return sum(
        _has(item, "geometry") and _has(item["geometry"], "rings") for item in features["features"]
    )


def _crs(holder: Any) -> str:
    reference = holder.get("spatialReference") if isinstance(holder, dict) else None
    if not isinstance(reference, dict):
        return ""
    code = reference.get("latestWkid") or reference.get("wkid")
    if not isinstance(code, int):
        return str(reference.get("wkt") or reference.get("wkt2") or "")
    return code_name(code)


def _geometry(shape: Any, features: Json) -> Json | None:
    if _has(shape, "curveRings"):
        raise InputError("this Esri JSON has true curves: export it with the curves densified")
    if _has(shape, "x") and isinstance(shape["x"], int | float):
        position = [shape[axis] for axis in "xyz" if shape.get(axis) is not None]
        return {"type": "Point", "coordinates": _path([position], features)[0]}
    member = next((member for member in KINDS if _has(shape, member)), None)
    if member is None:
        return None
    parts, layout = array_of(shape[member], member), features | shape
    paths = [_path(path, layout) for path in ([parts] if member == "points" else parts)]
    return {"type": KINDS[member], "coordinates": paths[0] if member == "points" else paths}


def _path(positions: Any, layout: Json) -> list[Any]:
    """With a "transform", each position but the first is a step on a grid from the one before."""
    xy = coordinates_of([positions])
    if isinstance(transform := layout.get("transform"), dict):
        scale, shift = coordinates_of([[transform.get("scale"), transform.get("translate")]])
        if transform.get("originPosition", "upperLeft") == "upperLeft":
            scale[1] *= -1
        xy = xy.cumsum(axis=0) * scale + shift
    if layout.get("hasZ") or not layout.get("hasM"):
        xy = with_heights(xy, [positions])
    path: list[Any] = (xy[:, :2] if np.isnan(xy).any() else xy).tolist()
    return path
