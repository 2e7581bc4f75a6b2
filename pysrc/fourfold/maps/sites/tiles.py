"""A map of Voronoi cells merged into tiles, which stay whole while its sites are edited."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from fourfold.core import InputError, Search, finish, limits, whole_number
from fourfold.formats.jsontext import collector_paused
from fourfold.geometry.clipping import Cell, Corner
from fourfold.geometry.outlines import Floats, Outlines, packed, starts
from fourfold.geometry.points import Point, Points
from fourfold.geometry.rectangle import Rectangle
from fourfold.geometry.sphere.diagram import GlobeDiagram, build_globe_diagram, first_at_place
from fourfold.geometry.sphere.walls import loops
from fourfold.geometry.voronoi import Diagram, build_diagram, first_equals
from fourfold.maps.sites.partition import NO_TILE, Partition, close_gaps, mend
from fourfold.maps.sites.ringed import RingedPartition

if TYPE_CHECKING:  # The page's first answer has no outline, and does not wait for its code.
    from fourfold.geometry.outline import Outline
    from fourfold.geometry.within.diagram import ClippedDiagram

AnyDiagram: TypeAlias = "Diagram | GlobeDiagram | ClippedDiagram"
T = TypeVar("T")


@dataclass(frozen=True)
class Change:
    """What an edit did to the tiles.

    `tiles` lists, by its new number, each one whose outline, neighbors or number
    changed. `origin` gives the former number of each that has a different one,
    and None for a new tile. A tile that was lost shows only in the map's length.
    """

    tiles: list[int] = field(default_factory=list)
    origin: dict[int, int | None] = field(default_factory=dict)


class TileMap:
    """Tiles that fill a window, each one piece with no hole.

    On the globe, where `degrees` is true, a tile may have holes, and the window may part it.
    So it is if they fill an outline, which they are then `within`.

    `tile_of[site]` is -1 if the site's cell misses all that. `neighbors[tile]`
    lists in order the tiles that share a border of positive length with it.
    Edits update both lists in place. `origin[tile]` is the number that a tile
    had before the map was first mended; edits do not keep it up.
    """

    def __init__(self, diagram: AnyDiagram, partition: Partition) -> None:
        """Take over a diagram and its mended partition; see `build_map` and `restore_map`."""
        self.diagram, self._partition = diagram, partition
        self.window, self.tile_of = diagram.window, partition.tile_of
        self.degrees = diagram.degrees
        self.within: Outline | None = diagram.outline
        former = close_gaps(partition)
        self.origin = [former.get(tile, tile) for tile in range(len(partition))]
        boundaries = [partition.boundary(tile) for tile in range(len(partition))]
        self.neighbors = [boundary.neighbors for boundary in boundaries]
        self._outlines: list[tuple[Corner, ...]] = [boundary.outline for boundary in boundaries]
        partition.touched = set()

    def __len__(self) -> int:
        return len(self.neighbors)

    @property
    def sites(self) -> Points:
        """The sites as they stand now."""
        return self.diagram.sites

    @property
    def cells(self) -> Sequence[Cell]:
        """The Voronoi cell of each site."""
        return self.diagram.cells

    def outline(self, tile: int) -> list[float]:
        """`[x, y, x, y, ...]` around a tile, without repeating the first corner."""
        return [value for corner in self._outlines[tile] for value in corner]

    def outlines(self) -> tuple[Floats, NDArray[np.int32]]:
        """`(xy, starts)`, such that tile `i` has the corners `xy[starts[i] : starts[i + 1]]`."""
        return packed(self._outlines)

    def rings(self, tile: int) -> Sequence[Sequence[Corner]]:
        """The rings round a tile. If there are several, its outline has bridges between them."""
        outline = self._outlines[tile]
        is_plain = isinstance(self.diagram, Diagram) or len(set(outline)) == len(outline)
        return [outline] if is_plain else loops(outline)

    def regions(self) -> Outlines:
        """The rings of every tile."""
        tiles = [self.rings(tile) for tile in range(len(self))]
        rings = [ring for tile in tiles for ring in tile]
        return Outlines(*packed(rings), starts([len(tile) for tile in tiles]))

    def move(self, site: int, point: Point) -> Change:
        """Move a site to a snapped point. Nothing changes if a site is already there."""
        site = self._checked(site)
        return self._settle(self.diagram.move(site, point), moved=site)

    def add(self, point: Point) -> Change:
        """Add a site at a snapped point, as a tile of its own unless another encloses it."""
        if len(self.tile_of) >= limits.SITES:
            raise InputError(f"a map can have at most {limits.SITES:,} sites")
        recut = self.diagram.add(point)
        if recut:
            self.tile_of.append(NO_TILE)
        return self._settle(recut)

    def delete(self, site: int) -> Change:
        """Delete a site. The last site takes its number."""
        site, last = self._checked(site), len(self.tile_of) - 1
        is_alone = self.tile_of[site] != NO_TILE and not self._partition.beside(site)
        if is_alone and len(self) == 1:
            raise InputError("the map's last site cannot be deleted")
        self._partition.touch(site)
        self._partition.touch(last)
        self.tile_of[site] = self.tile_of[last]
        self.tile_of.pop()
        return self._settle(self.diagram.delete(site))

    def _checked(self, site: int) -> int:
        return whole_number(site, "the site", 0, len(self.tile_of) - 1)

    def _settle(self, recut: list[int], moved: int | None = None) -> Change:
        """Bring the tiles up to date with these cells. One that came into view starts a tile."""
        partition = self._partition
        for site in recut:
            partition.touch(site)
            if not self.cells[site].across:
                self.tile_of[site] = NO_TILE
            elif self.tile_of[site] == NO_TILE:
                partition.assign([site], partition.new_tile())
        finish(mend(partition, moved=moved))
        return self._publish(close_gaps(partition))

    def _publish(self, former: dict[int, int]) -> Change:
        """Copy out the boundaries of the touched tiles, and note those that really changed."""
        partition, change, count = self._partition, Change(), len(self)
        self.neighbors += ([] for _ in range(count, len(partition)))
        self._outlines += (() for _ in range(count, len(partition)))
        del self.neighbors[len(partition) :], self._outlines[len(partition) :]
        for tile in sorted(partition.touched):
            outline, neighbors, _ = partition.boundary(tile)
            if (before := former.get(tile, tile)) >= count:
                change.origin[tile] = None
            elif before != tile:
                change.origin[tile] = before
            elif (outline, neighbors) == (self._outlines[tile], self.neighbors[tile]):
                continue
            self._outlines[tile], self.neighbors[tile] = outline, neighbors
            change.tiles.append(tile)
        partition.touched = set()
        return change


def check_site_count(sites: Points) -> None:
    """Refuse a map with no sites, or with too many."""
    if not 1 <= len(sites) <= limits.SITES:
        raise InputError(f"a map needs from 1 to {limits.SITES:,} sites, not {len(sites):,}")


def firsts_of(sites: Points, degrees: bool) -> list[int]:
    """For each site, the number of the first one at the same place."""
    return first_at_place(sites) if degrees else first_equals(sites)


def diagram_of(
    sites: Points, window: Rectangle, degrees: bool, within: "Outline | None"
) -> Search[AnyDiagram]:
    """The cells of different sites, on a plane or on the globe."""
    diagram: Diagram | GlobeDiagram
    if degrees:
        diagram = yield from uncollected(build_globe_diagram(sites, window))
    else:
        diagram = yield from uncollected(build_diagram(sites, window))
    if within is None:
        return diagram
    from fourfold.geometry.within.diagram import clipped_diagram

    return (yield from uncollected(clipped_diagram(diagram, within)))


def partition_of(diagram: AnyDiagram, tile_of: list[int], tiles: int) -> Search[Partition]:
    """A diagram's cells, grouped into so many tiles."""
    with collector_paused():
        if isinstance(diagram, Diagram):
            partition = Partition(diagram.cells, tile_of, tiles)
        else:
            partition = RingedPartition(diagram, tile_of, tiles)
    yield from uncollected(partition.measure_lone_cells())
    return partition


