"""Color a map's regions so that no two neighbors match. A map here is only its graph.

`search_coloring` colors a whole map, and `repair` mends one after a small edit.
`docs/algorithms/coloring.md` is the tour.
"""

from fourfold.maps.solve.driver import DEFAULT_METHOD, METHODS, search_coloring
from fourfold.maps.solve.graph import BLANK, Coloring, Witness
from fourfold.maps.solve.mending import repair

__all__ = ["BLANK", "DEFAULT_METHOD", "METHODS", "Coloring", "Witness", "repair", "search_coloring"]
