"""Tiles that may have several rings: on the globe, or inside an outline."""

from collections.abc import Sequence
from typing import Protocol

from fourfold.geometry.clipping import Cell, Corner
from fourfold.geometry.rectangle import Rectangle
from fourfold.geometry.sphere.walls import bridged
from fourfold.maps.sites.partition import Boundary, Partition


class Ringed(Protocol):
    """A diagram that traces its own cells."""

    cells: list[Cell]
    window: Rectangle

    def rings(self, sites: Sequence[int]) -> Sequence[Sequence[Corner]]: ...
    def borders(self, site: int) -> list[int]: ...


class RingedPartition(Partition):
    """A tile's outline is its rings, `bridged` into one. One tile may lie within another.

    A tile's cells are joined by their sides in the window, so an island can go with the shore
    across from it. Two tiles are neighbors only where the diagram gives them a border.
    """

    def __init__(self, diagram: Ringed, tile_of: list[int], tiles: int) -> None:
        super().__init__(diagram.cells, tile_of, tiles)
        self._diagram = diagram

    def beside(self, site: int) -> list[int]:
        return [other for other in super().beside(site) if self.cells[other].across]

    def _lone_cell(self, site: int) -> Boundary:
        diagram, tile_of = self._diagram, self.tile_of
        neighbors = sorted({tile_of[other] for other in diagram.borders(site)})
        return Boundary(tuple(bridged(diagram.rings([site]))), neighbors, True)

    def _measure(self, tile: int) -> Boundary:
        if not (pieces := self.pieces(tile)):
            return Boundary((), [], True)
        diagram, sites = self._diagram, [site for piece in pieces for site in piece]
        neighbors = {self.tile_of[other] for site in sites for other in diagram.borders(site)}
        return Boundary(
            tuple(bridged(diagram.rings(sites))), sorted(neighbors - {tile}), len(pieces) == 1
        )
