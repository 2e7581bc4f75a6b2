"""From a good center to the best one near it, to the last digit.

A convex function lies above its tangent plane. So a step that suits the tangent planes of all the
distances suits the distances too, and the best such step is a linear program in three unknowns.
"""

import numpy as np

from fourfold.geometry.outlines import Floats
from fourfold.squares.solve.clearing.rulers import Ruler

STEPS, PIVOTS = 12, 40
STRIDE = 0.4  # of the room, along each axis: too short to pass through a wall
WIDEST_TURN = 14  # degrees of longitude in a step, beside a pole
TILT = np.array([1e-6, 3e-6])  # of equal centers, prefer the one that is first in reading order
CROSS = np.array([[1.0, 0, -1, 0], [0, 1, 0, -1]])


def climb(ruler: Ruler, center: Floats, noise: float) -> tuple[Floats, float]:
    """A center with at least as much room, but for `noise`, and that room."""
    distances = ruler.around(center)
    room = highest = float(distances.min())
    for _ in range(STEPS):
        scale = ruler.scales(center[:, None], np.zeros((2, 1)))[:, 0]
        stride = STRIDE * room / scale
        stride[0] = stride[0] if scale[0] == scale[1] else min(stride[0], WIDEST_TURN)
        near = np.flatnonzero(distances <= room * (1 + 3 * STRIDE))
        nudge = np.maximum(1e-6 * stride, 4 * np.spacing(np.abs(center)))
        spots = center[:, None] + nudge[:, None] * CROSS
        which = np.arange(4, dtype=np.intp).repeat(len(near))
        beside = ruler.distances(spots, which, np.tile(near, 4)).reshape(4, -1)
        spans = np.diag(spots[:, :2] - spots[:, 2:])
        slopes = (beside[:2] - beside[2:]) * (stride / spans / room)[:, None]
        step = best_step(distances[near] / room - 1, slopes)
        distances = ruler.around(center + step * stride)
        if distances.min() < highest - noise:
            break
        center, room = center + step * stride, float(distances.min())
        highest = max(highest, room)
        if np.abs(step).max() < 1e-9:
            break
    return center, room


def best_step(heights: Floats, slopes: Floats) -> Floats:
    """The x and y from -1 to 1 at which the lowest of these planes is highest.

    This is the dual simplex method. Three constraints fix a point `(x, y, height)` that is too
    good; the one that it breaks most takes the place of another, until it breaks none.

    >>> best_step(np.array([0.0, 1.0]), np.array([[1.0, -1.0], [0.0, 0.0]])).tolist()
    [0.5, -1.0]
    """
    rows = np.block([[CROSS.T, np.zeros((4, 1))], [-slopes.T, np.ones((len(heights), 1))]])
    limits = np.concatenate([np.ones(4), heights])
    lowest = int(heights.argmin())
    east, north = np.where(slopes[:, lowest] > TILT, 1.0, -1.0).tolist()
    tight = [0 if east > 0 else 2, 1 if north > 0 else 3, 4 + lowest]
    inverse = np.array([[east, 0, 0], [0, north, 0], [*slopes[:, lowest] * (east, north), 1]])
    goal = np.append(-TILT, 1)
    for _ in range(PIVOTS):
        point = (inverse * limits[tight]).sum(axis=1)
        excess = (rows * point).sum(axis=1) - limits
        broken = int(excess.argmax())
        shares = (rows[broken, :, None] * inverse).sum(axis=0)
        if excess[broken] < 1e-14 or shares.max() < 1e-9:
            break
        prices = (goal[:, None] * inverse).sum(axis=0)
        freed = int(np.where(shares > 1e-9, prices / np.maximum(shares, 1e-9), np.inf).argmin())
        column = inverse[:, freed] / shares[freed]
        inverse -= column[:, None] * shares
        inverse[:, freed], tight[freed] = column, broken
    step: Floats = point[:2].clip(-1, 1)
    return step
