"""The files that can be written of a colored map."""

from collections.abc import Iterable, Sequence

from fourfold.core import finish
from fourfold.core.words import counted
from fourfold.formats.files import stem_and_ending
from fourfold.formats.maps.cells import free_name
from fourfold.formats.maps.export import write_csv, write_geojson, write_geopackage
from fourfold.formats.palettes import DEFAULT_PALETTE
from fourfold.geometry.outlines import Outlines
from fourfold.maps.draw.svg import UNMARKED, draw_map
from fourfold.maps.sources import LayerMap, LoadedMap

FORMATS = {".geojson": "GeoJSON", ".gpkg": "GeoPackage", ".csv": "CSV"}  # besides the picture


def export(
    loaded: LoadedMap,
    colors: Sequence[int],
    ending: str,
    *,
    palette: str = DEFAULT_PALETTE,
    outlines: Outlines | None = None,
    property_name: str | None = None,
    overwrite: bool = False,
) -> Iterable[str] | bytes:
    """A colored map as `.svg` or one of `FORMATS`. An unnamed property gets a free name."""
    if ending == ".svg":
        caption = f"A map in {counted(len(set(colors)), 'color')}. {loaded.credit}".strip()
        return [finish(draw_map(loaded.regions, colors, UNMARKED, palette, caption, outlines))]
    layer = loaded.layer
    if ending == ".csv":
        return write_csv(layer, colors)
    name = _free("color", layer.properties, ending) if property_name is None else property_name
    if ending == ".gpkg":
        return write_geopackage(layer, colors, stem_of(loaded), name, overwrite)
    return write_geojson(layer, colors, name, overwrite)


def stem_of(loaded: LoadedMap) -> str:
    """What to name a file or a table after."""
    return stem_and_ending(loaded.source.name)[0] if isinstance(loaded, LayerMap) else "map"


def _free(name: str, taken: Iterable[str], ending: str) -> str:
    """In a GeoPackage, names that differ only in case are the same."""
    return free_name(name, {other.lower() if ending == ".gpkg" else other for other in taken})


def renamings(loaded: LoadedMap, ending: str = ".geojson") -> list[str]:
    """A note for each property of ours that gives way, in such a file, to one of the user's."""
    if ending not in (".geojson", ".gpkg"):
        return []
    if isinstance(loaded, LayerMap):
        ours, own = ["color"], set(loaded.layer.properties)
    else:
        ours = ["rows", "color"]
        own = {name for record in loaded.records or () if record for name in record.table}
    return [
        f'The map has a property "{name}" already, so the new one is "{other}".'
        for name in ours
        if (other := _free(name, own, ending)) != name
    ]
