"""`fourfold check`: right answers pass, each mistake is named, and the unreadable is not wrong."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from commands import answer, refusal, run
from fourfold.core import finish
from fourfold.polyforms.check import every_form

FILES = {
    "points": "10 10\n30 20\n",
    "path": "p edge 3 2\ne 1 2\ne 2 3\n",
    "five": "p edge 5 0\n",
    "clique": "p edge 6 15\n" + "".join(f"e {a} {b}\n" for a in range(7) for b in range(1, a)),
    "tees": json.dumps(
        {"board": "4x4", "pieces": [{"name": "T", "shape": ["###", ".#."], "max": 4}]}
    ),
}
STRAIGHT, BENT = "[[0, 0], [1, 0], [2, 0]]\n", "[[1, 1], [0, 1], [1, 0]]\n"
SQUARE, COLOR, SHAPES = "square points - -k 20", "color path -", "polyominoes 3 -"
DOMINOES, TROMINOES = "tiling 2x3 - --pieces domino", "tiling 2x3 - --pieces trominoes"


@pytest.fixture(autouse=True)
def problems(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)


def solution(*pieces):
    return json.dumps({"solution": [{"piece": name, "cells": cells} for name, cells in pieces]})


@pytest.mark.parametrize(
    ("command", "text", "kinds"),
    [
        (SQUARE, "10 10", []),
        (SQUARE, "X = 10,\nY = 10", []),
        (SQUARE, "NW (10, 10), SE (30, 30)", []),
        (SQUARE, "10 10 30 30", []),
        (SQUARE, "10 10 20 20", []),
        ("square points -", "100 110 150 160", ["not largest"]),
        (SQUARE, "10.0001 10", ["not empty"]),
        (SQUARE, "490 -1", ["outside", "outside"]),
        (SQUARE, "100 100 19", ["size"]),
        (SQUARE, "Empty square not found", ["exists"]),
        (SQUARE + " --pixels", "10 10", ["not empty"]),
        (SQUARE + " --pixels", "(481, 481) (500, 500)", []),
        (SQUARE + " --pixels", "482 481", ["outside"]),
        ("square points - ", "100 100 50", ["not largest"]),
        ("square points -k 499 --none", "", []),
        ("square points -k 20 --at -1 100", "", ["outside"]),
        (COLOR, "1\n2\n1\n", []),
        (COLOR, "C = [Red, light blue, red] ?", []),
        (COLOR, "1: r\n2: g\n3: r", []),
        (COLOR, "color\n0\n\n1\n\n0\n", []),
        (COLOR, "gray grey blue", ["clash"]),
        (COLOR, "0\n\n0\n", ["uncolored"]),
        (COLOR, "\n1\n0\n", ["uncolored"]),
        (COLOR, "0,1", ["uncolored"]),
        (COLOR, "none", ["exists"]),
        (COLOR + " --colors 1", "none", []),
        (COLOR + " --minimum", "0 1 2", ["too many colors"]),
        (COLOR + " --pin 0=0 --pin 2=1", "0 1 0", ["pin"]),
        ("color five -", "0 1 2 3 4", ["too many colors"]),
        ("color clique -", "0 1 2 3 4 5", []),
        (SHAPES, BENT + STRAIGHT, []),
        (SHAPES, f"GNU Prolog\n| ?- p(3, P).\n\nP = {BENT} ? ;\nP = [[0,0],[1,\n0],[2,0]]\nno", []),
        (SHAPES, f"?- findall(P, p(3, P), L).\nL = [{BENT}, {STRAIGHT}].", []),
        (SHAPES, "{(0, 0), (0, 1), (0, 2)}\n((0, 0), (0, 1), (1, 0))", []),
        (SHAPES, BENT, ["missing"]),
        (SHAPES, BENT + STRAIGHT + "[[0, 0], [0, 1], [0, 2]]", ["copy"]),
        (SHAPES, STRAIGHT + "[[0, 0], [1, 1], [1, 2]]", ["disconnected", "missing"]),
        (SHAPES, BENT + "[[1, 0], [2, 0], [3, 0]]", ["not normalized"]),
        (
            SHAPES,
            BENT + STRAIGHT + "[[0, 0]]\n[[0,0],[0,0],[0,1]]",
            ["wrong size", "repeated cell"],
        ),
        (SHAPES + " --kind fixed", BENT + STRAIGHT, ["missing"] * 4),
        (DOMINOES, "aab\nccb", []),
        (DOMINOES, "10 10 2\n3 3 2", []),
        (DOMINOES, "aa.\ncc.", ["gap"]),
        (DOMINOES, "aaa\nbbc", ["wrong piece", "wrong piece"]),
        (DOMINOES, "none", ["exists"]),
        (TROMINOES, "aaa\nbbb", ["too many", "too few"]),
        ("tiling 3x3 - --pieces domino", "none", []),
        ("tiling tees -", "TTTT\n" * 4, []),
        (
            "tiling tees -",
            solution(("T", [[0, 0], [1, 0], [2, 0], [1, 1]]), ("<", [[0, 0], [-1, 0]])),
            ["wrong piece", "overlap", "gap", "off the board"],
        ),
    ],
)
def test_each_mistake_is_named_and_drawn(command, text, kinds):
    fields = answer("check", *command.split(), "-o", "marked.svg", stdin=text)
    assert [mistake["kind"] for mistake in fields["mistakes"]] == kinds
    assert ("reason" in fields) == (fields["status"] == "impossible") == bool(kinds)
    assert ElementTree.parse("marked.svg").getroot()[0].text == fields["verdict"]


@pytest.mark.parametrize(
    ("command", "text", "line"),
    [
        (SQUARE, "\nten ten", 2),
        (SQUARE, "10,5 20", 1),
        (SQUARE, "1 2\n3 4\n5 6\n7 8", 4),
        (SQUARE, "10 10 40 40", 1),
        ("square points -", "\n10 10 40 40", 2),
        (COLOR, "", 1),
        (COLOR, "red\ngren\nred", 2),
        (COLOR, "0\n1\nred", 3),
        (COLOR, "0\n1\n0\n1", 4),
        (SHAPES, BENT + "[[0, 0], [1, 0], [2, 0]\n", 2),
        (SHAPES, BENT + "[[0, 0], [1, 0], [2.5, 0]]\n", 2),
        (SHAPES, f"?- p(P).\nP = {BENT}P = [[0, 0], [0|...]|...]", 3),
        (SHAPES, f"?- p(P).\nP = {BENT}P = [[0, _12], [0, 1]]", 3),
        (DOMINOES, "aab", 1),
        (DOMINOES, "aab\nI gave up", 2),
    ],
)
def test_the_unreadable_is_not_wrong(command, text, line):
    assert f"standard input: line {line}:" in refusal("check", *command.split(), stdin=text)


@pytest.mark.parametrize(
    ("solver", "problem", "endings"),
    [
        ("square", "points -k 20", "txt json"),
        ("square", "points -k 499", "txt json"),
        ("square", "points --pixels", "txt json"),
        ("square", "points --rectangle --window 0.5 0 40 30.25", "txt json"),
        ("color", "tiles.txt", "txt json csv geojson"),
        ("color", "clique", "txt"),
        ("color", "clique --colors 4", "json"),
        ("polyominoes", "6 --kind one-sided", "txt json"),
        ("tile", "6x10 --pieces pentominoes", "txt json"),
        ("tile", "12x12 --pieces domino", "txt json"),
        ("tile", "calendar --date 12-25", "txt json"),
    ],
)
def test_our_own_answers_are_right(solver, problem, endings):
    run("map", "-n", 60, "-m", 20, "--seed", 1, "-o", "tiles.txt")
    for name in (f"answer.{ending}" for ending in endings.split()):
        run(solver, *problem.split(), "-o", name)
        checked = run("check", solver.replace("tile", "tiling"), *problem.split(), name)
        assert checked.stdout.startswith("Right"), checked.output


def test_missing_shapes_are_drawn_and_long_lists_cut_short():
    pictures = run("polyominoes", 5, "--pictures").stdout
    assert run("check", "polyominoes", 5, "-", stdin=pictures).exit_code == 0
    assert run("check", *SHAPES.split(), stdin=STRAIGHT).stdout.endswith("\n##\n#.\n")
    assert "And 26 more" in run("check", "polyominoes", 6, "-", stdin="######").stdout
    assert len(answer("check", "polyominoes", 6, "-", stdin="######")["mistakes"]) == 34


@pytest.mark.parametrize(("kind", "count"), [("free", 108), ("one-sided", 196), ("fixed", 760)])
def test_the_checker_grows_every_heptomino(kind, count):
    assert len(finish(every_form(7, kind))) == count
