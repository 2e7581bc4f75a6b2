"""Whole-map coloring, judged by brute force and the checker."""

from itertools import combinations, islice
from random import Random

import pytest

from coloring_cases import (
    assert_too_few,
    borders_of,
    can_color,
    complete,
    fewest_colors,
    mycielski,
    planar_map,
    random_graph,
    random_pins,
    record,
    ring,
    wheel,
)
from fourfold.core import Impossible, InputError, Progress, Step, Stopped, limits, solve
from fourfold.geometry.graphs import graph_of
from fourfold.maps import classic
from fourfold.maps.check import check_coloring
from fourfold.maps.solve import BLANK, METHODS, search_coloring

BACKTRACKING = [name for name in METHODS if name != "kempe"]


def search(graph, **options):
    return search_coloring(graph, xs=[-region for region in range(len(graph))], **options)


def color(graph, **options):
    answer = solve(search(graph, **options)).answer
    assert check_coloring(graph, answer.colors).proper
    assert all(answer.colors[region] == pin for region, pin in options.get("pins", {}).items())
    return answer


def small_cases(count, seed=0):
    rng = Random(seed)
    for _ in range(count):
        graph = random_graph(rng, rng.randrange(9), rng.uniform(0.1, 0.9))
        size = rng.randint(1, 5)
        yield graph, size, random_pins(rng, graph, size, rng.choice([0, 0, 2, 5])), rng.randrange(9)


@pytest.mark.parametrize("method", METHODS)
def test_so_many_colors_do_exactly_when_brute_force_says(method):
    for graph, size, pins, seed in small_cases(150):
        options = {"colors": size, "pins": pins, "method": method, "seed": seed}
        if can_color(graph, range(size), pins):
            assert set(color(graph, **options).colors) <= set(range(size))
            continue
        witness = solve(search(graph, **options)).witness
        assert_too_few(graph, witness, size, pins)
        for spared in witness.regions if witness.kind == "pins" else ():
            rest = {region: pins[region] for region in witness.regions if region != spared}
            assert can_color(graph, range(size), rest)


@pytest.mark.parametrize("method", METHODS)
def test_the_minimum_agrees_with_brute_force(method):
    for graph, _, pins, seed in small_cases(100):
        answer = color(graph, minimum=True, pins=pins, method=method, seed=seed)
        assert answer.color_count == answer.lower_bound == fewest_colors(graph, pins)
        assert pins or set(answer.colors) == set(range(answer.color_count))
        if answer.lower_bound > 1:
            assert_too_few(graph, answer.witness, answer.lower_bound - 1, pins)


@pytest.mark.parametrize("method", METHODS)
def test_more_than_four_only_where_four_cannot_do(method):
    for graph, _, pins, seed in small_cases(100, seed=1):
        answer = color(graph, pins=pins, method=method, seed=seed)
        assert answer.lower_bound <= fewest_colors(graph, pins)
        allowed = max([4, *(pin + 1 for pin in pins.values())])
        assert answer.color_count <= allowed or answer.lower_bound > allowed


@pytest.mark.parametrize(
    ("graph", "fewest", "kind"),
    [
        (ring(8), 2, "clique"),
        (ring(9), 3, "odd cycle"),
        (wheel(6), 3, "clique"),
        (wheel(7), 4, "odd wheel"),
        (complete(40), 40, "clique"),
        (mycielski(ring(5)), 4, "search"),
        (mycielski(mycielski(ring(5))), 5, "search"),
    ],
)
def test_each_kind_of_witness(graph, fewest, kind):
    answer = color(graph, minimum=True)
    assert (answer.color_count, answer.lower_bound, answer.witness.kind) == (fewest, fewest, kind)
    assert solve(search(graph, minimum=True, colors=fewest - 1)).witness.kind == kind


@pytest.mark.parametrize("seed", range(8))
def test_a_planar_map_takes_four_colors(seed):
    answer = color(planar_map(40, seed), seed=seed)
    assert answer.color_count == answer.lower_bound == 4


@pytest.mark.parametrize("share", [0.05, 0.15, 0.4])
def test_a_heavily_pinned_map_is_solved(share):
    graph = planar_map(30)
    known = color(graph, seed=9).colors
    pinned = Random(1).sample(range(len(graph)), int(share * len(graph)))
    color(graph, colors=4, pins={region: known[region] for region in pinned})


def test_a_small_obstruction_in_a_large_map_is_found():
    graph, five = planar_map(70), (100, 900, 2000, 3100, 4400)
    graph = graph_of(len(graph), [*borders_of(graph), *combinations(five, 2)])
    assert solve(search(graph, colors=4)).witness.regions == five
    answer = color(graph)
    assert answer.color_count == answer.lower_bound == 5


def test_a_pinned_clique_is_refused_without_counting_pigeons():
    assert solve(search(complete(90), colors=89, pins={5: 1})).witness.kind == "clique"


