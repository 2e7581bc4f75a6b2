"""Points as the library takes them, and whether they are longitude and latitude."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike, fspath
from typing import Any

import numpy as np

from fourfold.core.words import at
from fourfold.formats.files import read_bytes, read_sidecars
from fourfold.formats.maps.crs import crs_of_frame, stated_member
from fourfold.formats.maps.verbatim import spell
from fourfold.formats.points import PointsFile, points_text, read_points_file
from fourfold.formats.points.columns import names_degrees
from fourfold.geometry.globe import fits_globe
from fourfold.geometry.points import as_points
from fourfold.geometry.rectangle import WindowLike


def as_places(points: Any, degrees: bool | None, window: WindowLike | None) -> PointsFile:
    """Pairs, a data frame, a `Path` or anything like GeoJSON.

    With no word on `degrees`, the points decide. A frame says so by its CRS, or by its two
    columns' names, with latitude first or last.
    """
    if isinstance(points, PathLike):
        with at(path := fspath(points)):
            text = points_text(path, read_bytes(path), read_sidecars(path))
            file = read_points_file(text, flat=degrees is False)
        return _decided(file, degrees, window)
    if isinstance(points, Mapping) or hasattr(points, "__geo_interface__"):
        geojson = getattr(points, "__geo_interface__", points)
        if crs := stated_member(crs_of_frame(points)):
            geojson = {"crs": crs, **geojson}
        return _decided(read_points_file(spell(geojson), flat=degrees is False), degrees, window)
    names = [str(name) for name in getattr(points, "columns", ())]
    if len(names) == 2 and degrees is not False:
        if names_degrees(*reversed(names)):
            points, names = np.asarray(points)[:, ::-1], names[::-1]
        degrees = degrees or names_degrees(*names)
    return PointsFile(as_points(points), degrees=bool(degrees))


def _decided(file: PointsFile, degrees: bool | None, window: WindowLike | None) -> PointsFile:
    """GeoJSON that names no system is in degrees only if its window could be too."""
    if degrees is None:
        is_stated = bool(file.crs) or not file.is_geojson
        degrees = file.degrees and (is_stated or window is None or fits_globe(window))
    return replace(file, degrees=bool(degrees))
