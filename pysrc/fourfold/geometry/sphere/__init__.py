"""Voronoi cells on the globe, as polygons in longitude and latitude."""
