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
    assert "(Hub, " in answer("color", "-", "--colors", 3, stdin=MAP)["reason"]


@pytest.mark.parametrize(("adjacency", "fewest"), [("edge", 2), ("corner", 4)])
def test_corners_count_only_on_request(adjacency, fewest):
    options = ("--minimum", "--adjacency", adjacency)
    assert answer("color", "-", *options, stdin=GRID)["color_count"] == fewest


def test_near_misses_are_counted_in_a_note():
    gap = geojson({"a": (0, 0, 1, 1), "b": (1.000001, 0, 2, 1)})
    assert "added 1 border" in run("color", "-", stdin=gap).stderr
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


def test_a_link_keeps_the_colors_and_the_wishes():
    command = ("color", "-", "--pin", "0=2", "--balance", "area", "--adjacency", "corner")
    link = run(*command, "--link", stdin=MAP).stdout.strip()
    assert answer("run", link)["colors"] == answer(*command, stdin=MAP)["colors"]


def test_sites_come_from_text_or_json():
    from_text = answer("map", "--sites", "-", stdin="10 10\n70 20\n10 10\n40 80\n")
    assert len(from_text["tiles"]) == 3
    assert answer("map", "--sites", "-", stdin="[[10, 10], [70, 20], [40, 80]]") == from_text
    assert answer("map", "--sites", "-", "--relax", 2, stdin="10 10\n70 20\n40 80") != from_text
