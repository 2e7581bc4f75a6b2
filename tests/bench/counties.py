"""The US counties of npm's us-atlas, as the two kinds of file that map makers bring."""

import json
import subprocess
import sys
from pathlib import Path

from web.build.cache import cached
from web.build.paths import NODE_MODULES

ATLAS = NODE_MODULES / "us-atlas"
TOPOJSON = ATLAS / "counties-10m.json"
COUNT = 3231

CONVERT = """
import sys, geopandas
geopandas.read_file(sys.argv[1], layer="counties").set_crs(4326).to_file(sys.argv[2])
"""


def county_file(kind: str) -> tuple[Path, str | None]:
    """The path and the layer. Another process makes the GeoJSON, to keep this one small."""
    if kind == "TopoJSON":
        return TOPOJSON, "counties"

    def convert(folder: Path) -> None:
        command = [sys.executable, "-c", CONVERT, TOPOJSON, folder / "counties.geojson"]
        subprocess.run(command, check=True)

    return cached("bench-counties", convert, TOPOJSON, CONVERT) / "counties.geojson", None


def check_counties(colors: list[int]) -> str:
    """Counties that share an arc of the TopoJSON must differ.

    Simplifying has left some arcs with no length and some rings with no area. Those do not count.
    """
    topology = json.loads(TOPOJSON.read_bytes())
    counties = topology["objects"]["counties"]["geometries"]
    assert len(colors) == len(counties) == COUNT
    sides = [sum(map(any, arc[1:])) for arc in topology["arcs"]]
    owners: dict[tuple[int, int], int] = {}
    for county, geometry in enumerate(counties):
        for ring in _rings(geometry):
            if sum(sides[arc] for arc in ring) >= 3:
                for arc in filter(sides.__getitem__, ring):
                    other = owners.setdefault((arc, colors[county]), county)
                    assert other == county, f"counties {other} and {county} have one color"
    return f"{len(set(colors))} colors"


def _rings(geometry: dict) -> list[list[int]]:
    """Each ring's arcs, whichever way it runs along them."""
    polygons = geometry["arcs"] if geometry["type"] == "MultiPolygon" else [geometry["arcs"]]
    return [[max(arc, ~arc) for arc in ring] for rings in polygons for ring in rings]
