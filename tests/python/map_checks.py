"""Awkward sets of sites, and checks of meshes and maps that share no logic with them."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import combinations
from math import fsum, isclose
from random import Random

from fourfold.core import finish
from fourfold.geometry.mesh import Mesh
from fourfold.geometry.numbers import Exact
from fourfold.geometry.points import Point, as_points
from fourfold.geometry.rectangle import Rectangle
from fourfold.maps.sites.generate import build_map
from fourfold.maps.sites.tiles import TileMap

WINDOW = Rectangle(0, 0, 100, 100)
HAIR = Fraction(1, 10**40)
OUTSIDE = -1


def scattered(count: int, seed: int, low: int = 0, high: int = 100, step: int = 1) -> list[Point]:
    rng, values = Random(seed), range(low, high + 1, step)
    return list(dict.fromkeys((rng.choice(values), rng.choice(values)) for _ in range(count)))


def lattice(side: int, step: int, start: int = 0) -> list[Point]:
    return [(start + step * i, start + step * j) for j in range(side) for i in range(side)]


CIRCLE: list[Point] = [
    (50 + x, 50 + y) for x in range(-25, 26) for y in range(-25, 26) if x * x + y * y == 625
]
AWKWARD: dict[str, list[Point]] = {
    "one site": [(3, 4)],
    "one site, far outside": [(-(10**30), 7)],
    "a slanted line": [(9 * i, 4 * i) for i in range(12)],
    "an upright line": [(50, 7 * i) for i in range(15)],
    "a lattice": lattice(5, 20, start=10),
    "a lattice on the walls": lattice(5, 25),
    "a lattice with corners on the walls": lattice(4, 50, start=-25),
    "a lattice, off by a hair": [(x + HAIR * (x * y % 7), y) for x, y in lattice(5, 19, start=9)],
    "a circle": CIRCLE,
    "a circle and its center": [*CIRCLE, (50, 50)],
    "a border along a wall": [(-10, 50), (10, 50), (60, 60)],
    "a border through a corner": [(-10, 10), (10, -10), (110, 110), (90, 90)],
    "nearly equal sites": [(50 + x * HAIR, 50 + y * HAIR) for x, y in scattered(20, 1, 0, 5)],
    "a far outlier": [*scattered(20, 2), (10**90, -(10**90))],
    "mostly outside": scattered(30, 3, -100, 200, step=10),
    "scattered": scattered(30, 4),
    "scattered on a coarse lattice": scattered(30, 5, step=10),
}


def map_of(
    sites: Iterable[Point], tiles: int | None = None, seed: int = 0, window: Rectangle = WINDOW
) -> TileMap:
    return finish(build_map(as_points(sites), window, tiles, seed))


def true_borders(sites: list[Point], window: Rectangle) -> set[tuple[int, int]]:
    """The pairs for which a stretch of the bisector is in the window and has no nearer site."""
    x0, y0, x1, y1 = window.bounds
    found = set()
    for (i, (ax, ay)), (j, (bx, by)) in combinations(enumerate(sites), 2):
        # The bisector is (mx + t * dx, my + t * dy), and each limit reads slope * t < room.
        mx, my, dx, dy = Fraction(ax + bx, 2), Fraction(ay + by, 2), ay - by, bx - ax
        limits: list[tuple[Exact, Exact]]
        limits = [(-dx, mx - x0), (dx, x1 - mx), (-dy, my - y0), (dy, y1 - my)]
        limits += [
            (2 * ((x - ax) * dx + (y - ay) * dy), (x - ax) * (x - bx) + (y - ay) * (y - by))
            for k, (x, y) in enumerate(sites)
            if k not in (i, j)
        ]
        start = max(Fraction(room, slope) for slope, room in limits if slope < 0)
        end = min(Fraction(room, slope) for slope, room in limits if slope > 0)
        if start < end and all(room > 0 for slope, room in limits if slope == 0):
            found.add((i, j))
    return found


def check_mesh(mesh: Mesh) -> None:
    """The triangles are counterclockwise, cover all the sites, and have empty circles."""
    origin, after = mesh.origin.tolist(), mesh.next.tolist()
    edges = [edge for site in range(-3, len(mesh)) for edge in mesh.spokes(site)]
    assert len(set(edges)) == len(edges) == 6 * len(mesh) + 6
    assert all(origin[mesh.out[site]] == site for site in range(-3, len(mesh)))
    for edge in set(edges) - {1, 3, 5}:
        assert after[after[after[edge]]] == edge
        assert origin[after[edge]] == origin[edge ^ 1]
        sites = edge, after[edge], after[after[edge]], after[after[edge ^ 1]]
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = (
            (mesh.x[origin[e]], mesh.y[origin[e]]) for e in sites
        )
        left = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
        right = (by - ay) * (dx - ax) - (bx - ax) * (dy - ay)
        at_c = (ax - cx) * (bx - cx) + (ay - cy) * (by - cy)
        at_d = (ax - dx) * (bx - dx) + (ay - dy) * (by - dy)
        assert left > 0
        assert edge < 6 or at_c * right + at_d * left >= 0, "facing angles add up to over 180°"


def check_map(tile_map: TileMap) -> None:
    """The tiles are whole, fill the window, and know their neighbors."""
    tile_of, tiles = tile_map.tile_of, range(len(tile_map))
    assert len(tile_of) == len(tile_map.sites) == len(tile_map.cells)
    assert [tile != -1 for tile in tile_of] == [bool(cell.across) for cell in tile_map.cells]
    assert set(tile_of) - {-1} == set(tiles)
    graph: dict[int, set[int]] = {OUTSIDE: set()}
    for site, cell in enumerate(tile_map.cells):
        for other in cell.across:
            assert other < 0 or site in tile_map.cells[other].across
            graph.setdefault(site, set()).add(max(other, OUTSIDE))
            if other < 0:
                graph[OUTSIDE].add(site)
    for tile in tiles:
        members = {site for site in graph if site != OUTSIDE and tile_of[site] == tile}
        assert _is_connected(members, graph), "a tile is in pieces"
        assert len(members) == 1 or _is_connected(set(graph) - members, graph), "a tile has a hole"
        beside = {tile_of[other] for site in members for other in graph[site] if other != OUTSIDE}
        assert tile_map.neighbors[tile] == sorted(beside - {tile})
    _check_outlines(tile_map)


def _check_outlines(tile_map: TileMap) -> None:
    xy, starts = tile_map.outlines()
    cell_areas = dict.fromkeys(tile_map.tile_of, 0.0)
    for tile, cell in zip(tile_map.tile_of, tile_map.cells, strict=True):
        cell_areas[tile] += area([value for corner in cell.corners for value in corner])
    whole = float(tile_map.window.width * tile_map.window.height)
    assert len(starts) == len(tile_map) + 1
    assert isclose(fsum(cell_areas.values()), whole)
    for tile in range(len(tile_map)):
        outline = tile_map.outline(tile)
        assert outline == xy[starts[tile] : starts[tile + 1]].ravel().tolist()
        assert isclose(area(outline), cell_areas[tile], abs_tol=1e-9 * whole)


def area(outline: list[float]) -> float:
    """Positive for a counterclockwise ring."""
    xs, ys = outline[::2], outline[1::2]
    return fsum((xs[k - 1] - xs[k]) * (ys[k - 1] + ys[k]) for k in range(len(xs))) / 2


def _is_connected(nodes: set[int], graph: dict[int, set[int]]) -> bool:
    front, unseen = [min(nodes)], nodes - {min(nodes)}
    while front:
        reached = graph[front.pop()] & unseen
        unseen -= reached
        front += reached
    return not unseen
