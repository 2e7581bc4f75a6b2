"""Puzzles on every grid and in color: as they are typed, saved, printed and checked."""

import json
from datetime import date
from random import Random
from xml.etree import ElementTree

import pytest

from commands import answer, refusal, run
from fourfold import Piece, check_tiling, count_tilings, find_tiling
from fourfold.core import InputError, finish
from fourfold.core.scene import document_of
from fourfold.polyforms.grids import CUBE, HEX, LATTICES, TRIANGLE
from fourfold.problems import read_scene
from fourfold.tiling.files import puzzle_of, read_puzzle
from fourfold.tiling.grade import grade_tiling
from fourfold.tiling.letters import write_tiling
from fourfold.tiling.pictures import read_picture
from fourfold.tiling.presets import PRESETS
from fourfold.tiling.puzzle import Placement, make_piece, make_puzzle
from fourfold.tiling.scene import TilingScene
from fourfold.tiling.sets import piece_set
from fourfold.tiling.solve.placements import Region

CHECKERED = {
    "colored": True,
    "board": ["BWB", "WBW"],
    "pieces": [{"name": "a", "shape": ["BW", "W."]}, {"name": "b", "shape": ["WB", "B."]}],
}
NAMES = ["ABCDEFGH", ["red", "dark blue", "L4", "L", "é,<b>", "#", "-", "12"]]


def grown(lattice, rng, names):
    """A random board, anywhere, and a tiling of it by pieces with these names."""
    start = tuple(
        v + rng.randint(-9, 5) * (k < lattice.axes) for k, v in enumerate(lattice.units[0])
    )
    taken, parts = [], []
    for _ in names:
        rim = [near for cell in taken for near in lattice.neighbors(cell) if near not in taken]
        part = [rng.choice(rim or [start])]
        for _ in range(rng.randint(0, 5)):
            near = rng.choice(lattice.neighbors(rng.choice(part)))
            part += [near] * (near not in taken + part)
        taken += part
        parts.append(tuple(sorted(part)))
    pieces = [make_piece(name, part, lattice=lattice) for name, part in zip(names, parts)]
    tiling = tuple(Placement(*one) for one in enumerate(parts))
    return make_puzzle(taken, pieces, lattice=lattice), tiling


def reopened(scene):
    return read_scene(json.dumps(document_of(scene)))


@pytest.mark.parametrize("grid", LATTICES)
@pytest.mark.parametrize("names", NAMES)
def test_a_printed_tiling_is_read_back_as_an_answer_and_as_givens(grid, names):
    for seed in range(12):
        puzzle, tiling = grown(LATTICES[grid], Random(seed), names)
        text = write_tiling(puzzle, tiling)
        verdict = finish(grade_tiling(puzzle.keeping(tiling[:3]), text))
        assert verdict.right, text
        ElementTree.fromstring(verdict.svg())
        normalized = puzzle.lattice.normalized
        for mark in "#-":
            posed = read_puzzle(write_tiling(puzzle, tiling[:5], mark), like=puzzle)
            assert normalized(posed.board) == normalized(puzzle.board), text
            shapes = [(k, normalized(cells)) for k, cells in posed.givens]
            assert shapes == [(k, normalized(cells)) for k, cells in tiling[:5]]
        scene = TilingScene(puzzle.keeping(tiling[:2]), tiling[:4], by_hand=True)
        assert reopened(scene) == scene


@pytest.mark.parametrize(
    "typed",
    [
        "##\n#.\n\n#.\n..",
        "## | #.\n#. | ..",
        "##|#\n#|",
        "  ##  |  #.\n  #.  |  ..",
        "##  #.\n#.  ..",
        "\n# #\n# .\n\n\n# .\n",
        "#,#\n#,\n,\n#,\n",
        [["##", "#"], ["#"]],
        ["##", "#", "", "#"],
    ],
)
def test_layers_may_be_typed_in_several_ways(typed):
    assert sorted(read_picture(typed, CUBE)) == [(0, 0, 0), (0, 0, 1), (0, 1, 0), (1, 0, 0)]


def test_hexagons_and_triangles_may_be_typed():
    flower = sorted(read_picture("hexagon 2", HEX))
    for typed in (" # #\n# # #\n # #", ".##\n###\n##.", "    #   #\n  #   #   #\n    #   #"):
        assert sorted(read_picture(typed, HEX)) == flower
    wheel = sorted(read_picture("hexagon 1", TRIANGLE))
    for typed in ("^v^\nv^v", ".###\n.###", "▲ ▼ ▲\n▼ ▲ ▼"):
        assert sorted(read_picture(typed, TRIANGLE)) == wheel
    with pytest.raises(InputError, match="line 2, column 1: expected a triangle that points"):
        read_picture("^v^\n^v^", TRIANGLE)


