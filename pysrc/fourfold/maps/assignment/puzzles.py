"""A map as a student's program gets it, with the scene that it came from."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias, TypedDict

import numpy as np

from fourfold.core import Search
from fourfold.core.scene import document_of, scene_of
from fourfold.formats.jsontext import compact_json
from fourfold.formats.maps.tilelist import write_tile_list
from fourfold.geometry.graphs import Graph
from fourfold.geometry.outlines import Floats, Outlines
from fourfold.geometry.points import as_points
from fourfold.geometry.rectangle import Rectangle
from fourfold.maps.regions import Map
from fourfold.maps.scene import MapScene
from fourfold.maps.sites.sited import Sites
from fourfold.maps.sources import MapFile, Source, build

Site: TypeAlias = tuple[int, int]

SIDE = 1000
WINDOW = Rectangle(0, 0, SIDE, SIDE)


class Puzzle(TypedDict):
    """Who borders whom, each tile's corners, and the document of the blank scene."""

    neighbors: Graph
    polygons: list[list[list[float]]]
    scene: dict[str, Any]


def puzzle_of(source: Source, regions: Map) -> Puzzle:
    """A loaded map as a puzzle. Of a region with several rings, the program sees the longest."""
    outlines: Iterable[Sequence[Floats]] = regions.outlines or [[]] * len(regions.neighbors)
    return {
        "neighbors": [sorted(others) for others in regions.neighbors],
        "polygons": [max(rings, key=len).tolist() if len(rings) else [] for rings in outlines],
        "scene": json.loads("".join(compact_json(document_of(MapScene(source))))),
    }


def blank_scene(puzzle: Puzzle) -> MapScene:
    """The scene of a puzzle."""
    return scene_of(puzzle["scene"], lambda _: MapScene)


def from_sites(sites: Sequence[Site]) -> Search[Puzzle]:
    """The map that has a tile for each site, in their order."""
    source = Sites(WINDOW, as_points(sites), list(range(len(sites))))
    return puzzle_of(source, (yield from build(source)).regions)


def part_of(puzzle: Puzzle, kept: Sequence[int]) -> Puzzle:
    """Some tiles of a map, in this order. No sites give such a map, so its scene is a tile list."""
    polygons = [puzzle["polygons"][tile] for tile in kept]
    regions = _regions(renumbered(puzzle["neighbors"], kept), polygons)
    return puzzle_of(MapFile("tiles.txt", write_tile_list("A map", WINDOW, regions)), regions)


def renumbered(graph: Graph, order: Sequence[int]) -> Graph:
    """The graph of these regions alone, numbered as they come."""
    place = {region: number for number, region in enumerate(order)}
    return [sorted(place[other] for other in graph[region] if other in place) for region in order]


def tile_list(puzzle: Puzzle, title: str) -> str:
    """A puzzle as a file."""
    return write_tile_list(title, WINDOW, _regions(puzzle["neighbors"], puzzle["polygons"]))


def _regions(graph: Graph, polygons: list[list[list[float]]]) -> Map:
    return Map(graph, Outlines.of([np.array(polygon).round(3)] for polygon in polygons))
