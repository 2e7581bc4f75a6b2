"""Circles, and squares in an outline, against GEOS, PROJ and brute force."""

import itertools
import json
import math
import pickle
import random
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
from pyproj import Geod
from shapely import Point, Polygon, box

import commands
from fourfold import (
    Circle,
    Impossible,
    InputError,
    Stopped,
    check_circle,
    check_square,
    find_empty_circle,
    find_empty_square,
)
from fourfold.formats.text import decode
from fourfold.squares.clearing.answers import read_circle
from fourfold.squares.solve.clearing.rulers import Ruler

WGS_84 = Geod(ellps="WGS84")
PARCEL = Polygon(
    [(0, 0), (300, 0), (320, 100), (100, 110), (90, 300), (0, 300)],
    [[(30, 30), (30, 60), (60, 45)]],
)
TREES = [(50, 100), (150, 50), (40, 220), (250, 40), (70, 20)]


def blobs(rng):
    """A few overlapping shapes with holes, and points on them."""
    discs = [Point(rng.uniform(0, 90), rng.uniform(0, 90)) for _ in range(7)]
    discs = [disc.buffer(rng.uniform(5, 30), quad_segs=rng.choice([1, 2, 5])) for disc in discs]
    shape = shapely.union_all(discs[:5]) - shapely.union_all(discs[5:])
    count = rng.choice([0, 3, 60])
    return shape, [(rng.uniform(0, 100), rng.uniform(0, 100)) for _ in range(count)]


def centers_for_square(shape, points, side):
    """Where a square's center can be: the shape less the square's sweep along each obstacle."""
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * side / 2
    rings = shapely.get_rings(shapely.get_parts(shape))
    edges = [edge for ring in rings for edge in itertools.pairwise(ring.coords)]
    edges += zip(points, points)
    sweeps = [np.concatenate([corners + a, corners + b]) for a, b in edges]
    return shape - shapely.union_all(shapely.convex_hull(shapely.multipoints(sweeps)))


@pytest.mark.parametrize("seed", range(12))
def test_the_largest_are_as_geos_has_them(seed):
    shape, points = blobs(random.Random(seed))
    obstacles = shapely.union(shape.boundary, shapely.multipoints(np.reshape(points, (-1, 2))))
    circle = find_empty_circle(points, within=shape).answer
    assert shape.contains(Point(circle.center))
    assert obstacles.distance(Point(circle.center)) >= circle.radius - 1e-12
    pricked = shape - shapely.union_all([Point(p).buffer(1e-7, quad_segs=1) for p in points])
    radius = shapely.maximum_inscribed_circle(pricked, 1e-5).length
    assert radius - 4e-4 <= circle.radius <= radius + 2e-5
    assert radius <= circle.upper_bound <= circle.radius + 5e-4

    square = find_empty_square(points, within=shape).answer
    drawn = box(*map(float, square.bounds)).buffer(-1e-12)
    assert shape.contains(drawn)
    assert not drawn.intersects(obstacles)
    assert square.upper_bound - square.width < 1e-3
    assert centers_for_square(shape, points, float(square.upper_bound) + 1e-9).area < 1e-20


@pytest.mark.parametrize("seed", range(10))
def test_ties_on_a_lattice_are_settled_as_the_exact_search_settles_them(seed):
    rng = random.Random(seed)
    points = [(rng.randint(0, 12) / 10, rng.randint(0, 9) / 10) for _ in range(rng.randint(1, 40))]
    side, plot = (
        find_empty_square(points, window=(0, 0, 1.2, 0.9)).answer.width,
        box(0, 0, 1.2, 0.9),
    )
    assert find_empty_square(points, within=plot).answer.width == side
    found = find_empty_square(points, side, within=plot).answer
    assert check_square(points, side, found, window=(0, 0, 1.2, 0.9))
    no = find_empty_square(points, side + Fraction(1, 10**11), within=plot)
    assert isinstance(no, Impossible)
    assert no.witness.width == side
    assert not find_empty_square(points, side + Fraction(1, 10**30), within=plot)


def test_a_size_that_floats_cannot_settle_is_not_denied():
    assert isinstance(find_empty_square(k="5.0000000000000001", within=box(0, 0, 9, 5)), Stopped)


def test_an_outline_thinner_than_the_tolerance_still_holds_a_square():
    assert 0 < find_empty_square(within=[(0, 0), (1000, 1000), (0, 0.001)]).answer.width < 0.0005


