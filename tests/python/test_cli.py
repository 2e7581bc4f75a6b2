import json
from xml.etree import ElementTree

import pytest

from commands import answer, refusal, run

POINTS = "10 10\n\t30   20 \n\n"


def test_square_reports_the_window_and_the_corner():
    assert answer("square", "-", "-k", 20, stdin=POINTS) == {
        "status": "solved",
        "points": 2,
        "window": [0, 0, 500, 500],
        "x": 10,
        "y": 0,
        "width": 20,
        "height": 20,
        "stops": [0],
    }


def test_square_not_found_exits_with_1():
    result = run("square", "-", "-k", 495, stdin=POINTS)
    assert result.exit_code == 1
    assert result.stdout.startswith("Empty square not found")


def test_json_keeps_every_digit():
    side = "0.1000000000000000000001"
    result = run("square", "-", "-k", side, "--window", -1, -1, 1, 1, "--json", stdin="0 0")
    assert f'"width": {side}' in result.stdout


def test_a_bad_row_is_named_by_file_and_line(tmp_path):
    (file := tmp_path / "plot.txt").write_text("1 2\n3 4\n5 six\n7 8\n")
    assert f"{file}: line 3:" in refusal("square", file)
    assert "cannot be read" in refusal("square", tmp_path / "absent.txt")


@pytest.mark.parametrize("method", ["kempe", "index", "most-neighbors", "left-to-right", "dsatur"])
def test_color_reads_what_map_writes(method):
    recipe = ("map", "-n", 150, "-m", 14, "--seed", 3)
    tiles = answer(*recipe)["tiles"]
    colored = answer("color", "-", "--method", method, stdin=run(*recipe).stdout)
    borders = [[i, j] for i, tile in enumerate(tiles) for j in tile["neighbors"] if i < j]
    assert colored["borders"] == borders
    assert all(colored["colors"][i] != colored["colors"][j] for i, j in borders)
    assert colored["lower_bound"] <= colored["color_count"] <= 4


def test_the_header_of_a_map_makes_it_again():
    text = run("map", "-n", 30, "-m", 5).stdout
    assert run(*text.splitlines()[0].split()[1:]).stdout == text


def test_a_method_that_stalls_says_that_it_stopped():
    tiles = run("map", "-n", 2000, "-m", 500, "--seed", 1).stdout
    stopped = answer("color", "-", "--method", "index", "--time-limit", 0.05, stdin=tiles)
    assert stopped["status"] == "stopped"
    assert "time limit" in stopped["reason"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("h\nmany 0 1 0 1\n", "line 2: the number of tiles"),
        ("h\n2 0 1 0 1\n0 0 1 0 1 1\n1\n", "ends after 1 of 2 tiles"),
        ("h\n1 0 1 0 1\n0 0 1 0 1\n\n", "line 3: the perimeter of tile 0"),
        ("h\n1 0 1 0 1\n0 0 1 0 1 1\n9\n", "line 4: a neighbor of tile 0"),
        ("h\n1 0 1 0 1\n0 0 1 0 1 1\n\n2 2 3 3 2 3\n", "line 5"),
    ],
)
def test_a_bad_tile_list_is_named_by_line(text, cause):
    assert cause in refusal("color", "-", stdin=text)


def test_polyominoes_come_one_to_a_line():
    shapes = [json.loads(line) for line in run("polyominoes", 4).stdout.splitlines()]
    assert answer("polyominoes", 4) == {"status": "solved", "count": "5", "shapes": shapes}
    assert "from 1 to 15" in refusal("polyominoes", -1)


SOLVING = [
    (("square", "-", "-k", 20), POINTS),
    (("map", "-n", 40, "-m", 6, "--seed", 1), None),
    (("color", "-"), "h\n2 0 2 0 1\n0 0 1 0 1 1 0 1\n1\n1 0 2 0 2 1 1 1\n0\n"),
    (("polyominoes", 5), None),
]


@pytest.mark.parametrize(("command", "stdin"), SOLVING)
def test_the_ending_picks_the_format(command, stdin, tmp_path):
    for name in ("a.svg", "a.json", "a.txt", "a.fourfold"):
        assert run(*command, "-o", tmp_path / name, stdin=stdin).exit_code == 0
    assert len(ElementTree.parse(tmp_path / "a.svg").findall(".//{*}path")) >= 2
    assert json.loads((tmp_path / "a.json").read_text()) == answer(*command, stdin=stdin)
    assert (tmp_path / "a.txt").read_text() == run(*command, stdin=stdin).stdout
    link = run(*command, "--link", "--base-url", "https://example.org/f/", stdin=stdin).stdout
    assert link.startswith("https://example.org/f/#")
    assert answer("run", link.strip()) == answer("run", tmp_path / "a.fourfold")
    assert "must be one of" in refusal(*command, "-o", tmp_path / "a.doc", stdin=stdin)
    assert len(list(tmp_path.iterdir())) == 4


def test_the_largest_answers_name_the_points_that_stop_them():
    options = ("--window", 0, 0, 10, 10)
    rectangle = answer("square", "-", "--rectangle", *options, stdin="9 9\n2 5\n")
    assert (rectangle["width"], rectangle["height"], rectangle["stops"]) == (8, 9, [0, 1])
    assert answer("square", "-", "--size", 9, 6, *options, stdin="9 9\n2 5\n")["largest"] == 8
    assert "only one of" in refusal("square", "-", "-k", 2, "--rectangle", stdin=POINTS)


def test_columns_are_chosen_and_points_written_back(tmp_path):
    table = "a,b,c\n1,0.25,7\n2,1e2,8\n"
    assert "--columns" in refusal("square", "-", stdin=table)
    run("square", "-", "--columns", "c", 2, "-o", tmp_path / "out.csv", stdin=table)
    assert (tmp_path / "out.csv").read_text().split() == ["x,y", "7,0.25", "8,100"]
