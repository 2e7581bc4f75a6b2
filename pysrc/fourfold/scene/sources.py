"""Where a scene's map comes from: sites, a file, or the built-in atlas."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from fourfold.formats.files import read_asset
from fourfold.formats.maps import Layer, read_layer
from fourfold.formats.text import at, counted
from fourfold.geometry.numbers import exact
from fourfold.geometry.points import Points
from fourfold.geometry.rectangle import Rectangle, as_window
from fourfold.maps.borders import ADJACENCY, find_borders
from fourfold.maps.regions import Map, graph_of
from fourfold.maps.tiles import TileMap
from fourfold.scene.fields import (
    Document,
    Fields,
    one_of,
    read_flag,
    read_points,
    read_text,
    whole_numbers,
    write_points,
    write_window,
)
from fourfold.search import InputError, Search, choose, limits


class Plate(NamedTuple):
    """A built-in map. Links name it by its ID, so its data must never change."""

    file: str
    layer: str
    projection: str
    credit: str


US_CREDIT = "Boundaries: US Census Bureau, by way of us-atlas."
WORLD_CREDIT = "Boundaries: Natural Earth, by way of world-atlas."
ATLAS = {
    "us-states": Plate("states-10m.json", "states", "usa", US_CREDIT),
    "us-counties": Plate("counties-10m.json", "counties", "usa", US_CREDIT),
    "world-countries": Plate("countries-50m.json", "countries", "auto", WORLD_CREDIT),
}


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

    def write(self) -> Document:
        """The source's fields."""
        window, sites = write_window(self.window), write_points(self.sites)
        return {"window": window, "y_up": self.y_up, "sites": sites, "tiles": self.tile_of}


@dataclass(frozen=True)
class MapFile:
    """A map from a file, whose text is kept whole so that nothing in it is lost.

    With no text, `name` is the ID of a built-in map.
    """

    name: str
    text: str | None
    layer: str | None = None
    adjacency: str = "edge"
    tolerance: float | None = None

    def write(self) -> Document:
        """The source's fields."""
        rules = {"adjacency": self.adjacency, "tolerance": self.tolerance}
        if self.text is None:
            return {"atlas": self.name, **rules}
        return {"name": self.name, "layer": self.layer, **rules, "file": self.text}

    @property
    def plate(self) -> Plate | None:
        """The built-in map, if this is one."""
        return choose(ATLAS, self.name, "a built-in map") if self.text is None else None

    def load(self) -> Search[tuple[Layer, Map]]:
        """Read the file, and find its borders."""
        plate = self.plate
        with at(self.name):
            text = read_asset(plate.file).decode() if plate else self.text or ""
            layer = yield from read_layer(text, plate.layer if plate else self.layer)
        projection = plate.projection if plate else "auto"
        return layer, (yield from survey(layer, self.adjacency, self.tolerance, projection))


Source: TypeAlias = Sites | MapFile


def survey(
    layer: Layer, adjacency: str, tolerance: float | None, projection: str = "auto"
) -> Search[Map]:
    """A layer's map, with the borders that it states or else those that its outlines have."""
    graph, notes = layer.stated, list(layer.notes)
    if graph is None and layer.outlines is not None:
        if tolerance is None and layer.topological:
            tolerance = 0
        borders = yield from find_borders(
            layer.outlines, adjacency=adjacency, tolerance=tolerance, geographic=layer.geographic
        )
        graph = graph_of(layer.count, borders.pairs)
        if borders.tolerance:
            added = counted(borders.added, "border")
            within = f"{borders.tolerance:,.12g}"
            notes.append(f"Overlaps and near misses within {within} added {added}.")
    elif adjacency != "edge" or tolerance:
        notes.append("This file lists its own borders, so adjacency and tolerance play no part.")
    return Map(
        neighbors=graph or [],
        outlines=layer.outlines,
        names=layer.names,
        ids=layer.ids,
        projection=projection if layer.geographic else None,
        y_up=layer.y_up,
        notes=tuple(notes),
    )


def read_tolerance(value: object) -> float:
    """A distance, in the file's own units."""
    if (distance := exact(value, "the tolerance")) < 0:
        raise InputError("the tolerance must be 0 or more")
    return float(exact(float(distance), "the tolerance"))  # rounding may take it past the limit


def read_source(fields: Fields) -> Source:
    """The one source that a document has."""
    atlas = fields.optional("atlas", one_of(ATLAS), None)
    text = None if atlas else fields.optional("file", read_text, None)
    if atlas is None and text is None:
        return Sites(
            window=fields.required("window", as_window),
            sites=fields.required("sites", read_points),
            tile_of=fields.required("tiles", whole_numbers(-1, limits.SITES)),
            y_up=fields.optional("y_up", read_flag, False),
        )
    return MapFile(
        name=atlas or fields.optional("name", read_text, "map"),
        text=text,
        layer=None if atlas else fields.optional("layer", read_text, None),
        adjacency=fields.optional("adjacency", one_of(ADJACENCY), "edge"),
        tolerance=fields.optional("tolerance", read_tolerance, None),
    )
