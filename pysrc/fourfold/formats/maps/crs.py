"""Whether coordinates are degrees, pixels or neither, from what the file says and how they look."""

import re
from typing import Any

import numpy as np

from fourfold.formats.maps.layer import Json
from fourfold.maps.regions import Outlines

SLACK = 0.5  # degrees by which rounding may pass a pole or the antimeridian
GEOGRAPHIC_CODES = {*range(4000, 5000), 3824, 6318, 6365, 6668, 6706, 7844}
PROJECTED = re.compile(r"PROJCS|PROJCRS|LOCAL_CS|ENGCRS|Projection\s+(?!GEO)", re.IGNORECASE)
GEOGRAPHIC = re.compile(r"GEOGCS|GEO[GD]CRS|CRS:?(84|83|27)|longlat|GEOGRAPHIC", re.IGNORECASE)
EPSG = re.compile(r"EPSG(?::[\d.]*:|/\d/|:)(\d{4,6})$", re.IGNORECASE)
WKT_AUTHORITY = re.compile(r'(?:AUTHORITY|ID)\["EPSG",\s*"?(\d{4,6})"?\]\s*\]\s*$')


def crs_name(document: Json) -> str:
    """The name in a "crs" member, as GeoJSON had it until 2016 and GDAL still writes it."""
    crs: Any = document.get("crs")
    if isinstance(crs, dict) and isinstance(properties := crs.get("properties"), dict):
        crs = properties.get("name") or f"EPSG:{properties.get('code')}"
    return crs if isinstance(crs, str) else ""


def crs_member(wkt: str) -> Json:
    """A "crs" member for the text of a .prj file: its EPSG code if it has one, or else itself."""
    code = WKT_AUTHORITY.search(wkt)
    name = f"urn:ogc:def:crs:EPSG::{code[1]}" if code else wkt
    return {"type": "name", "properties": {"name": name}}


def is_geographic(outlines: Outlines, crs: str) -> bool:
    """Whether the coordinates are longitude and latitude. `crs` is a name, WKT, or empty."""
    if not len(outlines.xy):
        return False
    (x0, y0), (x1, y1) = outlines.xy.min(axis=0).tolist(), outlines.xy.max(axis=0).tolist()
    if max(-y0, y1) > 90 + SLACK or max(-x0, x1) > 360 + SLACK or PROJECTED.search(crs):
        return False
    if code := EPSG.search(crs):
        return int(code[1]) in GEOGRAPHIC_CODES
    if GEOGRAPHIC.search(crs) or (outlines.xy != np.round(outlines.xy)).any():
        return True
    # Whole numbers are a drawing on graph paper, unless they span the globe.
    return bool(x1 - x0 > 180 and max(-x0, x1) <= 180)


def is_on_screen(outlines: Outlines) -> bool:
    """Whether a projected topology is in pixels, with y down.

    It is if it has a screen's size, and its shells, which TopoJSON's tools
    wind clockwise, seem to run the other way.
    """
    x0, y0, x1, y1 = outlines.bounds()
    if not (min(x0, y0) > -500 and 100 < max(x1, y1) < 5000):
        return False
    following = np.arange(1, len(outlines.xy) + 1, dtype=np.int64)
    following[outlines.ring_starts[1:] - 1] = outlines.ring_starts[:-1]
    x, y = outlines.xy.T
    return bool((x * y[following] - x[following] * y).sum() > 0)
