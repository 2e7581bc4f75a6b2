"""A source made into a map, and the files that can be written of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from fourfold.core import Search, finish
from fourfold.core.words import at
from fourfold.formats.maps import Layer, write_csv, write_geojson
from fourfold.formats.maps.cells import free_name
from fourfold.maps.draw.drawing import drawn
from fourfold.maps.draw.svg import map_svg
from fourfold.maps.regions import Map
from fourfold.maps.sites.sited import BuiltSites as BuiltSites
from fourfold.maps.sites.tiles import restore_map
from fourfold.maps.sources import MapFile, Source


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
        tiles = yield from restore_map(source.sites, source.window, source.tile_of, source.degrees)
    return BuiltSites(tiles, source.y_up, source.crs, source.records and list(source.records))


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
        layer = built.layer
        if isinstance(built, BuiltSites):
            property_name = free_name(property_name, layer.properties)
        return write_geojson(layer, colors, property_name, overwrite)
    if ending == ".csv":
        return write_csv(built.layer, colors)
    regions = built.regions
    caption = f"A map in {len(set(colors))} colors. {built.credit}".strip()
    return [map_svg(regions, finish(drawn(regions)), colors, palette, caption)]
