"""From longitude and latitude to the page, keeping areas true.

Drawing coordinates are kilometers, with y growing downward.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fourfold.core import choose
from fourfold.geometry.antimeridian import cut_open, subdivided, wrapped
from fourfold.geometry.measure import AUTHALIC_KM
from fourfold.geometry.outlines import Flags, Floats, Outlines, run_of


def project(outlines: Outlines, projection: str = "auto") -> Outlines:
    """The same regions in the same order, ready to draw. Rings may be cut and gain corners."""
    draw = choose(PROJECTIONS, projection, "the projection")
    return draw(subdivided(outlines)) if len(outlines.xy) else outlines


def to_suit(outlines: Outlines) -> Outlines:
    """A cone for the middle latitudes, a plane for other regions, Equal Earth for the world."""
    if _is_usa(outlines):
        return usa(outlines)
    xy = outlines.xy
    middle, width = longitude_range(xy[:, 0])
    south, north = float(xy[:, 1].min()), float(xy[:, 1].max())
    latitude, height = (south + north) / 2, north - south
    if height > 70 and (heart := _heartland(outlines)):
        return replace(outlines, xy=azimuthal(xy, *heart))
    if width > 200 and (south > 0 or north < 0) and max(north, -south) > 60:
        return replace(
            outlines, xy=azimuthal(xy, middle if width < 300 else 0, 90 * np.sign(north))
        )
    if width > 200 or height > 150:
        flat = cut_open(outlines, middle if width < 300 else 0)
        return replace(flat, xy=equal_earth(flat.xy))
    if 25 < abs(latitude) < 75 and width > height:
        return replace(outlines, xy=albers(xy, middle, south + height / 6, north - height / 6))
    return replace(outlines, xy=azimuthal(xy, middle, latitude))


def _heartland(outlines: Outlines) -> tuple[float, float] | None:
    """The middle of a map that is all in one place but for lands overseas, as Europe is."""
    first, end = outlines.ring_starts[:-1], outlines.ring_starts[1:]
    by_size = np.argsort(end - first, kind="stable")
    longest = dict(zip(run_of(outlines.region_starts)[by_size].tolist(), by_size.tolist()))
    mainlands = outlines.xy[[first[ring] for ring in longest.values() if end[ring] > first[ring]]]
    middle, _ = longitude_range(mainlands[:, 0])
    turns, latitudes = np.sort([wrapped(mainlands[:, 0] - middle), mainlands[:, 1]])
    heart = middle + float(turns[len(turns) // 2]), float(latitudes[len(turns) // 2])

    def degrees_away(xy: Floats) -> Floats:
        chord = np.hypot(*azimuthal(xy, *heart).T) / AUTHALIC_KM
        angles: Floats = np.degrees(2 * np.arcsin(np.minimum(chord / 2, 1)))
        return angles

    is_close = len(mainlands) >= 8 and (degrees_away(mainlands) < 30).mean() > 0.85
    return heart if is_close and degrees_away(outlines.xy).max() < 110 else None


def longitude_range(longitudes: Floats) -> tuple[float, float]:
    """The middle and width of the narrowest range that holds them all.

    >>> longitude_range(np.array([170.0, -160.0]))
    (185.0, 30.0)
    """
    around = np.sort(wrapped(longitudes))
    gaps = np.diff(around, prepend=around[-1] - 360)
    width = 360 - float(gaps.max())
    return float(around[gaps.argmax()]) + width / 2, width


def on_page(east: Floats, north: Floats) -> Floats:
    return np.column_stack([AUTHALIC_KM * east, -AUTHALIC_KM * north])


def equal_earth(xy: Floats) -> Floats:
    """The world map of Šavrič, Patterson and Jenny."""
    a1, a2, a3, a4 = 1.340264, -0.081106, 0.000893, 0.003796
    longitude, latitude = np.radians(xy).T
    squeeze = np.sqrt(3) / 2
    angle = np.arcsin(squeeze * np.sin(latitude))
    north = angle * (a1 + a2 * angle**2 + a3 * angle**6 + a4 * angle**8)
    slope = a1 + 3 * a2 * angle**2 + 7 * a3 * angle**6 + 9 * a4 * angle**8
    return on_page(longitude * np.cos(angle) / (squeeze * slope), north)


def albers(xy: Floats, middle: float, south: float, north: float) -> Floats:
    """Albers' cone, true to scale along two parallels. The origin is midway between them."""
    low, center, high = np.sin(np.radians([south, (south + north) / 2, north]))
    taper = (low + high) / 2

    def radius(sine: Floats) -> Floats:
        distance: Floats = np.sqrt(np.maximum(1 + low * high - 2 * taper * sine, 0)) / taper
        return distance

    turn = taper * np.radians(wrapped(xy[:, 0] - middle))
    reach = radius(np.sin(np.radians(xy[:, 1])))
    return on_page(reach * np.sin(turn), radius(center) - reach * np.cos(turn))


