"""The sites that a map is made from, as a scene saves them."""

from dataclasses import dataclass

from fourfold.geometry.points import Points
from fourfold.geometry.rectangle import Rectangle, as_window
from fourfold.maps.tiles import TileMap
from fourfold.scene.fields import (
    Document,
    Fields,
    read_flag,
    read_points,
    whole_numbers,
    write_points,
    write_window,
)
from fourfold.search import limits


@dataclass(frozen=True)
class Sites:
    """A map of merged Voronoi cells: the sites, and the tile that each belongs to."""

    window: Rectangle
    sites: Points
    tile_of: list[int]
    y_up: bool = False

    @classmethod
    def of(cls, tiles: TileMap, y_up: bool = False) -> "Sites":
        """A snapshot of a map that is being edited."""
        return cls(tiles.window, tiles.sites, list(tiles.tile_of), y_up)

    @classmethod
    def read(cls, fields: Fields) -> "Sites":
        """The sites of a document."""
        return cls(
            window=fields.required("window", as_window),
            sites=fields.required("sites", read_points),
            tile_of=fields.required("tiles", whole_numbers(-1, limits.SITES)),
            y_up=fields.optional("y_up", read_flag, False),
        )

    def write(self) -> Document:
        """The source's fields."""
        window, sites = write_window(self.window), write_points(self.sites)
        return {"window": window, "y_up": self.y_up, "sites": sites, "tiles": self.tile_of}
