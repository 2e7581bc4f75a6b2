"""Shapes and outlines as rings: in the user's coordinates, and on the picture's plane."""

import numpy as np

from fourfold.formats.pointfields import DrawnOutline
from fourfold.geometry.antimeridian import cut_open
from fourfold.geometry.globe import EARTH_RADIUS
from fourfold.geometry.outline import Outline
from fourfold.geometry.outlines import Floats, Outlines, box_rings, run_of
from fourfold.geometry.sphere.vectors import degrees_of, vectors_of
from fourfold.squares.clearing.check import on_ground
from fourfold.squares.clearing.shapes import Circle, Shape
from fourfold.squares.ground import GroundQuestion
from fourfold.squares.question import Bounds, Question

CORNERS = 360  # of the polygon that stands for a circle, and lies just inside it


def ring_of(shape: Shape) -> Floats:
    """A shape's corners, counterclockwise."""
    if not isinstance(shape, Circle):
        return box_rings(shape.bounds)
    turns = np.linspace(0, 2 * np.pi, CORNERS, endpoint=False)
    across, along = np.cos(turns)[:, None], np.sin(turns)[:, None]
    if not shape.unit:
        ring: Floats = shape.radius * np.hstack([across, along]) + shape.center
        return ring
    x, y = shape.center
    up, east, north = vectors_of(np.array([(x, y), (x + 90, 0), (x, y + 90)], dtype=np.float64))
    angles = np.full((CORNERS, 1), shape.radius / EARTH_RADIUS)
    for _ in range(3):  # from the sphere's circle to the ellipsoid's
        vectors = np.cos(angles) * up + np.sin(angles) * (across * east + along * north)
        ring = degrees_of(vectors, -180)
        angles *= shape.radius / on_ground(shape.center, ring)[:, None]
    return ring


def drawn(question: Question, shape: Shape) -> tuple[Bounds, list[Floats]]:
    """A shape's bounds on the picture's plane and, if it is a circle, its rings there."""
    rings = [ring_of(shape)]
    if isinstance(question, GroundQuestion):
        middle = _middle(question)
        [rings] = cut_open(Outlines.of([rings]), middle)
        rings = [_charted(question, ring + np.array([middle, 0])) for ring in rings]
    corners = np.concatenate(rings)
    (x0, y0), (x1, y1) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
    return (x0, y0, x1, y1), rings if isinstance(shape, Circle) else []


def drawn_outline(question: Question, outline: Outline) -> DrawnOutline:
    """An outline on the picture's plane. Each ring and wall takes the turn nearest the window."""
    xy, walls = outline.xy, np.stack(outline.walls, axis=1)
    if isinstance(question, GroundQuestion):
        x, firsts = xy[:, 0], outline.ring_starts[:-1]
        middles = (np.minimum.reduceat(x, firsts) + np.maximum.reduceat(x, firsts)) / 2
        xy = _charted(question, xy + _turns(question, middles)[run_of(outline.ring_starts)])
        walls = _charted(question, walls + _turns(question, walls[:, :, 0].mean(axis=1))[:, None])
    return {"xy": xy, "ring_starts": outline.ring_starts, "walls": walls.reshape(-1, 2)}


def _middle(question: GroundQuestion) -> float:
    return float(question.given_window.x + question.given_window.width / 2)


def _turns(question: GroundQuestion, longitudes: Floats) -> Floats:
    return np.outer(np.rint((_middle(question) - longitudes) / 360), (360.0, 0.0))


def _charted(question: GroundQuestion, lonlat: Floats) -> Floats:
    origin = np.array(question.given_window.bounds[:2], dtype=np.float64)
    return (lonlat - origin) * question.chart.scales
