"""How far an obstacle is from a spot: the radius, or half the side, of the shape that meets it.

On the plane, that is a convex function of the spot, and changes no faster than the spot moves.
On the ground it is nearly so, and a ruler says how nearly.
"""

from abc import ABC, abstractmethod
from copy import copy
from typing import NamedTuple, Self

import numpy as np

from fourfold.geometry.globe import (
    EARTH_RADIUS,
    ECCENTRICITY_SQUARED,
    EQUATOR_RADIUS,
    degree_lengths,
)
from fourfold.geometry.outlines import Floats, Indices
from fourfold.squares.solve.clearing.terrain import Terrain

SLICE = 1 << 13  # pairs that are measured at once, so that their arrays stay in the cache
TINY = 1e-300


class Play(NamedTuple):
    """How distances can vary within each of some boxes.

    One that is d at the center stays between `d * shrink - reach` and `d * grow + reach`.
    It passes a convex function by `sag` at most.
    """

    reach: Floats
    sag: Floats | float = 0.0
    shrink: Floats | float = 1.0
    grow: Floats | float = 1.0


class Ruler(ABC):
    """The measure of a terrain, for one kind of shape."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self.tails, self.steps = terrain.tails, terrain.heads - terrain.tails
        self.last_weight = 1.0

    @property
    def count(self) -> int:
        """How many obstacles there are."""
        return int(self.tails.shape[1])

    def with_point(self, spot: Floats, weight: float = 1.0) -> Self:
        """A ruler with a last obstacle here, whose distances count in full or for less."""
        ruler, tail = copy(self), self._lifted(spot[:, None])[: len(self.tails)]
        ruler.tails = np.concatenate([self.tails, tail], axis=1)
        ruler.steps = np.concatenate([self.steps, np.zeros_like(tail)], axis=1)
        ruler.last_weight = weight
        return ruler

    def distances(self, spots: Floats, spot: Indices, obstacle: Indices) -> Floats:
        """For each i, from `spots[:, spot[i]]` to `obstacle[i]`."""
        lifted, found = self._lifted(spots), np.empty(len(spot))
        for start in range(0, len(spot), SLICE):
            some = slice(start, start + SLICE)
            found[some] = self._measure(lifted.take(spot[some], axis=1), obstacle[some])
        if self.last_weight < 1:
            found[obstacle == self.count - 1] *= self.last_weight
        return found

    def around(self, spot: Floats) -> Floats:
        """From one spot to every obstacle."""
        obstacle = np.arange(self.count, dtype=np.intp)
        return self.distances(spot[:, None], np.zeros_like(obstacle), obstacle)

    def scales(self, centers: Floats, halves: Floats) -> Floats:
        """The greatest length of a unit of x, and of y, within each box."""
        return np.ones_like(centers)

    @abstractmethod
    def play(self, centers: Floats, halves: Floats) -> Play:
        """How distances can vary within each box."""

    def _lifted(self, spots: Floats) -> Floats:
        return spots

    @abstractmethod
    def _measure(self, spots: Floats, obstacle: Indices) -> Floats: ...


class CircleRuler(Ruler):
    """Straight to the nearest spot of the obstacle."""

    def play(self, centers: Floats, halves: Floats) -> Play:
        return Play(np.hypot(*halves))

    def _measure(self, spots: Floats, obstacle: Indices) -> Floats:
        way, step = spots - self.tails.take(obstacle, axis=1), self.steps.take(obstacle, axis=1)
        along = (way * step).sum(axis=0) / ((step * step).sum(axis=0) + TINY)
        way -= step * np.minimum(np.maximum(along, 0), 1)
        distances: Floats = np.sqrt((way * way).sum(axis=0))
        return distances


class SquareRuler(Ruler):
    """A square is clear of a wall while a level line, an upright one or its own parts them."""

    def play(self, centers: Floats, halves: Floats) -> Play:
        return Play(halves.max(axis=0))

    def _measure(self, spots: Floats, obstacle: Indices) -> Floats:
        return _gap(spots - self.tails.take(obstacle, axis=1), self.steps.take(obstacle, axis=1))


def _gap(way: Floats, step: Floats) -> Floats:
    across = np.abs(way[0] * step[1] - way[1] * step[0]) / (np.abs(step).sum(axis=0) + TINY)
    beyond = np.maximum(way - np.maximum(step, 0), np.minimum(step, 0) - way)
    gaps: Floats = np.maximum(beyond.max(axis=0), across)
    return gaps


def _extreme_lengths(centers: Floats, halves: Floats) -> tuple[Floats, Floats]:
    """The least and the greatest lengths of a degree, within each box."""
    latitude = np.abs(centers[1])
    low, high = (degree_lengths((latitude + way * halves[1]).clip(0, 90)) for way in (-1, 1))
    return np.minimum(low, high), np.maximum(low, high)


class GroundSquareRuler(SquareRuler):
    """In meters, as the degrees have them at the square's center."""

    def scales(self, centers: Floats, halves: Floats) -> Floats:
        return _extreme_lengths(centers, halves)[1]

    def play(self, centers: Floats, halves: Floats) -> Play:
        (least, most), here = _extreme_lengths(centers, halves), degree_lengths(centers[1])
        shrink, grow = (least / here).min(axis=0), (most / here).max(axis=0)
        return Play((halves * most).max(axis=0), 0.0, shrink, grow)

    def _lifted(self, spots: Floats) -> Floats:
        return np.concatenate([spots, degree_lengths(spots[1])])

    def _measure(self, spots: Floats, obstacle: Indices) -> Floats:
        way = spots[:2] - self.tails.take(obstacle, axis=1)
        way[0] -= 360 * np.rint(way[0] / 360)
        return _gap(way * spots[2:], self.steps.take(obstacle, axis=1) * spots[2:])


