"""Voronoi cells clipped to an outline, on a plane or on the globe.

shore     the outline's edges, and a tree that finds those near a cell's sides
contacts  where sides and edges meet
paths     what is left of the sides, which edges join them, and the rings that they make
diagram   the clipped cells, kept up to date while sites move
"""
