"""Which cells make up which tile, and the shape that this gives each tile."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from fourfold.geometry.clipping import Cell, Corner

NO_TILE = -1

Side: TypeAlias = tuple[int, int]
"""A site, and the number of one side of its cell."""


class Shape(NamedTuple):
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
        self.touched = set(range(tiles))  # the tiles whose shapes may have changed
        self._shapes: list[Shape | None] = [None] * tiles
        self._rims: list[list[int]] = [[] for _ in range(tiles)]
        for site, tile in enumerate(tile_of):
            if tile != NO_TILE:
                self._rims[tile].append(site)

    def __len__(self) -> int:
        return len(self._rims)

    def new_tile(self) -> int:
        """The number of a tile with no cells yet."""
        self._rims.append([])
        self._shapes.append(None)
        return len(self) - 1

    def drop_last_tile(self) -> None:
        """Forget the last tile, which has no cells."""
        del self._rims[-1], self._shapes[-1]
        self.touched.discard(len(self))

    def touch(self, site: int) -> None:
        """Note that a cell, or what lies across one of its sides, has changed."""
        if (tile := self.tile_of[site]) != NO_TILE:
            self._rims[tile].append(site)
            self._shapes[tile] = None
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

    def shape(self, tile: int) -> Shape:
        """The tile's shape, which is empty if it has no cells."""
        shape = self._shapes[tile]
        if shape is None:
            shape = self._shapes[tile] = self._measure(tile)
        return shape

    def _lone_cell(self, tile: int) -> Shape | None:
        """A short cut to the shape of a tile that is plainly a single cell."""
        rim, tile_of = self._rims[tile], self.tile_of
        if len(rim) != 1 or rim[0] >= len(tile_of) or tile_of[rim[0]] != tile:
            return None
        across, corners = self.cells[rim[0]]
        neighbors = sorted({tile_of[other] for other in across if other >= 0})
        return Shape(_from_least(corners), neighbors, True)

    def _measure(self, tile: int) -> Shape:
        """A tile is whole if one walk covers its border and passes no corner twice."""
        if lone := self._lone_cell(tile):
            return lone
        border = self._border(tile)
        if not border:
            return Shape((), [], True)
        cells, walk = self.cells, self._walk(border[0])
        corners = [cells[site].corners[side] for site, side in walk]
        across = [cells[site].across[side] for site, side in walk]
        outline = tuple(
            corner
            for k, corner in enumerate(corners)
            if across[k] >= 0 or across[k] != across[k - 1]  # no corner halfway along a wall
        )
        neighbors = sorted({self.tile_of[other] for other in across if other >= 0})
        return Shape(_from_least(outline), neighbors, len(set(corners)) == len(border))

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


def _from_least(ring: tuple[Corner, ...]) -> tuple[Corner, ...]:
    """The least rotation of a ring, so that an outline does not depend on past edits."""
    least = min(ring)
    if ring.count(least) > 1:  # different corners, too close for floats to tell apart
        return min(ring[k:] + ring[:k] for k, corner in enumerate(ring) if corner == least)
    first = ring.index(least)
    return ring[first:] + ring[:first]
