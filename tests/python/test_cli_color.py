import json
from xml.etree import ElementTree

import pytest

from commands import answer, refusal, run
from drawn_maps import WHEEL, geojson

MAP = geojson(WHEEL)
GRID = geojson({f"{x} {y}": (x, y, x + 1, y + 1) for x in range(4) for y in range(4)})


def test_the_minimum_comes_with_its_witness():
    fewest = answer("color", "-", "--minimum", stdin=MAP)
    assert (fewest["color_count"], fewest["lower_bound"]) == (4, 4)
    assert (fewest["witness"]["kind"], fewest["witness"]["regions"][0]) == ("odd wheel", 0)
    assert "Hub borders North-west, " in answer("color", "-", "--colors", 3, stdin=MAP)["reason"]


@pytest.mark.parametrize(("adjacency", "fewest"), [("edge", 2), ("corner", 4)])
def test_corners_count_only_on_request(adjacency, fewest):
    options = ("--minimum", "--adjacency", adjacency)
    assert answer("color", "-", *options, stdin=GRID)["color_count"] == fewest


def test_near_misses_are_counted_in_a_note():
    gap = geojson({"a": (0, 0, 1, 1), "b": (1.000001, 0, 2, 1)})
    assert "Inferred 1 border" in run("color", "-", stdin=gap).stderr
    assert answer("color", "-", "--tolerance", 0, stdin=gap)["borders"] == []


def test_pins_go_by_index_or_name():
    colors = answer("color", "-", "--pin", "hub=3", "--pin", "4=1", stdin=MAP)["colors"]
    assert (colors[0], colors[4]) == (3, 1)
    clash = answer("color", "-", "--pin", "East=1", "--pin", "South=1", stdin=MAP)
    assert (clash["status"], clash["witness"]["regions"]) == ("impossible", [3, 4])
    assert "no region has" in refusal("color", "-", "--pin", "Atlantis=1", stdin=MAP)
    assert "REGION=COLOR" in refusal("color", "-", "--pin", "3", stdin=MAP)


def test_balance_uses_every_color_allowed():
    balanced = answer("color", "-", "--balance", "count", "--colors", 8, stdin=GRID)
    assert (balanced["shares"], balanced["spread"]) == ([2] * 8, 0)
    assert answer("color", "-", "--balance", "area", stdin=GRID)["shares"] == [4e6] * 4


def test_a_property_is_never_overwritten_silently(tmp_path):
    first, second = tmp_path / "first.geojson", tmp_path / "second.geojson"
    run("color", "-", "-o", first, stdin=MAP)
    assert "--overwrite" in refusal("color", first, "-o", second)
    assert [file.name for file in tmp_path.iterdir()] == [first.name]
    run("color", first, "-o", second, "--property", "fill")
    assert list(json.loads(second.read_text())["features"][0]["properties"]) == [
        "name",
        "color",
        "fill",
    ]


def test_names_stay_text_in_svg(tmp_path):
    run("color", "-", "-o", tmp_path / "map.svg", stdin=MAP)
    titles = ElementTree.parse(tmp_path / "map.svg").findall(".//{*}path/{*}title")
    assert [title.text for title in titles] == list(WHEEL)


def test_a_link_keeps_the_colors_and_the_constraints():
    command = ("color", "-", "--pin", "0=2", "--balance", "area", "--adjacency", "corner")
    link = run(*command, "--link", stdin=MAP).stdout.strip()
    assert answer("run", link)["colors"] == answer(*command, stdin=MAP)["colors"]


def test_sites_come_from_text_or_json():
    from_text = answer("map", "--sites", "-", stdin="10 10\n70 20\n10 10\n40 80\n")
    assert len(from_text["tiles"]) == 3
    assert answer("map", "--sites", "-", stdin="[[10, 10], [70, 20], [40, 80]]") == from_text
    assert answer("map", "--sites", "-", "--relax", 2, stdin="10 10\n70 20\n40 80") != from_text


@pytest.mark.parametrize(
    "window", ["0 0 300 80", "-150 -50 150 50", "-180 -90 180 90", "0 0 360 9", "-200 -50 200 50"]
)
@pytest.mark.parametrize("sites", [2, 4, 60])
def test_a_flat_map_in_the_range_of_degrees_keeps_its_borders(tmp_path, window, sites):
    path = tmp_path / "flat.geojson"
    made = answer("map", "-n", sites, "--seed", 1, "--window", *window.split(), "-o", path)
    borders = [[i, j] for i, tile in enumerate(made["tiles"]) for j in tile["neighbors"] if i < j]
    assert answer("color", path)["borders"] == sorted(borders)


