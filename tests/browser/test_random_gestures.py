"""A restless user, who does not wait for answers, cannot break a scene or lose the way back."""

import json
from random import Random

import pytest

from fourfold.core import finish
from fourfold.core.scene import document_of
from fourfold.maps.check import check_coloring
from fourfold.problems import parse
from fourfold.service.operations import Operations
from test_programs import SQUARE, Student
from test_square_outline import FIJI, PLOT, geojson

TABS = ["Empty square", "Map", "Polyominoes", "Tiling"]
KEYS = ["Delete", "Enter", "Escape", "ArrowLeft", "ArrowUp", "ArrowRight", *"rfhxn.,"]
GRID_KEYS = [*KEYS, "PageUp", "PageDown", "Shift+ArrowLeft", *"]]]edakug"]
BUTTONS = ".panel button:enabled:visible:not(.panel-end *), .bar button:enabled:visible"
POINT_KEYS = [*KEYS, "Shift+ArrowDown", *"]]]i}wasdz"]
GALLERY_KEYS = [*KEYS, "ArrowDown", "Home", "End", *"ppt"]
CODE_KEYS = [*KEYS, "Tab", "Backspace", "Control+z", "Control+Enter", *"(':?vt0 "]
TREES = {
    "plane": ("x,y\n20,20\n300,100\n90,250\n150,120\n390,290\n", PLOT),
    "ground": ("lon,lat\n178.4,-17.5\n-179.5,-16.4\n179.6,-17\n179,-16.2\n", FIJI),
}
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

    def button(self, among=BUTTONS):
        """By position, since the button may be gone or disabled when the click lands."""
        centers = self.page.locator(among).evaluate_all(
            """all => all.map(button => button.getBoundingClientRect())
                .map(box => [box.x + box.width / 2, box.y + box.height / 2])"""
        )
        self.page.mouse.click(*self.random.choice(centers))

    def travel(self):
        self.page.keyboard.press(self.random.choice(["Control+z", "Control+y"]))

    def tab(self, name=None):
        self.page.get_by_role("tab", name=name or self.random.choice(TABS)).click()

    def fidget(self, times, *more):
        for _ in range(times):
            self.random.choice([self.click, self.drag, self.key, self.key, *more])()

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


def assert_undone(user, start, steps=1):
    """The scene has changed and is sound, and Undo leads back to the start, so many steps in."""
    user.page.get_by_role("tab", selected=True).focus()
    settle(user)
    end = user.scene()
    assert end != start
    assert_valid(end)
    while user.button("Undo").is_enabled():
        user.page.keyboard.press("Control+z")
        settle(user)
    for _ in range(steps):
        user.press("Redo")
    assert user.scene() == start
    return end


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
        restless.fidget(GESTURES // 3)
    user.page.get_by_role("tab", name="Tiling").focus()
    settle(user)
    assert not user.page.get_by_role("alert").count()
    assert assert_undone(user, start)["grid"] == grid


@pytest.mark.parametrize(
    ("tab", "find", "trees"),
    [
        ("Empty square", "square", "plane"),
        ("Empty square", "largest circle", "ground"),
        ("Map", None, "plane"),
        ("Map", None, "ground"),
    ],
)
def test_random_gestures_inside_an_outline(visit, tab, find, trees):
    user, (points, ring) = visit(), TREES[trees]
    user.tab(tab)
    user.open("trees.csv", points)
    with user.page.expect_file_chooser() as chooser:
        user.button("Add an outline…").click()
    file = {"name": "plot.geojson", "mimeType": "text/plain", "buffer": geojson(ring).encode()}
    chooser.value.set_files(file)
    user.button("Remove the outline").wait_for()
    if find:
        user.choose("Find", find)
    start = user.scene()
    keys = [key for key in POINT_KEYS if key not in "n.,"]  # These leave the outline.
    Restless(user.page, f"{find} {trees}", keys, regret=0).fidget(GESTURES // 2)
    assert assert_undone(user, start, 3 if find else 2)["within"] == start["within"]


@pytest.mark.parametrize("grid", ["hex", "triangle", "cube", "king"])
def test_random_gestures_in_every_gallery(visit, grid):
    user = visit()
    user.tab("Polyominoes")
    user.choose("Grid", grid)
    start, restless = user.scene(), Restless(user.page, grid, GALLERY_KEYS, regret=0)
    user.unfold("Find a shape")
    pad = user.field("The shape to find")
    for kind in ("One-sided", "Fixed"):
        restless.fidget(GESTURES // 5)
        pad.get_by_role("button").first.focus()
        for _ in range(3):
            user.page.keyboard.press(restless.random.choice(["ArrowRight", "ArrowDown"]))
            user.page.keyboard.press("Space")
        user.button("Find").click()
        user.field(kind).click()
        user.button("Erase").click()
    assert assert_undone(user, start)["grid"] == grid


def test_random_typing_stays_in_the_editor(open_page):
    student = Student(open_page())
    student.press("Small example")
    student.begin().write(SQUARE)
    start, restless = student.scene(), Restless(student.page, "editor")
    for _ in range(6):
        for _ in range(8):
            student.code.press(restless.random.choice(CODE_KEYS))
        restless.button(".program-run button")
    text = student.download("Save the program")
    assert text != SQUARE.encode()
    assert student.scene() == start
    for _ in range(8):
        restless.random.choice([restless.click, restless.drag, restless.key, restless.tab])()
        restless.tab(TABS[0])
        student.code.press("Control+Enter")
    assert student.download("Save the program") == text
    student.code.press("Escape")
    student.write(SQUARE)
    assert student.sit("Test").startswith("All ")
