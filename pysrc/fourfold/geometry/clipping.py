"""One Voronoi cell, cut to the window in exact arithmetic."""

from typing import NamedTuple, TypeAlias

from fourfold.geometry.mesh import Mesh
from fourfold.geometry.rectangle import Box

Corner: TypeAlias = tuple[float, float]
"""The floats nearest to a true corner, so all the cells that meet there agree on it."""

Ratio: TypeAlias = tuple[int, int, int]
"""`(x, y, w)` is the point `(x / w, y / w)`, with `w` above zero."""


class Cell(NamedTuple):
    """A convex polygon, counterclockwise when y points up. It is empty if it misses the window.

    Side `i` starts at `corners[i]` and has a positive length. `across[i]` is the
    site on its other side, or a negative number for one of the window's four walls.
    The least corner comes first.
    """

    across: tuple[int, ...] = ()
    corners: tuple[Corner, ...] = ()


class HalfPlane(NamedTuple):
    """The spots where `a*x + b*y <= c`, and what lies beyond them."""

    a: int
    b: int
    c: int
    across: int


def clipped_cell(mesh: Mesh, site: int, box: Box, scale: int) -> Cell:
    """The part of the box that is nearest to a site, with its corners divided by `scale`."""
    lines = [_bisector(mesh, site, other) for other in mesh.ring(site)]
    corners = _corners(lines)
    for wall in _walls(box):
        inside = [wall.a * x + wall.b * y < wall.c * w for x, y, w in corners]
        if not all(inside):
            lines = _cut(lines, inside, wall)
            corners = _corners(lines)
    sides = [
        (line.across, (x / (w * scale), y / (w * scale)))
        for line, (x, y, w), end in zip(lines, corners, corners[1:] + corners[:1], strict=True)
        if not _same((x, y, w), end)
    ]
    across, ring = zip(*sides, strict=True) if sides else ((), ())
    first = least_start(ring) if ring else 0
    return Cell(across[first:] + across[:first], ring[first:] + ring[:first])


def least_start(ring: tuple[Corner, ...]) -> int:
    """Where the least rotation of a ring starts. So begun, it does not depend on past edits."""
    least = min(ring)
    if ring.count(least) == 1:
        return ring.index(least)
    ties = (k for k, corner in enumerate(ring) if corner == least)  # too close for floats to part
    return min(ties, key=lambda k: ring[k:] + ring[:k])


def from_least(ring: tuple[Corner, ...]) -> tuple[Corner, ...]:
    """The least rotation of a ring."""
    first = least_start(ring)
    return ring[first:] + ring[:first]


def _bisector(mesh: Mesh, site: int, other: int) -> HalfPlane:
    x, y, u, v = mesh.x[site], mesh.y[site], mesh.x[other], mesh.y[other]
    return HalfPlane(2 * (u - x), 2 * (v - y), u * u + v * v - x * x - y * y, other)


def _walls(box: Box) -> list[HalfPlane]:
    x0, y0, x1, y1 = box
    return [
        HalfPlane(-1, 0, -x0, -1),
        HalfPlane(0, -1, -y0, -2),
        HalfPlane(1, 0, x1, -3),
        HalfPlane(0, 1, y1, -4),
    ]


def _corners(lines: list[HalfPlane]) -> list[Ratio]:
    """Where each line meets the one before it."""
    return [
        (c * e - b * f, a * f - c * d, a * e - b * d)
        for (a, b, c, _), (d, e, f, _) in zip(lines[-1:] + lines[:-1], lines, strict=True)
    ]


def _cut(lines: list[HalfPlane], inside: list[bool], wall: HalfPlane) -> list[HalfPlane]:
    """Keep the sides that have an end strictly inside, and put the wall after one that leaves."""
    kept = []
    for line, starts_in, ends_in in zip(lines, inside, inside[1:] + inside[:1], strict=True):
        if starts_in or ends_in:
            kept.append(line)
        if starts_in and not ends_in:
            kept.append(wall)
    return kept


def _same(p: Ratio, q: Ratio) -> bool:
    return p[0] * q[2] == q[0] * p[2] and p[1] * q[2] == q[1] * p[2]
