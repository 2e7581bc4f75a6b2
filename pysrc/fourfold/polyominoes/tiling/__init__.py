"""Covering a board with polyominoes."""

from fourfold.polyominoes.tiling.check import TilingReport, check_tiling
from fourfold.polyominoes.tiling.finding import search_count, search_tiling
from fourfold.polyominoes.tiling.obstacles import Obstacle
from fourfold.polyominoes.tiling.paging import tilings
from fourfold.polyominoes.tiling.steps import search_steps

__all__ = [
    "Obstacle",
    "TilingReport",
    "check_tiling",
    "search_count",
    "search_steps",
    "search_tiling",
    "tilings",
]
