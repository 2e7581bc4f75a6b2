import json
from xml.etree import ElementTree

import pytest

from commands import answer, refusal, run
from fourfold.tiling.presets import PRESETS
from fourfold.tiling.sets import piece_set


def puzzle(board=("###", "###"), **piece):
    return json.dumps({"board": board, "pieces": [{"name": "L", "shape": ["#.", "##"], **piece}]})


def test_a_size_and_a_set_need_no_json():
    counts = answer("tile", "3x20", "--pieces", "pentominoes", "--count")
    assert (counts["total"], counts["distinct"]) == ("8", "2")
    rows = run("tile", "3x20", "--pieces", "pentominoes").stdout.split()
    assert [len(row) for row in rows] == [20] * 3
    assert sorted("".join(rows)) == sorted("FILNPTUVWXYZ" * 5)


def test_a_text_picture_is_a_board():
    assert (
        answer("tile", "-", "--pieces", "domino", "--count", stdin="##.\r\n###\r\n..#\r\n")["total"]
        == "2"
    )
    assert "line 2, column 2" in refusal("tile", "-", "--pieces", "domino", stdin="##\n#?\n")


def test_copies_moves_and_gaps():
    assert (
        answer("tile", "5x8", "--pieces", "tetrominoes", "--copies", 2, "--count")["total"]
        == "3106"
    )
    assert (
        answer("tile", "4x4", "--pieces", "domino", "--moves", "fixed", "--count")["total"] == "1"
    )
    assert len(answer("tile", "3x3", "--pieces", "L4", "--copies", 2, "--gaps")["solution"]) == 2


def test_the_calendar_has_the_published_count():
    assert answer("tile", "calendar", "--date", "01-01", "--count")["total"] == "64"


@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_is_decided(name):
    found = answer("tile", name, *(["--date", "02-29"] if name == "calendar" else []))
    assert found["status"] == ("impossible" if name == "mutilated-chessboard" else "solved")


def test_a_tiling_is_written_and_linked(tmp_path):
    text = puzzle(min=2, max=2, name="<L>")
    run("tile", "-", "-o", tmp_path / "a.svg", stdin=text)
    titles = ElementTree.parse(tmp_path / "a.svg").findall(".//{*}title")
    assert [title.text for title in titles].count("<L>") == 2
    for options in ((), ("--count",)):
        link = run("tile", "-", *options, "--link", stdin=text).stdout.strip()
        assert answer("run", link) == answer("tile", "-", *options, stdin=text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (puzzle(shape=["#.", ".#"]), "piece 'L' is disconnected"),
        (puzzle(shape=[".."]), "piece 'L' is empty"),
        (puzzle(min=3, max=2), "piece 'L' has a least count, 3, above its greatest, 2"),
        (puzzle(maks=2), "'maks' is not one of"),
        (puzzle(board=["..."]), "the board is empty"),
        ("###\n", "add --pieces"),
    ],
)
def test_a_slip_in_the_set_up_is_named(text, cause):
    assert cause in refusal("tile", "-", stdin=text)


def test_a_date_must_exist_and_be_for_the_calendar():
    assert "no such date" in refusal("tile", "calendar", "--date", "02-30")
    assert "MM-DD" in refusal("tile", "calendar", "--date", "Christmas")
    assert "only with" in refusal("tile", "pentominoes-6x10", "--date", "01-01")


def test_a_piece_named_twice_has_two_copies():
    assert answer("tile", "2x4", "--pieces", "L4,L4", "--count")["total"] == "2"


@pytest.mark.parametrize(
    ("names", "called", "moves"),
    [
        ("F,i,L", "F I L", "free"),
        ("J4,Z4,Z", "J Z Z5", "free"),
        ("I4,O4,T4,L4,J4,S4,Z4", "I O T L J S Z", "one-sided"),
    ],
)
def test_pieces_go_by_their_usual_letters(names, called, moves):
    pieces, suggested = piece_set(names)
    assert ([piece.name for piece in pieces], suggested) == (called.split(), moves)
