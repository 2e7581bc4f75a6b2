"""Covering a board with pieces made of squares, hexagons, triangles or cubes."""
