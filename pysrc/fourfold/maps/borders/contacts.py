"""How two lines lie to each other, seen from the longer one."""

from typing import NamedTuple

import numpy as np

from fourfold.maps.borders.arrays import Flags, Floats, Indices, Points


class View(NamedTuple):
    """Pairs of lines, each turned so that its first runs along the x axis from 0 to `length`.

    The second then runs from `p` to `q`.
    """

    length: Floats
    p: Points
    q: Points

    @classmethod
    def of(cls, a: Points, b: Points, p: Points, q: Points) -> "View":
        """The lines from p to q, as seen from the lines from a to b."""
        length: Floats = np.abs(b - a)
        turn = np.where(length > 0, (b - a).conj(), 1) / np.where(length > 0, length, 1)
        return cls(length, (p - a) * turn, (q - a) * turn)

    def pick(self, rows: Flags | Indices) -> "View":
        """Some of the pairs."""
        return View._make(column[rows] for column in self)

    def end_gap(self) -> Floats:
        """The least distance from an end of either line to the other line."""
        length, p, q = self
        origin, end = np.zeros_like(p), length.astype(np.complex128)
        gaps = [abs(point - point.real.clip(0, length)) for point in (p, q)]
        gaps += [abs(point - p - nearest(point, p, q) * (q - p)) for point in (origin, end)]
        least: Floats = np.minimum.reduce(gaps)
        return least

    def crosses(self) -> Flags:
        """Whether the second line passes through the first."""
        x = self.crossing()
        changes_side: Flags = (self.p.imag < 0) != (self.q.imag < 0)
        return changes_side & (x >= 0) & (x <= self.length)

    def crossing(self) -> Floats:
        """The x at which the second line comes closest to the axis."""
        return self.p.real + share(self.p.imag, (self.p - self.q).imag) * (self.q - self.p).real

    def alongside(self) -> tuple[Floats, Floats, Floats]:
        """How far the lines run side by side, and the signed gap at each end of that stretch."""
        length, p, q = self
        x0, x1 = p.real.clip(0, length), q.real.clip(0, length)
        step = q - p
        gap0, gap1 = (p.imag + share(x - p.real, step.real) * step.imag for x in (x0, x1))
        return abs(x1 - x0), gap0, gap1


def share(part: Floats, whole: Floats) -> Floats:
    """`part / whole`, kept from 0 to 1. A share of nothing is 0."""
    kept = part.clip(np.minimum(whole, 0), np.maximum(whole, 0))
    shares: Floats = kept / np.where(whole == 0, 1, whole)
    return shares


def nearest(point: Points, a: Points, b: Points) -> Floats:
    """How far from a to b the spot nearest the point is, from 0 to 1."""
    length: Floats = np.abs(b - a)
    direction = (b - a) / np.where(length > 0, length, 1)
    return share(((point - a) * direction.conj()).real, length)