class GroundCircleRuler(CircleRuler):
    """In meters straight through the Earth, where distances are convex again.

    A piece of wall is taken for its chord, less the most by which it can stray from that.
    """

    def __init__(self, terrain: Terrain, on_sphere: bool = False) -> None:
        super().__init__(terrain)
        self.on_sphere = on_sphere
        self.radius = EARTH_RADIUS if on_sphere else EQUATOR_RADIUS
        self.eccentricity_squared = 0.0 if on_sphere else ECCENTRICITY_SQUARED
        self.sags = _sag(self.steps / 2)
        self.tails = self._lifted(terrain.tails)
        self.steps = self._lifted(terrain.heads) - self.tails

    def with_point(self, spot: Floats, weight: float = 1.0) -> Self:
        ruler = super().with_point(spot, weight)
        ruler.sags = np.append(self.sags, 0.0)
        return ruler

    def arcs(self, chord: float) -> tuple[float, float]:
        """The least and the most that a chord can be along the unevenly curved ground."""
        squeeze = 1 - self.eccentricity_squared
        radii = np.array([self.radius / squeeze**0.5, self.radius * squeeze])
        least, most = (2 * radii * np.arcsin(np.minimum(chord / (2 * radii), 1))).tolist()
        return least, most

    def scales(self, centers: Floats, halves: Floats) -> Floats:
        return 1.01 * _extreme_lengths(centers, halves)[1]  # enough for the sphere too

    def play(self, centers: Floats, halves: Floats) -> Play:
        return Play(np.hypot(*halves * self.scales(centers, halves)), _sag(halves))

    def _lifted(self, spots: Floats) -> Floats:
        longitude, latitude = np.radians(spots)
        out = self.radius / np.sqrt(1 - self.eccentricity_squared * np.sin(latitude) ** 2)
        level, up = out * np.cos(latitude), out * np.sin(latitude) * (1 - self.eccentricity_squared)
        return np.array([level * np.cos(longitude), level * np.sin(longitude), up])

    def _measure(self, spots: Floats, obstacle: Indices) -> Floats:
        return super()._measure(spots, obstacle) - self.sags[obstacle]


def _sag(halves: Floats) -> Floats:
    """How far a box or a line, of twice so many degrees each way, can bulge from its corners."""
    sags: Floats = 0.51 * EQUATOR_RADIUS * np.radians(np.abs(halves).sum(axis=0)) ** 2
    return sags
