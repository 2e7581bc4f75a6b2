"""The scene of the Map tab."""

from dataclasses import dataclass
from typing import ClassVar, TypeAlias

from fourfold.formats.text import at
from fourfold.formats.tilelist import read_tile_list
from fourfold.geometry.points import Points
from fourfold.geometry.rectangle import Rectangle, as_window
from fourfold.maps.coloring import BLANK, METHODS
from fourfold.maps.regions import Map, Outlines
from fourfold.maps.tiles import TileMap, restore_map
from fourfold.scene.fields import (
    Document,
    Fields,
    one_of,
    read_points,
    read_text,
    whole_numbers,
    write_points,
    write_window,
)
from fourfold.search import InputError, Progress, Search, limits


@dataclass(frozen=True)
class Sites:
    """A map of merged Voronoi cells: the sites, and the tile that each belongs to."""

    window: Rectangle
    sites: Points
    tile_of: list[int]

    @classmethod
    def of(cls, tiles: TileMap) -> "Sites":
        """A snapshot of a map that is being edited."""
        return cls(tiles.window, tiles.sites, list(tiles.tile_of))

    def write(self) -> Document:
        """The source's fields."""
        window, sites = write_window(self.window), write_points(self.sites)
        return {"window": window, "sites": sites, "tiles": self.tile_of}


@dataclass(frozen=True)
class MapFile:
    """A map from a file, whose text is kept whole so that nothing in it is lost."""

    name: str
    text: str

    def write(self) -> Document:
        """The source's fields."""
        return {"name": self.name, "file": self.text}

    def load(self) -> Search[Map]:
        """Read the file."""
        yield Progress("Reading the map")
        with at(self.name):
            return read_tile_list(self.text)


Source: TypeAlias = Sites | MapFile


@dataclass(frozen=True)
class MapScene:
    """A map and its colors. With no colors at all, it is blank."""

    source: Source
    colors: list[int] | None = None
    method: str = "kempe"
    type: ClassVar[str] = "map"

    @classmethod
    def read(cls, fields: Fields) -> "MapScene":
        """The scene of a document. Whether its parts agree shows in `load`."""
        return cls(
            source=_read_source(fields),
            colors=fields.optional("colors", whole_numbers(BLANK, limits.COLORS - 1), None),
            method=fields.optional("method", one_of(METHODS), "kempe"),
        )

    def write(self) -> Document:
        """The scene's fields."""
        return {"method": self.method, "colors": self.colors, **self.source.write()}

    def load(self) -> Search[tuple[TileMap | Map, list[int]]]:
        """Build the map, and give each of its regions its saved color."""
        built: TileMap | Map
        if isinstance(self.source, Sites):
            with at('fields "sites" and "tiles"'):
                source = self.source
                built = yield from restore_map(source.sites, source.window, source.tile_of)
            saved, count = built.origin, max(source.tile_of) + 1
        else:
            built = yield from self.source.load()
            count = len(built.neighbors)
            saved = list(range(count))
        colors = [BLANK] * count if self.colors is None else self.colors
        if len(colors) != count:
            raise InputError(f'field "colors": has {len(colors):,} entries for {count:,} regions')
        return built, [colors[region] for region in saved]


def as_map(built: TileMap | Map) -> Map:
    """The map as it stands now."""
    if isinstance(built, Map):
        return built
    return Map(built.neighbors, Outlines.simple(*built.outlines()))


def _read_source(fields: Fields) -> Source:
    if (text := fields.optional("file", read_text, None)) is not None:
        return MapFile(fields.optional("name", read_text, "the map"), text)
    return Sites(
        window=fields.required("window", as_window),
        sites=fields.required("sites", read_points),
        tile_of=fields.required("tiles", whole_numbers(-1, limits.SITES)),
    )
