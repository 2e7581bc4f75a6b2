"""Squares on the ground, measured by formulas that share nothing with the chart."""

import json
import math
import pickle
import random
import re
from xml.etree import ElementTree

import numpy as np
import pytest

import commands
from fourfold import InputError, find_empty_rectangle, find_empty_square, is_empty
from fourfold.core.scene import document_of
from fourfold.geometry.globe import as_degrees_window, degrees_window
from fourfold.geometry.points import as_points
from fourfold.geometry.rectangle import as_window
from fourfold.problems import parse
from fourfold.squares.chart import Chart, true_window

WGS_84, SPHERE = (6_378_137, 6_356_752.3142), (6_371_008.8, 6_371_008.8)
PLACES = [(-0.2, 51.45), (10, 60), (36.8, -0.05), (179.96, -17), (-70.9, -53.2), (15.6, 78.2)]


def meters(one, other, radii):
    """The chord between two nearby places."""

    def in_space(longitude, latitude):
        (a, b), across = radii, math.radians(longitude)
        up = math.atan(b / a * math.tan(math.radians(latitude)))
        ring = a * math.cos(up)
        return ring * math.cos(across), ring * math.sin(across), b * math.sin(up)

    return math.dist(in_space(*one), in_space(*other))


def scatter(west, south, count=60, digits=6):
    rng = random.Random(count)
    spots = ((west + 0.1 * rng.random(), south + 0.06 * rng.random()) for _ in range(count))
    return [(round((x + 180) % 360 - 180, digits), round(y, digits)) for x, y in spots]


def table(points, header="lon,lat"):
    return header + "\n" + "".join(f"{x},{y}\n" for x, y in points)


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words, points=None):
        if points:
            (tmp_path / "points.csv").write_text(points)
        return commands.run(*words)

    return run


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("digits", [4, 13])
@pytest.mark.parametrize("find", [find_empty_square, find_empty_rectangle])
def test_an_answer_is_empty_and_has_its_size(place, digits, find):
    points = scatter(*place, digits=digits)
    found = find(points, degrees=True).answer
    west, south, east, north = found.bounds
    assert -180 <= west <= 180
    for turn in (-360, 0, 360):
        assert is_empty(points, (west + turn, south), (east + turn, north))
    for radii in (WGS_84, SPHERE):
        for y in (south, north):
            assert meters((west, y), (east, y), radii) == pytest.approx(found.width, rel=0.005)
        assert meters((west, south), (west, north), radii) == pytest.approx(found.height, rel=0.005)


@pytest.mark.parametrize("place", PLACES)
def test_no_larger_square_is_empty(place):
    points = scatter(*place, count=25)
    side = 1.005 * float(find_empty_square(points, degrees=True).answer.width)
    xy = np.array(points)
    xy[:, 0] = (xy[:, 0] - place[0]) % 360
    for y in xy[:, 1]:
        wide = 0.01 * side / meters((0, y), (0.01, y), WGS_84)
        tall = 0.01 * side / meters((0, y), (0, y + 0.01), WGS_84)
        for x in xy[:, 0]:
            far = np.array([x + wide, y + tall])
            assert (far > xy.max(axis=0)).any() or ((xy > (x, y)) & (xy < far)).all(axis=1).any()


@pytest.mark.parametrize("latitude", [-90, -89.5, -66, -3, 0, 0.7, 23, 51.5, 80, 89.99])
def test_the_window_that_is_offered_is_true_to_its_ends(latitude):
    window = true_window(20, latitude)
    chart = Chart.of(as_degrees_window(window))
    assert chart.is_true
    for y in map(float, window.bounds[1::2]):
        assert meters((0, y), (1e-3, y), WGS_84) * 1e3 == pytest.approx(chart.scales[0], rel=0.005)


def test_greater_london_is_one_window_and_england_is_not():
    assert Chart.of(as_window((-0.51, 51.28, 0.34, 51.70))).is_true
    assert not Chart.of(as_window((-5.7, 49.9, 1.8, 55.8))).is_true


@pytest.mark.parametrize(
    ("points", "bounds"),
    [
        ([(10, 50), (11, 52)], (10, 50, 11, 52)),
        ([(179, 0), (-179, 1), (178, 2)], (178, 0, 181, 2)),
        ([(359, 0), (1, 1)], (-1, 0, 1, 1)),
        ([(x, x % 7) for x in range(-175, 180, 25)], (-175, 0, 175, 6)),
        ([(0, 90), (4, 90)], (0, 88, 4, 90)),
    ],
)
def test_the_default_window(points, bounds):
    assert degrees_window(as_points(points)).bounds == bounds


