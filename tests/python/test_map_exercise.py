"""The Map tab's exercises, its messages, and checking what a scene shows."""

from random import Random

import numpy as np
import pytest

from fourfold.core import InputError, finish
from fourfold.core.scene import document_of
from fourfold.formats.jsontext import compact_json
from fourfold.geometry.outlines import Outlines
from fourfold.maps.coloring import palette_of
from fourfold.maps.draw.layout import drawn, drawn_inferred
from fourfold.maps.regions import Inferred, Map
from fourfold.maps.scene import Constraints
from fourfold.problems import PROBLEMS
from fourfold.service.operations import Operations


class Tab:
    def __init__(self, name):
        self.name, self.operations = name, Operations()
        (scene,) = (
            scene for scene in (one.example() for one in PROBLEMS.values()) if scene.type == name
        )
        self.load(document_of(scene))
        self.workspace = self.operations.workspaces[name]

    def load(self, document):
        finish(self.operations.load(document))

    def edit(self, kind, **arguments):
        return finish(self.operations.edit(self.name, {"type": kind, **arguments}, True))["update"]

    def open(self, name, text):
        finish(self.operations.open(self.name, [(name, np.frombuffer(text.encode(), np.uint8))]))

    def answer(self):
        return finish(self.operations.answer(self.name))

    def document(self):
        return document_of(self.workspace.scene())

    def link(self):
        return f"https://example.org/#{finish(self.operations.link(self.document()))['fragment']}"

    def check(self, text=""):
        report = finish(self.operations.check(self.name, np.frombuffer(text.encode(), np.uint8)))
        return " ".join([report["sentence"], *report["reasons"]])


@pytest.fixture
def tab():
    return Tab("map")


def test_a_pin_outlasts_a_lower_limit_also_in_a_link(tab):
    tab.open("strip.txt", "100 100\n200 100\n300 100\n")
    tab.edit("pin", region=1, color=3)
    tab.edit("set", changes={"most": 3})
    friend = Tab("map")
    friend.load(tab.document())
    for answer in (tab.answer(), friend.answer()):
        assert (answer["status"], answer["witness"]) == ("impossible", (1,))
        assert answer["notes"][0].startswith("Tile 1: a pin holds color 3, but only the first 3")
    tab.edit("pin", region=1, color=3)
    assert tab.answer()["status"] == "solved"
    assert max(tab.document()["colors"]) < 3


@pytest.mark.parametrize(
    ("kind", "arguments"),
    [
        *((kind, {}) for kind in ("clear", "relax", "recolor", "unpin_all")),
        ("set", {"changes": {"minimum": True}}),
        ("set", {"changes": {"adjacency": "corner"}}),
        ("layer", {"name": "states"}),
        ("paint", {"region": 1}),
        ("pin", {"region": 0, "color": 0}),
        ("move", {"index": 0, "x": 1, "y": 1}),
        ("delete", {"index": 0}),
        ("atlas", {"name": "us-states"}),
    ],
)
@pytest.mark.slow
def test_an_exercise_refuses_what_would_spoil_it(tab, kind, arguments):
    tab.edit("exercise")
    with pytest.raises(InputError, match="Leave exercise"):
        tab.edit(kind, **arguments)


def test_an_exercise_may_change_its_looks(tab):
    tab.edit("exercise")
    update = tab.edit("set", changes={"palette": "gray", "links": True, "y_up": True})
    assert (update["color_names"][0], update["links"], update["up"]) == ("light gray", True, True)
    assert tab.document().items() >= {"palette": "gray", "y_up": True, "by_hand": True}.items()


def test_an_exercise_whose_pins_were_blanked_gets_them_back(tab):
    tab.load(tab.document() | {"by_hand": True, "colors": None, "pins": [[3, 2]]})
    assert tab.document()["colors"][3] == 2


def test_saved_colors_that_clash_are_shown_and_recolor_cures_them(tab):
    tab.load(tab.document() | {"colors": [0] * 40})
    assert (0, min(tab.workspace.loaded.graph[0])) in tab.answer()["clashes"]
    tab.edit("recolor")
    assert tab.answer()["status"] == "solved"


