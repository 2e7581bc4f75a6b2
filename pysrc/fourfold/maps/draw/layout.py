"""Where a map's regions go in a picture, in which y grows downward.

A graph that has no geometry is laid out: draw each component, then pack them.
"""

from dataclasses import replace
from math import cos, sin, sqrt

import numpy as np
from numpy.typing import NDArray

from fourfold.core import Search, finish
from fourfold.geometry.graphs import Graph
from fourfold.geometry.outlines import Outlines, starts
from fourfold.geometry.projection import project
from fourfold.maps.draw.springs import PLACING, Positions, drawing
from fourfold.maps.regions import Inferred, Map
from fourfold.maps.solve.graph import subgraph

SIDE = 1000.0
MARGIN = 30.0
NODE_CORNERS = 24
ELBOW_ROOM = 0.25  # between two nodes, when n of them share a square of side √n
GOLDEN_ANGLE = 2.399963229728653


def search_layout(graph: Graph) -> Search[NDArray[np.float64]]:
    """An (x, y) for each node in the square from 0 to 1000. No two are the same.

    >>> from fourfold.core import finish
    >>> finish(search_layout([[1], [0]])).round().tolist()
    [[30.0, 500.0], [970.0, 500.0]]
    """
    if not graph:
        return np.zeros((0, 2), dtype=np.float64)
    parts = sorted(components(graph), key=len, reverse=True)
    known: dict[tuple[tuple[int, ...], ...], Positions] = {}
    pictures = []
    for nodes in parts:
        part = subgraph(graph, nodes)
        shape = tuple(map(tuple, part))
        if shape not in known:
            spots = yield from drawing(part)
            known[shape] = yield from spaced(fitted(spots, sqrt(len(part)) - 0.5))
        pictures.append(known[shape])
        if len(pictures) % 256 == 0:
            yield PLACING
    spots = np.zeros(len(graph), dtype=np.complex128)
    spots[[node for nodes in parts for node in nodes]] = packed(pictures)
    spots = fitted(spots, SIDE - 2 * MARGIN) + complex(SIDE, SIDE) / 2
    return np.column_stack([spots.real, spots.imag])


def components(graph: Graph) -> list[list[int]]:
    parts, seen = [], [False] * len(graph)
    for start in range(len(graph)):
        if not seen[start]:
            seen[start], nodes = True, [start]
            for node in nodes:
                for other in graph[node]:
                    if not seen[other]:
                        seen[other] = True
                        nodes.append(other)
            parts.append(nodes)
    return parts


def box(spots: Positions) -> tuple[complex, complex]:
    """The low corner and the size of the box around the spots."""
    low = complex(spots.real.min(), spots.imag.min())
    return low, complex(spots.real.max(), spots.imag.max()) - low


def fitted(spots: Positions, side: float) -> Positions:
    """Centered on the origin and scaled to fill a square."""
    low, size = box(spots)
    return (spots - low - size / 2) * (side / (max(size.real, size.imag) or 1))


def spaced(spots: Positions) -> Search[Positions]:
    """Move each node that crowds an earlier one outward along a spiral, until it has room."""
    cells: dict[tuple[int, int], list[complex]] = {}
    turns: dict[tuple[int, int], int] = {}  # how far along its spiral each cell has looked
    placed = []
    for home in spots.tolist():
        spot, cell = home, cell_of(home)
        while is_crowded(spot, cells):
            turn = turns[cell] = turns.get(cell, 0) + 1 + turns.get(cell, 0) // 200
            angle = turn * GOLDEN_ANGLE
            spot = home + ELBOW_ROOM / 2 * sqrt(turn) * complex(cos(angle), sin(angle))
            if turn % 64 == 0:
                yield PLACING
        cells.setdefault(cell_of(spot), []).append(spot)
        placed.append(spot)
        if len(placed) % 512 == 0:
            yield PLACING
    return np.array(placed, dtype=np.complex128)


def cell_of(spot: complex) -> tuple[int, int]:
    return int(spot.real // ELBOW_ROOM), int(spot.imag // ELBOW_ROOM)


def is_crowded(spot: complex, cells: dict[tuple[int, int], list[complex]]) -> bool:
    column, row = cell_of(spot)
    for x in (column, column - 1, column + 1):
        for y in (row, row - 1, row + 1):
            for other in cells.get((x, y), ()):
                if abs(spot - other) < ELBOW_ROOM:
                    return True
    return False


def packed(pictures: list[Positions]) -> Positions:
    """The pictures in rows like words on a page, with a unit of space between them."""
    boxes = [box(picture) for picture in pictures]
    area = sum((size.real + 1) * (size.imag + 1) for _, size in boxes)
    width = max(sqrt(area), *(size.real for _, size in boxes))
    x = y = bottom = 0.0
    moved = []
    for picture, (low, size) in zip(pictures, boxes, strict=True):
        if x + size.real > width:
            x, y = 0.0, bottom + 1
        moved.append(picture - low + complex(x, y))
        x, bottom = x + size.real + 1, max(bottom, y + size.imag)
    return np.concatenate(moved)


def drawn_inferred(regions: Map) -> list[Inferred]:
    """The inferred borders, with their spots where `drawn` would put them."""
    outlines, borders = regions.outlines, regions.inferred
    if outlines is None or not borders:
        return []
    # The projection is chosen to suit the whole map, so the spots go along as tiny regions.
    dots = [[np.array([[border.x, border.y]])] for border in borders]
    together = finish(drawn(replace(regions, outlines=Outlines.of([*outlines, *dots]))))
    spots = together.centers()[-len(borders) :].tolist()
    return [border._replace(x=x, y=y) for border, (x, y) in zip(borders, spots, strict=True)]


def drawn(regions: Map) -> Search[Outlines]:
    """The outlines to draw. The nodes of a bare graph become small discs."""
    outlines = regions.outlines
    if outlines is None:
        centers = yield from search_layout(regions.neighbors)
        angles = np.linspace(0, 2 * np.pi, NODE_CORNERS, endpoint=False)
        radius = min(24, 150 / (len(centers) + 1) ** 0.5)
        disc = radius * np.stack([np.cos(angles), np.sin(angles)], axis=1)
        xy = (centers[:, None] + disc).reshape(-1, 2)
        return Outlines.simple(xy, starts([NODE_CORNERS] * len(centers)))
    if regions.projection:
        return project(outlines, regions.projection)
    return replace(outlines, xy=outlines.xy * [1, -1]) if regions.y_up else outlines
