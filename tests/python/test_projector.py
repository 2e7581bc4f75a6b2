"""Each tab's question, and the small example that its player offers."""

import pytest

from fourfold.core import finish
from fourfold.core.scene import document_of
from fourfold.problems import PROBLEMS
from fourfold.service.operations import Operations

MAP = "this map of 10 tiles, if neighbors must differ?"
SHAPES = "How many shapes of 4 cells are there"
COVER = "cover this 4 × 5 board with 4 pieces"


def setting(**changes):
    return {"type": "set", "changes": changes}


def after(tab, *edits):
    """The answer, once the small example has had these edits."""
    operations = Operations()
    finish(operations.load(document_of(PROBLEMS[tab].example())))
    for edit in ({"type": "small_example"}, *edits):
        finish(operations.edit(tab, edit, commit=True))
    return finish(operations.answer(tab))


@pytest.mark.parametrize(
    ("tab", "edit", "question"),
    [
        ("square", setting(k="2.5"), "Is there an empty 2.5 × 2.5 square among these 8 points?"),
        ("square", setting(height=2), "Is there an empty 4 × 2 rectangle among these 8 points?"),
        ("square", setting(k=None), "What is the largest empty square among these 8 points?"),
        ("square", {"type": "clear"}, "Is there an empty 4 × 4 square in this window?"),
        ("map", {"type": "player", "by": 3}, f"Will 4 colors do for {MAP}"),
        ("map", setting(most=3), f"Will 3 colors do for {MAP}"),
        ("map", setting(minimum=True), f"How few colors will do for {MAP}"),
        (
            "polyominoes",
            setting(kind="one-sided", max_width=2),
            f"{SHAPES} within a width of 2, if turned copies count as one?",
        ),
        ("tiling", setting(moves="fixed"), f"Is there a way to {COVER}, never turned?"),
        ("tiling", {"type": "count"}, f"How many ways are there to {COVER}?"),
        ("tiling", {"type": "clear"}, f"Can you {COVER}?"),
        ("tiling", setting(gaps=True), "Is there a way to fit 4 pieces on this 4 × 5 board?"),
        ("tiling", {"type": "pieces", "names": ""}, "Which pieces shall cover which board?"),
    ],
)
def test_the_question_follows_the_scene(tab, edit, question):
    assert after(tab, edit)["question"] == question


@pytest.mark.parametrize("tab", PROBLEMS)
def test_every_method_solves_the_small_example_in_few_steps(tab):
    for method in PROBLEMS[tab].scene().played:
        answer = after(tab, {"type": "player", "method": method, "to": 100})
        assert answer["status"] == "solved"
        assert 5 < answer["lesson"]["total"] <= 100


@pytest.mark.parametrize("tab", PROBLEMS)
def test_the_small_example_has_a_setback(tab):
    lesson = after(tab, {"type": "player", "until": "backtrack"})["lesson"]
    assert lesson["step"] < lesson["total"]


def test_the_small_example_ends_an_exercise():
    assert after("map", {"type": "exercise"}, {"type": "small_example"}) == after("map")


def test_points_of_the_small_example_stay_whole():
    on_the_edge = after("square", {"type": "add", "x": 2.3, "y": 3.1})
    assert on_the_edge["sentence"] == "A 4 × 4 square fits at (2, 1)."
