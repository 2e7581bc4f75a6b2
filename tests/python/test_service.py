from random import Random

import pytest

from fourfold.maps.coloring import check_coloring
from fourfold.scene import document_of
from fourfold.search import finish
from fourfold.service.examples import example_scenes
from fourfold.service.jobs import Jobs
from fourfold.service.operations import Operations


@pytest.fixture
def operations():
    loaded = Operations()
    for scene in example_scenes():
        finish(loaded.load(document_of(scene)))
    return loaded


def edit(operations, tab, kind, **arguments):
    return finish(operations.edit(tab, {"type": kind, **arguments}, commit=True))


def test_a_commit_sends_only_what_changed(operations):
    assert edit(operations, "square", "set", k="25")["changed"] == {"k": 25}
    assert edit(operations, "square", "set", k="25.0")["changed"] == {}


def test_a_click_gives_a_tile_the_next_color_and_keeps_the_map_proper(operations):
    maps = operations.workspaces["map"]
    for region in range(40):
        before = maps.colors[region]
        edit(operations, "map", "paint", region=region)
        assert maps.colors[region] == (before + 1) % 4
        assert check_coloring(maps.map.neighbors, maps.colors).proper


@pytest.mark.parametrize("method", ["kempe", "dsatur"])
def test_recolor_always_differs(operations, method):
    edit(operations, "map", "method", method=method)
    for _ in range(5):
        assert "colors" in edit(operations, "map", "recolor")["changed"]


def test_a_click_colors_a_blank_map(operations):
    assert edit(operations, "map", "clear")["changed"] == {"colors": None}
    edit(operations, "map", "move", index=0, x=5000, y=5000)
    assert operations.committed["map"]["colors"] is None
    assert min(edit(operations, "map", "paint", region=3)["changed"]["colors"]) == 0


def test_the_differences_add_up_to_the_picture_of_the_saved_scene(operations):
    rng, maps = Random(1), operations.workspaces["map"]
    rings = {tile: maps.map.outline(tile) for tile in range(40)}
    colors = dict(enumerate(maps.colors))
    for _ in range(150):
        site = {"index": rng.randrange(len(maps.map.sites))}
        spot = {"x": rng.uniform(0, 10000), "y": rng.uniform(0, 10000)}
        kind, arguments = rng.choice([("move", site | spot), ("add", spot), ("delete", site)])
        update = edit(operations, "map", kind, **arguments)["update"]
        rings.update(update["reshaped"])
        colors.update(update["recolored"])
    reopened = Operations()
    finish(reopened.load(operations.committed["map"]))
    again = reopened.workspaces["map"]
    assert again.colors == [colors[tile] for tile in range(update["count"])]
    assert check_coloring(again.map.neighbors, again.colors).proper
    assert max(again.colors) < 4
    for tile in range(update["count"]):
        assert sorted(again.map.outline(tile)) == pytest.approx(sorted(rings[tile]))


def test_long_work_comes_in_slices_and_can_be_cancelled():
    jobs = Jobs(slice_seconds=0)
    scene = {"fourfold": 1, "type": "polyominoes", "n": 12}
    assert "result" in jobs.handle({"job": 1, "operation": "load", "arguments": {"scene": scene}})
    start = {"job": 2, "operation": "answer", "arguments": {"tab": "polyominoes"}}
    assert jobs.handle(start)["progress"]["task"] == "Growing shapes"
    assert "progress" in jobs.handle({"job": 2, "operation": "more"})
    jobs.handle({"job": 2, "operation": "cancel"})
    assert not jobs.running
