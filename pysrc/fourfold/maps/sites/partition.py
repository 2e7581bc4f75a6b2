"""Which cells make up which tile, the outline that this gives it, and how it is kept whole.

A tile is *whole* if it is one piece with no hole. A tile that touches itself at a point
encloses something too, so filling holes also removes pinches.
"""

from collections import Counter, deque
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from fourfold.core import Progress, Search
from fourfold.geometry.clipping import Cell, Corner, from_least

NO_TILE = -1

Side: TypeAlias = tuple[int, int]
"""A site, and the number of one side of its cell."""

TILES_PER_STEP = 64
CELLS_PER_STEP = 2048


class Boundary(NamedTuple):
    """A tile seen from outside. The outline starts at its least corner."""

    outline: tuple[Corner, ...]
    neighbors: list[int]
    surely_whole: bool  # one piece with no hole; if not, the rest may be partial


class Partition:
    """Cells grouped into tiles.

    A tile keeps no list of its cells, only its *rim*: those with a side on its
    border. So an edit costs as much as the borders that it touches, however
    many cells lie within them. `_rims[tile]` holds the whole rim, and perhaps
    sites that have left it since the tile was last measured.
    """

    def __init__(self, cells: list[Cell], tile_of: list[int], tiles: int) -> None:
        self.cells, self.tile_of = cells, tile_of
        self.touched = set(range(tiles))  # the tiles whose boundaries may have changed
        self._boundaries: list[Boundary | None] = [None] * tiles
        self._rims: list[list[int]] = [[] for _ in range(tiles)]
        for site, tile in enumerate(tile_of):
            if tile != NO_TILE:
                self._rims[tile].append(site)

    def __len__(self) -> int:
        return len(self._rims)

    def new_tile(self) -> int:
        """The number of a tile with no cells yet."""
        self._rims.append([])
        self._boundaries.append(None)
        return len(self) - 1

    def drop_last_tile(self) -> None:
        """Forget the last tile, which has no cells."""
        del self._rims[-1], self._boundaries[-1]
        self.touched.discard(len(self))

    def touch(self, site: int) -> None:
        """Note that a cell, or what lies across one of its sides, has changed."""
        if (tile := self.tile_of[site]) != NO_TILE:
            self._rims[tile].append(site)
            self._boundaries[tile] = None
            self.touched.add(tile)

    def assign(self, sites: Iterable[int], tile: int) -> None:
        """Hand these cells to a tile."""
        for site in sites:
            self.touch(site)
            self.tile_of[site] = tile
            for changed in (site, *self.beside(site)):
                self.touch(changed)

    def beside(self, site: int) -> list[int]:
        """The cells that share a side with this one."""
        return [other for other in self.cells[site].across if other >= 0]

    def rim(self, tile: int) -> list[int]:
        """The cells that have a side on the tile's border, in order."""
        self._border(tile)
        return self._rims[tile][:]

    def pieces(self, tile: int) -> list[list[int]]:
        """The tile's cells, in groups that are joined by sides."""
        pieces, seen = [], set()
        for start in self.rim(tile):
            if start not in seen:
                piece = [start]
                seen.add(start)
                for site in piece:
                    for other in self.beside(site):
                        if self.tile_of[other] == tile and other not in seen:
                            seen.add(other)
                            piece.append(other)
                pieces.append(piece)
        return pieces

    def boundary(self, tile: int) -> Boundary:
        """The tile's boundary, which is empty if it has no cells."""
        boundary = self._boundaries[tile]
        if boundary is None:
            boundary = self._boundaries[tile] = self._measure(tile)
        return boundary

    def measure_lone_cells(self) -> Search[None]:
        """In a new partition, take each tile of one cell for what it is: whole, with no walk."""
        for start in range(0, len(self), CELLS_PER_STEP):
            self._boundaries[start : start + CELLS_PER_STEP] = [
                self._lone_cell(rim[0]) if len(rim) == 1 else None
                for rim in self._rims[start : start + CELLS_PER_STEP]
            ]
            yield Progress("Tracing tiles", start / len(self))
        self.touched = {tile for tile, known in enumerate(self._boundaries) if known is None}

    def _lone_cell(self, site: int) -> Boundary:
        (across, corners), tile_of = self.cells[site], self.tile_of
        return Boundary(corners, sorted({tile_of[other] for other in across if other >= 0}), True)

    def _measure(self, tile: int) -> Boundary:
        """A tile is whole if one walk covers its border and passes no corner twice."""
        border = self._border(tile)
        if not border:
            return Boundary((), [], True)
        cells, walk = self.cells, self._walk(border[0])
        corners = [cells[site].corners[side] for site, side in walk]
        across = [cells[site].across[side] for site, side in walk]
        outline = tuple(
            corner
            for k, corner in enumerate(corners)
            if across[k] >= 0 or across[k] != across[k - 1]  # no corner halfway along a wall
        )
        neighbors = sorted({self.tile_of[other] for other in across if other >= 0})
        return Boundary(from_least(outline), neighbors, len(set(corners)) == len(border))

    def _border(self, tile: int) -> list[Side]:
        """The sides that face a wall or another tile. Finding them also tidies the rim."""
        tile_of = self.tile_of
        border = [
            (site, side)
            for site in sorted(set(self._rims[tile]))
            if site < len(tile_of) and tile_of[site] == tile
            for side, other in enumerate(self.cells[site].across)
            if other < 0 or tile_of[other] != tile
        ]
        self._rims[tile] = list(dict.fromkeys(site for site, _ in border))
        return border

    def _walk(self, start: Side) -> list[Side]:
        """Follow a border counterclockwise, stepping over each side within the tile."""
        cells, tile_of = self.cells, self.tile_of
        (site, side), walk = start, [start]
        tile = tile_of[site]
        while True:
            across = cells[site].across
            side = (side + 1) % len(across)
            other = across[side]
            if other >= 0 and tile_of[other] == tile:
                site, side = other, cells[other].across.index(site)
            elif (site, side) == start:
                return walk
            else:
                walk.append((site, side))


