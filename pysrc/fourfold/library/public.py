"""The public API, gathered in one place."""

from fourfold.geometry.rectangle import Rectangle
from fourfold.library.maps import MapColoring, color_map, generate_map
from fourfold.library.polyominoes import count_polyominoes, generate_polyominoes
from fourfold.library.regions import Tile
from fourfold.library.squares import find_empty_rectangle, find_empty_square, generate_points
from fourfold.library.tiling import PlacedPiece, count_tilings, find_tiling, generate_tilings
from fourfold.maps.coloring import Witness
from fourfold.polyominoes.shapes import (
    edge_neighbors,
    is_normalized,
    is_polyomino,
    normalize,
    same_shape,
    surrounding_cells,
)
from fourfold.polyominoes.tiling import Obstacle
from fourfold.polyominoes.tiling.counting import Tally
from fourfold.polyominoes.tiling.puzzle import Piece
from fourfold.search import Impossible, InputError, Outcome, Solved, Stopped
from fourfold.squares.check import is_empty

__all__ = [
    "Impossible",
    "InputError",
    "MapColoring",
    "Obstacle",
    "Outcome",
    "Piece",
    "PlacedPiece",
    "Rectangle",
    "Solved",
    "Stopped",
    "Tally",
    "Tile",
    "Witness",
    "color_map",
    "count_polyominoes",
    "count_tilings",
    "edge_neighbors",
    "find_empty_rectangle",
    "find_empty_square",
    "find_tiling",
    "generate_map",
    "generate_points",
    "generate_polyominoes",
    "generate_tilings",
    "is_empty",
    "is_normalized",
    "is_polyomino",
    "normalize",
    "same_shape",
    "surrounding_cells",
]
