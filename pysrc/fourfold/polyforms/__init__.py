"""Polyominoes and their kin: shapes made of squares, hexagons, triangles or cubes."""
