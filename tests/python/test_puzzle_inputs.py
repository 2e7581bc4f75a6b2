"""Puzzles and lists of shapes, as people type them and as Prolog prints them."""

import json

import pytest

from commands import answer, refusal, run
from fourfold.core import InputError
from fourfold.tiling.files import read_puzzle
from fourfold.tiling.pictures import read_picture

PIECE = {"name": "a", "shape": ["##"], "min": 2}
PUZZLE = {"board": ["##", "##"], "pieces": [PIECE]}
BANNER = """\
$ swipl poly.pl
Warning: /course/poly.pl:2:
Warning:    Singleton variables: [Unused]
ERROR: /course/poly.pl:8:19: Syntax error: Illegal start of term
Welcome to SWI-Prolog (threaded, 64 bits, version 9.0.4)
SWI-Prolog comes with ABSOLUTELY NO WARRANTY. This is free software.
Please run ?- license. for legal details.

For online help and background, visit https://www.swi-prolog.org
For built-in help, use ?- help(Topic). or ?- apropos(Word).

"""
LONG, BENT = "[[0, 0], [0, 1], [0, 2]]", "[[0, 0], [0, 1], [1, 0]]"
BOTH = f"?- polyomino(3, P).\nP = {LONG} ;\nP = {BENT}.\n\n"
DOMINO = "?- polyomino(2, P).\nP = [[0, 0], [0, 1]].\n\n"


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *[(word, "moves") for word in ("move", "mvoes", "rotations", "allow_flips")],
        *[(word, "gaps") for word in ("gap", "gasp", "allowGaps")],
        *[(word, "placed") for word in ("place", "placements", "givens")],
        ("peices", "pieces"),
        ("baord", "board"),
    ],
)
def test_a_misspelled_field_is_named_with_its_meaning(written, meant):
    with pytest.raises(InputError, match=f"'{written}' is not known: did you mean \"{meant}\""):
        read_puzzle(json.dumps(PUZZLE | {written: True}))


@pytest.mark.parametrize(
    ("written", "meant"), [("mx", "max"), ("maximum", "max"), ("mni", "min"), ("shap", "shape")]
)
def test_so_is_a_field_of_a_piece(written, meant):
    with pytest.raises(InputError, match=f"piece 'a'.*'{written}'.*\"{meant}\""):
        read_puzzle(json.dumps(PUZZLE | {"pieces": [PIECE | {written: 2}]}))


def test_remarks_and_capitals_change_nothing():
    remarks = dict.fromkeys(["title", "name", "author", "notes", "date", "comment", "tags"], "x")
    plain = read_puzzle(json.dumps(PUZZLE | {"moves": "one-sided", "gaps": True}))
    assert (
        read_puzzle(json.dumps(PUZZLE | remarks | {"Moves": "One Sided", "gaps": "TRUE"})) == plain
    )
    assert read_puzzle(json.dumps(PUZZLE | {"pieces": [PIECE | {"min": "2"}]})).pieces[0].most == 2
    options = ["--pieces", "Domino", "--moves", "Fixed", "--copies", "Any", "--count"]
    assert answer("tile", "2X2", *options)["total"] == "1"
    assert answer("polyominoes", 4, "--kind", "FIXED", "--symmetry", "Full")["count"] == "1"


@pytest.mark.parametrize(
    "typed",
    [
        "# # #\n# . #",
        "# # # \n#   #",
        "#  #  #\n#  .  #",
        "#\t#\t#\n#\t\t#",
        "#,#,#,\n#,,#,",
        "###\n# #",
    ],
)
def test_a_board_may_be_typed_with_spaces(typed):
    assert read_picture(typed) == [(0, 0), (1, 0), (2, 0), (0, 1), (2, 1)]


def test_a_comma_does_not_join_rows():
    with pytest.raises(InputError, match="column 3"):
        read_picture("##,##")


@pytest.mark.parametrize(
    "session",
    [
        BOTH + "?- halt.\n$ ",
        DOMINO + BOTH,
        BOTH + DOMINO,
        BOTH + BOTH,
        BOTH + f"?- once(polyomino(3, P)).\nP = {LONG}.\n",
        f"?- polyomino(3, P).\nP = {LONG} ;\nP = {LONG}.\n\n?- make.\ntrue.\n\n" + BOTH,
        f"1 ?- shape(1, P).\nP = {LONG}.\n\n2 ?- shape(2, P).\nP = {BENT}.\n\n3 ?- ",
        '?- polyominoo(3,P).\nCorrect to: "polyomino(3,P)"? no\nERROR:   [10] polyominoo(3,_9)\n'
        + BOTH,
        f"?- all(L).\nL = [{LONG}, [[0, 0]|...]].\n\n?- show(3).\n{LONG}\n{BENT}\ntrue.\n",
        f"?- all(L).\nL = [{LONG}, [[0, 0]|...]] [write]\nL = [{LONG}, {BENT}] .\n",
        f"?- N = 3, findall(P,\n|    polyomino(N, P), L).\nN = 3,\nL = [{LONG}, {BENT}].\n",
        BOTH + "?- X = done.\nX = done.\n",
        f"P = {LONG} P = {BENT}.\n\nL = [{LONG}, {BENT}].\n\n\n% halt\n",
        "?- draw(3).\n# # #\n\n# #\n# .\n\ntrue.\n",
    ],
)
def test_a_whole_prolog_run_is_read(session):
    result = run("check", "polyominoes", 3, "-", stdin=BANNER + session)
    assert (result.exit_code, "2 in all" in result.stdout) == (0, True), result.output


def test_the_last_run_is_the_one_that_is_judged():
    session = BOTH + f"?- polyomino(3, P).\nP = {LONG} ;\nP = {LONG}.\n"
    result = run("check", "polyominoes", 3, "-", stdin=session)
    assert (result.exit_code, "The reply from line 6 has 1 of" in result.stdout) == (1, True)
    cut = BANNER + f"?- all(L).\nL = [{LONG}, [[0, 0]|...]].\n"
    assert "line 13: Prolog cut" in refusal("check", "polyominoes", 3, "-", stdin=cut)


def test_the_link_of_a_count_runs_as_a_count():
    link = run("polyominoes", 6, "--count", "--link").stdout.strip()
    assert run("run", link).stdout == "35\n"


def test_a_spreadsheet_may_declare_its_separator():
    assert read_picture("sep=;\n#;#\n;#\n") == [(0, 0), (1, 0), (1, 1)]


def test_rules_alone_are_no_puzzle_even_beside_one():
    with pytest.raises(InputError, match='"board" is missing'):
        read_puzzle('{"gaps": true}', like=read_puzzle("2x2"))
