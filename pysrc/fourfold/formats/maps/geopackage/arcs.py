"""Circular arcs, as short straight sides."""

from cmath import phase
from math import ceil, pi, radians, tau

import numpy as np

from fourfold.geometry.outlines import Floats

STEP = radians(2)  # the most that one side turns through


def arc(three: Floats) -> Floats:
    """The corners of the arc from the first position, through the second, to the third.

    The region on its other side runs it backward, and gets the very same corners.

    >>> len(arc(np.array([[-1.0, 0.0], [0.0, 1.0], [1.0, 0.0]])))
    91
    """
    start, middle, end = three[:, :2].tolist()
    if end < start:
        return arc(three[::-1])[::-1]
    a, b, c = complex(*start), complex(*middle), complex(*end)
    if b in (a, c):
        return three
    # A chord spans twice the angle under which it is seen from the third point.
    sweeps = (pi, pi) if a == c else (2 * phase((b - c) / (a - c)), 2 * phase((c - a) / (b - a)))
    if not all(abs(sweep) < tau - 1e-6 for sweep in sweeps):  # there and back along a line
        return three
    first, second = _between(three[0], three[1], sweeps[0]), _between(three[1], three[2], sweeps[1])
    return np.concatenate([three[:1], first, three[1:2], second, three[2:]])


def _between(start: Floats, end: Floats, sweep: float) -> Floats:
    """The corners strictly between two positions, on an arc that turns through `sweep`."""
    sides = max(1, ceil(abs(sweep) / STEP - 1e-9))
    shares = np.arange(1, sides, dtype=np.float64) / sides
    chord = complex(*(end - start)[:2])
    turned = chord * (np.exp(1j * sweep * shares) - 1) / (np.exp(1j * sweep) - 1)
    corners: Floats = start + np.outer(shares, end - start)  # heights rise evenly
    corners[:, :2] = start[:2] + np.column_stack([turned.real, turned.imag])
    return corners
