"""The Tiling tab's edits and answers, without a browser."""

import json
from math import dist
from xml.etree import ElementTree

import pytest

from fourfold.core import InputError, Stopped, finish
from fourfold.core.scene import document_of
from fourfold.core.wire import pack
from fourfold.polyforms.grids import LATTICES
from fourfold.problems import parse
from fourfold.tiling import grade
from fourfold.tiling.check import check_tiling
from fourfold.tiling.puzzle import cells_covered
from fourfold.tiling.solve import placements
from fourfold.tiling.workspace import findings
from fourfold.tiling.workspace.edits import TilingWorkspace, accept, example
from fourfold.tiling.workspace.picture import grid_picture, hand_motions

DOMINO = {"name": "D", "shape": ["##"], "min": 0, "max": None}
TEE = DOMINO | {"name": "T", "shape": ["###", ".#."]}
GIVEN = {"piece": "D", "cells": [[0, 0], [1, 0]]}


class Tab(TilingWorkspace):
    """Every scene that an edit makes must come back whole from its document."""

    def __init__(self, board="2x4", pieces=(DOMINO,), **fields):
        self.load(example())
        self.open({"p.json": json.dumps({"board": board, "pieces": pieces, **fields}).encode()})

    def do(self, kind, **arguments):
        update = finish(self.apply(kind, arguments))
        pack(update)
        assert document_of(parse(document_of(self.current))) == document_of(self.current)
        return update

    @property
    def sentence(self):
        return finish(self.answer())["sentence"]


@pytest.mark.parametrize("grid", LATTICES)
def test_the_page_can_rebuild_each_grid(grid):
    lattice, shown = LATTICES[grid], grid_picture(LATTICES[grid])
    (rx, ry), (dx, dy) = shown["right"], shown["down"]
    for sort in shown["sorts"]:
        polygon = sort["polygon"]
        slid = [(x + 3 * rx - 2 * dx, y + 3 * ry - 2 * dy) for x, y in polygon]
        assert max(map(dist, slid, lattice.polygon((3, -2, *sort["cell"][2:])))) < 1e-9
        for k, step in enumerate(sort["sides"]):
            other = lattice.polygon(tuple(map(sum, zip(sort["cell"], step))))
            for end in (polygon[k], polygon[(k + 1) % len(polygon)]):
                assert min(dist(end, corner) for corner in other) < 1e-9
        assert len(sort["corners"]) == (4 if grid == "king" else 0)


@pytest.mark.parametrize("grid", LATTICES)
def test_the_hand_can_give_a_piece_every_motion(grid):
    lattice = LATTICES[grid]
    reached = [lattice.turns[0]]
    for motion in reached:
        steps = {motion.then(step) for step in hand_motions(lattice).values()}
        reached += steps - set(reached)
    assert set(reached) == set(lattice.motions())


def test_locked_pieces_outlast_every_edit_but_unlock():
    tab = Tab(placed=[GIVEN])
    (locked,) = tab.current.puzzle.givens
    assert tab.do("place", piece=0, cells=[], lifted=[0, 0])["notes"] == ["D is locked in place."]
    for kind, arguments in (
        ("hint", {}),
        ("clear", {}),
        ("finish", {}),
        ("page", {"by": 0}),
        ("page", {"by": 1}),
        ("set", {"changes": {"distinct": True}}),
        ("count", {}),
        ("rename", {"piece": 0, "name": "Brick"}),
        ("resize", {"rows": 4, "columns": 4}),
        ("pack", {}),
        ("clear", {}),
    ):
        tab.do(kind, **arguments)
        assert (tab.current.puzzle.givens, tab.current.placed[0]) == ((locked,), locked)
    tab.do("paint", cells=[[-1, 0]], on=True)
    assert tab.current.puzzle.givens == ((0, ((1, 0), (2, 0))),)
    tab.do("lock", on=False)
    assert len(tab.current.placed) == 1
    tab.do("clear")
    assert tab.current.placed == ()


def test_a_hint_never_takes_a_locked_piece_back():
    tab = Tab(placed=[GIVEN, {"piece": "D", "cells": [[1, 1], [2, 1]]}])
    assert tab.do("hint") == {}
    assert tab.sentence.endswith("It cannot be finished.")


@pytest.mark.parametrize(("distinct", "pages"), [(False, 5), (True, 4)])
def test_pages_and_the_sheet_hold_all_or_the_distinct(distinct, pages):
    tab = Tab()
    tab.do("set", changes={"distinct": distinct})
    seen = {frozenset((one["piece"], one["cells"]) for one in finish(tab.answer())["placed"])}
    sheet = finish(tab.export("-sheet.svg", {}))
    assert f"ilings 1 to {pages}. There are no more." in sheet["notes"][0]
    while "placed" in tab.do("page", by=1):
        seen.add(frozenset(tab.current.placed))
    assert len(seen) == tab.current.number == pages


