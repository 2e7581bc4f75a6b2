"""Making Voronoi maps, clipping them to an outline, and dragging their sites."""

from math import cos, sin, tau

import numpy as np

from bench.benchmark import Benchmark, Side, under_megabytes, under_milliseconds, within
from bench.topics.maps import WARM_UP, WIDTH, check_colors, delaunay_edges, scattered

PEERS = ["scipy", "shapely"]
SIZES = 10_000, 100_000
LOOP = [(20 * sin(tau * k / 25), 20 - 20 * cos(tau * k / 25)) for k in range(1, 25)]  # 5 px a step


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


def country(corners):
    """The rings of a winding coast, with a lake inland and an island offshore."""

    def ring(middle, radius, count):
        turn = np.linspace(0, tau, count, endpoint=False)
        bays = sum(0.3 / waves**0.8 * np.sin(waves * (turn + 1)) for waves in (3, 7, 19, 53, 151))
        spots = WIDTH * (middle + radius * (1 + bays) * np.exp(1j * turn))
        return np.column_stack([spots.real, spots.imag])

    small = corners // 10
    coast = ring(0.5 + 0.5j, 0.39, corners - 2 * small)
    return coast, ring(0.45 + 0.55j, 0.08, small), ring(0.08 + 0.08j, 0.05, small)


def country_area(corners):
    from fourfold.geometry.measure import areas
    from fourfold.geometry.outlines import Outlines

    return areas(Outlines.of([country(corners)]), geographic=False)[0]


def our_service_areas(clock, count):
    from fourfold.core import finish
    from fourfold.formats.points import PointsFile
    from fourfold.geometry.measure import areas
    from fourfold.geometry.outline.union import unite
    from fourfold.geometry.outlines import Outlines
    from fourfold.geometry.points import Points
    from fourfold.maps.sites.sited import build_sites

    for size in (WARM_UP, count):
        sites = PointsFile(Points(scattered(size), {}))
        outline = finish(unite(Outlines.of([country(size)])))
        with clock:
            made, _ = finish(build_sites(sites, within=outline))
            cells = made.tiles.regions()
    assert np.isclose(areas(cells, geographic=False).sum(), country_area(count), rtol=1e-9)
    return f"{len(made.graph):,} cells"


def shapely_service_areas(clock, count):
    import shapely

    for size in (WARM_UP, count):
        coast, lake, island = country(size)
        sites = shapely.multipoints(scattered(size))
        area = shapely.MultiPolygon([(coast, [lake]), (island, [])])
        with clock:
            shapely.prepare(area)
            cells = shapely.get_parts(shapely.voronoi_polygons(sites, extend_to=area))
            cells = cells[shapely.intersects(area, cells)]
            crossing = ~shapely.contains_properly(area, cells)
            cells[crossing] = shapely.intersection(cells[crossing], area)
    assert np.isclose(shapely.area(cells).sum(), country_area(count), rtol=1e-9)
    return f"{len(cells):,} cells"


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
        user.unfold("Sites:")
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
            f"{size:,} sites to clipped cells and borders",
            Side(our_cells, size),
            "SciPy's Voronoi",
            Side(scipy_cells, size),
            [within(4 if size < max(SIZES) else 1)],
            runs=5,
        )
        for size in SIZES
    ),
    Benchmark(
        "Service areas of 10,000 sites, in an outline of 10,000 corners",
        Side(our_service_areas, 10_000),
        "shapely",
        Side(shapely_service_areas, 10_000),
        [within(2)],
        runs=9,
    ),
    Benchmark(
        "Service areas of 100,000 sites, in an outline of 100,000 corners",
        Side(our_service_areas, 100_000),
        "a tenth of each",
        Side(our_service_areas, 10_000),
        [within(15)],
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
    Benchmark(
        "A drag step in the page at 100,000 tiles",
        Side(drag, 100_000),
        "500 tiles",
        Side(drag, 500),
        [within(2)],
        runs=1,
    ),
]
