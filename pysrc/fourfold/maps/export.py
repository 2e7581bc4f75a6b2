"""The files that can be written of a colored map."""

from collections.abc import Iterable, Sequence

from fourfold.core import finish
from fourfold.core.words import counted
from fourfold.formats.maps.cells import free_name
from fourfold.formats.maps.export import write_csv, write_geojson
from fourfold.formats.palettes import DEFAULT_PALETTE
from fourfold.geometry.outlines import Outlines
from fourfold.maps.draw.svg import UNMARKED, draw_map
from fourfold.maps.sources import LayerMap, LoadedMap

FORMATS = {".geojson": "GeoJSON", ".csv": "CSV"}  # besides the picture


def export(
    loaded: LoadedMap,
    colors: Sequence[int],
    ending: str,
    *,
    palette: str = DEFAULT_PALETTE,
    outlines: Outlines | None = None,
    property_name: str | None = None,
    overwrite: bool = False,
) -> Iterable[str]:
    """A colored map as `.geojson`, `.csv` or `.svg`. An unnamed property gets a free name."""
    if ending == ".svg":
        caption = f"A map in {counted(len(set(colors)), 'color')}. {loaded.credit}".strip()
        return [finish(draw_map(loaded.regions, colors, UNMARKED, palette, caption, outlines))]
    layer = loaded.layer
    if ending == ".csv":
        return write_csv(layer, colors)
    name = free_name("color", layer.properties) if property_name is None else property_name
    return write_geojson(layer, colors, name, overwrite)


def renamings(loaded: LoadedMap) -> list[str]:
    """A note for each GeoJSON property of ours that gives way to one of the user's."""
    if isinstance(loaded, LayerMap):
        ours, own = ["color"], set(loaded.layer.properties)
    else:
        ours = ["rows", "color"]
        own = {name for record in loaded.records or () if record for name in record.table}
    return [
        f'The map has a property "{name}" already, so the new one is "{free_name(name, own)}".'
        for name in ours
        if name in own
    ]
