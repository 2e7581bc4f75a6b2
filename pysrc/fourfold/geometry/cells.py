"""All the Voronoi cells of a fresh mesh at once.

A cell's corners are the centers of the circles of the triangles around its
site. Most cells lie inside the window, and are read straight off those
centers. The rest go to `clipped_cell`, which would give the same answer for all.
"""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.core import Progress, Search
from fourfold.geometry.clipping import Cell, Corner, clipped_cell
from fourfold.geometry.mesh import FAR_SITES, Mesh
from fourfold.geometry.outlines import Flags, Indices
from fourfold.geometry.predicates import in_circle, turn
from fourfold.geometry.rectangle import Box

TASK = "Cutting cells"
CHUNK = 2048
CLIPS_PER_STEP = 32
OUTSIDE = -1


def all_cells(mesh: Mesh, box: Box, scale: int) -> Search[list[Cell]]:
    """The cell of each site within the box, with its corners divided by `scale`."""
    centers = _Centers(mesh, box, scale)
    yield from centers.find()
    cells: list[Cell] = []
    for sites in _chunks(np.arange(len(mesh), dtype=np.intp)):
        inner, unsure = centers.inner_cells(sites)
        cells += inner
        for count, site in enumerate(unsure):
            if count % CLIPS_PER_STEP == 0:
                yield Progress(TASK, site / len(mesh))
            cells[site] = clipped_cell(mesh, site, box, scale)
        yield Progress(TASK, len(cells) / len(mesh))
    return cells


class _Centers:
    """The triangle left of half-edge `e` has its center at `corners[number[e]]`.

    The number is `OUTSIDE` unless the center is strictly inside the window.
    """

    def __init__(self, mesh: Mesh, box: Box, scale: int) -> None:
        self._mesh, self._box, self._scale = mesh, box, scale
        self._x, self._y = _exact_arrays(mesh, box, scale)
        self._degrees = np.bincount(mesh.origin[mesh.origin >= 0])
        self._number = np.full_like(mesh.origin, OUTSIDE)
        self._rough = np.zeros(len(mesh.origin), dtype=np.complex128)  # the center, by half-edge
        self._corners: list[Corner] = []

    def find(self) -> Search[None]:
        """Number the centers. A triangle with a far site never has one in the window."""
        origin = self._mesh.origin
        ab, bc, ca = self._mesh.triangle(np.arange(len(origin), dtype=np.intp))
        once = ab[(ab < bc) & (ab < ca) & (origin >= 0) & (origin[bc] >= 0) & (origin[ca] >= 0)]
        for edges in _chunks(once):
            inside, x, y = self._circle_centers(edges)
            numbers = len(self._corners) + np.arange(len(x), dtype=np.intp)
            for sides in self._mesh.triangle(edges[inside]):
                self._number[sides], self._rough[sides] = numbers, x + 1j * y
            self._corners += zip(x.tolist(), y.tolist(), strict=True)
            yield Progress(TASK, 0)

    def inner_cells(self, sites: Indices) -> tuple[list[Cell], list[int]]:
        """A cell for each site, and the sites whose cells are wrong until they are clipped."""
        spokes = self._spokes(sites)
        owners = self._mesh.origin[spokes] - sites[0]
        unsure = np.zeros(len(sites), dtype=np.bool_)
        unsure[owners[self._number[spokes] == OUTSIDE]] = True
        kept = np.flatnonzero(~unsure[owners])
        kept = kept[self._has_length(spokes[kept])]
        twins = spokes[kept] ^ 1
        across = tuple(self._mesh.origin[twins].tolist())
        corners = tuple(map(self._corners.__getitem__, self._number[twins].tolist()))
        ends = np.bincount(owners[kept], minlength=len(sites)).cumsum().tolist()
        cells = [Cell(across[i:j], corners[i:j]) for i, j in pairwise([0, *ends])]
        return cells, sites[unsure].tolist()

    def _circle_centers(self, edges: Indices) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        """Which triangles have their centers inside the window, and the x and y of those."""
        a, b, c, _ = self._mesh.diamond(edges)
        bx, by, cx, cy = self._offsets(a, b, c)
        bb, cc = bx * bx + by * by, cx * cx + cy * cy
        w = 2 * turn(bx, by, cx, cy)
        x, y = self._x[a] * w + turn(bb, by, cc, cy), self._y[a] * w + turn(bx, bb, cx, cc)
        x0, y0, x1, y1 = self._box
        inside = (x0 * w < x) & (x < x1 * w) & (y0 * w < y) & (y < y1 * w)
        w = w[inside] * self._scale
        return inside, (x[inside] / w).astype(np.float64), (y[inside] / w).astype(np.float64)

    def _spokes(self, sites: Indices) -> Indices:
        """The half-edges that leave these sites: site by site, and counterclockwise."""
        ends = self._degrees[sites].cumsum()
        spokes = np.empty(ends[-1], dtype=np.intp)
        places, edges = ends - self._degrees[sites], self._mesh.out[sites]
        while len(places):
            spokes[places] = edges
            more = places + 1 < ends
            places, ends, edges = places[more] + 1, ends[more], self._mesh.next_spoke(edges[more])
        return spokes

    def _has_length(self, spokes: Indices) -> Flags:
        """A side shrinks to a point just when the triangles at its two ends share a circle."""
        apart: Flags = self._rough[spokes] != self._rough[spokes ^ 1]
        a, b, c, d = self._mesh.diamond(spokes[~apart])
        apart[~apart] = in_circle(*(v.astype(object) for v in self._offsets(d, a, b, c))) != 0
        return apart

    def _offsets(self, origin: Indices, *sites: Indices) -> list[NDArray[Any]]:
        return [axis[site] - axis[origin] for site in sites for axis in (self._x, self._y)]


def _exact_arrays(mesh: Mesh, box: Box, scale: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """The real sites' x and y: int64 if every term of a center fits a float, else Python ints."""
    x, y = mesh.x[:-FAR_SITES], mesh.y[:-FAR_SITES]
    span = max(max(x) - min(x), max(y) - min(y), 1)
    largest = max(span, scale, max(map(abs, [*x, *y, *box])))
    dtype = np.int64 if 8 * span * span * largest < 2**53 else object
    return np.array(x, dtype=dtype), np.array(y, dtype=dtype)


def _chunks(items: Indices) -> list[Indices]:
    return [items[start : start + CHUNK] for start in range(0, len(items), CHUNK)]