def uncollected(search: Search[T]) -> Search[T]:
    """Cells are a great many tuples with no cycle, so the collector waits for each step's end."""
    with closing(search):
        while True:
            try:
                with collector_paused():
                    step = next(search)
            except StopIteration as end:
                return cast(T, end.value)
            yield step


def restore_map(
    sites: Points,
    window: Rectangle,
    tile_of: Sequence[int],
    degrees: bool = False,
    within: "Outline | None" = None,
) -> Search[TileMap]:
    """The map of a saved scene. Tiles that are not whole are mended; see `TileMap.origin`."""
    check_site_count(sites)
    given = _checked_tiles(tile_of, len(sites))
    for site, first in enumerate(firsts_of(sites, degrees)):
        if first != site:
            raise InputError(f"sites {first} and {site} are at the same point")
    diagram = yield from diagram_of(sites, window, degrees, within)
    shown = [bool(cell.across) for cell in diagram.cells]
    kept = [tile if seen else NO_TILE for tile, seen in zip(given, shown, strict=True)]
    if max(kept) == NO_TILE:
        raise InputError("no site that has a cell in the window has a tile")
    partition = yield from partition_of(diagram, kept, max(given) + 1)
    homeless = [site for site, tile in enumerate(kept) if tile == NO_TILE and shown[site]]
    yield from mend(partition, homeless)
    return TileMap(diagram, partition)


def _checked_tiles(tile_of: Sequence[int], sites: int) -> list[int]:
    """One tile for each site, with no number left out."""
    if len(tile_of) != sites:
        raise InputError(f"there are {sites:,} sites, but tiles are given for {len(tile_of):,}")
    tiles = [
        tile
        if type(tile) is int and tile >= NO_TILE
        else whole_number(tile, f"the tile of site {site}", NO_TILE)
        for site, tile in enumerate(tile_of)
    ]
    for expected, tile in enumerate(sorted(set(tiles) - {NO_TILE})):
        if tile != expected:
            raise InputError(f"the tile numbers have a gap: no site is in tile {expected}")
    return tiles
