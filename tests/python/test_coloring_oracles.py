"""Coloring against networkx, and on SciPy's Delaunay graphs."""

from itertools import pairwise
from random import Random

import pytest

from coloring_cases import borders_of, planar_map, random_graph
from fourfold.core import finish, solve
from fourfold.geometry.graphs import graph_of
from fourfold.maps.check import check_coloring
from fourfold.maps.solve import search_coloring
from fourfold.maps.solve.bounds import large_clique, odd_cycle, odd_wheel
from fourfold.maps.solve.orders import smallest_last
from fourfold.maps.solve.planarity import is_planar

nx = pytest.importorskip("networkx")
spatial = pytest.importorskip("scipy.spatial")


def random_pairs():
    rng = Random(0)
    for _ in range(80):
        graph = random_graph(rng, rng.randint(1, 25), rng.uniform(0.02, 0.5))
        yield graph, nx.Graph(dict(enumerate(graph)))


def test_smallest_last_meets_the_degeneracy():
    for graph, theirs in random_pairs():
        place = {region: i for i, region in enumerate(finish(smallest_last(graph)))}
        earlier = [sum(place[other] < place[region] for other in graph[region]) for region in place]
        assert max(earlier) == max(nx.core_number(theirs).values())


def test_cliques_cycles_and_wheels_are_found_when_they_exist():
    for graph, theirs in random_pairs():
        order = finish(smallest_last(graph))
        clique = finish(large_clique(graph, order, goal=len(graph), beats=100))
        assert len(clique) == max(map(len, nx.find_cliques(theirs)))
        assert (finish(odd_cycle(order, graph.__getitem__)) is None) == nx.is_bipartite(theirs)
        no_wheel = all(nx.is_bipartite(theirs.subgraph(others)) for others in graph)
        assert (finish(odd_wheel(graph, order)) is None) == no_wheel


def test_the_minimum_is_never_worse_than_networkx():
    for graph, theirs in random_pairs():
        answer = solve(search_coloring(graph, minimum=True)).answer
        assert all(answer.colors[a] != answer.colors[b] for a, b in borders_of(graph))
        assert answer.color_count <= len(set(nx.greedy_color(theirs, "DSATUR").values()))


@pytest.mark.parametrize("seed", range(5))
def test_delaunay_graphs_take_four_colors(seed):
    rng = Random(seed)
    triangles = spatial.Delaunay([(rng.random(), rng.random()) for _ in range(5000)]).simplices
    sides = [side for a, b, c in triangles.tolist() for side in pairwise((a, b, c, a))]
    graph = graph_of(5000, sides)
    answer = solve(search_coloring(graph, seed=seed)).answer
    assert check_coloring(graph, answer.colors).proper
    assert answer.color_count == answer.lower_bound == 4


def test_planarity_agrees_with_networkx():
    rng, verdicts = Random(1), []
    for seed in range(400):
        side = rng.randint(3, 6)
        names = rng.sample(range(side * side), side * side)
        kept = rng.choice([0.6, 0.9, 1])
        pairs = [pair for pair in borders_of(planar_map(side, seed)) if rng.random() < kept]
        pairs += [rng.sample(names, 2) for _ in range(rng.randrange(3))]
        nearly_planar = graph_of(len(names), [(names[a], names[b]) for a, b in pairs])
        for graph in (nearly_planar, random_graph(rng, 10, 0.4)):
            verdicts.append(finish(is_planar(graph)))
            assert verdicts[-1] == nx.is_planar(nx.Graph(borders_of(graph)))
    assert 200 < sum(verdicts) < 600
