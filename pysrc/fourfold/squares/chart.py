"""A small window of the globe, laid flat in meters.

Each axis is only scaled, so meridians and parallels stay straight and the plane's searches apply.
But a degree of longitude shrinks toward the pole, so one scale is true only for so long.
"""

from dataclasses import dataclass
from math import ceil, cos, floor, log10, radians
from typing import Self

import numpy as np

from fourfold.geometry.globe import EARTH_RADIUS, degree_lengths
from fourfold.geometry.numbers import Exact, exact
from fourfold.geometry.outlines import Floats
from fourfold.geometry.rectangle import Rectangle, as_window

ERROR = 0.0049  # the most that a length may be off, with some of 0.5% left for rounding
LEAST_STEPS = 10**5  # of the plane's lattice, across the window
PLACES = (2, 6)  # so a step is a centimeter at most, and a micrometer at least


@dataclass(frozen=True)
class Chart:
    """A window in degrees, and the plane whose origin is its south-west corner.

    `scales` are the meters to a degree, east and north, and meters are rounded to `places`.
    `is_true` is whether lengths are right to 0.5% all over the window.
    """

    window: Rectangle
    scales: tuple[float, float]
    places: int
    is_true: bool

    @classmethod
    def of(cls, window: Rectangle) -> Self:
        """The chart of a window."""
        south, north = float(window.y), float(window.y + window.height)
        extremes = south, north, min(max(0, south), north)  # a degree is longest at the equator
        sphere = radians(EARTH_RADIUS) * np.array([np.cos(np.radians(extremes)), np.ones(3)])
        (east, east_true), (up, up_true) = map(_scale, degree_lengths(np.array(extremes)), sphere)
        side = min(window.width * east, window.height * up)
        places = min(max(ceil(log10(LEAST_STEPS / side)), PLACES[0]), PLACES[1])
        return cls(window, (east, up), places, east_true and up_true)

    @property
    def plane(self) -> Rectangle:
        """The window, in meters."""
        ends = (np.float64(end) for end in self.window.bounds[2:])
        width, height = (exact(self._scaled(axis, end)) for axis, end in enumerate(ends))
        step = exact(f"1e-{self.places}")
        return Rectangle(0, 0, width or step, height or step)

    def meters(self, lonlat: Floats) -> Floats:
        """Rows of longitude and latitude, on the plane."""
        longitude = lonlat[:, 0] + 360 * self._turns(lonlat[:, 0])
        return np.stack([self._scaled(0, longitude), self._scaled(1, lonlat[:, 1])], axis=1)

    def degrees(self, axis: int, meters: Exact) -> Exact:
        """The shortest longitude (axis 0) or latitude (axis 1) that is so far into the plane."""
        step = floor(meters * 10**self.places) / 10**self.places
        rough = float(self.window.bounds[axis]) + step / self.scales[axis]
        guesses = np.array([round(rough, places) for places in range(14)])
        return exact(guesses[np.abs(self._scaled(axis, guesses) - step).argmin()])

    def unwrapped(self, longitude: Exact) -> Exact:
        """A longitude as the window counts it: past 180, if it is across the antimeridian."""
        return longitude + 360 * int(self._turns(np.float64(longitude)))

    def wrapped(self, longitude: Exact) -> Exact:
        """The other way round."""
        return longitude - 360 if self.window.x < 180 < longitude else longitude

    def _turns(self, longitude: Floats | np.float64) -> Floats:
        return np.asarray(np.rint((float(self.window.x + self.window.width / 2) - longitude) / 360))

    def _scaled(self, axis: int, degrees: Floats | np.float64) -> Floats:
        origin = float(self.window.bounds[axis])
        return np.round((degrees - origin) * self.scales[axis], self.places) + 0.0  # no -0.0


def _scale(ellipsoid: Floats, sphere: Floats) -> tuple[float, bool]:
    """One length to stand for all these, and whether it is within `ERROR` of the ellipsoid's.

    It is the middle of the ellipsoid's, moved if need be to suit those who measure on a sphere.
    """
    middle = scale = (ellipsoid.min() + ellipsoid.max()) / 2
    for lengths in (sphere, ellipsoid):
        least, most = lengths.max() * (1 - ERROR), lengths.min() * (1 + ERROR)
        scale = min(max(scale, least), most) if least <= most else middle
    return float(f"{scale:.7g}"), bool(least <= most)  # the same digits on every machine


def true_window(longitude: float, latitude: float) -> Rectangle:
    """A window about a place, with round bounds, that is nearly as large as a true one can be."""
    latitude = min(max(latitude, -89.9), 89.9)
    tallest = (
        (Rectangle(0, exact(round(latitude, places)) - half, 1, 2 * half), places)
        for places in range(6)
        for half in (exact(f"{digit}e-{places}") for digit in range(9, 0, -1))
        if abs(latitude) + half < 89.99
    )
    band, places = next(pair for pair in tallest if Chart.of(pair[0]).is_true)
    half = exact(round(float(band.height) / 2 / cos(radians(latitude)), places))
    middle = exact(round(longitude, places))
    return as_window((middle - half, band.y, middle + half, band.y + band.height))
