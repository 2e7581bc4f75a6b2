"""The searches behind the swaps, each on its own, since swaps settle most maps before them."""

from random import Random

import pytest

from coloring_cases import random_graph
from fourfold.core import finish
from fourfold.maps.check import check_coloring
from fourfold.maps.solve import BLANK, learning
from fourfold.maps.solve.exact import decide
from fourfold.maps.solve.graph import ListColoring
from fourfold.maps.solve.tabu import tabu_search


def puzzles(count, seed=0):
    """Random puzzles, about as often solvable as not."""
    rng = Random(seed)
    for _ in range(count):
        regions, size = rng.randint(12, 22), rng.choice([3, 4])
        graph = random_graph(rng, regions, {3: 4.0, 4: 7.0}[size] / regions)
        options = [list(range(size)) for _ in graph]
        for region in rng.sample(range(regions), rng.choice([0, 4])):
            options[region] = rng.sample(range(size), rng.randint(1, size))
        yield ListColoring(graph, size, options, [rng.randrange(BLANK, size) for _ in graph])


def solvable(lists, options):
    """Whether the regions that have `options` can be colored, by trying everything."""
    if not options:
        return True
    region = min(options, key=lambda r: len(options[r]))
    for color in options[region]:
        rest = {r: colors for r, colors in options.items() if r != region}
        for other in lists.graph[region]:
            if other in rest:
                rest[other] = [c for c in rest[other] if c != color]
        if solvable(lists, rest):
            return True
    return False


def assert_right(lists, decision):
    if decision.colors is None:
        assert not solvable(lists, {region: lists.options[region] for region in decision.core})
    else:
        assert check_coloring(lists.graph, decision.colors).proper
        assert all(color in options for color, options in zip(decision.colors, lists.options))


@pytest.mark.parametrize("forgetful", [False, True])
def test_clause_learning_gives_colors_or_a_true_core(forgetful, monkeypatch):
    if forgetful:
        monkeypatch.setattr(learning, "RESTART", 2)
        monkeypatch.setattr(learning, "MEMORY", 10)
    answers = set()
    for lists in puzzles(120):
        decision = finish(learning.learn(lists))
        assert_right(lists, decision)
        answers.add(decision.colors is None)
    assert answers == {False, True}


def test_peeling_and_symmetry_breaking_change_no_answer():
    for lists in puzzles(120, seed=1):
        assert_right(lists, finish(decide(lists, Random(0))))


def test_tabu_search_finds_colors_that_exist():
    for lists in puzzles(30, seed=2):
        if solvable(lists, dict(enumerate(lists.options))):
            assert_right(lists, finish(tabu_search(lists, Random(0))))
