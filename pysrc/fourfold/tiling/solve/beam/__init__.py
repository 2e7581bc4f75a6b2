"""Beam search: sweep the board, and carry along the most promising positions, many at once.

`routes` orders the cells, and `course` restates the puzzle in that order. `lookahead` finds the
positions that are dead, `odds` ranks the rest, and `sweep` keeps the best.
`search` sweeps again and again, wider each time. For hard inventories, `narrowing` improves a
route, and `diagram` sweeps once and keeps every way.
"""

from fourfold.tiling.solve.beam.search import search_beams

__all__ = ["search_beams"]
