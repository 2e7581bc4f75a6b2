from random import Random

import pytest

from fourfold.core import finish
from fourfold.core.scene import document_of
from fourfold.maps.check import check_coloring
from fourfold.maps.workspace import live
from fourfold.problems import PROBLEMS
from fourfold.service.jobs import Jobs
from fourfold.service.operations import Operations


@pytest.fixture
def operations():
    loaded = Operations()
    for scene in (one.example() for one in PROBLEMS.values()):
        finish(loaded.load(document_of(scene)))
    return loaded


def edit(operations, tab, kind, **arguments):
    return finish(operations.edit(tab, {"type": kind, **arguments}, commit=True))


def test_a_commit_sends_only_what_changed(operations):
    assert edit(operations, "square", "set", changes={"k": "25"})["changed"] == {"k": 25}
    assert edit(operations, "square", "set", changes={"k": "25.0"})["changed"] == {}


def test_a_click_gives_a_tile_the_next_color_and_keeps_the_map_proper(operations):
    maps = operations.workspaces["map"]
    for region in range(40):
        before = maps.coloring.colors[region]
        edit(operations, "map", "paint", region=region)
        assert maps.coloring.colors[region] == (before + 1) % 4
        assert check_coloring(maps.loaded.graph, maps.coloring.colors).proper


@pytest.mark.parametrize("method", ["kempe", "dsatur"])
def test_recolor_always_differs(operations, method):
    edit(operations, "map", "set", changes={"method": method})
    for _ in range(5):
        assert "colors" in edit(operations, "map", "recolor")["changed"]


def test_a_click_colors_a_blank_map(operations):
    assert edit(operations, "map", "clear")["changed"] == {"colors": None}
    edit(operations, "map", "move", index=0, x=5000, y=5000)
    assert operations.committed["map"]["colors"] is None
    assert min(edit(operations, "map", "paint", region=3)["changed"]["colors"]) == 0


def test_the_differences_add_up_to_the_picture_of_the_saved_scene(operations):
    rng, maps = Random(1), operations.workspaces["map"]
    rings = {tile: maps.loaded.tiles.outline(tile) for tile in range(40)}
    colors = dict(enumerate(maps.coloring.colors))
    for _ in range(150):
        site = {"index": rng.randrange(len(maps.loaded.tiles.sites))}
        spot = {"x": rng.uniform(0, 10000), "y": rng.uniform(0, 10000)}
        kind, arguments = rng.choice([("move", site | spot), ("add", spot), ("delete", site)])
        update = edit(operations, "map", kind, **arguments)["update"]
        rings.update((tile, ring) for tile, (ring,), _ in update["reshaped"])
        colors.update(update["recolored"])
    reopened = Operations()
    finish(reopened.load(operations.committed["map"]))
    again = reopened.workspaces["map"]
    assert again.coloring.colors == [colors[tile] for tile in range(update["count"])]
    assert check_coloring(again.loaded.graph, again.coloring.colors).proper
    assert max(again.coloring.colors) < 4
    for tile in range(update["count"]):
        assert sorted(again.loaded.tiles.outline(tile)) == pytest.approx(sorted(rings[tile]))


def test_painting_left_of_the_board_slides_the_placed_pieces_with_it(operations):
    edit(operations, "tiling", "clear")
    edit(operations, "tiling", "hint")
    ((piece, cells),) = operations.workspaces["tiling"].scene().placed
    edit(operations, "tiling", "paint", cells=[[-1, 2]], on=True)
    slid = tuple((x + 1, y) for x, y in cells)
    assert operations.workspaces["tiling"].scene().placed == ((piece, slid),)


def test_kempe_chains_take_over_from_slow_backtracking(operations, monkeypatch):
    monkeypatch.setattr(live, "BACKTRACKING_SECONDS", 1e-9)
    (note,) = edit(operations, "map", "set", changes={"method": "index"})["update"]["notes"]
    assert note.endswith("Kempe chains took over.")
    assert operations.workspaces["map"].coloring.proper


