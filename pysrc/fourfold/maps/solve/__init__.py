"""Color a map's regions so that no two neighbors match. A map here is only its graph.

`search_coloring` colors a whole map, `repair` mends one after a small edit, and
`check_coloring` judges anyone's answer. `docs/algorithms/coloring.md` is the tour.
"""

from fourfold.geometry.graphs import Graph
from fourfold.maps.check import ColoringReport, check_coloring
from fourfold.maps.solve.answers import Coloring, Witness
from fourfold.maps.solve.driver import METHODS, search_coloring
from fourfold.maps.solve.graph import BLANK
from fourfold.maps.solve.mending import repair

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
