"""Places on the globe as unit vectors, and the stereographic plane in which they are joined.

Stereographic projection takes circles to circles. So a triangle's circle is empty on the globe
just when it is empty on that plane, and the plane's Delaunay mesh is the globe's.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.geometry.clipping import Corner
from fourfold.geometry.outlines import Floats
from fourfold.geometry.predicates import turn

SCALE = 2**56  # the plane's whole numbers to the globe's radius: finer than a float
GRAIN = 2**32  # places count as one if they agree to one part in so many, which is 1.5 mm


def vectors_of(degrees: Floats) -> Floats:
    """A unit vector for each row of longitude and latitude."""
    longitude, latitude = np.radians(degrees).T
    level = np.cos(latitude)
    return np.column_stack([level * np.cos(longitude), level * np.sin(longitude), np.sin(latitude)])


def degrees_of(vectors: Floats, west: float) -> Floats:
    """Longitude and latitude, with longitudes from `west` to a full turn east of it."""
    x, y, z = vectors.T.copy()
    longitude = (np.degrees(np.arctan2(y, x)) - west) % 360 + west
    return np.column_stack([longitude, np.degrees(np.arctan2(z, np.hypot(x, y)))])


def grains_of(vectors: Floats) -> NDArray[np.int64]:
    """Rows that are equal for one place, however it is written: 180 or -180, or a pole."""
    return np.rint(vectors * GRAIN).astype(np.int64)


def lengths(vectors: Floats) -> Floats:
    """The length of each row."""
    return np.sqrt(dots(vectors, vectors))


def dots(ones: Floats, others: Floats) -> Floats:
    """The dot product of each pair of rows."""
    products: Floats = (ones * others).sum(axis=1)
    return products


def crosses(ones: Floats, others: Floats) -> Floats:
    """The cross product of each pair of rows."""
    return ones[:, [1, 2, 0]] * others[:, [2, 0, 1]] - ones[:, [2, 0, 1]] * others[:, [1, 2, 0]]


def centroid_vectors(xy: Floats, starts: NDArray[np.int32]) -> Floats:
    """A vector toward the center of mass of each ring, whose edges span a few degrees at most.

    By Stokes, that is the sum over the edges of each one's angle times its normal. The terms are
    split into a flat polygon's and the arcs' bulge, so that a small ring loses no digits.
    """
    ring = np.arange(len(starts) - 1, dtype=np.intp).repeat(np.diff(starts))
    corners = vectors_of(xy)
    first = corners[starts[:-1]][ring]
    here = corners - first
    ahead = np.roll(here, -1, axis=0)  # past a ring's end comes the next one's start: also zero
    step = ahead - here
    terms = crosses(here, ahead) + crosses(corners, step) * dots(step, step)[:, None] / 6
    return np.column_stack([np.bincount(ring, axis) for axis in terms.T])


class Stereographic:
    """The globe seen from one of its places, which itself goes to infinity."""

    def __init__(self, eye: Corner) -> None:
        longitude, latitude = eye
        east, south = (longitude + 90, 0), (longitude, latitude - 90)
        self._axes = vectors_of(np.array([east, south, eye], dtype=np.float64))

    def project(self, vectors: Floats) -> tuple[list[int], list[int]]:
        """The whole x and y of places other than the eye. A left turn stays a left turn."""
        rays = vectors - self._axes[2]
        stretch = 2.0 * SCALE / dots(rays, rays)
        x, y = ([int(v) for v in (dots(rays, axis) * stretch).tolist()] for axis in self._axes[:2])
        return x, y

    def centers(self, x: Sequence[NDArray[Any]], y: Sequence[NDArray[Any]]) -> Floats:
        """The center on the globe of the circle through each counterclockwise triangle.

        On the plane that circle is `w (x² + y²) - u x - v y + d = 0`. Putting the projection's
        formulas in gives the plane that cuts it from the globe, whose normal is the center.
        """
        (ax, bx, cx), (ay, by, cy) = x, y
        bx, by, cx, cy = bx - ax, by - ay, cx - ax, cy - ay
        bb, cc, w = bx * bx + by * by, cx * cx + cy * cy, turn(bx, by, cx, cy)
        u, v = 2 * ax * w + turn(bb, by, cc, cy), 2 * ay * w + turn(bx, bb, cx, cc)
        d = u * ax + v * ay - w * (ax * ax + ay * ay)
        normals = np.column_stack([u * SCALE, v * SCALE, d - w * SCALE**2]).astype(np.float64)
        normals /= np.abs(normals).max(axis=1)[:, None]
        normals /= lengths(normals)[:, None]
        return np.column_stack([dots(normals, axis) for axis in self._axes.T])
