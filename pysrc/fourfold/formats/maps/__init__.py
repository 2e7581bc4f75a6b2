"""Map files in and out: GeoJSON, TopoJSON, shapefiles, DIMACS graphs and the tile list."""

from fourfold.formats.maps.export import has_property, write_csv, write_geojson
from fourfold.formats.maps.layer import Layer
from fourfold.formats.maps.reading import file_text, is_geojson, layer_of, read_layer

__all__ = [
    "Layer",
    "file_text",
    "has_property",
    "is_geojson",
    "layer_of",
    "read_layer",
    "write_csv",
    "write_geojson",
]
