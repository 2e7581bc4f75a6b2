"""Whether coordinates are degrees, pixels or neither, from what the file says and how they look."""

import re
from typing import Any, NamedTuple

import numpy as np

from fourfold.core.words import counted
from fourfold.formats.maps.epsg import is_geographic_code
from fourfold.formats.maps.layer import Json
from fourfold.geometry.antimeridian import short_cuts, successors
from fourfold.geometry.outlines import Outlines

SLACK = 0.5  # degrees by which rounding may pass a pole or the antimeridian
LONGEST_HOP = 50  # degrees, of an edge across the antimeridian in a file with no stated system
PLANE = 'LOCAL_CS["Plane",UNIT["unknown",1]]'
PROJECTED = re.compile(r"PROJCS|PROJCRS|LOCAL_CS|ENGCRS|Projection\s++(?!GEO)", re.IGNORECASE)
GEOGRAPHIC = re.compile(r"GEOGCS|GEO[GD]CRS|CRS:?(84|83|27)|longlat|GEOGRAPHIC", re.IGNORECASE)
CODE = re.compile(r"(?:EPSG|ESRI)(?::[\d.]*:|/\d/|[:/ ])(\d{4,6})(?:/\w*)*$", re.IGNORECASE)
WGS_84 = re.compile(
    r"CRS:?84|EPSG\D+(4326|4979)$|(DATUM|ENSEMBLE)\W+(D_)?(WGS|World.Geodetic.System)[ _]?(19)?84",
    re.IGNORECASE,
)
WKT_AUTHORITY = re.compile(r'(?:AUTHORITY|ID)\["EPSG",\s*"?(\d{4,6})"?\]\s*\]\s*$')


class Units(NamedTuple):
    """Whether coordinates are degrees, with a note if that is a guess which borders hang on."""

    geographic: bool
    notes: tuple[str, ...] = ()


def crs_name(document: Json) -> str:
    """The name in a "crs" member, as GeoJSON had it until 2016 and GDAL still writes it."""
    crs: Any = document.get("crs")
    if isinstance(crs, dict) and isinstance(properties := crs.get("properties"), dict):
        code = properties.get("code")
        crs = properties.get("name") or (f"EPSG:{code}" if code else properties.get("href"))
    return crs if isinstance(crs, str) else ""


def crs_member(crs: str) -> Json:
    """A "crs" member for a name, or for the text of a .prj file: its EPSG code if it has one."""
    code = WKT_AUTHORITY.search(crs)
    if code and is_geographic_code(int(code[1])) == is_geographic(crs):
        crs = f"urn:ogc:def:crs:EPSG::{code[1]}"
    return {"type": "name", "properties": {"name": crs}}


def crs_members(crs: str, geographic: bool) -> Json:
    """What GeoJSON must say of its system: nothing for WGS 84, which goes without saying."""
    return {"crs": crs_member(crs)} if crs and not (geographic and WGS_84.search(crs)) else {}


def is_geographic(crs: str) -> bool | None:
    """Whether a name or WKT stands for longitude and latitude. None if it does not tell."""
    if PROJECTED.search(crs):
        return False
    if code := CODE.search(crs):
        return is_geographic_code(int(code[1]))
    return True if GEOGRAPHIC.search(crs) else None


def read_units(outlines: Outlines, crs: str) -> Units:
    """Whether the coordinates are longitude and latitude. `crs` is a name, WKT, or empty."""
    if not len(outlines.xy):
        return Units(False)
    (x0, y0), (x1, y1) = outlines.xy.min(axis=0).tolist(), outlines.xy.max(axis=0).tolist()
    if max(-y0, y1) > 90 + SLACK or max(-x0, x1) > 360 + SLACK:
        return Units(False)
    if (stated := is_geographic(crs)) is not None:
        return Units(stated)
    if x1 - x0 > 360 + 2 * SLACK:  # wrapped around a globe, it would overlap itself
        return Units(False)
    # Whole numbers are a drawing on graph paper, unless they span the globe.
    if (outlines.xy == np.round(outlines.xy)).all() and (x1 - x0 <= 180 or max(-x0, x1) > 180):
        return Units(False)
    return _by_wide_edges(outlines) if x1 - x0 > 180 else Units(True)


def _by_wide_edges(outlines: Outlines) -> Units:
    """On a globe, an edge over 180 wide is a short hop across the antimeridian, or it is wrong."""
    x, following = outlines.xy[:, 0], successors(outlines)
    widths = abs(x[following] - x)
    wide = widths[short_cuts(widths, following)]
    if not len(wide):
        return Units(True)
    if wide.min() < 360 - LONGEST_HOP:
        note = (
            f"Took the map as flat, not as longitude and latitude: an edge is {wide.min():g} wide."
        )
        return Units(False, (note,))
    edges = counted(len(wide), "edge")
    note = f"Took the map as longitude and latitude, with {edges} across the antimeridian."
    return Units(True, (note,))


def flat_members(outlines: Outlines) -> Json:
    """A "crs" member for a flat map, if without one its two sides might be joined up."""
    x0, _, x1, _ = outlines.bounds()
    at_risk = x1 - x0 >= 360 - LONGEST_HOP and read_units(outlines, "").geographic
    return {"crs": crs_member(PLANE)} if at_risk else {}


def is_on_screen(outlines: Outlines) -> bool:
    """Whether a projected topology is in pixels, with y down.

    It is if it has a screen's size, and its shells, which TopoJSON's tools
    wind clockwise, seem to run the other way.
    """
    x0, y0, x1, y1 = outlines.bounds()
    if not (min(x0, y0) > -500 and 100 < max(x1, y1) < 5000):
        return False
    following = successors(outlines)
    x, y = outlines.xy.T
    return bool((x * y[following] - x[following] * y).sum() > 0)
