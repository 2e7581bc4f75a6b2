"""Lists of tilings, best packings, challenges and pieces to cut, as a puzzler asks for them."""

import json
import re
from itertools import combinations, islice
from xml.etree import ElementTree

import pytest

from commands import answer, refusal, run
from fourfold import (
    check_tiling,
    count_tilings,
    draw_cards,
    draw_outlines,
    find_packing,
    generate_tilings,
    make_challenges,
)
from fourfold.core import Stopped
from fourfold.problems import read_link
from fourfold.tiling.puzzle import Piece, Placement
from fourfold.tiling.solve.packing import Packing

DOMINOES = ("4x4", "--pieces", "dominoes")


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_every_tiling_is_listed_in_each_format(tmp_path):
    listed = answer("tile", *DOMINOES, "--all")
    assert len({json.dumps(sorted(p["cells"] for p in one)) for one in listed["solutions"]}) == 36
    assert len(answer("tile", *DOMINOES, "--all", "--distinct")["solutions"]) == 9
    pictures = run("tile", "tetrahexes", "--distinct").stdout.strip("\n").split("\n\n")
    assert len(pictures) == 9
    assert run("check", "tiling", "tetrahexes", "-", stdin=pictures[-1]).exit_code == 0
    assert answer("tile", *DOMINOES, "--all", "-o", tmp_path / "all.svg")["listed"] == 36
    assert "36" in texts((tmp_path / "all.svg").read_text("utf-8"))


def test_a_list_that_is_empty_or_cut_short(tmp_path, monkeypatch):
    none = answer("tile", "mutilated-chessboard", "--all")
    assert (none["solutions"], none["obstacle"]["kind"]) == ([], "checkerboard")
    some = answer("tile", "10x10", "--pieces", "dominoes", "--all", "--time-limit", 0.3)
    assert (some["status"], len(some["solutions"])) == ("stopped", some.get("listed", 0))
    monkeypatch.setattr("fourfold.core.limits.SHEET_TILINGS", 10)
    full = answer("tile", *DOMINOES, "--all", "-o", tmp_path / "all.svg")
    assert (full["status"], full["listed"]) == ("stopped", 10)
    assert "does not go with" in refusal("tile", *DOMINOES, "--all", "--most")


def test_the_most_is_proved_and_plain_gaps_claim_nothing():
    posed = ("6x6", "--pieces", "T4")
    best = answer("tile", *posed, "--most")
    assert (len(best["solution"]), best["covered"], best["upper_bound"]) == (8, 32, 32)
    assert re.search(r"of 36 cells.*may cover more.*--most", run("tile", *posed, "--gaps").stderr)
    for pieces, code in ((best["solution"], 0), (best["solution"][1:], 1)):
        checked = run("check", "tiling", *posed, "-", "--most", stdin=json.dumps(pieces))
        assert checked.exit_code == code
    assert answer("run", run("tile", *posed, "--most", "--link").stdout.strip())["covered"] == 32


def test_a_packing_that_is_stopped_has_both_bounds(monkeypatch):
    def stopped(puzzle):
        yield from ()
        return Stopped("Time is up.", Packing((Placement(0, ((0, 0), (1, 0))),), 2, 16))

    monkeypatch.setattr("fourfold.tiling.command.tile.search_packing", stopped)
    best = answer("tile", *DOMINOES, "--most")
    assert (best["status"], best["covered"], best["upper_bound"]) == ("stopped", 2, 16)
    assert "from 2 to 16" in run("tile", *DOMINOES, "--most").stderr


def test_a_named_set_is_a_bag_unless_its_copies_are_stated():
    assert answer("tile", "3x4", "--pieces", "pentominoes", "--most")["covered"] == 10
    stated = answer("tile", "3x4", "--pieces", "pentominoes", "--copies", 1, "--most")
    assert stated["status"] == "impossible"
    assert find_packing("3x4", "pentominoes").answer.upper_bound == 10


@pytest.mark.parametrize(
    ("preset", "difficulty"),
    [("kanoodle", "easy"), ("soma", "medium"), ("tetrahexes", "hard"), ("kanoodle", "expert")],
)
def test_a_challenge_has_one_solution(preset, difficulty):
    made = make_challenges(preset, difficulty=difficulty, count=2, seed=3).answer
    assert made[0].placed != made[1].placed
    for one in made:
        assert (one.difficulty, count_tilings(preset, placed=one.placed).answer.total) == (
            difficulty,
            1,
        )
        assert check_tiling(preset, (), one.solution, placed=one.placed).right
    if difficulty == "expert":
        assert made[0].minimal
        for spared in made[0].placed:
            fewer = [given for given in made[0].placed if given != spared]
            assert len(list(islice(generate_tilings(preset, placed=fewer), 2))) == 2