def test_the_command_is_on_the_ground_unless_flat(run):
    points = table([(0, 10), (1, 11)], "Latitude,Longitude")
    answer = json.loads(run("square", "points.csv", "--json", points=points).stdout)
    assert (answer["units"], answer["window"]) == ("m", [10, 0, 11, 1])
    assert answer["width"] == pytest.approx(110_574, rel=0.001)
    flat = json.loads(run("square", "points.csv", "--json", "--flat").stdout)
    assert "units" not in flat
    assert flat["window"] == [0, 0, 500, 500]


def test_geojson_with_a_window_off_the_globe_is_flat(run):
    points = json.dumps({"type": "MultiPoint", "coordinates": [[5, 0.5], [6, 1]]})
    assert " m, at" in run("square", "points.csv", points=points).stdout
    assert "499 × 499, at" in run("square", "points.csv", "--window", 0, 0, 500, 500).stdout


def test_a_window_too_large_names_one_that_works(run):
    done = run("square", "points.csv", points=table([(-120, 30), (-100, 40), (-70, 48)]))
    assert done.exit_code == 2
    assert "--flat" in done.stderr
    window = re.search(r"such as ([-\d. ]+) \(", done.stderr)[1].split()
    assert run("square", "points.csv", "--window", *window).exit_code == 0


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("question", [(), ("-k", 700), ("--rectangle",), ("--size", 900, 300)])
def test_the_checker_takes_the_commands_own_answer(run, tmp_path, place, question):
    run("square", "points.csv", *question, "-o", "a.txt", points=table(scatter(*place)))
    run("square", "points.csv", *question, "-o", "a.json")
    found = json.loads((tmp_path / "a.json").read_text())
    corners = "({x}, {y}) to ({east}, {north})".format(**found)
    (tmp_path / "b.txt").write_text(corners)
    for answer in ("a.txt", "a.json", "b.txt"):
        assert run("check", "square", "points.csv", answer, *question).exit_code == 0


def test_the_checker_speaks_degrees_and_draws_north_up(run, tmp_path):
    points = table([(10, 60), (10.001, 60.009), (10.02, 60.01)])
    at = ("check", "square", "points.csv", "--at", 10, 60)
    assert run(*at, "-k", 990, points=points).exit_code == 0
    wrong = run(*at, "-k", 1050, "-o", "marked.svg")
    assert "It holds 1 point: (10.001, 60.009)." in wrong.stdout
    assert "window's edge y = 60.01, and reaches y = 60.01" in run(*at, "-k", 1150).stdout
    marked = ElementTree.parse(tmp_path / "marked.svg").findall("{*}path")[-1].get("d")
    assert [float(v) for v in re.findall(r"[\d.]+", marked)[:2]] == pytest.approx([40, 80], abs=2)


def test_a_scene_and_a_table_of_points_stay_on_the_ground(run, tmp_path):
    direct = run("square", "points.csv", "-k", 700, points=table(scatter(179.96, -17))).stdout
    for name in ("s.fourfold", "again.csv", "again.xy"):
        run("square", "points.csv", "-k", 700, "-o", name)
    assert run("run", "s.fourfold").stdout == direct
    assert run("square", "again.csv", "-k", 700).stdout == direct
    assert run("square", "again.xy", "-k", 700).stdout == direct
    traced = run("run", "s.fourfold", "--trace")
    assert traced.stdout == direct
    assert re.search(r"The square at \(179\.9\d+, -16\.9\d+\) holds", traced.stderr)
    document = json.loads((tmp_path / "s.fourfold").read_text())
    assert (document["fourfold"], document["degrees"]) == (2, True)
    assert document_of(parse({**document, "probe": [-179.99, -16.98]}))["probe"] == [
        -179.99,
        -16.98,
    ]


def test_the_library_reads_a_data_frames_columns():
    class Frame:
        columns = ("lat", "lon")

        def __array__(self, dtype=None, copy=None):
            return np.array(points)[:, ::-1]

        def __iter__(self):
            return iter(self.columns)

    points = scatter(10, 60)
    outcome = find_empty_square(Frame(), 9000)
    assert outcome.witness == find_empty_square(points, degrees=True).answer
    assert pickle.loads(pickle.dumps(outcome)) == outcome
    assert find_empty_square(Frame(), degrees=False).answer.width < 1
    with pytest.raises(InputError, match=r"point 1 is \(3, 91\)"):
        find_empty_square([(3, 4), (3, 91)], degrees=True)


def test_the_time_limit_holds_while_points_are_read(run):
    rows = table([(1, 2)] * 300_000 + [("oops", "no")], "x,y")
    assert run("square", "points.csv", "--time-limit", 1e-6, points=rows).exit_code == 3