def azimuthal(xy: Floats, middle: float, latitude: float) -> Floats:
    """Lambert's plane, which touches the globe at the origin."""
    turn, rise, tilt = np.radians(xy[:, 0] - middle), np.radians(xy[:, 1]), np.radians(latitude)
    east, up, out = np.cos(rise) * np.sin(turn), np.sin(rise), np.cos(rise) * np.cos(turn)
    north = np.cos(tilt) * up - np.sin(tilt) * out
    toward = np.sin(tilt) * up + np.cos(tilt) * out
    stretch = np.sqrt(2 / np.maximum(1 + toward, 1e-9))
    return on_page(stretch * east, stretch * north)


class Inset(NamedTuple):
    """The rings near a place on the globe, drawn somewhere else at a scale of their own."""

    place: tuple[float, float]  # longitude and latitude
    reach: tuple[float, float]  # in degrees each way
    scale: float
    spot: tuple[float, float]  # where `place` is drawn


ADJOINING = (-96, 37), (30, 13)  # the place and reach of the 48 states
INSETS = {
    "Alaska": Inset((-154, 61), (36, 11), 0.35, (-1650, 1250)),
    "Hawaii": Inset((-157.5, 20.5), (22, 9), 1, (-800, 1400)),
    "Puerto Rico": Inset((-66.55, 18.2), (1.42, 1), 2, (1800, 1640)),
    "Virgin Islands": Inset((-64.7, 18), (0.43, 1), 2.5, (2200, 1630)),
    "Guam": Inset((144.8, 13.45), (1, 0.45), 3, (250, 1620)),
    "Northern Marianas": Inset((145.5, 17.4), (1.5, 3.5), 1.1, (560, 1290)),
    "American Samoa": Inset((-170, -13), (2.5, 2.5), 2.5, (1050, 1300)),
}


def usa(outlines: Outlines) -> Outlines:
    """The 48 adjoining states on their usual cone, with the rest in insets below."""
    drawn = albers(outlines.xy, -96, 29.5, 45.5)
    anchors = outlines.xy[outlines.ring_starts[run_of(outlines.ring_starts)]]
    for place, reach, scale, spot in INSETS.values():
        near = _near(anchors, place, reach)
        drawn[near] = scale * azimuthal(outlines.xy[near], *place) + spot
    return replace(outlines, xy=drawn)


def _near(xy: Floats, place: tuple[float, float], reach: tuple[float, float]) -> Flags:
    across: Flags = np.abs(wrapped(xy[:, 0] - place[0])) <= reach[0]
    return across & (np.abs(xy[:, 1] - place[1]) <= reach[1])


def _is_usa(outlines: Outlines) -> bool:
    """Whether it spans the adjoining states, and all the rest of it would be in insets."""
    adjoining = _near(outlines.xy, *ADJOINING)
    if adjoining.all() or not adjoining.any() or np.ptp(outlines.xy[adjoining, 0]) < 50:
        return False
    rest = outlines.xy[~adjoining]
    return bool(np.any([_near(rest, *inset[:2]) for inset in INSETS.values()], axis=0).all())


PROJECTIONS: dict[str, Callable[[Outlines], Outlines]] = {"auto": to_suit, "usa": usa}