@pytest.mark.parametrize(
    ("board", "cells", "given"),
    [
        ("LLL#\nL###", 8, ["L"]),
        ("LLL.\nL...", 8, ["L"]),
        ("LLL-.\nL----", 9, ["L"]),
        ("qqqXX\nqXXXX", 10, ["L"]),
        ("#X#\nXXX\n#X#", 9, ["X"]),
        (".X.\nXXX\n.X.", 5, []),
        ("#X#\n#x.", 5, []),
    ],
)
def test_letters_on_a_board_are_givens(board, cells, given):
    puzzle = puzzle_of({"board": board, "pieces": "L4,X,T4"})
    assert len(puzzle.board) == cells
    assert [puzzle.pieces[k].name for k, _ in puzzle.givens] == given


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"board": "TTT#\nT###"}, "the 'T' at (0, 0): T may not lie on its 4 cells"),
        ({"board": "##o#"}, "no piece may lie on its 1 cell"),
        ({"board": "3x3x3", "grid": "hex", "pieces": "trihex"}, "needs the grid cube"),
        ({"grid": "hex"}, "'l4' is made of squares, but the grid is of hexagons"),
        ({"grid": "hexagonal"}, "one of square, hex"),
        ({"board": [[0, 0, 2]], "pieces": "diamond"}, "must be 0 or 1"),
        ({"board": [[0, 0, 0], [0, 0, 100]], "grid": "cube"}, "the limit is 100"),
        ({"board": [[-1000, 0]]}, "from -999 to 999"),
        ({"board": "99x99x99"}, "the limit is 10,000"),
        ({"colored": True}, "have no colors"),
        ({**CHECKERED, "board": [[0, 0, "B"], [0, 0, "W"]]}, "two colors"),
    ],
)
def test_a_slip_is_named(fields, cause):
    text = json.dumps({"board": "2x4", "pieces": "L4,T4"} | fields)
    assert cause in refusal("tile", "-", stdin=text)


def test_pieces_keep_their_names():
    pieces = [{"name": "red", "shape": ["##"], "min": 2}, {"name": "I", "shape": ["###"]}]
    text = json.dumps({"board": ["aabb###"], "pieces": pieces})
    assert run("tile", "-", stdin=text).stdout == "red1 red1 red2 red2 I    I    I\n"


def test_colors_must_match(tmp_path):
    (file := tmp_path / "checkered.json").write_text(json.dumps(CHECKERED))
    assert answer("tile", file, "--count")["total"] == "2"
    assert run("check", "tiling", file, "-", stdin="xxy\nxyy").exit_code == 0
    first, second = answer("tile", file)["solution"]
    swapped = [first | {"piece": second["piece"]}, second | {"piece": first["piece"]}]
    wrong = run("check", "tiling", file, "-", "--json", stdin=json.dumps(swapped))
    assert [m["kind"] for m in json.loads(wrong.stdout)["mistakes"]] == ["wrong color"] * 2
    assert "match the colors" in refusal(
        "tile", "-", stdin=json.dumps(CHECKERED | {"placed": swapped})
    )
    link = run("tile", file, "--count", "--link").stdout.strip()
    assert answer("run", link)["total"] == "2"


def test_the_library_takes_grids_and_colors():
    assert count_tilings("2x2", "dihex", grid="hex").answer.total == 2
    pair = [Piece("pair", ["BW"], 0, None)]
    assert count_tilings(["BW", "BW"], pair, colored=True).answer.total == 1
    found = find_tiling([(-1, 0, 5), (-1, 0, 6)], "dicube").answer
    assert found[0].cells == ((-1, 0, 5), (-1, 0, 6))
    assert check_tiling("soma", (), find_tiling("soma").answer).right


def test_a_solid_is_not_mirrored_unless_that_is_asked():
    left, right = (piece.shape for piece in piece_set("soma")[0][4:6])
    assert not find_tiling(left, [right], grid="cube")
    assert find_tiling(left, [right], grid="cube", moves="free")


def test_locked_pieces_differ_from_those_put_down_by_hand():
    puzzle = puzzle_of({"board": "aa##\n####", "pieces": "domino"})
    mine = Placement(0, ((0, 1), (1, 1)))
    scene = reopened(TilingScene(puzzle, (mine,), by_hand=True))
    assert (scene.puzzle.givens, scene.position.givens) == (puzzle.givens, (*puzzle.givens, mine))
    assert TilingScene(puzzle).unsolved
    assert reopened(TilingScene(puzzle)) == TilingScene(puzzle)
    assert document_of(scene)["fourfold"] == 2


@pytest.mark.parametrize("by_hand", [True, False])
@pytest.mark.parametrize("placed", [0, 2])
@pytest.mark.parametrize("kept", [0, 1])
def test_a_released_scene_is_saved_as_it_was_and_locks_nothing(by_hand, placed, kept):
    pieces = [{"piece": "A", "cells": [[x, 1], [x, 2]]} for x in (1, 2)][:placed]
    document = {
        "fourfold": 2 if pieces[:kept] else 1,
        "type": "tiling",
        "board": ["...", ".##", ".##"],
        "pieces": [{"name": "A", "shape": ["##"], "min": 0, "max": None}],
        "moves": "free",
        "gaps": False,
        "placed": pieces,
        "by_hand": by_hand,
        "number": 1,
        "counting": False,
        **({"givens": pieces[:kept]} if pieces[:kept] else {}),
    }
    scene = read_scene(json.dumps(document))
    assert (document_of(scene), scene.puzzle.givens) == (document, ())
    assert len(scene.position.givens) == (placed if by_hand else min(placed, kept))


@pytest.mark.parametrize(
    ("names", "count"),
    {"tetrahexes": 7, "hexiamonds": 12, "tetracubes": 8, "pentacubes": 29, "bedlam": 13}.items(),
)
def test_a_set_has_its_pieces_once_each(names, count):
    pieces, _ = piece_set(names)
    assert (len({piece.name for piece in pieces}), {p.most for p in pieces}) == (count, {1})


def test_presets_have_their_published_figures():
    assert answer("tile", "tetrahexes", "--count")["distinct"] == "9"
    assert answer("tile", "soma", "--count")["distinct"] == "240"
    assert answer("tile", "katamino-3", "--count")["distinct"] == "7"
    region = Region.of(PRESETS["iq-puzzler-pro"](date.min))
    assert sum(len(region.placements(piece)) for piece in region.stock) == 2140
