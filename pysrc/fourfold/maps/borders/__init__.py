"""Who borders whom, from the outlines of a real map."""

from fourfold.maps.borders.finder import ADJACENCY, Borders, find_borders

__all__ = ["ADJACENCY", "Borders", "find_borders"]
