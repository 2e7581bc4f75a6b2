"""Longitude and latitude: the Earth's size, and windows measured in degrees.

A window's x runs east from its west side, so across the antimeridian its east side passes 180.
"""

import numpy as np

from fourfold.core import InputError
from fourfold.geometry.numbers import Exact, exact, fits_float, portable, spelled
from fourfold.geometry.outlines import Floats
from fourfold.geometry.points import Points
from fourfold.geometry.rectangle import Rectangle, WindowLike, as_window, bounds_of

EARTH_RADIUS = 6_371_008.8  # the mean radius of WGS 84, in meters
EQUATOR_RADIUS, ECCENTRICITY_SQUARED = 6_378_137, 0.006_694_379_99  # of its ellipsoid
WORLD = Rectangle(-180, -90, 360, 180)
WIDE_GAP = 90  # points that leave no such gap in longitude go round the world
LONE_SPAN = exact("0.01")  # the side of the window about a single point: a kilometer or so


def degree_lengths(latitudes: Floats) -> Floats:
    """The meters in a degree east, and in a degree north, on WGS 84."""
    radians = np.radians(latitudes)
    squeeze = 1 - ECCENTRICITY_SQUARED * np.sin(radians) ** 2
    across = np.radians(EQUATOR_RADIUS) / np.sqrt(squeeze)
    return np.array(
        [across * np.abs(np.cos(radians)), across * (1 - ECCENTRICITY_SQUARED) / squeeze]
    )


def degrees_window(points: Points) -> Rectangle:
    """The bounding box of points in degrees, the short way round.

    A box with no area is widened about its points, but not past a pole.

    >>> from fourfold.geometry.points import as_points
    >>> degrees_window(as_points([(179, -17), (-178, -16)])).bounds
    (179, -17, 182, -16)
    """
    if not len(points):
        return WORLD
    west, east = _longitude_range(points)
    south, north = points.extreme(1, highest=False), points.extreme(1, highest=True)
    half = (max(east - west, north - south) or LONE_SPAN) * exact("0.5")
    if west == east:
        west, east = west - half, east + half
    if south == north:
        south, north = max(south - half, -90), min(north + half, 90)
    return as_window((west, south, min(east, west + 360), north))


def _longitude_range(points: Points) -> tuple[Exact, Exact]:
    """The west and east ends of the points, leaving out the widest gap between them."""
    order = np.argsort(points.xy[:, 0])
    longitudes = points.xy[order, 0]
    gaps = np.diff(longitudes, prepend=longitudes[-1] - 360)
    widest = int(gaps.argmax())
    if widest and gaps[0] >= 0 and gaps[widest] >= WIDE_GAP:
        west, east = points[int(order[widest])][0], points[int(order[widest - 1])][0] + 360
        return (west - 360, east - 360) if west >= 180 else (west, east)
    return points.extreme(0, highest=False), points.extreme(0, highest=True)


def as_degrees_window(window: WindowLike) -> Rectangle:
    """A window from `(west, south, east, north)`. It may cross the antimeridian, as in GeoJSON.

    >>> as_degrees_window((170, -20, -170, -10)).bounds
    (170, -20, 190, -10)
    """
    west, south, east, north = bounds = bounds_of(window)
    shown = " ".join(map(spelled, bounds))
    if not _on_globe(bounds):
        raise InputError(
            f"the window {shown} is not in degrees: west, south, east and north, "
            "with latitudes from -90 to 90 and at most 360 from west to east"
        )
    if east < 0 < west:
        east += 360
    if west >= east or south >= north:
        raise InputError(
            f"the window {shown} has no area: west must be below east, and south below north"
        )
    return as_window((west, south, east, north))


def fits_globe(window: WindowLike) -> bool:
    """Whether a window's bounds could be degrees."""
    return _on_globe(bounds_of(window))


def _on_globe(bounds: tuple[Exact, Exact, Exact, Exact]) -> bool:
    west, south, east, north = bounds
    return all(-90 <= y <= 90 for y in (south, north)) and all(
        -360 <= x <= 360 for x in (west, east - west)
    )


def unwrapped(points: Points, window: Rectangle) -> Points:
    """The points, each moved by whole turns to the longitude that is nearest the window."""
    middle = float(window.x + window.width / 2)
    turns = np.rint((middle - points.xy[:, 0]) / 360).astype(np.int64)
    moved = np.flatnonzero(turns).tolist()
    if not moved:
        return points
    xy, long = points.xy.copy(), dict(points.long)
    for index in moved:
        x, y = points[index]
        x += 360 * int(turns[index])
        xy[index, 0] = float(x)
        if index in long or not fits_float(x):
            long[index] = portable(x), portable(y)
    return Points(xy, long)
