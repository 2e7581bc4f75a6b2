"""Maps that are made from sites: Voronoi cells, merged into tiles."""
