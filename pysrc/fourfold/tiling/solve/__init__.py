"""Covering a board with polyominoes."""

from fourfold.tiling.check import TilingReport, check_tiling
from fourfold.tiling.solve.finding import search_count, search_tiling
from fourfold.tiling.solve.obstacles import Obstacle
from fourfold.tiling.solve.paging import tilings
from fourfold.tiling.solve.steps import search_steps

__all__ = [
    "Obstacle",
    "TilingReport",
    "check_tiling",
    "search_count",
    "search_steps",
    "search_tiling",
    "tilings",
]
