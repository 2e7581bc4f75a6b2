"""A Voronoi diagram on the globe, whose sites can be moved, added and deleted one at a time.

The sites are joined on the stereographic plane as seen from one of them, the *eye*. In the mesh
the eye is too far off for a float to tell it from infinity, and so are the mesh's own far sites,
which stand for it too. That closes the mesh round the back of the globe.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from fourfold.core import Progress, Search, finish
from fourfold.geometry.clipping import Cell, Corner
from fourfold.geometry.delaunay import triangulate
from fourfold.geometry.mesh import FAR_SITES
from fourfold.geometry.numbers import exact
from fourfold.geometry.outlines import Floats, Indices
from fourfold.geometry.points import Point, Points
from fourfold.geometry.rectangle import Rectangle
from fourfold.geometry.sphere.arcs import Arcs
from fourfold.geometry.sphere.vectors import (
    GRAIN,
    SCALE,
    Stereographic,
    grains_of,
    lengths,
    vectors_of,
)
from fourfold.geometry.sphere.walls import Ring, Walls, cut

FAR = SCALE * 2**64
CHUNK = 2048
WALL = -1
SPECK = 1e-8  # a border this short, for the distance to its sites, is a corner that was rounded


class Side(NamedTuple):
    """A segment of a cell's border. The cell is on its left, and `across` on its right."""

    across: int
    start: Corner
    end: Corner


