"""Empty squares, four-colored maps and polyominoes.

The names in `__all__` are the public API. Everything in the submodules may change.
"""

from fourfold.geometry.rectangle import Rectangle
from fourfold.library.maps import MapColoring, color_map, generate_map
from fourfold.library.regions import Tile
from fourfold.maps.coloring import Witness
from fourfold.polyominoes import (
    edge_neighbors,
    generate_polyominoes,
    is_normalized,
    is_polyomino,
    normalize,
    same_shape,
    surrounding_cells,
)
from fourfold.search import Impossible, InputError, Outcome, Solved, Stopped
from fourfold.squares import find_empty_square, generate_points, is_empty

__all__ = [
    "Impossible",
    "InputError",
    "MapColoring",
    "Outcome",
    "Rectangle",
    "Solved",
    "Stopped",
    "Tile",
    "Witness",
    "color_map",
    "edge_neighbors",
    "find_empty_square",
    "generate_map",
    "generate_points",
    "generate_polyominoes",
    "is_empty",
    "is_normalized",
    "is_polyomino",
    "normalize",
    "same_shape",
    "surrounding_cells",
]
