"""Color a map's regions so that no two neighbors match. A map here is only its graph.

`search_coloring` colors a whole map, `repair` mends one after a small edit, and
`check_coloring` judges anyone's answer. `docs/algorithms/coloring.md` is the tour.
"""

from fourfold.maps.coloring.answers import Coloring, Witness
from fourfold.maps.coloring.checker import ColoringReport, check_coloring
from fourfold.maps.coloring.driver import METHODS, search_coloring
from fourfold.maps.coloring.graph import BLANK, Graph
from fourfold.maps.coloring.mending import repair

__all__ = [
    "BLANK",
    "METHODS",
    "Coloring",
    "ColoringReport",
    "Graph",
    "Witness",
    "check_coloring",
    "repair",
    "search_coloring",
]