def ring(count, radius):
    return Point(0, 0).buffer(radius, quad_segs=count // 4)


@pytest.mark.parametrize(
    ("shape", "points", "radius", "side", "effort"),
    [
        (box(0, 0, 2000, 1), [], 0.5, 1, 3_000),
        (Polygon([(0, 0), (800, 600), (797, 604), (-3, 4)]), [], 2.5, 25 / 7, 30_000),
        (ring(400, 100) - ring(400, 90), [], 5, 9.8618, 500_000),
        (ring(400, 100), [], 99.997, 141.42, 100_000),
        (box(0, 0, 20, 20), [*itertools.product(range(21), repeat=2)], 0.5**0.5, 1, 1_000_000),
        (Polygon([(0, 0), (1000, 1000), (0, 0.1)]), [], 0.05 / 2**0.5, 0.05, 1_000_000),
    ],
    ids=["corridor", "slanted corridor", "ring", "disc", "lattice", "sliver"],
)
def test_ridges_and_ties_take_little_work(monkeypatch, shape, points, radius, side, effort):
    measured, distances = [], Ruler.distances

    def counting(self, spots, spot, obstacle):
        measured.append(len(spot))
        return distances(self, spots, spot, obstacle)

    monkeypatch.setattr(Ruler, "distances", counting)
    assert find_empty_circle(points, within=shape).answer.radius == pytest.approx(radius, rel=2e-3)
    assert find_empty_square(points, within=shape).answer.width == pytest.approx(side, rel=2e-3)
    assert sum(measured) < 2 * effort


def meters(center, places):
    x, y = np.transpose(places)
    return WGS_84.inv(np.full_like(x, center[0]), np.full_like(x, center[1]), x, y)[2]


@pytest.mark.parametrize(
    "bounds",
    [(10, 60, 10.01, 60.004), (176, -20, 184, -15), (-125, 20, -60, 60), (-180, 70, 180, 90)],
)
def test_circles_on_the_ground(bounds):
    rng, (west, south, east, north) = random.Random(1), bounds
    spots = [(rng.uniform(west, east), rng.uniform(south, north)) for _ in range(312)]
    points = [((x + 180) % 360 - 180, min(y, 80)) for x, y in spots[:12]]
    walls = shapely.get_coordinates(box(*bounds).exterior.segmentize((east - west) / 300))
    obstacles = np.concatenate([points, walls[walls[:, 1] == south] if north == 90 else walls])
    circle = find_empty_circle(points, window=bounds, degrees=True).answer
    assert circle.radius <= meters(circle.center, obstacles).min() <= 1.001 * circle.radius
    assert max(meters(spot, obstacles).min() for spot in spots) < circle.upper_bound
    assert circle.upper_bound < 1.001 * circle.radius
    same = find_empty_circle(points, within=box(*bounds), degrees=True).answer
    assert same.radius == pytest.approx(circle.radius, rel=1e-3)
    assert check_circle(points, circle.center, circle.radius, within=box(*bounds), degrees=True)
    assert not check_circle(
        points, circle.center, 1.01 * circle.radius, window=bounds, degrees=True
    )


def test_circles_about_a_pole_and_round_the_world():
    cap = find_empty_circle(within=[(x, -80) for x in range(-180, 180, 30)], degrees=True).answer
    assert cap.radius == pytest.approx(meters((0, -90), [(0.0, -80)])[0], rel=1e-3)
    lone = find_empty_circle([(20, 30)], window=(-180, -90, 180, 90), degrees=True).answer
    assert lone.center == pytest.approx((-160, -30), abs=0.5)
    assert lone.radius == pytest.approx(20_003_931, rel=0.005)


@pytest.mark.parametrize("west", [5, 178.5])
def test_a_small_square_in_a_tall_window(west):
    rng = random.Random(2)
    spots = [(west + 3 * rng.random(), 50 + 4 * rng.random()) for _ in range(2000)]
    points = [((x + 180) % 360 - 180, y) for x, y in spots]
    square = find_empty_square(points, degrees=True).answer
    x0, y0, x1, y1 = map(float, square.bounds)
    assert not any(0 < (x - x0) % 360 < x1 - x0 and y0 < y < y1 for x, y in points)
    sides = [*meters((x0, y0), [(x1, y0), (x0, y1)]), *meters((x0, y1), [(x1, y1)])]
    assert sides == pytest.approx([float(square.width)] * 3, rel=0.005)
    window = (round(x0 - 0.1, 2), round(y0 - 0.05, 2), round(x1 + 0.1, 2), round(y1 + 0.05, 2))
    near = [(x, y) for x, y in spots if west < x < west + 3]
    assert find_empty_square(near, window=window, degrees=True).answer.width > 0.995 * square.width
    assert check_square(points, square.width, square, degrees=True)
    assert find_empty_square(points, square.width, degrees=True)
    assert isinstance(find_empty_square(points, square.width * 1.001, degrees=True), Impossible)
    with pytest.raises(InputError, match="--circle"):
        find_empty_square(points[:5], degrees=True)


def test_a_stopped_search_has_an_empty_circle_and_a_bound():
    points = np.array([(math.sin(i) * 9, math.sin(i * i) * 9) for i in range(20_000)])
    whole = find_empty_circle(points)
    early = find_empty_circle(points, time_limit=1e-9).best
    assert np.hypot(*(points - early.center).T).min() >= early.radius
    assert early.radius <= whole.answer.radius <= early.upper_bound
    assert pickle.loads(pickle.dumps(whole)) == whole


@pytest.mark.parametrize(
    "text",
    [
        "10.5 20 5",
        "radius;x;y\r\n5;10,5;20\r\n",
        '"","x","y","r"\n"1",10.5,20,5',
        "# Ada\ncenter (10.5, 20), radius 5",
        "r = 5, x = 10.5, y = 20",
        "5 at (10.5, 20)",
        '{"center": [10.5, 20], "radius": 5}',
    ],
)
def test_a_circle_as_students_write_it(text):
    assert read_circle(decode(text.encode()), False) == Circle((10.5, 20), 5)


@pytest.mark.parametrize("text", ["10,5 20", "y = 1, x = 2, r = 3", "diameter 5 at (1, 2)", "1 2"])
def test_a_circle_that_could_be_misread_is_refused(text):
    with pytest.raises(InputError, match="line 1: expected a center and a radius"):
        read_circle(text, False)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    crs = {"type": "name", "properties": {"name": "EPSG:32632"}}
    plot = {"type": "Feature", "properties": {"owner": "Ada"}, "geometry": PARCEL.__geo_interface__}
    document = {"type": "FeatureCollection", "crs": crs, "features": [plot]}
    (tmp_path / "plot.geojson").write_text(json.dumps(document))
    (tmp_path / "trees.csv").write_text("x,y\n" + "".join(f"{x},{y}\n" for x, y in TREES))
    return tmp_path


@pytest.mark.parametrize("points", [[], ["trees.csv"]])
@pytest.mark.parametrize("asked", [[], ["--circle"], ["-k", 40], ["-k", 140]])
def test_the_command_writes_what_its_checker_takes(folder, points, asked):
    posed = [*points, "--within", "plot.geojson", *asked]
    for name in ("a.txt", "a.json", "a.geojson", "a.svg", "a.fourfold"):
        commands.run("square", *posed, "-o", name)
    for name in ("a.txt", "a.json"):
        assert commands.run("check", "square", *posed, name).exit_code == 0
    assert commands.run("run", "a.fourfold").stdout == (folder / "a.txt").read_text()
    assert "Ada" not in (folder / "a.fourfold").read_text()
    assert len(ElementTree.parse(folder / "a.svg").findall("{*}path")) >= 3
    written = json.loads((folder / "a.geojson").read_text())
    assert written["crs"]["properties"]["name"] == "EPSG:32632"
    shapes = [shapely.geometry.shape(one["geometry"]) for one in written["features"]]
    assert len(shapes) == (140 not in asked)
    assert all(PARCEL.contains(shape.buffer(-1e-9)) for shape in shapes)


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        (["--circle", "--at", 150, 55, "--radius", 10], "It holds 1 point: (150, 50)."),
        (["--circle", "--at", 200, 200, "--radius", 10], "wholly inside the outline"),
        (["--circle", "--at", 200, 50, "--radius", 10], "It is not the largest."),
        (["-k", 45, "--at", 20, 21], "wholly inside the outline"),
        (["-k", 45, "--none"], "There is one."),
    ],
)
def test_the_checker_names_the_mistake(folder, claim, reason):
    done = commands.run("check", "square", "trees.csv", "--within", "plot.geojson", *claim)
    assert (done.exit_code, reason in done.stdout) == (1, True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--rectangle"], "a rectangle does not combine with an outline"),
        (["--size", 2, 3], "a rectangle does not combine with an outline"),
        (["--circle", "-k", 3], "a circle takes no size"),
        (["--pixels"], "pixels do not combine"),
        (["--trace"], "steps are shown for squares and rectangles in a window"),
        (["--window", 200, 200, 300, 300], "no part of the outline lies in the window"),
        (["-o", "plot.geojson"], "this is the input"),
    ],
)
def test_what_does_not_combine(folder, options, message):
    assert message in commands.refusal("square", "trees.csv", "--within", "plot.geojson", *options)
