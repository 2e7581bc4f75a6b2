"""The pictures of coloring.md, balance.md, borders.md and voronoi.md."""

import numpy as np

from fourfold.core import finish, solve
from fourfold.formats.points import PointsFile
from fourfold.geometry.graphs import graph_of
from fourfold.geometry.outlines import Outlines
from fourfold.geometry.points import as_points
from fourfold.maps import classic
from fourfold.maps.borders import find_borders
from fourfold.maps.draw.svg import Marks, draw_map
from fourfold.maps.regions import Map
from fourfold.maps.sites.generate import MAP_WINDOW, random_sites
from fourfold.maps.sites.sited import build_sites
from fourfold.maps.solve import BLANK, search_coloring
from fourfold.maps.solve.balance import search_balance


def boxes(*bounds):
    """The map of some upright boxes, with the borders that the product finds."""
    rings = [[(x0, y0), (x1, y0), (x1, y1), (x0, y1)] for x0, y0, x1, y1 in bounds]
    outlines = Outlines.of([np.array(ring, dtype=np.float64)] for ring in rings)
    found = finish(find_borders(outlines))
    return Map(graph_of(len(rings), found.pairs), outlines, inferred=found.inferred)


def cells(sites, window, tiles=None, degrees=False):
    file = PointsFile(as_points(sites), degrees=degrees)
    return finish(build_sites(file, window, tiles, seed=1))[0].regions


def picture(regions, caption, colors=None, **marks):
    colors = colors or solve(search_coloring(regions.neighbors)).answer.colors
    return finish(draw_map(regions, colors, Marks(**marks), caption=caption))


BRICKS = boxes((0, 0, 2, 1), (4, 0, 6, 1), (1, 1, 3, 2), (2, 0, 4, 1), (3, 1, 5, 2), (6, 0, 8, 1))
COLORED = classic.color_map(BRICKS.neighbors, 3)
WHEEL = boxes((2, 1, 6, 2), (0, 0, 4, 1), (4, 0, 8, 1), (6, 1, 8, 2), (0, 2, 8, 3), (0, 1, 2, 2))
TRACED = boxes(
    (0, 0, 400, 150),
    (400, 0, 700, 150),
    (700.5, 0, 1000, 150),
    (100, 150, 400, 300),
    (720, 160, 1000, 300),
)
SITES = [(1, 1), (5, 1), (1, 5), (4, 4), (10, 2), (13, 5)]
POLES_AND_EQUATOR = [(0, 90), (0, -90), (0, 0), (90, 0), (180, 0), (-90, 0)]

PICTURES = {
    "coloring-solved": lambda: picture(
        BRICKS, "Six regions in three colors", COLORED, numbered=True
    ),
    "coloring-blocked": lambda: picture(
        BRICKS, "A blocked region and a Kempe chain", [0, 0, 1, 2, BLANK, 1], witness=[1, 5]
    ),
    "coloring-wheel": lambda: picture(WHEEL, "An odd wheel", numbered=True),
    "balance-even": lambda: picture(
        BRICKS,
        "Four colors, balanced",
        finish(search_balance(BRICKS.neighbors, COLORED, palette=4)),
        numbered=True,
    ),
    "borders-found": lambda: picture(
        TRACED, "Two exact borders and an inferred one", numbered=True, inferred=True
    ),
    "voronoi-cells": lambda: picture(
        cells(SITES, (0, 0, 15, 6)), "The cells of six sites", numbered=True
    ),
    "voronoi-tiles": lambda: picture(
        cells(random_sites(300, seed=1), MAP_WINDOW, tiles=9), "300 cells merged into nine tiles"
    ),
    "voronoi-globe": lambda: picture(
        cells(POLES_AND_EQUATOR, (-180, -90, 180, 90), degrees=True),
        "Six cells on the globe",
        numbered=True,
    ),
}