def test_a_challenge_repeats_by_its_seed_and_its_link_does_not_spoil_it():
    asked = ("challenge", "kanoodle", "--seed", 5)
    (made,) = answer(*asked)["challenges"]
    assert run(*asked, "--link").stdout.strip() == made["link"]
    scene = read_link(made["link"])
    assert (scene.by_hand, scene.rating, scene.placed) == (True, "medium", scene.puzzle.givens)
    assert len(scene.placed) == len(made["placed"]) < 12
    picture = "\n".join(run(*asked).stdout.splitlines()[1:6])
    assert answer("tile", "-", "--pieces", "kanoodle", "--count", stdin=picture)["total"] == "1"


def test_a_small_puzzle_has_few_challenges_and_no_hard_one():
    few = make_challenges("2x2", "dominoes", difficulty="easy", count=2, seed=0)
    assert (few.status, len(few.best)) == ("stopped", 1)
    nearest = answer("challenge", "2x3", "--pieces", "dominoes", "--difficulty", "expert")
    assert (nearest["status"], nearest["challenges"][0]["difficulty"]) == ("stopped", "easy")
    assert answer("challenge", "mutilated-chessboard")["status"] == "impossible"
    assert "limit for a challenge is 400" in refusal("challenge", "30x30", "--pieces", "domino")


def test_cards_show_what_is_left_and_keep_the_solutions_apart(tmp_path):
    cards, solutions, pages = (tmp_path / name for name in ("a.svg", "b.svg", "c.html"))
    asked = ("challenge", "soma", "-n", 2, "--seed", 1)
    made = answer(*asked, "-o", cards, "--solutions", solutions)["challenges"]
    svg = cards.read_text("utf-8")
    assert svg.count("in the tray") == sum(7 - len(one["placed"]) for one in made)
    assert svg == draw_cards(make_challenges("soma", count=2, seed=1).answer)
    assert "Solution" not in svg
    assert "Solution 2" in texts(solutions.read_text("utf-8"))
    run(*asked, "-o", pages)
    assert pages.read_text("utf-8").count("<svg") == 4
    assert "of their own" in refusal(*asked, "-o", cards, "--solutions", cards)


@pytest.mark.parametrize(
    ("preset", "paths", "cells", "cell_area"),
    [
        ("pentominoes-6x10", 12, 60, 1),
        ("tetrahexes", 7, 28, 3**0.5 / 2),
        ("hexiamonds", 12, 72, 3**0.5 / 4),
        ("soma", 10, 27, 1),
    ],
)
def test_outlines_are_closed_apart_and_true_to_size(preset, paths, cells, cell_area):
    svg = ElementTree.fromstring(run("cut", preset, "--cell", 15).stdout)
    assert svg.get("width") == svg.get("viewBox").split()[2] + "mm"
    area, boxes = 0, []
    for path in svg.findall("{*}path"):
        numbers = [float(n) for n in re.fullmatch(r"M([\d. ]+)Z", path.get("d"))[1].split()]
        xs, ys = numbers[::2], numbers[1::2]
        area += sum(xs[k - 1] * ys[k] - xs[k] * ys[k - 1] for k in range(len(xs))) / 2
        boxes.append((min(xs), min(ys), max(xs), max(ys)))
    assert (len(boxes), area) == (paths, pytest.approx(cells * cell_area * 15**2, rel=1e-4))
    for a, b in combinations(boxes, 2):
        assert a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1]


def test_holes_are_cut_and_what_cannot_be_is_refused():
    assert draw_outlines("3x3", [["###", "#.#", "###"]]).count("Z") == 2
    assert "from 1 to 1,000 mm" in refusal("cut", "soma", "--cell", "nan")
    loose = json.dumps({"grid": "king", "board": "2x2", "pieces": [{"shape": ["#.", ".#"]}]})
    assert "fall apart" in refusal("cut", "-", stdin=loose)


def test_a_gap_is_no_wrong_move():
    corner = [Piece("L", ((0, 0), (0, 1), (1, 0), (2, 0)))]
    (made,) = make_challenges(["###.#", "#...."], corner, gaps=True, difficulty="easy").answer
    assert made.wrong_moves == 0
