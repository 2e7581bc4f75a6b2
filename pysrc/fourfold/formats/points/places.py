"""Points as the library takes them, and whether they are longitude and latitude."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from fourfold.formats.maps.verbatim import spell
from fourfold.formats.points import PointsFile, read_points_file
from fourfold.formats.points.columns import names_degrees
from fourfold.geometry.globe import fits_globe
from fourfold.geometry.points import as_points
from fourfold.geometry.rectangle import WindowLike


def as_places(points: Any, degrees: bool | None, window: WindowLike | None) -> PointsFile:
    """Pairs, a data frame or anything like GeoJSON. With no word on `degrees`, the points decide.

    A frame says so by its two columns' names, with latitude first or last.
    """
    if isinstance(points, Mapping) or hasattr(points, "__geo_interface__"):
        geojson = getattr(points, "__geo_interface__", points)
        file = read_points_file(spell(geojson), flat=degrees is False)
        if degrees is None:
            degrees = getattr(getattr(points, "crs", None), "is_geographic", None)
        if degrees is None:
            degrees = file.degrees and (bool(file.crs) or window is None or fits_globe(window))
        return replace(file, degrees=bool(degrees))
    names = [str(name) for name in getattr(points, "columns", ())]
    if len(names) == 2 and degrees is not False:
        if names_degrees(*reversed(names)):
            points, names = np.asarray(points)[:, ::-1], names[::-1]
        degrees = degrees or names_degrees(*names)
    return PointsFile(as_points(points), degrees=bool(degrees))
