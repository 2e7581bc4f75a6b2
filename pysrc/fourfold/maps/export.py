"""The files that can be written of a colored map."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from fourfold.core import finish
from fourfold.core.words import counted
from fourfold.formats.files import stem_and_ending
from fourfold.formats.maps.cells import free_name
from fourfold.formats.maps.export import write_csv, write_geojson, write_geopackage
from fourfold.formats.maps.layer import Layer
from fourfold.geometry.outlines import Floats
from fourfold.maps.draw.svg import Marks, draw_map
from fourfold.maps.solve import BLANK
from fourfold.maps.sources import LayerMap, LoadedMap

FORMATS = {".geojson": "GeoJSON", ".gpkg": "GeoPackage", ".csv": "CSV"}  # besides the picture


def export(
    loaded: LoadedMap,
    colors: Sequence[int],
    ending: str,
    *,
    property_name: str | None = None,
    overwrite: bool = False,
) -> Iterable[str] | bytes:
    """A colored map as `.svg` or one of `FORMATS`. An unnamed property gets a free name."""
    if ending == ".svg":
        caption = f"A map in {counted(len(set(colors)), 'color')}. {loaded.credit}".strip()
        marks = Marks(sites=site_spots(loaded))
        return [finish(draw_map(loaded.regions, colors, marks, caption=caption))]
    if isinstance(loaded, LayerMap):
        about = loaded.layer, loaded.regions.names, stem_of(loaded)
    else:
        about = (layer := loaded.every_row), (), stem_of(loaded)
        colors = [*colors, *[BLANK] * (layer.count - len(loaded.graph))]
    return write_layer(*about, colors, ending, property_name, overwrite)


def write_layer(
    layer: Layer,
    names: tuple[str, ...],
    stem: str,
    colors: Sequence[int],
    ending: str,
    property_name: str | None,
    overwrite: bool,
) -> Iterable[str] | bytes:
    """A layer as one of `FORMATS`. A CSV has these `names`, if any, in place of the layer's."""
    if ending == ".csv":
        return write_csv(replace(layer, names=names or layer.names), colors)
    name = _free("color", layer.properties, ending) if property_name is None else property_name
    if ending == ".gpkg":
        return write_geopackage(layer, colors, stem, name, overwrite)
    return write_geojson(layer, colors, name, overwrite)


def stem_of(loaded: LoadedMap) -> str:
    """What to name a file or a table after."""
    return stem_and_ending(loaded.source.name)[0] if isinstance(loaded, LayerMap) else "map"


def _free(name: str, taken: Iterable[str], ending: str) -> str:
    """In a GeoPackage, names that differ only in case are the same."""
    return free_name(name, {other.lower() if ending == ".gpkg" else other for other in taken})


def site_spots(loaded: LoadedMap) -> Floats | None:
    """Where a picture has the sites, if the map is made from them."""
    if isinstance(loaded, LayerMap):
        return None
    return loaded.spots(loaded.tiles.sites.xy) * (1, -1 if loaded.flipped else 1)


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
