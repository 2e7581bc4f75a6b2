"""A restless user, who does not wait for answers, cannot break a scene or lose the way back."""

import json
from random import Random

import pytest

from fourfold.core import finish
from fourfold.core.scene import document_of
from fourfold.maps.check import check_coloring
from fourfold.problems import parse
from fourfold.service.operations import Operations

TABS = ["Empty square", "Map", "Polyominoes", "Tiling"]
KEYS = ["Delete", "Enter", "Escape", "ArrowLeft", "ArrowUp", "ArrowRight", *"rfhxn.,"]
GRID_KEYS = [*KEYS, "PageUp", "PageDown", "Shift+ArrowLeft", *"]]]edakug"]
BUTTONS = ".panel button:enabled:visible:not(.panel-end *), .bar button:enabled:visible"
GESTURES = 40
LEAST_EDITS = 20  # of those gestures, on all tabs together


class Restless:
    def __init__(self, page, seed, keys=KEYS, regret=0.3):
        self.page, self.random, self.keys, self.regret = page, Random(seed), keys, regret

    def spot(self):
        box = self.page.locator("#stage").bounding_box()
        across, down = self.random.uniform(0.25, 0.75), self.random.uniform(0.2, 0.8)
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def click(self):
        self.page.mouse.click(*self.spot(), click_count=self.random.choice([1, 1, 2]))

    def drag(self):
        self.page.mouse.move(*self.spot())
        self.page.mouse.down()
        self.page.mouse.move(*self.spot(), steps=3)
        if self.random.random() < self.regret:
            self.page.keyboard.press("Control+z")
            self.page.mouse.move(*self.spot())
        self.page.mouse.up()

    def key(self):
        self.page.locator("#stage").press(self.random.choice(self.keys))

    def button(self):
        """By position, since the button may be gone or disabled when the click lands."""
        centers = self.page.locator(BUTTONS).evaluate_all(
            """all => all.map(button => button.getBoundingClientRect())
                .map(box => [box.x + box.width / 2, box.y + box.height / 2])"""
        )
        self.page.mouse.click(*self.random.choice(centers))

    def travel(self):
        self.page.keyboard.press(self.random.choice(["Control+z", "Control+y"]))

    def tab(self, name=None):
        self.page.get_by_role("tab", name=name or self.random.choice(TABS)).click()

    def act(self, home):
        if self.random.random() < 0.1:
            self.tab()
            self.click()
            self.tab(home)
        self.random.choice([self.click, self.drag, self.key, self.button] * 2 + [self.travel])()


def scenes_of(user):
    """Every tab's scene, less the player's place, which is no step of history."""
    scenes = []
    for tab in TABS:
        user.page.get_by_role("tab", name=tab).click()
        scenes.append(json.loads(user.download("Save")))
    return [{name: to for name, to in s.items() if name != "player"} for s in scenes]


def assert_valid(document):
    scene = parse(document)
    finish(Operations().load(document_of(scene)))
    if scene.type == "map" and scene.colors and not scene.by_hand:
        built, colors, _ = finish(scene.load())
        assert not check_coloring(built.graph, colors).clashes


def settle(user):
    """Some gestures start a search that would take minutes."""
    user.page.locator("body[data-state=ready], .waiting").first.wait_for(state="attached")
    while user.page.locator("body[data-state=busy]").count():
        user.page.keyboard.press("Escape")
        user.page.wait_for_timeout(50)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_random_gestures_leave_valid_scenes_and_can_be_undone(visit, seed):
    user = visit()
    page, restarts = user.page, []
    page.on("worker", restarts.append)
    start, restless = scenes_of(user), Restless(page, seed)
    for tab in TABS:
        restless.tab(tab)
        for _ in range(GESTURES):
            restless.act(tab)
            if restless.random.random() < 0.3:
                page.wait_for_timeout(30)
    restless.tab(TABS[0])
    settle(user)
    end = scenes_of(user)
    assert end != start
    for document in end:
        assert_valid(document)
    settle(user)
    edits = 0
    while user.button("Undo").is_enabled():
        page.keyboard.press("Control+z")
        settle(user)
        edits += 1
    assert edits >= LEAST_EDITS
    assert scenes_of(user) == start
    assert all(worker.url.startswith("blob:null/") for worker in restarts)  # a student's, that is


@pytest.mark.parametrize("grid", ["hex", "triangle", "cube", "king"])
def test_random_gestures_on_every_grid(visit, grid):
    user = visit()
    user.tab("Tiling")
    user.field("Paint the board").check()
    user.choose("Grid", grid)
    start, restless = user.scene(), Restless(user.page, grid, GRID_KEYS, regret=0)
    for tool in ("Move pieces", "Paint the board", "Move pieces"):
        user.field(tool).check()
        for _ in range(GESTURES // 3):
            restless.random.choice([restless.click, restless.drag, restless.key, restless.key])()
    user.page.get_by_role("tab", name="Tiling").focus()
    settle(user)
    end = user.scene()
    assert (end["grid"], end != start) == (grid, True)
    assert_valid(end)
    assert not user.page.get_by_role("alert").count()
    while user.button("Undo").is_enabled():
        user.page.keyboard.press("Control+z")
        settle(user)
    user.press("Redo")
    assert user.scene() == start
