"""A drag reuses what was found for the other points. It must answer as a fresh search does."""

from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import pytest

from fourfold.core import finish
from fourfold.geometry.points import as_points
from fourfold.squares.question import ask
from fourfold.squares.scene import SquareScene
from fourfold.squares.search import search_square, shown_of
from fourfold.squares.solve import dragging
from fourfold.squares.workspace.edits import SquareWorkspace
from fourfold.squares.workspace.findings import Findings

SIDE = 12
QUESTIONS = [{}, {"rectangle": True}, {"k": 3}, {"k": 5}, {"k": 2, "height": 6}, {"k": 40}]


def spot(rng):
    return rng.randint(0, SIDE), rng.randint(0, SIDE)


def drags(findings, rng, place):
    for _ in range(3):
        index = rng.randrange(len(findings.question.points))
        for _ in range(8):
            findings = findings.after_move(index, place(rng))
            yield findings


@pytest.mark.parametrize("pixels", [False, True])
@pytest.mark.parametrize("asked", QUESTIONS, ids=str)
def test_each_step_has_the_answer_of_a_fresh_search(asked, pixels):
    for seed, count in enumerate([1, 6, 25]):
        rng = Random(seed)
        points = [spot(rng) for _ in range(count)]
        question = ask(points, window=(0, 0, SIDE, SIDE), pixels=pixels, **asked)
        for findings in drags(Findings(question), rng, spot):
            assert finish(findings.outcome()) == finish(search_square(findings.question))


@pytest.mark.parametrize("asked", [{}, {"k": 9}, {"k": 20}, {"k": 7, "height": 15}], ids=str)
@pytest.mark.parametrize("layout", ["whole", "floats", "ring", "lattice", "few"])
def test_steps_inside_the_answer_have_that_of_a_fresh_search(layout, asked):
    rng = Random(1)
    floats = np.array([(rng.uniform(0, 100), rng.uniform(0, 100)) for _ in range(2000)])
    points = {
        "whole": np.rint(floats[:150]),
        "floats": floats[:150],
        "ring": floats[np.hypot(*(floats - 50).T) > 30],
        "lattice": 10 * np.array([*np.ndindex(11, 11)]),
        "few": np.rint(floats[:3]),
    }[layout]
    findings = Findings(ask(points, window=(0, 0, 100, 100), **asked))
    favorite = shown_of(finish(search_square(findings.question.without(0))))
    for across, down in rng.sample([*product(range(11), repeat=2)], 12):
        x = favorite.x + favorite.width * Fraction(across, 10)
        findings = findings.after_move(0, (x, favorite.y + favorite.height * Fraction(down, 10)))
        assert finish(findings.outcome()) == finish(search_square(findings.question))


@pytest.mark.parametrize("k", [None, 40, 400])
def test_steps_inside_the_answer_search_only_the_points_nearby(k, monkeypatch):
    points = np.array(Random(1).choices(range(1000), k=10_000)).reshape(-1, 2)
    findings = Findings(ask(points, k, (0, 0, 1000, 1000)))
    favorite = shown_of(finish(search_square(findings.question.without(0))))
    findings = findings.after_move(0, (favorite.x + 20, favorite.y + 20))
    finish(findings.outcome())
    counts, search = [], dragging._search
    monkeypatch.setattr(
        dragging, "_search", lambda near, *rest: counts.append(len(near)) or search(near, *rest)
    )
    finish(findings.after_move(0, (favorite.x + 21, favorite.y + 23)).outcome())
    assert 0 < sum(counts) < 300


@pytest.mark.parametrize("unit", [1, Fraction(1, 10)])
@pytest.mark.parametrize("seed", range(4))
def test_each_step_shades_just_the_corners_that_fit(seed, unit):
    def place(rng):
        return tuple((7 + value) * unit for value in spot(rng))

    rng, width, height = Random(seed), 2 * unit, 3 * unit
    low, high = 7 * unit, (7 + SIDE) * unit
    points = as_points([place(rng) for _ in range(14)])
    question = ask(points, width, (low, low, high, high), height=height)
    halves = [low + Fraction(step, 2) * unit for step in range(2 * SIDE)]
    corners = [(x, y) for x, y in product(halves, halves) if max(x + width, y + height) <= high]
    floats = np.array(corners, dtype=np.float64)[:, None]
    for findings in list(drags(Findings(question), rng, place))[::4]:
        boxes, now = finish(findings.room()), list(findings.question.points)
        shaded = ((boxes[:, :2] - 1e-9 <= floats) & (floats <= boxes[:, 2:] + 1e-9)).all(axis=2)
        assert shaded.any(axis=1).tolist() == [
            not any(x < a < x + width and y < b < y + height for a, b in now) for x, y in corners
        ]


def test_a_step_that_changes_nothing_takes_no_search_and_sends_no_shading():
    workspace = SquareWorkspace()
    fence = [(x, y) for x in range(0, 301, 10) for y in range(0, 501, 10)]
    workspace.load(SquareScene(ask(fence, 50)))
    workspace.move(0, 15, 15)
    assert len(finish(workspace.answer())["room"])
    workspace.move(0, 25, 35)
    with pytest.raises(StopIteration) as end:
        next(workspace.answer())
    assert end.value.value["found"] == (300, 0, 350, 50)
    assert "room" not in end.value.value

    workspace.move(0, 320, 20)
    cancelled = workspace.answer()
    next(cancelled)
    cancelled.close()
    workspace.move(0, 25, 35)
    assert len(finish(workspace.answer())["room"])


def test_only_a_change_to_the_question_lets_go_of_the_dragged_square():
    workspace = SquareWorkspace()
    workspace.load(SquareScene(ask([(5, 5)], 20)))
    workspace.probe(40, 50)
    workspace.set({"shade": False, "y_up": True})
    assert (workspace.scene().probe, workspace.scene().shade) == ((40, 50), False)
    assert workspace.set({"pixels": True, "k": "7"})["bounds"] == (0.5, 0.5, 500.5, 500.5)
    assert (workspace.scene().probe, workspace.question.asked) == (None, (7, 7))


def test_degrees_start_over_with_the_other_options_kept():
    workspace = SquareWorkspace()
    workspace.load(SquareScene(ask([(10, 60), ("10.01", "60.01")], method="flush")))
    update = workspace.set({"degrees": True, "k": "100"})
    assert update["chart"][:2] == (10, 60)
    assert len(update["points"]) == 2
    assert (workspace.question.method, workspace.question.k) == ("flush", 100)


def test_the_shading_of_pixels_covers_the_unset_ones():
    workspace = SquareWorkspace()
    workspace.load(SquareScene(ask([(1, 1), (1, 2)], 2, (1, 1, 3, 2), pixels=True)))
    answer = finish(workspace.answer())
    assert {answer["found"], *map(tuple, answer["room"].tolist())} == {(1.5, 0.5, 3.5, 2.5)}
