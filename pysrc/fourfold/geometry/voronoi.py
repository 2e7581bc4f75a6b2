"""A Voronoi diagram in a window, whose sites can be moved, added and deleted one at a time."""

from collections.abc import Iterable

import numpy as np

from fourfold.core import InputError, Progress, Search
from fourfold.geometry.cells import all_cells
from fourfold.geometry.clipping import Cell, clipped_cell
from fourfold.geometry.delaunay import triangulate
from fourfold.geometry.mesh import Mesh
from fourfold.geometry.numbers import fits_float, places_of, portable, scaled, spelled, unscaled
from fourfold.geometry.points import Point, Points
from fourfold.geometry.rectangle import Rectangle, scaled_box, window_places


class Diagram:
    """`cells[site]` is the part of the window that is nearest to that site.

    The mesh holds the sites times `10**places`. Each edit updates `cells` in
    place, and returns the sites whose cells it cut anew.
    """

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
    firsts: dict[object, int] = {}
    places = sites.xy[:, 0] + 1j * sites.xy[:, 1]
    return [
        firsts.setdefault(sites.long.get(site, place), site)
        for site, place in enumerate(places.tolist())
    ]
