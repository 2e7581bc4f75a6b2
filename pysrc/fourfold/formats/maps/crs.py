"""Whether coordinates are degrees, pixels or neither, from what the file says and how they look."""

import re
from typing import Any, NamedTuple

import numpy as np

from fourfold.core.words import counted
from fourfold.formats.jsontext import Json
from fourfold.formats.maps.wide import goes_the_long_way
from fourfold.geometry.antimeridian import short_cuts
from fourfold.geometry.outlines import Outlines, successors

SLACK = 0.5  # degrees by which rounding may pass a pole or the antimeridian
LONGEST_HOP = 50  # degrees, of an edge across the antimeridian in a file with no stated system
PLANE = 'LOCAL_CS["Plane",UNIT["unknown",1]]'
CRS_84 = "urn:ogc:def:crs:OGC:1.3:CRS84"
PROJECTED = re.compile(r"PROJCS|PROJCRS|LOCAL_CS|ENGCRS|Projection\s++(?!GEO)", re.IGNORECASE)
GEOGRAPHIC = re.compile(r"GEOGCS|GEO[GD]CRS|CRS:?(84|83|27)|longlat|GEOGRAPHIC", re.IGNORECASE)
CODE = re.compile(r"(?:EPSG|ESRI)(?::[\d.]*:|/\d/|[:/ ])(\d{4,6})(?:/\w*)*$", re.IGNORECASE)
WGS_84 = re.compile(
    r"CRS:?84|EPSG\D+(4326|4979)$|(DATUM|ENSEMBLE)\W+(D_)?(WGS|World.Geodetic.System)[ _]?(19)?84",
    re.IGNORECASE,
)
WKT_AUTHORITY = re.compile(r'(?:AUTHORITY|ID)\["EPSG",\s*"?(\d{4,6})"?\]\s*\]\s*$')
# The codes of systems in longitude and latitude, from version 11.022 of the EPSG dataset. The
# last two spans are Esri's. No projected system has a code within any of them.
GEOGRAPHIC_SPANS = """
    3819-3824 3888-3889 3906 4001-4025 4027-4036 4040-4047 4052-4055 4074-4081 4120-4216 4218-4388
    4463-4466 4469-4470 4472 4475-4483 4490 4555-4558 4600-4646 4657-4765 4801-4811 4813-4821
    4823-4824 4883-5013 5132 5228-5233 5245-5246 5251-5252 5263-5264 5323-5324 5340-5342 5353-5354
    5359-5360 5364-5365 5370-5381 5392-5393 5451 5464 5467 5488-5489 5498-5500 5524-5527 5545-5546
    5560-5561 5592-5593 5628 5681 5830 5885-5886 5942 6134-6135 6144 6207 6310-6311 6318-6325 6349
    6364-6365 6649 6667-6668 6696-6700 6705-6706 6782-6783 6881-6883 6892 6894 6917 6979-6983
    6986-6990 7034-7042 7072-7073 7084-7088 7133-7139 7372-7373 7400 7404 7406 7408-7410 7414 7423
    7657-7686 7797-7798 7816 7843-7844 7880-7881 7885-7886 7900-7931 8042-8043 8085-8086 8231-8255
    8349-8351 8360 8399-8431 8449 8542-8545 8684-8685 8694-8699 8817-8818 8860-8902 8906-8907
    8916-8949 8972-9019 9053-9140 9147-9148 9152-9153 9183-9184 9248 9251 9253 9267 9286-9294 9299
    9308-9309 9332-9333 9364 9372 9379-9384 9403 9422-9453 9462-9470 9474-9475 9500-9547 9656-9657
    9695-9696 9701-9707 9723-9739 9754-9758 9763 9776-9785 9866 9871 9883-9893 9907 9924 9939
    9948-9950 9964 9969 9974 9989-10158 10175-10178 10185 10191 10196 10204 10209 10214 10219 10224
    10229 10237 10245 10249 10252 10256 10260 10265 10268 10272 10277 10283-10284 10293-10305
    10307-10312 10318-10328 10345-10414 10468 10474-10475 10486-10488 10507 10545-10571 10605-10606
    10623 10628 10651-10659 10670-10673 10679-10686 20001 20033-20041 20043-20046 37001-37260
    104000-104999
"""
WEB_MERCATOR = (102100, 102113, 900913)  # Esri's and Google's own numbers for EPSG 3857
UNASSIGNED = range(11119, 20000)  # where newer versions put their codes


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


def code_name(code: int) -> str:
    """The name of the system with a code, which is EPSG's or else Esri's."""
    code = 3857 if code in WEB_MERCATOR else code
    return f"urn:ogc:def:crs:{'EPSG' if code < 2**15 else 'ESRI'}::{code}"


def crs_members(crs: str, geographic: bool) -> Json:
    """What GeoJSON must say of its system: nothing for WGS 84, which goes without saying."""
    return {"crs": crs_member(crs)} if crs and not (geographic and WGS_84.search(crs)) else {}


def stated_member(crs: str) -> Json | None:
    """A "crs" member for any system that is given, with WGS 84 under one name."""
    is_usual = is_geographic(crs) and WGS_84.search(crs)
    return crs_member(CRS_84 if is_usual else crs) if crs else None


def crs_of_frame(frame: Any) -> str:
    """The system of a GeoDataFrame or the like, which its `__geo_interface__` leaves out."""
    crs: Any = getattr(frame, "crs", None)
    if not hasattr(crs, "to_wkt"):
        return ""
    code = crs.to_epsg(100)  # only if it is surely that one
    return f"urn:ogc:def:crs:EPSG::{code}" if code else str(crs.to_wkt())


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
    (x0, x1), (y0, y1) = ((float(each.min()), float(each.max())) for each in outlines.xy.T)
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
    is_wide = short_cuts(widths, following)
    if not len(wide := widths[is_wide]):
        return Units(True)
    if wide.min() < 360 - LONGEST_HOP or goes_the_long_way(outlines, is_wide):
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


def is_geographic_code(code: int) -> bool | None:
    """Whether the system of this code is in degrees. None for a code that is too new to know.

    >>> is_geographic_code(4326), is_geographic_code(9755), is_geographic_code(4087)
    (True, True, False)
    """
    if code in UNASSIGNED:
        return None
    spans = (span.split("-") for span in GEOGRAPHIC_SPANS.split())
    return any(int(ends[0]) <= code <= int(ends[-1]) for ends in spans)
