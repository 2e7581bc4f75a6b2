"""Coloring graphs and real maps, making Voronoi maps, and dragging their sites."""

import warnings
from math import cos, sin, tau

import numpy as np

from bench.benchmark import Benchmark, Side, faster, under_megabytes, under_milliseconds, within
from bench.counties import ATLAS, check_counties, county_file

PEERS = ["networkx", "scipy", "geopandas", "mapclassify", "libpysal"]
SIZES = 10_000, 100_000
WARM_UP = 200
WIDTH = 10_000  # of the default window
LOOP = [(20 * sin(tau * k / 25), 20 - 20 * cos(tau * k / 25)) for k in range(1, 25)]  # 5 px a step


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


def check_tiling(tile_map, count):
    """So many tiles, which fill the window and agree on who borders whom."""
    xy, starts = tile_map.outlines()
    ahead = np.arange(1, len(xy) + 1)
    ahead[starts[1:] - 1] = starts[:-1]
    area = (xy[:, 0] * xy[ahead, 1] - xy[:, 1] * xy[ahead, 0]).sum() / 2
    assert np.isclose(area, WIDTH * WIDTH, rtol=1e-9)
    graph = tile_map.neighbors
    assert len(graph) == count
    assert all(tile in graph[other] for tile in range(count) for other in graph[tile])


def our_cells(clock, count):
    from fourfold.core import finish
    from fourfold.geometry.graphs import borders_of
    from fourfold.geometry.points import Points
    from fourfold.maps.sites.generate import MAP_WINDOW, build_map

    for size in (WARM_UP, count):
        xy = scattered(size)
        with clock:
            tile_map = finish(build_map(Points(xy, {}), MAP_WINDOW, None, seed=1))
    check_tiling(tile_map, count)
    borders, edges = borders_of(tile_map.neighbors), delaunay_edges(count).tolist()
    assert set(map(tuple, borders)) <= set(map(tuple, edges))


def scipy_cells(clock, count):
    from scipy.spatial import Voronoi

    for size in (WARM_UP, count):
        xy = scattered(size)
        with clock:
            diagram = Voronoi(xy)
    assert len(set(diagram.point_region)) == count


def whole_map(clock, sites, sites_per_tile):
    from fourfold.core import finish, solve
    from fourfold.geometry.graphs import borders_of
    from fourfold.maps.sites.generate import MAP_WINDOW, build_map, random_sites
    from fourfold.maps.solve import search_coloring

    for size in (WARM_UP, sites):
        tiles = size // sites_per_tile
        with clock:
            tile_map = finish(build_map(random_sites(size, seed=1), MAP_WINDOW, tiles, seed=1))
            colors = solve(search_coloring(tile_map.neighbors)).answer.colors
    check_tiling(tile_map, tiles)
    return check_colors(borders_of(tile_map.neighbors), colors)


def drag(clock, tiles):
    """Take five sites around a loop each. The first is the warm-up."""
    from bench.page import drag_steps, record_steps, visit

    with visit() as user:
        user.tab("Map")
        user.window = (0, 0, WIDTH, WIDTH)
        for label in ("Points", "Tiles"):
            user.field(label).fill(str(tiles))
        user.press("New map")
        before = np.array(user.scene()["sites"])
        inland = before[(abs(before - WIDTH / 2) < 0.4 * WIDTH).all(axis=1)]
        loops = []
        for site in inland[:5].tolist():
            loops.append(drag_steps(user.page, user.on_page(*site), LOOP))
            user.wait()
        note = record_steps(clock, user.page, [step for loop in loops[1:] for step in loop])
        assert user.status.startswith(f"{tiles:,} tiles in 4 colors")
        assert (user.scene()["sites"] != before).any(axis=1).sum() == len(loops)
    return note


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
    *(
        Benchmark(
            f"{size:,} sites to clipped cells and borders",
            Side(our_cells, size),
            "SciPy's Voronoi",
            Side(scipy_cells, size),
            [within(4)],
        )
        for size in SIZES
    ),
    Benchmark(
        "Generate and color 100,000 tiles",
        Side(whole_map, 100_000, 1),
        "10,000 tiles",
        Side(whole_map, 10_000, 1),
        [within(15), under_megabytes(1000)],
    ),
    Benchmark(
        "Generate and color 100,000 sites, merged six to a tile",
        Side(whole_map, 100_000, 6),
        "10,000 sites",
        Side(whole_map, 10_000, 6),
        [within(15), under_megabytes(1000)],
    ),
    Benchmark(
        "A drag step in the page at 10,000 tiles",
        Side(drag, 10_000),
        "500 tiles",
        Side(drag, 500),
        [within(2), under_milliseconds(16.7)],
        runs=1,
    ),
]
