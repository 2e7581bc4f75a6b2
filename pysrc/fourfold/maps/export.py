"""The files that can be written of a colored map."""

from collections.abc import Iterable, Sequence

from fourfold.core import finish
from fourfold.formats.maps import write_csv, write_geojson
from fourfold.formats.maps.cells import free_name
from fourfold.maps.draw.layout import drawn
from fourfold.maps.draw.svg import map_svg
from fourfold.maps.sites.sited import VoronoiMap as VoronoiMap
from fourfold.maps.sources import LoadedMap


def export(
    loaded: LoadedMap,
    colors: Sequence[int],
    ending: str,
    *,
    palette: str = "fourfold",
    property_name: str = "color",
    overwrite: bool = False,
) -> Iterable[str]:
    """A colored map as `.geojson`, `.csv` or `.svg`."""
    if ending == ".geojson":
        layer = loaded.layer
        if isinstance(loaded, VoronoiMap):
            property_name = free_name(property_name, layer.properties)
        return write_geojson(layer, colors, property_name, overwrite)
    if ending == ".csv":
        return write_csv(loaded.layer, colors)
    regions = loaded.regions
    caption = f"A map in {len(set(colors))} colors. {loaded.credit}".strip()
    return [map_svg(regions, finish(drawn(regions)), colors, palette, caption)]
