"""The obstacles. Arrays of spots have a row of x and a row of y."""

from typing import NamedTuple

import numpy as np

from fourfold.geometry.outline import Outline
from fourfold.geometry.outlines import Flags, Floats, Indices, box_rings, run_of, starts
from fourfold.geometry.rectangle import Rectangle

# The search keeps so far in from the window, so that no center has round numbers, as walls may.
INSET = 1e-7 * np.array([[0.618034, 0.414214], [-0.271828, -0.732051]])
PIECES, LONGEST_PIECE = 256, 0.1  # of a wall on the ground: across the window, and in degrees


class Terrain(NamedTuple):
    """Obstacle i runs from `tails[:, i]` to `heads[:, i]`, which for a point are the same.

    The first `shores` of them are the outline's. Centers are sought between the two `corners`,
    whose middle is `inside` the outline or not.
    """

    tails: Floats
    heads: Floats
    shores: int
    corners: Floats
    inside: bool

    def crosses(self, wall: Indices, start: Floats, end: Floats) -> Flags:
        """Whether the way from each start to its end crosses its wall."""
        a, b = self.tails[:, wall], self.heads[:, wall]
        astride = _is_left(a, b, start) != _is_left(a, b, end)
        crosses: Flags = astride & (_is_left(start, end, a) != _is_left(start, end, b))
        return crosses


def _is_left(a: Floats, b: Floats, spot: Floats) -> Flags:
    left: Flags = (b[0] - a[0]) * (spot[1] - a[1]) > (b[1] - a[1]) * (spot[0] - a[0])
    return left


def flat_terrain(points: Floats, window: Rectangle, outline: Outline | None) -> Terrain:
    """Points in a window of the plane, and perhaps in an outline."""
    return _terrain(_shores(outline), _sides(window), points, window, outline)


def ground_terrain(
    points: Floats, window: Rectangle, outline: Outline | None, over_poles: bool
) -> Terrain:
    """The same in degrees, with longitudes as the window counts them and walls in short pieces."""
    west, _, east, _ = map(float, window.bounds)
    piece = min(float(max(window.width, window.height)) / PIECES, LONGEST_PIECE)
    turns = [np.array([turn, 0.0]) for turn in (-360, 0, 360)]
    shores = np.concatenate([_shores(outline) + turn for turn in turns])
    sides = _sides(window)[:: 2 if window.width == 360 else 1]  # a belt has no west or east side
    if over_poles:
        shores, sides = (w[(np.abs(w[:, :, 1]) < 90).any(axis=1)] for w in (shores, sides))
    points = points + np.outer(np.rint(((west + east) / 2 - points[:, 0]) / 360), (360, 0))
    for longest in (*(size for size in (1e-1, 1e-3, 1e-5) if size > piece), piece):
        shores = _in_pieces(_near(shores, window), longest)  # by stages: the window may be tiny
    return _terrain(shores, _in_pieces(sides, piece), points, window, outline)


def _terrain(
    shores: Floats, sides: Floats, points: Floats, window: Rectangle, outline: Outline | None
) -> Terrain:
    shores = _near(shores, window)
    points = _near(np.stack([points, points], axis=1), window)
    tails, heads = np.concatenate([shores, sides, points]).transpose(1, 2, 0).copy()
    corners = np.array(window.bounds, dtype=np.float64).reshape(2, 2)
    corners += INSET * (corners[1] - corners[0])
    inside = outline is None or bool(outline.holds(corners.mean(axis=0)[None])[0])
    return Terrain(tails, heads, len(shores), corners, inside)


def _shores(outline: Outline | None) -> Floats:
    """Walls, each as its two ends."""
    return np.stack(outline.walls, axis=1) if outline else np.zeros((0, 2, 2))


def _sides(window: Rectangle) -> Floats:
    corners = box_rings(window.bounds)
    return np.stack([corners, np.roll(corners, -1, axis=0)], axis=1)


def _near(walls: Floats, window: Rectangle) -> Floats:
    """Those whose boxes meet the window."""
    low, high = np.array(window.bounds, dtype=np.float64).reshape(2, 2)
    a, b = walls[:, 0], walls[:, 1]
    return walls[((np.maximum(a, b) >= low) & (np.minimum(a, b) <= high)).all(axis=1)]


def _in_pieces(walls: Floats, longest: float) -> Floats:
    a, b = walls[:, 0], walls[:, 1]
    counts = np.ceil(np.abs(b - a).max(axis=1) / longest).astype(np.intp)
    firsts = starts(counts)
    wall = run_of(firsts)
    place = np.arange(len(wall), dtype=np.intp) - firsts[wall]
    share = (np.column_stack([place, place + 1]) / counts[wall, None])[:, :, None]
    return np.where(share == 1, b[wall, None], a[wall, None] + share * (b - a)[wall, None])
