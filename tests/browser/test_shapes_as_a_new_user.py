"""The Tiling and Polyominoes tabs, tried by real keys and pointer as a newcomer would."""

import json
import re
from datetime import date
from xml.etree import ElementTree

import pytest

from test_checking import check
from test_tiling_tab import find_board, on_tiling
from user import difference

pytestmark = pytest.mark.firefox

DOMINO = {"name": "D", "shape": ["##"], "min": 0, "max": None}
GIVEN = {"piece": "D", "cells": [[0, 0], [1, 0]]}


def with_puzzle(visit, board, pieces=(DOMINO,), **fields):
    user = on_tiling(visit)
    user.open("puzzle.json", json.dumps({"board": board, "pieces": pieces, **fields}))
    return user


def key_in(user, label, text):
    user.field(label).click(click_count=3, position={"x": 14, "y": 12})
    user.page.keyboard.type(text)
    user.page.keyboard.press("Enter")
    user.wait()


def exported(user):
    """The SVG, its visible words and its parts' titles."""
    if not user.button("SVG").is_visible():
        user.unfold("Export")
    svg = ElementTree.fromstring(user.download("SVG"))
    words = " ".join("".join(text.itertext()) for text in svg.findall(".//{*}text"))
    return svg, words, [title.text for title in svg.findall(".//{*}title")]


def open_cells(user):
    board = [row.ljust(7, ".") for row in user.scene()["board"]]
    months, days = board[0][:6] + board[1][:6], "".join(board[2:]).ljust(31, ".")
    return months.index(".") + 1, days.index(".") + 1


@pytest.mark.parametrize("pause", [0, 400])
def test_a_date_is_typed_key_by_key(visit, pause):
    user = on_tiling(visit)
    user.choose("Start from a puzzle", "calendar")
    user.field("Date").focus()
    user.page.keyboard.type("1225", delay=pause)
    user.wait()
    assert open_cells(user) == (12, 25)
    assert user.field("Date").input_value().endswith("-12-25")


def test_the_calendar_opens_on_today_unsolved(visit):
    user = on_tiling(visit)
    user.choose("Start from a puzzle", "calendar")
    user.field("Date").fill("2024-02-29")
    user.press("Show tilings")
    user.choose("Start from a puzzle", "calendar")
    assert user.status.startswith("Your turn")
    assert open_cells(user) == (date.today().month, date.today().day)
    user.page.locator("#stage").focus()
    assert user.field("Date").input_value() == date.today().isoformat()


def test_a_board_away_from_the_corner_has_its_own_size(visit):
    user = on_tiling(visit)
    user.unfold("Pieces and rules")
    user.choose("Use a set", "dominoes")
    user.press("Try it yourself")
    user.field("Paint the board").check()
    find_board(user, 10)
    for y in range(6):
        user.drag((0.5, y + 0.5), (9.5 if y < 3 else 5.5, y + 0.5))
    assert [user.field(side).input_value() for side in ("Rows", "Columns")] == ["3", "4"]
    user.press("Finish")
    svg, _, _ = exported(user)
    assert svg.find("{*}g").get("transform") == "translate(-600 -300)"  # cells of 100 pixels
    assert int(svg.get("width")) == 420
    assert [len(row) for row in user.download("Text").split()] == [4] * 3


def test_a_cancelled_count_stays_at_rest(visit):
    user = on_tiling(visit)
    user.choose("Start from a puzzle", "hexominoes")
    user.button("Count").click()
    user.press("Cancel")
    assert visit(user.link()).status == "The pieces tile the board."
    user.page.reload()
    assert user.status == "The pieces tile the board."


def test_a_flipped_piece_flips_back_when_it_may_only_turn(visit):
    shape = ["#.", "#.", "##"]
    user = with_puzzle(visit, shape, [{"name": "L", "shape": shape}])
    user.press("Try it yourself")
    user.page.keyboard.press("]")
    user.page.keyboard.press("f")
    user.unfold("Pieces and rules")
    user.page.get_by_role("radio", name="Turn", exact=True).check()
    user.wait()
    user.page.locator("#stage").focus()
    for key in ("]", "ArrowDown", "Enter"):
        user.page.keyboard.press(key)
    assert user.status == "Solved!"


def test_a_position_is_counted_paged_and_checked(visit):
    user = with_puzzle(visit, "2x4", placed=[GIVEN])
    assert user.status.startswith("1 piece placed")
    user.press("Count")
    assert user.status == "There are 2 tilings with 1 piece kept in place, or 2 up to symmetry."
    user.press("Show tilings")
    user.press("Next")
    assert user.status == "Tiling 2 of 2 with 1 piece kept in place."
    assert GIVEN in visit(user.link()).scene()["placed"]
    user.press("Try it yourself")
    assert user.scene()["placed"] == [GIVEN]
    user.press("Start over")
    assert user.scene()["placed"] == [GIVEN]
    user.press("Unlock")
    user.press("Start over")
    user.press("Count")
    assert user.status.startswith("There are 5 tilings,")
    user.press("Hint")
    user.press("Count")
    assert "with 1 piece kept in place" in user.status


