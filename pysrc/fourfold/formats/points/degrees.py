"""Whether points are longitude and latitude, and whether they can be."""

from collections.abc import Callable
from typing import Any

import numpy as np

from fourfold.core import InputError
from fourfold.geometry.points import Points

RANGES = (("longitude", 360), ("latitude", 90))  # some files count longitude from 0 to 360


def are_degrees(points: Points, crs: Any) -> bool:
    """What a GeoJSON "crs" member says or, failing that, whether all points are in range."""
    if crs:
        from fourfold.formats.maps.crs import crs_name, is_geographic  # seldom needed

        if (said := is_geographic(crs_name({"crs": crs}))) is not None:
            return said
    return bool((np.abs(points.xy) <= (180, 90)).all())


def require_on_globe(points: Points, place_of: Callable[[int], str]) -> None:
    """Refuse the first point that is said to be in degrees and cannot be."""
    beyond = np.argwhere(np.abs(points.xy) > [most for _, most in RANGES])
    if len(beyond):
        point, axis = beyond[0].tolist()
        name, most = RANGES[axis]
        raise InputError(
            f"{place_of(point)}: a {name} lies from -{most} to {most}, and this one is"
            f" {points.xy[point, axis]:.12g}; correct it, see whether longitude and latitude are"
            " swapped, or take the numbers as a plane (--flat in the command)"
        )
