"""The public API, gathered in one place."""

from fourfold.core import Impossible, InputError, Outcome, Solved, Stopped
from fourfold.core.verdict import Mistake, Verdict
from fourfold.geometry.rectangle import Rectangle
from fourfold.maps.api import check_coloring, color_map, generate_map
from fourfold.maps.graphs import Tile
from fourfold.maps.result import MapColoring
from fourfold.maps.solve import Witness
from fourfold.polyforms.api import check_polyominoes, count_polyominoes, generate_polyominoes
from fourfold.polyforms.grids import surrounding_cells
from fourfold.polyforms.lattice import edge_neighbors
from fourfold.polyforms.shapes import is_normalized, is_polyomino, normalize, same_shape
from fourfold.squares.api import (
    check_circle,
    check_square,
    find_empty_circle,
    find_empty_rectangle,
    find_empty_square,
    generate_points,
)
from fourfold.squares.check import is_empty
from fourfold.squares.clearing.shapes import Circle
from fourfold.tiling.api import (
    Challenge,
    Packing,
    PlacedPiece,
    check_tiling,
    count_tilings,
    draw_cards,
    draw_outlines,
    find_packing,
    find_tiling,
    generate_tilings,
    make_challenges,
)
from fourfold.tiling.puzzle import Obstacle, Piece
from fourfold.tiling.solve.counting import Tally

__all__ = [
    "Challenge",
    "Circle",
    "Impossible",
    "InputError",
    "MapColoring",
    "Mistake",
    "Obstacle",
    "Outcome",
    "Packing",
    "Piece",
    "PlacedPiece",
    "Rectangle",
    "Solved",
    "Stopped",
    "Tally",
    "Tile",
    "Verdict",
    "Witness",
    "check_circle",
    "check_coloring",
    "check_polyominoes",
    "check_square",
    "check_tiling",
    "color_map",
    "count_polyominoes",
    "count_tilings",
    "draw_cards",
    "draw_outlines",
    "edge_neighbors",
    "find_empty_circle",
    "find_empty_rectangle",
    "find_empty_square",
    "find_packing",
    "find_tiling",
    "generate_map",
    "generate_points",
    "generate_polyominoes",
    "generate_tilings",
    "is_empty",
    "is_normalized",
    "is_polyomino",
    "make_challenges",
    "normalize",
    "same_shape",
    "surrounding_cells",
]
