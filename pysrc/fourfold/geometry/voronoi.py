"""A Voronoi diagram in a window, whose sites can be moved, added and deleted one at a time.

A cell's corners are the centers of the circles of the triangles around its
site. Most cells lie inside the window, and are read straight off those
centers. The rest go to `clipped_cell`, which would give the same answer for all.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.core import InputError, Progress, Search
from fourfold.geometry.clipping import Cell, Corner, clipped_cell
from fourfold.geometry.delaunay import triangulate
from fourfold.geometry.mesh import FAR_SITES, Mesh
from fourfold.geometry.numbers import fits_float, places_of, portable, scaled, spelled, unscaled
from fourfold.geometry.outlines import Flags, Indices
from fourfold.geometry.points import Point, Points
from fourfold.geometry.predicates import in_circle, turn
from fourfold.geometry.rectangle import Box, Rectangle, scaled_box, window_places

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
        self._corners = np.empty(len(mesh.origin) // 3, dtype=object)

    def find(self) -> Search[None]:
        """Number the centers. A triangle with a far site never has one in the window."""
        origin = self._mesh.origin
        ab, bc, ca = self._mesh.triangle(np.arange(len(origin), dtype=np.intp))
        once = ab[(ab < bc) & (ab < ca) & (origin >= 0) & (origin[bc] >= 0) & (origin[ca] >= 0)]
        for chunk in _chunks(np.arange(len(once), dtype=np.intp)):
            inside, x, y = self._circle_centers(edges := once[chunk])
            numbers = chunk[inside]
            for sides in self._mesh.triangle(edges[inside]):
                self._number[sides], self._rough[sides] = numbers, x + 1j * y
            self._corners[numbers] = np.fromiter(zip(x.tolist(), y.tolist()), dtype=object)
            yield Progress(TASK, 0)

    def inner_cells(self, sites: Indices) -> tuple[list[Cell], list[int]]:
        """A cell for each site, and the sites whose cells are wrong until they are clipped."""
        spokes = self._spokes(sites)
        owners = self._mesh.origin[spokes] - sites[0]
        unsure = np.zeros(len(sites), dtype=np.bool_)
        unsure[owners[self._number[spokes] == OUTSIDE]] = True
        kept = np.flatnonzero(~unsure[owners])
        kept = kept[self._has_length(spokes[kept])]
        twins, owners = spokes[kept] ^ 1, owners[kept]
        order, tied = _least_first(self._rough[twins], owners)
        twins, unsure[tied] = twins[order], True
        across = tuple(self._mesh.origin[twins].tolist())
        corners = tuple(self._corners[self._number[twins]].tolist())
        ends = np.bincount(owners, minlength=len(sites)).cumsum().tolist()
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


def _least_first(corners: NDArray[np.complex128], owners: Indices) -> tuple[Indices, Indices]:
    """The order that turns each owner's run to start at its least, and the owners with a tie."""
    firsts = np.flatnonzero(np.diff(owners, prepend=-1))
    counts = np.diff(firsts, append=len(owners))
    least = np.flatnonzero(corners == np.minimum.reduceat(corners, firsts).repeat(counts))
    is_first = np.diff(owners[least], prepend=-1) > 0
    first, count, start = (run.repeat(counts) for run in (firsts, counts, least[is_first]))
    place = np.arange(len(owners), dtype=np.intp) - first
    return first + (start - first + place) % count, owners[least[~is_first]]


