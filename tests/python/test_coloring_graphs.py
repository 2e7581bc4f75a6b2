"""Graphs that are not planar get a good coloring soon, with true bounds."""

from itertools import combinations
from random import Random

import pytest

from coloring_cases import borders_of, can_color, hidden_colors, planar_map, random_graph, record
from fourfold.core import Progress, Solved, Step, Stopped, answer_in, finish, solve
from fourfold.geometry.graphs import graph_of
from fourfold.maps.check import check_coloring
from fourfold.maps.solve import BLANK, fewest, reduction, search_coloring
from fourfold.maps.solve.exhaustive import can_be_colored


def conflicts(count, groups, size, seed=1):
    rng = Random(seed)
    pairs = [p for _ in range(groups) for p in combinations(rng.sample(range(count), size), 2)]
    return graph_of(count, pairs)


def greedy_dsatur(graph, rng):
    colors = {}
    while len(colors) < len(graph):
        seen = {r: {colors.get(o) for o in graph[r]} - {None} for r in range(len(graph))}
        blank = [r for r in seen if r not in colors]
        region = max(blank, key=lambda r: (len(seen[r]), len(graph[r]), rng.random()))
        colors[region] = min(set(range(len(graph))) - seen[region])
    return len(set(colors.values()))


@pytest.fixture
def little_effort(monkeypatch):
    monkeypatch.setattr(fewest, "SHORT_SEARCH", 30)
    monkeypatch.setattr(fewest, "QUICK_SEARCH", 3)


@pytest.mark.usefixtures("little_effort")
def test_an_undecided_search_stops_with_its_best_and_repeats():
    graph = conflicts(300, 1400, 2)
    outcome = solve(search_coloring(graph))
    assert isinstance(outcome, Stopped)
    assert check_coloring(graph, outcome.best.colors).proper
    assert outcome.best.color_count == 5
    assert 3 <= outcome.best.lower_bound <= 4
    assert solve(search_coloring(graph)) == outcome


@pytest.mark.usefixtures("little_effort")
@pytest.mark.parametrize(("count", "density"), [(60, 0.5), (100, 0.2), (80, 0.8)])
def test_greedy_dsatur_does_no_better(count, density):
    graph = random_graph(Random(count), count, density)
    found = answer_in(solve(search_coloring(graph)))
    assert check_coloring(graph, found.colors).proper
    assert found.color_count <= min(greedy_dsatur(graph, Random(seed)) for seed in range(3))


@pytest.mark.usefixtures("little_effort")
@pytest.mark.parametrize("pins", [{}, {0: 7, 1: 2}])
def test_the_steps_lead_to_the_improved_coloring(pins):
    graph = random_graph(Random(2), 70, 0.5)
    events, outcome = record(search_coloring(graph, pins=pins, trace=True))
    colors = [pins.get(region, BLANK) for region in range(len(graph))]
    for kind, data in (event for event in events if isinstance(event, Step)):
        if kind == "paint":
            colors[data[0]] = data[1]
        elif kind == "swap":
            for region in data[0]:
                colors[region] = data[1] + data[2] - colors[region]
        else:
            for region, old, new in data:
                assert colors[region] == old
                colors[region] = new
    assert tuple(colors) == answer_in(outcome).colors
    assert check_coloring(graph, colors).proper
    assert all(colors[region] == color for region, color in pins.items())


def test_trying_every_coloring_agrees_with_brute_force():
    rng = Random(1)
    for _ in range(150):
        graph, colors = random_graph(rng, rng.randint(0, 9), rng.random()), rng.randint(1, 5)
        assert finish(can_be_colored(graph, colors)) == can_color(graph, range(colors))


def test_a_dense_graph_soon_gets_few_colors():
    graph = random_graph(Random(1), 125, 0.5)
    search = search_coloring(graph, minimum=True)
    best = [next(search) for _ in range(150)][-1].best
    assert check_coloring(graph, best.colors).proper
    assert best.color_count <= 18


def test_hidden_colors_are_found_by_default():
    graph = hidden_colors(Random(1), 250, 5, 3300)
    found = solve(search_coloring(graph)).answer
    assert check_coloring(graph, found.colors).proper
    assert found.color_count == found.lower_bound == 5


def test_a_stop_soon_has_a_coloring_to_show():
    search = search_coloring(conflicts(300, 1400, 2))
    early = [next(search) for _ in range(100)]
    assert any(isinstance(event, Progress) and event.best for event in early)


def test_a_planar_map_gets_four_however_little_the_effort(monkeypatch):
    monkeypatch.setattr(fewest, "SHORT_SEARCH", -(10**6))
    monkeypatch.setattr(fewest, "QUICK_SEARCH", -(10**6))
    graph = planar_map(25)
    outcome = solve(search_coloring(graph))
    assert isinstance(outcome, Solved)
    assert outcome.answer.color_count == 4
    assert all(outcome.answer.colors[a] != outcome.answer.colors[b] for a, b in borders_of(graph))


@pytest.mark.parametrize("method", ["kempe", "index", "dsatur"])
def test_a_pin_to_a_fifth_color_takes_the_place_of_another(method):
    graph = graph_of(5, list(combinations(range(4), 2)))
    assert solve(search_coloring(graph, pins={4: 4}, method=method)).answer.color_count == 4


@pytest.mark.parametrize("seed", range(12))
def test_any_colors_of_a_kernel_color_the_whole_graph(seed, monkeypatch):
    monkeypatch.setattr(reduction, "KERNEL", 5)
    graph = planar_map(15, seed) if seed % 2 else conflicts(200, 35 * seed, 2, seed)
    reduced = finish(reduction.reduce_map(graph))
    assert len(reduced.kernel) < len(graph) or seed % 2 == 0
    assert all(region not in others for region, others in enumerate(reduced.kernel))
    kernel = solve(search_coloring(reduced.kernel, colors=4, seed=seed))
    colors = reduced.colors(kernel.answer.colors)
    assert check_coloring(graph, colors).proper
    assert max(colors) < 4


def test_a_large_map_is_painted_region_by_region_in_four_even_colors(monkeypatch):
    monkeypatch.setattr(fewest, "LARGE", 100)
    graph = planar_map(40)
    events, outcome = record(search_coloring(graph, trace=True))
    painted = dict(event.data for event in events if isinstance(event, Step))
    assert painted == dict(enumerate(outcome.answer.colors))
    assert check_coloring(graph, outcome.answer.colors).proper
    assert outcome.answer.lower_bound == 4
    assert all(300 < outcome.answer.colors.count(color) < 500 for color in range(4))


def test_a_large_graph_whose_kernel_needs_five_is_colored_whole(monkeypatch):
    monkeypatch.setattr(fewest, "LARGE", 100)
    graph = graph_of(905, [*borders_of(planar_map(30)), *combinations(range(900, 905), 2)])
    assert solve(search_coloring(graph, colors=4)).witness.regions == tuple(range(900, 905))
