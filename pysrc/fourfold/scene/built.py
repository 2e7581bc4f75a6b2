"""A source made into a map, and the files that can be written of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from fourfold.formats.maps import Layer, read_layer, write_csv, write_geojson
from fourfold.formats.maps.tilelist import write_tile_list
from fourfold.formats.mapsvg import map_svg
from fourfold.formats.text import at
from fourfold.maps.drawing import drawn
from fourfold.maps.regions import Map, Outlines
from fourfold.maps.tiles import TileMap, restore_map
from fourfold.scene.sites import Sites
from fourfold.scene.sources import MapFile, Source
from fourfold.search import Search, finish


@dataclass(frozen=True)
class BuiltSites:
    """A map of sites, which can be reshaped."""

    tiles: TileMap
    y_up: bool = False
    noun = "tile"
    credit = ""

    @property
    def graph(self) -> list[list[int]]:
        """Who borders whom, kept up to date by edits."""
        return self.tiles.neighbors

    @property
    def source(self) -> Sites:
        """What a scene would save of it now."""
        return Sites.of(self.tiles, self.y_up)

    @property
    def regions(self) -> Map:
        """The map as it stands now."""
        return Map(self.graph, Outlines.simple(*self.tiles.outlines()), y_up=self.y_up)

    @property
    def layer(self) -> Layer:
        """The map as if from a file."""
        return finish(read_layer(write_tile_list("tiles", self.tiles.window, self.regions)))


@dataclass(frozen=True)
class BuiltFile:
    """A map from a file."""

    source: MapFile
    layer: Layer
    regions: Map

    @property
    def graph(self) -> list[list[int]]:
        """Who borders whom."""
        return self.regions.neighbors

    @property
    def noun(self) -> str:
        """What to call one of its regions."""
        return "node" if self.regions.outlines is None else "region"

    @property
    def credit(self) -> str:
        """Whose data it is, for a built-in map."""
        return self.source.plate.credit if self.source.plate else ""


Built = BuiltSites | BuiltFile


def build(source: Source) -> Search[Built]:
    """The map of a source."""
    if isinstance(source, MapFile):
        return BuiltFile(source, *(yield from source.load()))
    with at('fields "sites" and "tiles"'):
        tiles = yield from restore_map(source.sites, source.window, source.tile_of)
    return BuiltSites(tiles, source.y_up)


def export(
    built: Built,
    colors: Sequence[int],
    ending: str,
    *,
    palette: str = "fourfold",
    property_name: str = "color",
    overwrite: bool = False,
) -> Iterable[str]:
    """A colored map as `.geojson`, `.csv` or `.svg`."""
    if ending == ".geojson":
        return write_geojson(built.layer, colors, property_name, overwrite)
    if ending == ".csv":
        return write_csv(built.layer, colors)
    regions = built.regions
    caption = f"A map in {len(set(colors))} colors. {built.credit}".strip()
    return [map_svg(regions, finish(drawn(regions)), colors, palette, caption)]