def _exact_arrays(mesh: Mesh, box: Box, scale: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """The real sites' x and y: int64 if every term of a center fits a float, else Python ints."""
    x, y = mesh.x[:-FAR_SITES], mesh.y[:-FAR_SITES]
    x0, y0, x1, y1 = min(x), min(y), max(x), max(y)
    span = max(x1 - x0, y1 - y0, 1)
    largest = max(span, scale, *map(abs, (x0, y0, x1, y1, *box)))
    dtype = np.int64 if 8 * span * span * largest < 2**53 else object
    return np.array(x, dtype=dtype), np.array(y, dtype=dtype)


def _chunks(items: Indices) -> list[Indices]:
    return [items[start : start + CHUNK] for start in range(0, len(items), CHUNK)]


class Diagram:
    """`cells[site]` is the part of the window that is nearest to that site.

    The mesh holds the sites times `10**places`. Each edit updates `cells` in
    place, and returns the sites whose cells it cut anew.
    """

    degrees, outline = False, None

    def __init__(
        self, sites: Points, window: Rectangle, places: int, mesh: Mesh, cells: list[Cell]
    ) -> None:
        self.window, self.mesh, self.cells = window, mesh, cells
        self._places, self._box = places, scaled_box(window, places)
        self._sites = sites
        self._stale: set[int] = set()  # where `_sites` lags behind the mesh
        self._last_edited = 0  # where the search for a new site's triangle starts

    def __len__(self) -> int:
        return len(self.cells)

    @property
    def sites(self) -> Points:
        """The sites as they stand now."""
        if self._stale:
            xy = np.resize(self._sites.xy, (len(self), 2))
            long = {i: point for i, point in self._sites.long.items() if i not in self._stale}
            for site in sorted(site for site in self._stale if site < len(self)):
                x, y = (unscaled(axis[site], self._places) for axis in (self.mesh.x, self.mesh.y))
                xy[site] = float(x), float(y)
                if not (fits_float(x) and fits_float(y)):
                    long[site] = portable(x), portable(y)
            self._sites, self._stale = Points(xy, long), set()
        return self._sites

    def place_of(self, site: int) -> Corner:
        """Where one site stands."""
        return self.mesh.x[site] / 10**self._places, self.mesh.y[site] / 10**self._places

    def move(self, site: int, point: Point) -> list[int]:
        """Move a site, unless one already stands at the point."""
        x, y = self._whole(point)
        if self.mesh.is_taken(x, y, site):
            return []
        left_behind = self.mesh.ring(site)
        self.mesh.remove(site)
        self.mesh.insert(site, x, y, near=max(left_behind))
        return self._recut(site, [site, *left_behind, *self.mesh.ring(site)])

    def add(self, point: Point) -> list[int]:
        """Add a site with the next number, unless one already stands at the point."""
        x, y = self._whole(point)
        site, near = len(self), min(self._last_edited, len(self) - 1)
        if self.mesh.is_taken(x, y, near):
            return []
        self.mesh.insert(site, x, y, near)
        self.cells.append(Cell())
        return self._recut(site, [site, *self.mesh.ring(site)])

    def delete(self, site: int) -> list[int]:
        """Delete a site. The last site takes its number."""
        last = len(self) - 1
        changed = [site, *self.mesh.ring(site), *self.mesh.ring(last)]
        self.mesh.remove(site)
        self.mesh.forget(site)
        self.cells.pop()
        self._stale.add(last)
        return self._recut(site, changed)

    def _recut(self, edited: int, nearby: Iterable[int]) -> list[int]:
        self._stale.add(edited)
        self._last_edited = edited
        sites = sorted({site for site in nearby if 0 <= site < len(self)})
        for site in sites:
            self.cells[site] = clipped_cell(self.mesh, site, self._box, 10**self._places)
        return sites

    def _whole(self, point: Point) -> tuple[int, int]:
        x, y = (scaled(value, self._places) for value in point)
        x0, y0, x1, y1 = self._box
        if places_of(*point) > self._places or not (x0 <= x <= x1 and y0 <= y <= y1):
            shown = ", ".join(map(spelled, point))
            raise InputError(f"the point ({shown}) is not snapped to the window")
        return x, y


def build_diagram(sites: Points, window: Rectangle) -> Search[Diagram]:
    """The diagram of one or more sites that are all different."""
    table, places = sites.whole(window_places(window))
    box = scaled_box(window, places)
    yield Progress("Joining sites", 0)
    mesh = yield from triangulate(table[:, 0].tolist(), table[:, 1].tolist(), box)
    cells = yield from all_cells(mesh, box, 10**places)
    return Diagram(sites, window, places, mesh, cells)


def first_equals(sites: Points) -> list[int]:
    """For each site, the number of the first one at the same point."""
    places = sites.xy[:, 0] + 1j * sites.xy[:, 1]
    if not sites.long:
        _, first, place = np.unique(places, return_index=True, return_inverse=True)
        return list(first[place].tolist())
    firsts: dict[object, int] = {}
    return [
        firsts.setdefault(sites.long.get(site, place), site)
        for site, place in enumerate(places.tolist())
    ]