def boxes(*corners, **members):
    rings = [[[x0, y0], [x1, y0], [x1, y1], [x0, y1]] for x0, y0, x1, y1 in corners]
    features = [{"type": "Polygon", "coordinates": [ring]} for ring in rings]
    return json.dumps({"type": "FeatureCollection", "features": features, **members})


def test_a_guess_about_wide_edges_is_told():
    hall = boxes((0, 0, 200, 10.5), (0, 10.5, 100, 40), (100, 10.5, 200, 40))
    assert len(answer("color", "-", stdin=hall)["borders"]) == 3
    assert "as flat" in run("color", "-", stdin=hall).stderr
    fiji, brazil = (177.5, -18, -179, -16), (-70, -30, -40, 0)
    assert answer("color", "-", stdin=boxes(fiji, brazil))["borders"] == []
    assert answer("color", "-", stdin=boxes((160, -18, -160.5, -16), brazil))["borders"] == []
    assert "2 edges across" in run("color", "-", stdin=boxes(fiji, brazil)).stderr
    assert "across" not in run("color", "-", stdin=boxes(fiji, crs="EPSG:4326")).stderr


def test_a_clean_map_gets_no_note_about_gaps():
    assert "gaps" not in run("color", "-", "--tolerance", 140, stdin=MAP).stderr


def test_the_time_limit_covers_reading_the_map(tmp_path):
    scene, colors = tmp_path / "map.fourfold", tmp_path / "colors.txt"
    run("color", "-", "-o", scene, stdin=MAP)
    run("color", "-", "-o", colors, stdin=MAP)
    for command in (("color", "-"), ("check", "color", "-", colors), ("run", scene)):
        stopped = answer(*command, "--time-limit", 1e-9, stdin=MAP)
        assert (stopped["status"], list(stopped)) == ("stopped", ["status", "reason"])


def test_a_pin_that_could_mean_another_region_gets_a_note():
    path = "p edge 4 3\ne 1 2\ne 2 3\ne 3 4\n"
    told = run("color", "-", "--pin", "3=3", "--pin", "4=3", stdin=path).stderr
    assert "Pinned region 3 ('4'), whose index is 3, and not region 2 ('3'), whose ID is 3." in told
    assert told.count("Pinned") == 1
    assert "another color" in refusal("color", "-", "--pin", "3=3", "--pin", "4=2", stdin=path)
    assert "Pinned" not in run("color", "-", "--pin", "3=3", stdin=MAP).stderr


@pytest.mark.parametrize(
    ("command", "name", "text"),
    [
        (["color"], "map.json", MAP),
        (["color"], "graph.geojson", "p edge 2 1\ne 1 2\n"),
        (["square"], "points.txt", "1 2\n"),
        (["map", "--sites"], "points.txt", "1 2\n"),
        (["tile", "--pieces", "domino"], "board.txt", "##\n"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_the_output_never_destroys_the_input(tmp_path, command, name, text):
    (path := tmp_path / name).write_text(text)
    (alias := tmp_path / f"alias-{name}").symlink_to(path)
    for output in (path, alias):
        assert "this is the input" in refusal(*command, path, "-o", output)
    assert path.read_text() == text


def test_geojson_may_gain_its_colors_in_place(tmp_path):
    (path := tmp_path / "map.geojson").write_text(MAP)
    assert run("color", path, "-o", path).exit_code == 0
    assert "color" in json.loads(path.read_text())["features"][0]["properties"]


def test_a_saved_scene_is_sent_to_run(tmp_path):
    run("map", "-n", 5, "-o", tmp_path / "map.fourfold")
    assert "fourfold run" in refusal("color", tmp_path / "map.fourfold")


def test_a_scene_says_when_our_color_gives_way_to_the_users(tmp_path):
    own = json.loads(MAP)
    for feature in own["features"]:
        feature["properties"]["color"] = "red"
    scene, written = tmp_path / "map.fourfold", tmp_path / "map.geojson"
    for making, text in (
        (("map", "--sites", "-"), "x,y,color\n1,1,red\n5,5,red\n9,1,red\n"),
        (("color", "-"), json.dumps(own)),
    ):
        run(*making, "-o", scene, stdin=text)
        assert 'the new one is "color_2"' in run("run", scene, "-o", written).stderr
        table = json.loads(written.read_text())["features"][0]["properties"]
        assert (table["color"], table["color_2"] in range(4)) == ("red", True)