class GlobeDiagram:
    """`sides[site]` are the borders of the places in the window that are nearest to that site.

    A cell may be in pieces, as a window does not follow great circles. So `cells[site]` has no
    corners, and says only who borders it: then `WALL`, unless it misses the window. Each edit
    updates both lists in place, and returns the sites whose cells it cut anew.
    """

    degrees, outline = True, None

    def __init__(self, sites: Points, window: Rectangle) -> None:
        """A diagram with no cells yet; see `build_globe_diagram`."""
        self.sites, self.window = sites, window
        west, south, east, north = map(float, window.bounds)
        self.walls = Walls((west, south, east, north))
        self.cells: list[Cell] = []
        self.sides: list[list[Side]] = []
        self._vectors = vectors_of(sites.xy)
        self._alone: list[int] = []  # the site whose cell is the whole window, if there is one

    def __len__(self) -> int:
        return len(self.sites)

    def rings(self, sites: Iterable[int]) -> list[Ring]:
        """The rings round one or more cells together, none of which may miss the window."""
        within = set(sites)
        sides = (side for site in within for side in self.sides[site])
        return self.walls.rings([(start, end) for to, start, end in sides if to not in within])

    def borders(self, site: int) -> list[int]:
        """The cells that share a stretch of border with this one."""
        return list(self.cells[site].across[:-1])

    def place_of(self, site: int) -> Corner:
        """Where one site stands."""
        longitude, latitude = self.sites.xy[site].tolist()
        return longitude, latitude

    def join(self, eye: int) -> Search[list[int]]:
        """Make the mesh and every cell afresh."""
        self._eye, self._plane = eye, Stereographic(tuple(self.sites.xy[eye].tolist()))
        x, y = self._plane.project(np.delete(self._vectors, eye, axis=0))
        x.insert(eye, FAR)
        y.insert(eye, 0)
        self._mesh = yield from triangulate(x, y, (-FAR, -FAR, FAR, FAR))
        sites = list(range(len(self)))
        return (yield from self._cut(sites, np.arange(len(self._mesh.origin), dtype=np.intp)))

    def move(self, site: int, point: Point) -> list[int]:
        """Move a site, unless one already stands at the point."""
        if not self._place(site, point):
            return []
        if site == self._eye:
            return finish(self.join((site + 1) % len(self)))
        left_behind = self._mesh.ring(site)
        self._mesh.remove(site)
        self._insert(site, near=max(left_behind))
        return self._recut([site, *left_behind, *self._mesh.ring(site)])

    def add(self, point: Point) -> list[int]:
        """Add a site with the next number, unless one already stands at the point."""
        site = len(self)
        if not self._place(site, point):
            return []
        self._insert(site, near=site - 1)
        return self._recut([site, *self._mesh.ring(site)])

    def delete(self, site: int) -> list[int]:
        """Delete a site. The last site takes its number."""
        last = len(self) - 1
        order = np.arange(last + 1, dtype=np.intp)
        order[site] = last
        self.sites, self._vectors = self.sites.take(order[:-1]), self._vectors[order[:-1]]
        self._alone = [site if alone == last else alone for alone in self._alone]
        if self._eye in (site, last):
            return finish(self.join(0))
        changed = [site, *self._mesh.ring(site), *self._mesh.ring(last)]
        self._mesh.remove(site)
        self._mesh.forget(site)
        return self._recut(changed)

    def _place(self, site: int, point: Point) -> bool:
        """Put a site at a point, if that is free."""
        x, y = exact(point[0] - 360 if point[0] > 180 else point[0]), point[1]
        vector = vectors_of(np.array([[x, y]], dtype=np.float64))
        level = self._vectors[np.abs(self._vectors[:, 2] - vector[0, 2]) < 2 / GRAIN]
        if (grains_of(level) == grains_of(vector)).all(axis=1).any():
            return False
        self.sites = self.sites.with_point(site, (x, y))
        if site == len(self._vectors):
            self._vectors = np.concatenate([self._vectors, vector])
        self._vectors[site] = vector[0]
        return True

    def _insert(self, site: int, near: int) -> None:
        (x,), (y,) = self._plane.project(self._vectors[[site]])
        self._mesh.insert(site, x, y, near)

    def _recut(self, nearby: list[int]) -> list[int]:
        owners = self._owners(np.array([*nearby, *self._alone], dtype=np.intp)).tolist()
        sites = sorted({site for site in owners if site < len(self)})
        far = range(-FAR_SITES, 0) if self._eye in sites else ()
        spokes = [edge for site in (*sites, *far) for edge in self._mesh.spokes(site)]
        edges = np.array(spokes, dtype=np.intp)
        return finish(self._cut(sites, np.union1d(edges, edges ^ 1)))

    def _owners(self, sites: Indices) -> Indices:
        return np.where(sites < 0, self._eye, sites)

    def _cut(self, sites: list[int], edges: Indices) -> Search[list[int]]:
        """Cut these sites' cells, given both halves of every edge that they have."""
        origin = self._mesh.origin
        edges = edges[self._owners(origin[edges]) < self._owners(origin[edges ^ 1])]
        sides: dict[int, list[Side]] = {site: [] for site in sites}
        beside: dict[int, set[int]] = {site: set() for site in sites}
        for first in range(0, len(edges), CHUNK):
            yield Progress("Cutting cells", first / len(edges))
            self._trace(edges[first : first + CHUNK], sides, beside)
        self.cells[len(self) :] = [Cell()] * (len(self) - len(self.cells))
        self.sides[len(self) :] = []
        self.sides += ([] for _ in range(len(self.sides), len(self)))
        for site in sites:
            self.sides[site] = sides[site]
            self.cells[site] = Cell((*sorted(beside[site]), WALL) if beside[site] else ())
        self._alone = [] if any(cell.across for cell in self.cells) else [self._nearest_middle()]
        for site in self._alone:
            self.cells[site], self.sides[site] = Cell((WALL,)), []
        return sorted({*sites, *self._alone})

    def _trace(
        self, edges: Indices, sides: dict[int, list[Side]], beside: dict[int, set[int]]
    ) -> None:
        """Add the borders that cross these edges to the cells on both sides, if they are listed."""
        lefts, rights = (self._owners(self._mesh.origin[half]) for half in (edges, edges ^ 1))
        ends = self._centers(edges ^ 1), self._centers(edges)
        arcs = Arcs(*ends, self._vectors[lefts], self._vectors[rights])
        arc, start, end = arcs.segments(self.walls.bounds)
        kept, starts, stops = cut(start, end, self.walls.bounds)
        pairs = lefts[arc[kept]].tolist(), rights[arc[kept]].tolist()
        for left, right, (x0, y0), (x1, y1) in zip(*pairs, starts.tolist(), stops.tolist()):
            one, other = (x0, y0), (x1, y1)
            if left in sides:
                sides[left].append(Side(right, one, other))
            if right in sides:
                sides[right].append(Side(left, other, one))
        if self.window.width == 360:  # a border along the seam is a border too
            _, south, _, north = self.walls.bounds
            kept, starts, stops = cut(start, end, (-720, south, 720, north))
        spans = lengths(vectors_of(starts) - vectors_of(stops))
        real = np.bincount(arc[kept], spans, len(edges)) > SPECK * arcs.reach
        for left, right in zip(lefts[real].tolist(), rights[real].tolist(), strict=True):
            beside.get(left, set()).add(right)
            beside.get(right, set()).add(left)

    def _centers(self, edges: Indices) -> Floats:
        """The corner of the cells at the triangle left of each half-edge."""
        corners = [sites.tolist() for sites in self._mesh.diamond(edges)[:3]]
        x, y = (
            [np.array([axis[site] for site in sites], dtype=object) for sites in corners]
            for axis in (self._mesh.x, self._mesh.y)
        )
        return self._plane.centers(x, y)

    def _nearest_middle(self) -> int:
        middle = np.array(self.walls.bounds, dtype=np.float64).reshape(1, 2, 2).mean(axis=1)
        return int(lengths(self._vectors - vectors_of(middle)).argmin())


def build_globe_diagram(sites: Points, window: Rectangle) -> Search[GlobeDiagram]:
    """The diagram of one or more sites in degrees, all at different places."""
    diagram = GlobeDiagram(sites, window)
    yield from diagram.join(0)
    return diagram


def first_at_place(sites: Points) -> list[int]:
    """For each site, the number of the first one at the same place on the globe."""
    firsts: dict[tuple[int, ...], int] = {}
    grains = grains_of(vectors_of(sites.xy)).tolist()
    return [firsts.setdefault(tuple(grain), site) for site, grain in enumerate(grains)]
