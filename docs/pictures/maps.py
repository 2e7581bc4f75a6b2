"""The pictures of docs/algorithms/drawing.md, and the README's map."""

from itertools import product
from pathlib import Path

import numpy as np

from fourfold import color_map
from fourfold.core import finish, solve
from fourfold.geometry.graphs import graph_of
from fourfold.geometry.outlines import Outlines
from fourfold.maps.draw.svg import Marks, draw_map
from fourfold.maps.regions import Map
from fourfold.maps.solve import search_coloring


def box(x0: float, y0: float, x1: float, y1: float) -> list[np.ndarray]:
    return [np.array([[x0, y0], [x1, y0], [x1, y1], [x0, y1]], dtype=np.float64)]


def globe() -> str:
    corners = list(product(range(-180, 180, 90), range(-90, 90, 60)))
    outlines = Outlines.of(box(x, y, x + 90, y + 60) for x, y in corners)
    regions = Map([[] for _ in corners], outlines, projection="auto")
    colors = [(x // 90 + y // 60) % 2 * 2 for x, y in corners]
    return finish(draw_map(regions, colors, caption="Twelve boxes of 90° by 60°, in Equal Earth"))


def graph(count: int, edges: list[tuple[int, int]], caption: str) -> str:
    regions = Map(graph_of(count, edges), None)
    colors = solve(search_coloring(regions.neighbors)).answer.colors
    return finish(draw_map(regions, colors, Marks(numbered=True), "atlas", caption))


def ladder() -> str:
    rails = [(node, node + 1) for node in range(9) if node != 4]
    return graph(10, rails + [(node, node + 5) for node in range(5)], "A ladder, drawn by stress")


def dodecahedron() -> str:
    ring = [(node, (node + 1) % 10) for node in range(10)]
    spokes = [(node, node + 10) for node in range(10)]
    ends = [(node + 10, (node + 2) % 10 + 10) for node in range(10)]
    return graph(20, ring + spokes + ends, "A dodecahedron, drawn in Tutte's way")


def labels() -> str:
    ell = np.array([[0, 0], [400, 0], [400, 50], [110, 50], [110, 220], [0, 220]], dtype=np.float64)
    shapes = {
        "Elbow": [ell],
        "Great Plain": box(110, 50, 400, 220),
        "Narrow Valley": box(400, 0, 450, 220),
        "Tiny Harbor": box(450, 100, 460, 110),
        "Far Shore": box(520, 0, 800, 220),
    }
    borders = graph_of(5, [(0, 1), (0, 2), (1, 2), (2, 3)])
    regions = Map(borders, Outlines.of(shapes.values()), names=tuple(shapes))
    return finish(draw_map(regions, [0, 1, 2, 0, 1], Marks(numbered=True), "atlas", "Five labels"))


def states() -> str:
    file = Path(__file__).parents[2] / "node_modules/us-atlas/states-10m.json"
    credit = "US Census Bureau, by way of us-atlas"
    found = color_map(file, labels="name").answer
    return found.svg(title="The United States", credit=credit, palette="atlas")


PICTURES = {
    "map-states": states,
    "drawing-globe": globe,
    "drawing-stress": ladder,
    "drawing-tutte": dodecahedron,
    "drawing-labels": labels,
}