def test_long_work_comes_in_slices_and_can_be_cancelled():
    jobs = Jobs(slice_seconds=0)
    scene = {"fourfold": 1, "type": "polyominoes", "n": 12}
    assert "result" in jobs.handle({"job": 1, "operation": "load", "arguments": {"scene": scene}})
    start = {"job": 2, "operation": "answer", "arguments": {"tab": "polyominoes"}}
    assert jobs.handle(start)["progress"]["task"] == "Growing shapes"
    assert "progress" in jobs.handle({"job": 2, "operation": "more"})
    jobs.handle({"job": 2, "operation": "cancel"})
    assert not jobs.running


def test_pins_hold_through_clicks_and_drags_or_are_given_up(operations):
    rng, maps = Random(2), operations.workspaces["map"]
    for _ in range(120):
        region = {"region": rng.randrange(len(maps.coloring.colors))}
        move = {"index": rng.randrange(400), "x": rng.uniform(0, 1e4), "y": rng.uniform(0, 1e4)}
        pin = region | {"color": rng.randrange(4)}
        kind, arguments = rng.choice([("pin", pin), ("paint", region), ("move", move)])
        edit(operations, "map", kind, **arguments)
        assert check_coloring(maps.loaded.graph, maps.coloring.colors).proper
        assert maps.coloring.constraints.allow(maps.coloring.colors)
        assert max(maps.coloring.colors) < 4
    assert maps.coloring.constraints.pins


def test_a_pin_that_clashes_is_refused_with_the_pins_to_blame(operations):
    neighbor = operations.workspaces["map"].loaded.graph[0][0]
    edit(operations, "map", "pin", region=0, color=1)
    reply = edit(operations, "map", "pin", region=neighbor, color=1)
    assert (reply["changed"], reply["update"]["witness"]) == ({}, (0, neighbor))


def test_relaxing_moves_the_sites_and_keeps_the_map_proper(operations):
    maps = operations.workspaces["map"]
    assert "sites" in edit(operations, "map", "relax")["changed"]
    assert check_coloring(maps.loaded.graph, maps.coloring.colors).proper


def test_paging_meets_every_tiling_once(operations):
    edit(operations, "tiling", "preset", name="pentominoes-3x20", day="01-01")
    seen = []
    for by in [0] + [1] * 7:
        placed = edit(operations, "tiling", "page", by=by)["changed"]["placed"]
        seen.append(repr(sorted(placed, key=repr)))
    assert len(set(seen)) == 8
    assert edit(operations, "tiling", "page", by=1)["changed"] == {}


def test_hints_undo_a_dead_end_and_then_solve_the_puzzle(operations):
    edit(operations, "tiling", "clear")
    cross = [piece.name for piece in operations.workspaces["tiling"].current.puzzle.pieces].index(
        "X"
    )
    cornered = [[0, 1], [1, 0], [1, 1], [1, 2], [2, 1]]
    edit(operations, "tiling", "place", piece=cross, cells=cornered, lifted=None)
    verdict = finish(operations.answer("tiling"))
    assert (verdict["status"], verdict["obstacle"]["cells"]) == ("impossible", ((0, 0),))
    assert edit(operations, "tiling", "hint")["changed"] == {"placed": []}
    for _ in range(12):
        edit(operations, "tiling", "hint")
    assert finish(operations.answer("tiling"))["sentence"] == "Solved!"


def test_by_hand_clashes_are_shown_and_help_gets_past_them(operations):
    maps = operations.workspaces["map"]
    neighbor = maps.loaded.graph[0][0]
    edit(operations, "map", "pin", region=0, color=2)
    assert edit(operations, "map", "exercise")["changed"]["colors"] == [2] + [-1] * 39
    edit(operations, "map", "put", region=neighbor, color=2)
    assert finish(operations.answer("map"))["clashes"] == ((0, neighbor),)
    assert edit(operations, "map", "hint")["update"]["witness"] == [neighbor]
    edit(operations, "map", "put", region=neighbor, color=2)
    for _ in range(5):
        edit(operations, "map", "hint")
    assert finish(operations.answer("map"))["sentence"] == "6 of 40 tiles colored, with no clash."
    edit(operations, "map", "put", region=neighbor, color=2)
    assert edit(operations, "map", "finish")["changed"]["colors"][0] == 2
    assert finish(operations.answer("map"))["sentence"].startswith("Done!")