def mend(
    partition: Partition, homeless: Iterable[int] = (), moved: int | None = None
) -> Search[None]:
    """Make every touched tile whole or empty, and find a tile for each homeless cell.

    The piece with the most cells keeps its tile. In a tie the moved site's piece yields.
    """
    strays = list(homeless)
    for tile in (yield from _in_doubt(partition)):
        pieces = partition.pieces(tile)
        pieces.remove(max(pieces, key=lambda piece: (len(piece), moved not in piece)))
        strays += (site for piece in pieces for site in piece)
        yield Progress("Mending tiles")
    partition.assign(strays, NO_TILE)
    yield from _adopt(partition, strays)
    for site in strays:
        if partition.tile_of[site] == NO_TILE:  # an outline has cut it off from every tile
            partition.assign([site], partition.new_tile())
            yield from _adopt(partition, partition.beside(site))
    for tile in (yield from _in_doubt(partition)):
        partition.assign(_enclosed(partition, tile), tile)
        yield Progress("Mending tiles")


def close_gaps(partition: Partition) -> dict[int, int]:
    """Move the last tiles into the numbers of empty ones. Return each one's former number."""
    former: dict[int, int] = {}
    empty = [tile for tile in partition.touched if not partition.boundary(tile).outline]
    for gap in sorted(empty, reverse=True):
        last = len(partition) - 1
        if gap != last:
            former[gap] = former.pop(last, last)
            partition.assign(partition.pieces(last)[0], gap)
        partition.drop_last_tile()
    return former


def _in_doubt(partition: Partition) -> Search[list[int]]:
    """The touched tiles that may not be whole."""
    tiles, doubtful = sorted(partition.touched), []
    for start in range(0, len(tiles), TILES_PER_STEP):
        batch = tiles[start : start + TILES_PER_STEP]
        doubtful += [tile for tile in batch if not partition.boundary(tile).surely_whole]
        yield Progress("Tracing tiles", start / len(tiles))
    return doubtful


def _adopt(partition: Partition, strays: list[int]) -> Search[None]:
    """From the outside in, give each stray cell to the tile that holds most of its sides."""
    tile_of, waiting = partition.tile_of, deque(strays)
    while waiting:
        site = waiting.popleft()
        beside = partition.beside(site)
        votes = Counter(tile_of[other] for other in beside if tile_of[other] != NO_TILE)
        if votes and tile_of[site] == NO_TILE:
            partition.assign([site], max(sorted(votes), key=votes.__getitem__))
            waiting += sorted(other for other in beside if tile_of[other] == NO_TILE)
            yield Progress("Mending tiles")


def _enclosed(partition: Partition, tile: int) -> list[int]:
    """The cells that cannot reach a wall without crossing the tile.

    A flood from each cell beside the tile ends as soon as it is plainly free:
    at a wall, at a free cell, or past the tile's bounding box.
    """
    cells, tile_of, rim = partition.cells, partition.tile_of, partition.rim(tile)
    if not rim:  # it was itself enclosed, and is gone
        return []
    xs, ys = zip(*(corner for site in rim for corner in cells[site].corners), strict=True)
    x0, y0, x1, y1 = min(xs), min(ys), max(xs), max(ys)
    free: set[int] = set()
    enclosed: set[int] = set()

    def is_free(site: int) -> bool:
        across, corners = cells[site]
        in_box = all(x0 <= x <= x1 and y0 <= y <= y1 for x, y in corners)
        return site in free or min(across) < 0 or not in_box

    for start in (other for site in rim for other in partition.beside(site)):
        if tile_of[start] != tile and start not in enclosed:
            flood, front = {start}, [start]
            while front and not is_free(front[-1]):
                beside = partition.beside(front.pop())
                fresh = [other for other in beside if tile_of[other] != tile and other not in flood]
                flood.update(fresh)
                front += fresh
            (free if front else enclosed).update(flood)
    return sorted(enclosed)
