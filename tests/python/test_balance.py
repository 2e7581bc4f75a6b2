from random import Random

import pytest

from fourfold import generate_map
from fourfold.core import finish, solve
from fourfold.geometry.graphs import graph_of
from fourfold.maps.check import check_coloring
from fourfold.maps.solve import search_coloring
from fourfold.maps.solve.balance import search_balance, shares


def colored_map(tiles, seed):
    graph = [list(tile.neighbors) for tile in generate_map(tiles, seed=seed)]
    return graph, list(solve(search_coloring(graph)).answer.colors)


def spread(colors, palette, weights=None):
    totals = shares(colors, palette, weights)
    return max(totals) - min(totals)


@pytest.mark.parametrize("palette", [4, 5, 9])
@pytest.mark.parametrize("seed", range(4))
def test_counts_come_within_one(palette, seed):
    graph, colors = colored_map(150 + seed, seed)
    balanced = finish(search_balance(graph, colors, palette=palette, seed=seed))
    assert check_coloring(graph, balanced).proper
    assert spread(balanced, palette) <= 1


def test_weights_are_evened_out_around_locked_regions():
    graph, colors = colored_map(300, 1)
    rng = Random(1)
    weights = [rng.expovariate(1) for _ in graph]
    locked = range(0, 300, 20)
    balanced = finish(search_balance(graph, colors, palette=4, weights=weights, locked=locked))
    assert check_coloring(graph, balanced).proper
    assert all(balanced[region] == colors[region] for region in locked)
    assert spread(balanced, 4, weights) <= sum(weights) / 1000


def test_the_best_so_far_is_proper_and_only_improves():
    graph, colors = colored_map(200, 2)
    before = colors.copy()
    bests = [event.best for event in search_balance(graph, colors, palette=5) if event.best]
    assert all(check_coloring(graph, best).proper for best in bests)
    spreads = [spread(best, 5) for best in bests]
    assert spreads == sorted(spreads, reverse=True)
    assert colors == before


def test_a_star_ends_with_the_best_there_is():
    star = graph_of(31, [(0, leaf) for leaf in range(1, 31)])
    balanced = finish(search_balance(star, [0] + [1] * 30, palette=4))
    assert sorted(shares(balanced, 4)) == [1, 10, 10, 10]


def test_nothing_to_balance():
    assert finish(search_balance([], [], palette=4)) == []
    assert finish(search_balance([[], []], [0, 0], palette=1)) == [0, 0]
    assert finish(search_balance([[], []], [0, 0], palette=2, weights=[0, 0])) == [0, 0]
