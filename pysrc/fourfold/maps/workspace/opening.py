"""What comes to the Map tab: a map's file, points to use as sites, or another tab's points."""

import re
from collections.abc import Mapping
from dataclasses import replace

from fourfold.core import InputError, Search, answer_in
from fourfold.core.words import at
from fourfold.formats.files import PACKED
from fourfold.formats.maps.crs import crs_members, crs_name, stated_member
from fourfold.formats.maps.dimacs import is_dimacs
from fourfold.formats.maps.edges import is_edge_list
from fourfold.formats.maps.reading import is_packed_map, main_text
from fourfold.formats.pointfields import HandedPoints
from fourfold.formats.points import PointsFile
from fourfold.formats.points.opened import OpenedPoints
from fourfold.maps.scene import MapScene
from fourfold.maps.sites.sited import Sites, build_sites, merged
from fourfold.maps.solve import search_coloring
from fourfold.maps.sources import MapFile

TILE_LIST = re.compile(
    r""".*\n \s*\d+ (?:[ \t]+[-+.\deE]+){4} [ \t]*\n   # a header, a count and a window,
    \s*(?:\S+[ \t]+){5}\S                              # above a perimeter
    """,
    re.VERBOSE,
)
OUTLINES = re.compile(r'"(?:(?:Multi)?Polygon|Topology|esriGeometryPolygon)"|"rings"\s*:')


def open_files(files: Mapping[str, bytes]) -> MapFile | OpenedPoints:
    """The main file, as a map or as points."""
    name, text = main_text(files)
    with at(name):
        is_map = is_packed_map(text) if text.startswith(PACKED) else _is_map(name, text)
    return MapFile(name, text) if is_map else OpenedPoints(name, text)


def _is_map(name: str, text: str) -> bool:
    return bool(TILE_LIST.match(text) or OUTLINES.search(text) or _is_graph(name, text))


def _is_graph(name: str, text: str) -> bool:
    return name.lower().endswith(".col") or is_dimacs(text) or is_edge_list(name, text)


def offer(scene: MapScene) -> HandedPoints:
    """The sites, for another tab."""
    if not isinstance(source := scene.source, Sites):
        raise InputError("this scene has nothing to pass to another tab")
    crs = crs_name(crs_members(crs_name({"crs": source.crs}), source.degrees))
    return HandedPoints(
        source.sites, source.window, source.degrees, source.y_up, source.within, crs, source.records
    )


def accept(handed: HandedPoints) -> Search[MapScene]:
    """A map with another tab's points as its sites."""
    file = PointsFile(handed.points, degrees=handed.degrees, crs=stated_member(handed.crs))
    loaded, _ = yield from build_sites(file, handed.window, within=handed.outline)
    coloring = answer_in((yield from search_coloring(loaded.graph)))
    colors = list(coloring.colors) if coloring else None
    records = merged(handed.records, handed.points, handed.degrees)
    return MapScene(replace(loaded.source, y_up=handed.y_up, records=records), colors)
