"""A Voronoi diagram inside an outline. An edit clips only the cells that it has changed."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from fourfold.core import InputError, Progress, Search, finish
from fourfold.geometry.clipping import Cell, Corner
from fourfold.geometry.outline import Outline
from fourfold.geometry.points import Point, Points
from fourfold.geometry.sphere.diagram import WALL, GlobeDiagram
from fourfold.geometry.voronoi import Diagram
from fourfold.geometry.within.paths import Path, clip, rings_of
from fourfold.geometry.within.shore import TASK, Shore, shore_of

CELLS_PER_STEP = 256


class ClippedDiagram:
    """`cells[site]` is the site's cell in the window, or is empty if none of it is in the outline.

    What is left of a cell is told by `rings` and `borders`. Each edit updates `cells` in place,
    and returns the sites whose cells it cut anew.
    """

    def __init__(self, uncut: Diagram | GlobeDiagram, outline: Outline, shore: Shore) -> None:
        """A diagram with no cells yet; see `clipped_diagram`."""
        self._uncut, self.outline, self._shore = uncut, outline, shore
        self.window, self.degrees = uncut.window, outline.degrees
        self._has_seam = self.degrees and self.window.width == 360
        self.cells: list[Cell] = []
        self._rings: list[Sequence[Sequence[Corner]]] = []
        self._paths: dict[int, list[Path]] = {}  # of the cells that the outline cuts

    def __len__(self) -> int:
        return len(self.cells)

    @property
    def sites(self) -> Points:
        """The sites as they stand now."""
        return self._uncut.sites

    def place_of(self, site: int) -> Corner:
        """Where one site stands."""
        return self._uncut.place_of(site)

    def rings(self, sites: Sequence[int]) -> Sequence[Sequence[Corner]]:
        """The rings round one or more cells together. Holes run clockwise."""
        if len(sites) == 1:
            return self._rings[sites[0]]
        within = set(sites)
        paths = (path for site in sites for path in self._paths_round(site))
        return rings_of(path for path in paths if path.across not in within)

    def borders(self, site: int) -> list[int]:
        """The cells that share a stretch of border with this one, inside the outline."""
        cells = self.cells
        beside = [other for other in cells[site].across if other >= 0 and cells[other].across]
        if site not in self._paths:
            return beside
        kept = {path.across for path in self._paths[site]}
        return [other for other in beside if other in kept or self._meet_on_seam(site, other)]

    def move(self, site: int, point: Point) -> list[int]:
        """Move a site, unless one already stands at the point."""
        return finish(self.clip(self._uncut.move(site, point)))

    def add(self, point: Point) -> list[int]:
        """Add a site with the next number, unless one already stands at the point."""
        return finish(self.clip(self._uncut.add(point)))

    def delete(self, site: int) -> list[int]:
        """Delete a site. The last site takes its number."""
        self._paths.pop(len(self) - 1, None)
        return finish(self.clip(self._uncut.delete(site)))

    def clip(self, sites: list[int]) -> Search[list[int]]:
        """Bring these cells up to date with the diagram in the window."""
        count, uncut = len(self._uncut), self._uncut.cells
        self.cells[count:] = [Cell()] * (count - len(self.cells))
        self._rings[count:] = [()] * (count - len(self._rings))
        nothing, given = Cell(), {}
        for site in sites:
            self.cells[site], self._rings[site], given[site] = nothing, (), self._uncut_rings(site)
            self._paths.pop(site, None)
            if self.degrees and site % CELLS_PER_STEP == 0:
                yield Progress(TASK)
        whole, cut = yield from clip(given, self._shore)
        for site in whole:
            self.cells[site], self._rings[site] = uncut[site], (given[site][0].corners,)
        for done, (site, paths) in enumerate(cut.items()):
            if rings := rings_of(paths):
                self.cells[site], self._rings[site], self._paths[site] = uncut[site], rings, paths
            if done % CELLS_PER_STEP == 0:
                yield Progress(TASK, done / len(cut))
        return sites

    def _uncut_rings(self, site: int) -> Sequence[Cell]:
        """Each ring of a cell in the window, with what lies across its sides."""
        uncut = self._uncut
        if not (cell := uncut.cells[site]).across:
            return ()
        if isinstance(uncut, Diagram):
            return (cell,)
        across = {(start, end): other for other, start, end in uncut.sides[site]}
        return [
            Cell(tuple(across.get(ends, WALL) for ends in pairwise([*ring, ring[0]])), tuple(ring))
            for ring in uncut.rings([site])
        ]

    def _paths_round(self, site: int) -> Iterable[Path]:
        if site in self._paths:
            return self._paths[site]
        ((across, corners),) = self._uncut_rings(site)
        return map(Path, across, pairwise([*corners, corners[0]]))

    def _meet_on_seam(self, one: int, other: int) -> bool:
        """Whether their border runs along the antimeridian, where the world's window is cut."""
        return self._has_seam and any(
            min(north, top) - max(south, bottom) > self._shore.grain
            for side in (-180, 180)
            for south, north in self._spans(one, side)
            for bottom, top in self._spans(other, -side)
        )

    def _spans(self, site: int, meridian: int) -> Iterator[list[float]]:
        for ring in self._rings[site]:
            for (x0, y0), (x1, y1) in pairwise([*ring, ring[0]]):
                if x0 == x1 == meridian:
                    yield sorted([y0, y1])


def clipped_diagram(uncut: Diagram | GlobeDiagram, outline: Outline) -> Search[ClippedDiagram]:
    """Take over a diagram, and clip its cells to an outline."""
    if shore := (yield from shore_of(outline, uncut.window)):
        diagram = ClippedDiagram(uncut, outline, shore)
        yield from diagram.clip(list(range(len(uncut))))
        if any(cell.across for cell in diagram.cells):
            return diagram
    raise InputError("the outline lies outside the window")
