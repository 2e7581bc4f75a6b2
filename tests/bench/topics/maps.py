"""Coloring graphs and real maps."""

import warnings

import numpy as np

from bench.benchmark import Benchmark, Side, faster, within
from bench.counties import ATLAS, check_counties, county_file

PEERS = ["networkx", "scipy", "geopandas", "mapclassify", "libpysal"]
SIZES = 10_000, 100_000
WARM_UP = 200
WIDTH = 10_000  # of the default window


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
            [faster(6)],
        )
        for size in SIZES
    ),
    *(
        Benchmark(
            f"US counties, from {kind} to colors",
            Side(our_counties, kind),
            "geopandas and mapclassify",
            Side(geopandas_counties, kind),
            [faster(2)],
            runs=9,
        )
        for kind in ("TopoJSON", "GeoJSON")
    ),
    Benchmark(
        "Borders of an untidy map with 1,000,000 corners",
        Side(untidy_map, 1_000_000),
        "100,000 corners",
        Side(untidy_map, 100_000),
        [within(15)],
    ),
]
