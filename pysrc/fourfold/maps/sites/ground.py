"""Tiles on the globe: their window, their centers, and the chart that they are drawn on."""

from dataclasses import replace

import numpy as np

from fourfold.core import InputError, Progress, Search
from fourfold.geometry.clipping import Corner
from fourfold.geometry.globe import WORLD, as_degrees_window, degrees_window
from fourfold.geometry.lattice import DecimalLattice
from fourfold.geometry.numbers import exact, spelled
from fourfold.geometry.outlines import Floats, packed
from fourfold.geometry.points import Points
from fourfold.geometry.projection import azimuthal, equal_earth
from fourfold.geometry.rectangle import Rectangle, WindowLike, as_window
from fourfold.geometry.sphere.diagram import CHUNK
from fourfold.geometry.sphere.vectors import centroid_vectors, degrees_of
from fourfold.geometry.sphere.walls import bridged
from fourfold.maps.sites.ringed import Ringed

NARROWEST = exact("0.00001")  # degrees: about a meter
SAMPLES = 32  # a side, of each grid in which a spot of the chart is looked for
ZOOMS = 8


def check_degrees(sites: Points) -> None:
    """Refuse sites that are not on the globe."""
    for index in np.flatnonzero((np.abs(sites.xy) > (360, 90)).any(axis=1))[:1].tolist():
        shown = ", ".join(map(spelled, sites[index]))
        raise InputError(f"site {index} is ({shown}), which is not a longitude and a latitude")


def ground_window(sites: Points, window: WindowLike | None) -> Rectangle:
    """The window that was asked for, or the sites' bounding box.

    Sites that reach over halfway round the globe surround a pole. They get its whole cap, or the
    whole world if they lie on both sides of the equator.
    """
    check_degrees(sites)
    if window is not None:
        frame = as_degrees_window(window)
        if min(frame.width, frame.height) < NARROWEST:
            raise InputError(f"each side of the window must span {spelled(NARROWEST)} degrees")
        return replace(frame, x=WORLD.x) if frame.width == WORLD.width else frame
    box = degrees_window(sites)
    spare = NARROWEST if min(box.width, box.height) < NARROWEST else 0
    west, south, east, north = box.bounds
    if box.width > 180:
        west, east = -180, 180
        south, north = south if south > 0 else -90, north if north < 0 else 90
        return as_window((west, min(south, 90 - NARROWEST), east, max(north, NARROWEST - 90)))
    south, north = max(south - spare, -90), min(north + spare, 90)
    return as_window((west - spare, south, east + spare, north))


def without_twins(lattice: DecimalLattice) -> DecimalLattice:
    """A lattice in degrees, less the poles and the second side of a seam, where nodes coincide."""
    (i0, j0, i1, j1), unit = lattice.box, 10**lattice.places
    box = i0, max(j0, 1 - 90 * unit), min(i1, i0 + 360 * unit - 1), min(j1, 90 * unit - 1)
    return replace(lattice, box=box)


def ground_centroids(diagram: Ringed, sites: list[int]) -> Search[Floats]:
    """Each cell's center of mass on the globe, at the longitude that is nearest the window."""
    parts, (west, _, east, _) = [], map(float, diagram.window.bounds)
    for start in range(0, len(sites), CHUNK):
        rings = [bridged(diagram.rings([site])) for site in sites[start : start + CHUNK]]
        parts.append(degrees_of(centroid_vectors(*packed(rings)), (west + east) / 2 - 180))
        yield Progress("Weighing cells", start / len(sites))
    return np.concatenate(parts)


class Chart:
    """A window in degrees as it is drawn: north up, areas true, in kilometers with y downward.

    A cap is seen from above its pole, most of the world in Equal Earth, and anything else from
    above its middle. Only the window decides, so the picture holds still while sites move.
    """

    def __init__(self, window: Rectangle) -> None:
        west, south, east, north = self._bounds = np.array(window.bounds, dtype=np.float64)
        self._middle, width = (west + east) / 2, east - west
        self._latitude: float | None = (south + north) / 2
        if width > 180 or north - south > 150:
            self._latitude = 90 if south >= 0 else -90 if north <= 0 else None

    def spots(self, degrees: Floats) -> Floats:
        """Where these places are drawn."""
        turn = degrees[:, 0] - self._middle
        turn -= 360 * np.rint(turn / 360) * (np.abs(turn) > 180)
        xy = np.column_stack([turn, degrees[:, 1]])
        return equal_earth(xy) if self._latitude is None else azimuthal(xy, 0, self._latitude)

    def place(self, x: float, y: float) -> Corner:
        """The place in the window that is drawn nearest a spot: the best of ever finer grids."""
        low, high = least, most = self._bounds.reshape(2, 2)
        shares = (np.indices((SAMPLES, SAMPLES)).reshape(2, -1).T + 0.5) / SAMPLES
        for _ in range(ZOOMS):
            grid = low + shares * (high - low)
            best = grid[np.hypot(*(self.spots(grid) - (x, y)).T).argmin()]
            reach = 3 * (high - low) / SAMPLES
            low, high = np.maximum(best - reach, least), np.minimum(best + reach, most)
        return float(best[0]), float(best[1])