def test_following_the_hints_finishes_an_exercise_and_never_touches_a_pin(tab):
    rng, colors, pinned = Random(4), tab.document()["colors"], range(0, 40, 4)
    for region in pinned:
        tab.edit("pin", region=region, color=colors[region])
    tab.edit("exercise")
    for region in range(1, 40, 2):
        tab.edit("put", region=region, color=rng.randrange(4))
    for _ in range(80):
        told = tab.edit("hint")
        assert not set(told.get("witness", ())) & set(pinned)
        if "Change" in "".join(told.get("notes", ())):
            blamed = told["witness"][0]
            tab.edit("put", region=blamed, color=tab.document()["colors"][blamed])
    assert tab.check().startswith("Right")


def test_a_hint_says_when_the_exercise_itself_cannot_be_done(tab):
    tab.edit("set", changes={"most": 2})
    tab.edit("exercise")
    assert len(tab.edit("hint")["fills"]) == 2
    assert tab.edit("hint")["notes"][0] == "This exercise has no solution."


def test_a_link_or_a_saved_scene_is_checked_by_the_rules_in_view(tab):
    far = next(r for r in range(1, 40) if r not in tab.workspace.loaded.graph[0])
    student = Tab("map")
    tab.edit("pin", region=0, color=1)
    tab.edit("pin", region=far, color=1)
    student.edit("pin", region=0, color=1)
    student.edit("pin", region=far, color=2)
    assert "are pinned to one color, but differ" in tab.check(student.link())
    assert student.check("".join(compact_json(student.document()))).startswith("Right")
    student.edit("generate", points="40", tiles="", seed="1")
    assert "another problem: its map is not the one in view" in tab.check(student.link())
    assert "it belongs on the Tiling tab" in tab.check(Tab("tiling").link())
    assert "cut off" in tab.check(student.link()[:-30])


def test_a_dragged_square_is_checked():
    square, student = Tab("square"), Tab("square")
    assert "drag the square" in square.check()
    x, y = square.document()["points"][0].tolist()
    student.load(square.document() | {"probe": [x - 1, y - 1], "method": "flush"})
    assert square.check(student.link()) == student.check()
    assert student.check().startswith("Wrong")
    student.edit("set", changes={"k": "3"})
    assert "another problem" in square.check(student.link())


def test_pieces_placed_by_hand_are_checked():
    tiling, teacher = Tab("tiling"), Tab("tiling")
    tiling.edit("clear")
    assert "No piece is on the board" in tiling.check()
    tiling.edit("hint")
    assert tiling.check().startswith("Wrong")
    for _ in range(11):
        tiling.edit("hint")
    assert tiling.check().startswith("Right")
    assert teacher.check(tiling.link()).startswith("Right")


def test_another_file_keeps_the_settings_and_drops_the_pins(tab):
    tab.edit("set", changes={"most": 5, "balance": "area", "method": "dsatur"})
    tab.edit("pin", region=0, color=1)
    tab.open("sites.txt", "1 1\n5 5\n9 1\n")
    assert tab.workspace.coloring.constraints == Constraints(
        most=5, balance="area", method="dsatur"
    )
    tab.open("pair.col", "p edge 2 1\ne 1 2\n")
    assert tab.workspace.coloring.constraints == Constraints(most=5, method="dsatur")


def test_a_graph_that_stays_undecided_shows_its_best_coloring(tab):
    rng = Random(1)
    edges = [rng.sample(range(1, 301), 2) for _ in range(1350)]
    tab.open("hard.col", "p edge 300 1350\n" + "".join(f"e {a} {b}\n" for a, b in edges))
    verdict = tab.workspace.coloring.outcome
    tab.edit("paint", region=0)
    answer = tab.answer()
    assert answer["status"] == "stopped"
    assert answer["sentence"].startswith("300 nodes in 5 colors. The fewest possible is between")
    assert tab.workspace.coloring.outcome is verdict


def test_a_pin_to_a_high_color_leaves_four_to_balance():
    assert palette_of([4, 0, 1], Constraints(pins={0: 4})) == [0, 1, 2, 4]


def test_an_inferred_border_is_projected_with_its_map():
    west = np.array([[10, 50], [11, 50], [11, 51], [10, 51.0]])
    outlines, border = Outlines.of([[west], [np.add(west, [1, 0])]]), Inferred(0, 1, 10, 50)
    regions = Map([[1], [0]], outlines, projection="auto", inferred=(border,))
    assert drawn_inferred(regions)[0][2:] == pytest.approx(finish(drawn(regions)).xy[0])
