"""The vocabulary. Regions and colors are numbers from 0."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from fourfold.geometry.graphs import Graph

Palette: TypeAlias = Sequence[int]  # the colors that may be used, preferred ones first
Pins: TypeAlias = Mapping[int, int]  # the colors that some regions must have

BLANK = -1


def subgraph(graph: Graph, regions: Sequence[int]) -> Graph:
    """These regions and the borders among them, renumbered by their place in `regions`.

    >>> subgraph([[1], [0, 2], [1]], [2, 1])
    [[1], [0]]
    """
    place = {region: i for i, region in enumerate(regions)}
    return [[place[other] for other in graph[region] if other in place] for region in regions]


def pinned_colors(graph: Graph, pins: Pins) -> list[int]:
    """Where every search starts: all blank but the pins."""
    colors = [BLANK] * len(graph)
    for region, color in pins.items():
        colors[region] = color
    return colors
