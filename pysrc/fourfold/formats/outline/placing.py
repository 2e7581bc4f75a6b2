"""Laying an outline under some points. Nothing is reprojected, so they must share one system."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fourfold.core import InputError, Search
from fourfold.core.errors import quoted
from fourfold.core.words import at
from fourfold.formats.maps.crs import (
    CODE,
    PLANE,
    SLACK,
    WEB_MERCATOR,
    WGS_84,
    WKT_AUTHORITY,
    crs_members,
    crs_name,
    is_geographic,
)
from fourfold.formats.outline import OutlineFile
from fourfold.formats.points import PointsFile
from fourfold.geometry.outline import Outline
from fourfold.geometry.outline.union import unite
from fourfold.geometry.outlines import Floats

WKT_NAME = re.compile(r'\s*\w+\["([^"]*)"')
PARAMETER = re.compile(r'PARAMETER\["[^"]*",\s*(-?\d+\.?\d*)')
UTM_ZONE = re.compile(r"([a-z]+)\D*\d*(\d\d)\D+UTM.zone.(\d+)([NS])$", re.IGNORECASE)
UTM_CODES = {"WGS84N": 32600, "WGS84S": 32700, "NAD83N": 26900, "NAD27N": 26700, "ETRS89N": 25800}


class Placed(NamedTuple):
    """An outline, and the points with the `degrees` and the `crs` that the two now share.

    They are `apart` if there are points, and none lies within the outline's bounds.
    """

    outline: Outline
    points: PointsFile
    y_up: bool
    apart: bool


def place(file: OutlineFile, points: PointsFile, flat: bool = False) -> Search[Placed]:
    """The outline under these points. Whichever names no system takes the other's."""
    xy, corners, theirs = points.points.xy, file.regions.xy, crs_name({"crs": points.crs})
    with at(file.name):
        apart = bool(len(xy) and len(corners)) and not _any_within(xy, corners)
        if flat or (is_geographic(theirs) and not points.degrees):
            degrees, clash = False, False
        elif points.degrees:
            degrees = _on_globe(corners) and is_geographic(file.crs) is not False
            is_guess = points.is_geojson and not theirs
            clash = not degrees and bool(file.crs or apart or not is_guess)
        else:
            degrees = file.degrees and not theirs and _on_globe(xy)
            clash = file.degrees and not degrees and bool(file.crs or apart)
        if not clash and file.crs and theirs:
            same = _same_system(file.crs, theirs)
            clash = apart if same is None else not same
        if clash:
            raise InputError(
                f"the outline is in {_called(file.crs, file.degrees)}, but the points are in "
                f"{_called(theirs, points.degrees)}: reproject one to the other's coordinate "
                "system (CRS)"
            )
        outline = yield from unite(file.regions, degrees)
    crs = points.crs or crs_members(file.crs, degrees).get("crs")
    points = replace(points, degrees=degrees, crs=crs)
    return Placed(outline, points, points.y_up or file.y_up, apart)


def could_share(file: OutlineFile, xy: Floats) -> bool:
    """Whether points that name no system look as if they were in the outline's."""
    return _any_within(xy, file.regions.xy) and (not file.degrees or _on_globe(xy))


def _any_within(xy: Floats, corners: Floats) -> bool:
    return bool(((corners.min(axis=0) <= xy) & (xy <= corners.max(axis=0))).all(axis=1).any())


def _on_globe(xy: Floats) -> bool:
    return bool((np.abs(xy) <= (360 + SLACK, 90 + SLACK)).all())


def _same_system(one: str, other: str) -> bool | None:
    """By their codes, or else by their projections' numbers. None if there is no telling."""
    codes = _code(one), _code(other)
    if PLANE in (one, other) and not (is_geographic(one) or is_geographic(other)):
        return True
    if all(codes):
        return codes[0] == codes[1]
    if {is_geographic(one), is_geographic(other)} == {True, False}:
        return False
    numbers = [
        {f"{float(number):.7g}" for number in PARAMETER.findall(crs)} - {"0", "1"}
        for crs in (one, other)
    ]
    return numbers[0] == numbers[1] if all(numbers) else one == other or None


def _code(crs: str) -> int | None:
    """The EPSG code. A .prj file seldom has it, but a UTM zone's follows from its name."""
    if is_geographic(crs) and WGS_84.search(crs):
        return 4326
    if code := CODE.search(crs) or WKT_AUTHORITY.search(crs):
        return 3857 if int(code[1]) in WEB_MERCATOR else int(code[1])
    if (name := WKT_NAME.match(crs)) and (utm := UTM_ZONE.match(name[1])):
        datum, year, zone, half = utm.groups()
        first = UTM_CODES.get(f"{datum}{year}{half}".upper())
        return first and first + int(zone)
    return None


def _called(crs: str, degrees: bool) -> str:
    if not crs:
        return "longitude and latitude" if degrees else "plane coordinates"
    name = WKT_NAME.match(crs)
    return f"EPSG:{code}" if (code := _code(crs)) else quoted(name[1] if name else crs)
