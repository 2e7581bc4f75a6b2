"""Map files in and out: GeoJSON, TopoJSON, Esri JSON, shapefiles, graphs and the tile list."""
