"""Finding, counting, listing and stepping through the tilings of a puzzle."""

from fourfold.tiling.solve.finding import search_count, search_tiling
from fourfold.tiling.solve.listing import tilings
from fourfold.tiling.solve.steps import search_steps

__all__ = ["search_count", "search_steps", "search_tiling", "tilings"]