@pytest.mark.parametrize("key", ["ArrowDown", "End", "c"])
def test_browsing_the_presets_replaces_nothing(visit, key):
    user = with_puzzle(visit, "2x4", placed=[GIVEN])
    before = user.scene()
    user.field("Start from a puzzle").focus()
    user.page.keyboard.press(key)
    user.page.keyboard.press("Escape")
    user.wait()
    assert user.scene() == before


@pytest.mark.chromium_only  # driven keys do not work the open list in Firefox
def test_a_preset_is_chosen_by_keys(visit):
    user = with_puzzle(visit, "2x4")
    user.field("Start from a puzzle").focus()
    for key in ("ArrowDown", "ArrowDown", "ArrowDown", "Enter"):
        user.page.keyboard.press(key, delay=150)
    user.wait()
    assert user.scene()["board"] == ["#" * 12] * 5


def test_sent_pieces_are_in_view(visit):
    user = on_tiling(visit)
    moving = user.pixels()
    user.field("Paint the board").check()
    user.tab("Polyominoes")
    user.press("Send to Tiling")
    assert user.field("Move pieces").is_checked()
    assert difference(user.pixels(), moving) < 0.01


def test_the_tiling_with_no_piece_has_its_page(visit):
    user = with_puzzle(visit, "1x3", gaps=True)
    user.press("Count")
    seen = [user.scene()["placed"]]
    for number in (2, 3):
        user.press("Next")
        assert user.status == f"Tiling {number} of 3."
        seen.append(user.scene()["placed"])
    assert sorted(map(len, seen)) == [0, 1, 1]
    user.press("Next")
    assert "This is the last tiling." in user.status
    user.press("Previous")
    assert user.status == "Tiling 2 of 3."


@pytest.mark.chromium_only
def test_least_of_each_leaves_each_most(visit):
    user = with_puzzle(visit, "2x4", [DOMINO | {"max": 3}, {"shape": ["#"], "min": 0, "max": 5}])
    user.unfold("Pieces and rules")
    key_in(user, "Least of each", "1")
    assert [(piece["min"], piece["max"]) for piece in user.scene()["pieces"]] == [(1, 3), (1, 5)]
    key_in(user, "Least of each", "4")
    assert [(piece["min"], piece["max"]) for piece in user.scene()["pieces"]] == [(4, 4), (4, 5)]


def test_a_tiling_export_shows_the_screen(visit):
    user = with_puzzle(visit, "2x4", placed=[GIVEN, {"piece": "D", "cells": [[1, 1], [2, 1]]}])
    _, words, titles = exported(user)
    assert words.split() == user.status.split()
    assert titles[1:] == ["The board", "D, given", "D, given", "The obstacle", "D, in the tray"]
    user.choose("Start from a puzzle", "mutilated-chessboard")
    _, words, titles = exported(user)
    assert ("checkerboard" in words, "The dark cells" in titles) == (True, True)


def test_picks_outlast_the_kind_and_are_exported(visit):
    user = visit()
    user.tab("Polyominoes")
    user.type("Cells n", 2)
    user.field("Fixed").check()
    user.wait()
    user.page.locator("#stage").focus()
    for key in ("ArrowRight", "p", "ArrowRight", "p"):
        user.page.keyboard.press(key)
        user.wait()
    before = user.scene()
    assert len(before["picked"]) == 2
    for kind in ("Free", "Fixed"):
        user.field(kind).check()
        user.wait()
    assert user.scene() == before
    _, words, titles = exported(user)
    assert words.endswith("There are 2 fixed dominoes.")
    assert sorted(titles[1:]) == ["Picked", "Picked", "Selected"]


def test_a_prolog_run_is_checked_against_the_filter(visit):
    user = visit()
    user.tab("Polyominoes")
    user.type("Cells n", 7)
    user.unfold("Filter")
    user.field("With").check()
    user.wait()
    user.unfold("Check my answer")
    words, _ = check(
        user,
        "Warning: /course/poly.pl:2:\nWarning:    Singleton variables: [X,Y]\n"
        "Welcome to SWI-Prolog (threaded, 64 bits, version 9.0.4)\n"
        "For built-in help, use ?- help(Topic). or ?- apropos(Word).\n\n?- holed(7, P).\n"
        "P = [[0, 0], [0, 1], [0, 2], [1, 0], [1, 2], [2, 0], [2, 1]].\n\n?- halt.\n",
    )
    assert "Right: every free polyomino of 7 cells with a hole is there once, 1 in all" in words


@pytest.mark.chromium_only
def test_quick_arrows_lose_no_move(visit):
    user = visit()
    user.tab("Polyominoes")
    user.page.locator("#stage").focus()
    for _ in range(9):
        user.page.keyboard.press("ArrowRight")
    user.wait()
    user.page.get_by_text("9 of 12").wait_for()


@pytest.mark.chromium_only
def test_a_refusal_names_the_field(visit):
    user = on_tiling(visit)
    user.unfold("Pieces and rules")
    user.field("Paint the board").check()
    for label in ("Rows", "Least of each"):
        user.type(label, 2.5)
        assert re.match(f"{label}: .*must be a whole number", user.alert)