def test_pins_far_apart_can_clash():
    outcome = solve(search(ring(400), colors=2, pins={0: 0, 201: 0}))
    assert (outcome.witness.kind, outcome.witness.regions) == ("pins", (0, 201))


def test_neighbors_pinned_alike_are_impossible_with_any_number_of_colors():
    outcome = solve(search(ring(5), pins={3: 1, 0: 2, 2: 1}))
    assert isinstance(outcome, Impossible)
    assert outcome.witness.regions == (2, 3)


def test_a_seed_gives_one_coloring_and_another_seed_another():
    graph = planar_map(12)
    first, again, other = (color(graph, seed=seed).colors for seed in (1, 1, 2))
    assert first == again
    assert len(set(zip(first, other))) > 4, "only the names of the colors differ"


def test_progress_carries_both_bounds():
    graph = mycielski(mycielski(mycielski(ring(5))))
    events = list(islice(search(graph, minimum=True), 300))
    assert all(isinstance(event, Progress) for event in events)
    best = events[-1].best
    assert check_coloring(graph, best.colors).proper
    assert 3 <= best.lower_bound < 6 <= best.color_count


def redo(colors, step):
    match step:
        case Step("place" | "paint", (region, color, *_)):
            assert colors[region] == BLANK
            colors[region] = color
        case Step("retreat", (region, color, _)):
            assert colors[region] == color
            colors[region] = BLANK
        case Step("clash", (_, color, _, neighbor)):
            assert colors[neighbor] == color
        case Step("swap", (regions, a, b)):
            for region in regions:
                colors[region] = {a: b, b: a}[colors[region]]
        case Step("recolor", changes):
            for region, old, new in changes:
                assert colors[region] == old
                colors[region] = new


@pytest.mark.parametrize("method", BACKTRACKING)
def test_backtracking_steps_replay_to_the_answer(method):
    graph = mycielski(ring(5))
    events, outcome = record(search(graph, method=method, minimum=True))
    colors = [BLANK] * len(graph)
    for step in (event for event in events if isinstance(event, Step)):
        redo(colors, step)
        depth = len(graph) - colors.count(BLANK) - (step.kind == "place")
        assert step.data[2] == depth
    assert tuple(colors) == outcome.answer.colors


def test_kempe_steps_replay_to_the_same_answer_as_without_them():
    graph = planar_map(25)
    pins = dict(islice(enumerate(color(graph, seed=5).colors), 0, None, 7))
    events, outcome = record(search(graph, pins=pins, trace=True))
    steps = [event for event in events if isinstance(event, Step)]
    assert {step.kind for step in steps} == {"paint", "swap", "recolor"}
    colors = [pins.get(region, BLANK) for region in range(len(graph))]
    for step in steps:
        redo(colors, step)
    assert tuple(colors) == outcome.answer.colors == color(graph, pins=pins).colors


@pytest.mark.parametrize("method", BACKTRACKING)
def test_backtracking_stops_at_its_limit(method, monkeypatch):
    monkeypatch.setattr(limits, "PLACEMENTS", 50)
    events, outcome = record(search(planar_map(9), method=method, minimum=True))
    assert isinstance(outcome, Stopped)
    assert "50 placements" in outcome.reason
    assert outcome.best.lower_bound == 4
    assert sum(isinstance(event, Step) and event.kind == "place" for event in events) == 50


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"colors": 0}, "number of colors"),
        ({"colors": 2.5}, "number of colors"),
        ({"method": "magic"}, "kempe, index"),
        ({"method": "left-to-right"}, "positions"),
        ({"method": "left-to-right", "xs": [1.0]}, "one x for each region"),
        ({"pins": {5: 0}}, "pinned region"),
        ({"pins": {1: -1}}, "region 1"),
        ({"pins": {1: 3}, "colors": 3}, "from 0 to 2"),
        ({"seed": "x"}, "seed"),
    ],
)
def test_bad_arguments_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        search_coloring(ring(5), **options)


def test_the_checker_reports_every_fault():
    report = check_coloring(ring(6), [2, 2, BLANK, BLANK, 0, 2])
    assert (report.clashes, report.blanks) == (((0, 1), (0, 5)), (2, 3))
    assert (report.colors_used, report.proper) == ((0, 2), False)
    with pytest.raises(InputError, match="6, not 2"):
        check_coloring(ring(6), [0, 1])


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_the_textbook_solution_agrees(count):
    rng, verdicts = Random(count), set()
    for _ in range(60):
        graph = random_graph(rng, rng.randrange(9), rng.random())
        colors = classic.color_map(graph, count)
        outcome = solve(search_coloring(graph, colors=count))
        assert (colors is None) == isinstance(outcome, Impossible)
        if colors is not None:
            assert check_coloring(graph, colors).proper
            watched = solve(search_coloring(graph, colors=count, method="index"))
            assert list(watched.answer.colors) == colors
        verdicts.add(colors is None)
    assert verdicts == {True, False}
