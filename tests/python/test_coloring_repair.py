"""Local repair: right, small, local, and undone when it does not finish."""

from itertools import product
from random import Random

import pytest

from coloring_cases import can_color, complete, planar_map, random_graph, random_pins, ring
from fourfold.core import Impossible, InputError, solve
from fourfold.maps.check import check_coloring
from fourfold.maps.solve import BLANK, repair, search_coloring


def colored(graph):
    return list(solve(search_coloring(graph)).answer.colors)


def differences(before, after):
    return [region for region, (old, new) in enumerate(zip(before, after)) if old != new]


def test_any_mess_is_mended_exactly_when_brute_force_says():
    rng = Random(0)
    for seed in range(300):
        graph, size = random_graph(rng, rng.randint(1, 9), rng.uniform(0.2, 0.7)), rng.randint(1, 4)
        pins = random_pins(rng, graph, size, rng.randrange(4))
        colors = [pins.get(region, rng.randrange(BLANK, size)) for region in range(len(graph))]
        before, everywhere = colors.copy(), range(len(graph))
        outcome = solve(repair(graph, colors, everywhere, palette=size, locked=pins, seed=seed))
        assert bool(outcome) == can_color(graph, range(size), pins)
        assert differences(before, colors) == (outcome.answer if outcome else [])
        assert not outcome or check_coloring(graph, colors).proper
        assert all(colors[region] == color for region, color in pins.items())


def test_a_click_on_a_small_map_changes_the_fewest_regions():
    for seed, region in product(range(3), range(9)):
        graph = planar_map(3, seed)
        colors = colored(graph)
        colors[region] = (colors[region] + 1) % 4
        answers = [[]]
        for r in range(9):
            choices = [colors[r]] if r == region else range(4)
            earlier = [other for other in graph[r] if other < r]
            answers = [[*a, c] for a in answers for c in choices if all(a[o] != c for o in earlier)]
        fewest = min(len(differences(colors, answer)) for answer in answers)
        changed = solve(repair(graph, colors, [region], palette=4, locked=[region])).answer
        assert len(changed) == fewest


class WatchedGraph(list):
    """A graph that notes whose neighbors are asked for."""

    def __init__(self, graph):
        super().__init__(graph)
        self.asked = set()

    def __getitem__(self, region):
        self.asked.add(region)
        return super().__getitem__(region)

    def __iter__(self):
        raise AssertionError("the whole map was read")


def test_clicks_on_a_large_map_stay_local():
    plain, rng = planar_map(60), Random(0)
    graph, colors = WatchedGraph(plain), colored(plain)
    for _ in range(60):
        region = rng.randrange(len(graph))
        colors[region] = (colors[region] + 1) % 4
        graph.asked.clear()
        changed = solve(repair(graph, colors, [region], palette=4, locked={region})).answer
        assert region not in changed
        assert len(changed) < 60
        assert len(graph.asked) < 400
    assert check_coloring(plain, colors).proper


def test_one_region_moves_when_it_clashes_with_several():
    star, colors = [[1, 2, 3], [0], [0], [0]], [0, 0, 0, 0]
    assert solve(repair(star, colors, [0], palette=2)).answer == [0]


def test_blanks_and_clashes_elsewhere_are_left_alone():
    colors = [BLANK, 0, BLANK, 1, 1, 0]
    assert solve(repair(ring(6), colors, [0], palette=2)).answer == [0]
    assert colors == [1, 0, BLANK, 1, 1, 0]


def test_a_change_that_must_cross_the_map_does():
    colors = [1] + [region % 2 for region in range(1, 600)]
    assert len(solve(repair(ring(600), colors, [0], palette=2, locked=[0])).answer) == 599
    assert check_coloring(ring(600), colors).proper


def test_closing_early_restores_the_colors():
    graph = planar_map(40)
    colors = [0] * len(graph)
    search = repair(graph, colors, range(len(graph)), palette=4)
    while not any(colors):
        next(search)
    search.close()
    assert not any(colors)


def test_what_cannot_be_mended_says_why():
    colors = [0, 1, 2, 3, BLANK]
    outcome = solve(repair(complete(5), colors, [4], palette=4))
    assert isinstance(outcome, Impossible)
    assert (outcome.witness.kind, colors) == ("clique", [0, 1, 2, 3, BLANK])
    outcome = solve(repair(ring(4), [0, 0, 1, 2], [1], palette=4, locked=[0, 1]))
    assert (outcome.witness.kind, outcome.witness.regions) == ("pins", (0, 1))


@pytest.mark.parametrize(
    ("colors", "around", "palette"), [([0], [0], 4), ([0, 1, 2], [3], 4), ([0, 1, 2], [0], 0)]
)
def test_bad_arguments_are_refused(colors, around, palette):
    with pytest.raises(InputError):
        repair(ring(3), colors, around, palette=palette)
