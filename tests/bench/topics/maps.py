"""Coloring graphs and real maps."""

import json
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from bench.benchmark import Benchmark, Side, faster, within
from bench.commands import run_python
from bench.counties import ATLAS, check_counties, county_file

PEERS = ["networkx", "scipy", "geopandas", "mapclassify", "libpysal"]
SIZES = 10_000, 100_000
WARM_UP = 200
WIDTH = 10_000  # of the default window

NETWORKX_SCRIPT = """
import json, sys, networkx
graph = networkx.Graph()
with open(sys.argv[1]) as file:
    for words in map(str.split, file):
        if words[0] == "e":
            graph.add_edge(int(words[1]) - 1, int(words[2]) - 1)
        elif words[0] == "p":
            graph.add_nodes_from(range(int(words[2])))
colors = networkx.greedy_color(graph, "smallest_last")
print(json.dumps({"borders": list(graph.edges), "colors": [colors[node] for node in graph]}))
"""


def scattered(count):
    """So many different points of the default window's lattice, as `fourfold map` makes."""
    places = np.random.default_rng(1).choice(WIDTH * WIDTH, count, replace=False)
    return np.stack(np.divmod(places, WIDTH), axis=1).astype(np.float64)


def delaunay_edges(count):
    from scipy.spatial import Delaunay

    triangles = Delaunay(scattered(count)).simplices
    return np.unique(np.sort(triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2)), axis=0)


def check_colors(edges, colors):
    colors, edges = np.array(colors), np.array(edges)
    assert (colors >= 0).all()
    assert (colors[edges[:, 0]] != colors[edges[:, 1]]).all()
    return f"{len(np.unique(colors))} colors"


def our_graph(clock, count):
    from fourfold.core import solve
    from fourfold.geometry.graphs import graph_of
    from fourfold.maps.solve import search_coloring

    for size in (WARM_UP, count):
        edges = delaunay_edges(size)
        graph = graph_of(size, edges)
        with clock:
            colors = solve(search_coloring(graph)).answer.colors
    assert max(colors) < 4
    return check_colors(edges, colors)


def networkx_graph(clock, count):
    import networkx

    for size in (WARM_UP, count):
        edges = delaunay_edges(size)
        graph = networkx.Graph(edges.tolist())
        with clock:
            colors = networkx.greedy_color(graph, "smallest_last")
    return check_colors(edges, [colors[vertex] for vertex in range(count)])


def dimacs_to_json(clock, *arguments):
    with TemporaryDirectory() as folder:
        path = Path(folder, "map.col")
        for size in (WARM_UP, 100_000):
            edges = delaunay_edges(size).tolist()
            lines = (f"e {a + 1} {b + 1}\n" for a, b in edges)
            path.write_text(f"p edge {size} {len(edges)}\n" + "".join(lines))
            answer = json.loads(run_python(clock, *arguments, path))
    assert answer["borders"] == edges
    return check_colors(edges, answer["colors"])


def our_counties(clock, kind):
    from fourfold import color_map

    for path, layer in [(ATLAS / "states-10m.json", "states"), county_file(kind)]:
        with clock:
            colors = color_map(path, layer=layer).answer.colors
    return check_counties(colors)


def geopandas_counties(clock, kind):
    import geopandas
    import mapclassify

    warnings.simplefilter("ignore")  # libpysal warns of every island.
    for path, layer in [(ATLAS / "states-10m.json", "states"), county_file(kind)]:
        with clock:
            colors = mapclassify.greedy(geopandas.read_file(path, layer=layer), sw="rook")
    return check_counties(colors.tolist())


def untidy_map(clock, corners):
    """400 winding squares, each traced on its own, so that no two share a segment."""
    from fourfold.core import finish
    from fourfold.geometry.outlines import Outlines
    from fourfold.maps.borders import find_borders

    rng, side = np.random.default_rng(1), 20
    for size in (10 * WARM_UP, corners):
        rings = []
        for x, y in np.ndindex(side, side):
            around = np.union1d(rng.uniform(0, 4, size // side**2 - 4), range(4))
            ring = np.interp(around, range(5), [0, 1, 1 + 1j, 1j, 0]) + complex(x, y)
            ring += 0.01 * (np.sin(7 * ring.imag) + 1j * np.sin(5 * ring.real))
            rings.append([np.stack([ring.real, ring.imag], axis=1) + rng.normal(0, 1e-3, 2)])
        outlines = Outlines.of(rings)
        with clock:
            borders = finish(find_borders(outlines))
    assert len(borders.inferred) == 2 * side * (side - 1)
    assert set(np.diff(borders.pairs).flat) == {1, side}


BENCHMARKS = [
    *(
        Benchmark(
            f"Color a Delaunay graph of {size:,}",
            Side(our_graph, size),
            "networkx smallest-last",
            Side(networkx_graph, size),
            [faster(speedup)],
        )
        for size, speedup in zip(SIZES, (6, 15))
    ),
    Benchmark(
        "The whole command for 100,000, from DIMACS to JSON",
        Side(dimacs_to_json, "-m", "fourfold", "color", "--json"),
        "a networkx script",
        Side(dimacs_to_json, "-c", NETWORKX_SCRIPT),
        [faster(5)],
    ),
    *(
        Benchmark(
            f"US counties, from {kind} to colors",
            Side(our_counties, kind),
            "geopandas and mapclassify",
            Side(geopandas_counties, kind),
            [faster(speedup)],
            runs=9,
        )
        for kind, speedup in (("TopoJSON", 2), ("GeoJSON", 3))
    ),
    Benchmark(
        "Borders of an untidy map with 1,000,000 corners",
        Side(untidy_map, 1_000_000),
        "100,000 corners",
        Side(untidy_map, 100_000),
        [within(15)],
    ),
]
