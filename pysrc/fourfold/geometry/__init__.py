"""Exact numbers, points and rectangles; the Delaunay mesh and its Voronoi cells."""