def test_a_sheet_numbers_its_tilings_as_the_pages_do():
    tab = Tab()
    tab.do("page", by=3)
    sheet = ElementTree.fromstring(finish(tab.export("-sheet.svg", {}))["text"])
    texts = [text.text for text in sheet.iterfind(".//{*}text")]
    assert texts == ["4", "5", "Tilings 4 to 5. There are no more."]


def test_a_board_too_large_to_page_never_claims_a_last_tiling(monkeypatch):
    monkeypatch.setattr(placements, "MOST_BITS", 0)
    tab = Tab("2x2")
    tab.do("page", by=1)
    for _ in range(2):
        with pytest.raises(InputError, match="too many placements"):
            tab.do("page", by=1)


def test_a_search_that_stops_does_not_prove_that_there_is_no_tiling(monkeypatch):
    def stopped(puzzle):
        yield from ()
        return Stopped("Too large.")

    monkeypatch.setattr(grade, "search_tiling", stopped)
    with pytest.raises(InputError, match="too large to tell"):
        finish(grade.grade_answer(Tab().current, "none"))


def test_a_fit_with_gaps_is_not_called_solved_until_it_is_the_best():
    tab = Tab("6x6", [TEE], gaps=True)
    assert "Another packing may cover more" in tab.sentence
    tab.do("clear")
    assert not tab.do("place", piece=0, cells=[[0, 0], [1, 0], [2, 0], [1, 1]], lifted=None)["won"]
    assert tab.sentence == "1 piece covers 4 of 36 cells. Another packing may cover more."
    tab.do("set", changes={"most": True})
    assert tab.sentence == "You have covered 4 of 36 cells. 32 can be."
    tab.do("clear")
    tab.do("finish")
    assert tab.sentence == "Solved!"


def test_a_packing_is_shown_as_it_improves_and_kept_when_stopped(monkeypatch):
    monkeypatch.setattr(findings, "GLIMPSE_SECONDS", -1)
    tab = Tab("21x21", [TEE | {"shape": ["#..", "###", "..#"]}])
    tab.do("pack")
    first, second = finish(tab.answer()), finish(tab.answer())
    assert (first["provisional"], first["status"]) == (True, "stopped")
    assert first["sentence"] != second["sentence"]
    tab.do("stop")
    assert check_tiling(tab.current.position, tab.current.placed).right
    assert cells_covered(tab.current.placed) == 5 * len(second["placed"])
    assert tab.sentence == second["sentence"]


def test_a_challenge_does_not_judge_each_move_and_ends_with_the_puzzle():
    tab = Tab("4x5", "L,N,V,Z")
    tab.do("challenge", difficulty="easy", seed=1)
    assert tab.sentence.startswith("Easy challenge, with one solution:")
    tab.do("finish")
    assert tab.sentence == "Solved!"
    tab.do("paint", cells=[[5, 0]], on=True)
    assert tab.current.rating == ""
    assert "1 too few" in tab.do("challenge", difficulty="easy", seed=1)["problem"]


@pytest.mark.parametrize("grid", LATTICES)
def test_each_grid_is_painted_played_and_exported(grid):
    tab = Tab()
    tab.do("grid", name=grid)
    lattice = tab.current.puzzle.lattice
    for name in tab.load(tab.current)["puzzle"]["sets"]:
        tab.do("pieces", names=name)
    tab.do("pieces", names="")
    tab.do("resize", rows=2, columns=2, layers=2)
    pair = [lattice.units[0], min(c for c in lattice.neighbors(lattice.units[0]) if min(c) == 0)]
    tab.do("draw", cells=pair)
    tab.do("copies", least="0", most="")
    tab.do("paint", cells=[pair[0]], on=False)
    assert "no tiling" in tab.sentence
    tab.do("paint", cells=[pair[0]], on=True)
    tab.do("clear")
    tab.do("hint")
    assert tab.sentence == "1 piece placed. It can still be finished."
    for ending in (".svg", "-sheet.svg", "-cutting.svg"):
        assert ElementTree.fromstring(finish(tab.export(ending, {}))["text"]).tag.endswith("svg")
    handed = accept(([lattice.normalized(pair)], "free", lattice), example())
    assert parse(document_of(handed)).puzzle.lattice is lattice


def test_the_brush_paints_colors():
    tab = Tab(["BW"], [DOMINO | {"shape": ["BW"]}], colored=True)
    tab.do("paint", cells=[[-1, 0], [-2, 0]], on=True, color="W")
    assert "no tiling" in tab.sentence
    shown = tab.do("paint", cells=[[0, 0]], on=True, color="B")["puzzle"]
    assert (shown["colors"], [*shown["inks"]]) == ([*"BWBW"], ["B", "W"])
    assert tab.sentence == "The pieces tile the board."
