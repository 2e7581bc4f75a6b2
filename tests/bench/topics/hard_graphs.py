"""Coloring graphs that are not maps, against gcol's tabu search in equal time."""

import random

from bench.benchmark import Benchmark, Side, Target
from coloring_cases import borders_of, complete, hidden_colors, mycielski, random_graph

PEERS = ["gcol"]
SECONDS = 2
GRAPHS = {
    "125 nodes, half of all pairs": (random_graph, 125, 0.5),
    "250 nodes, half of all pairs": (random_graph, 250, 0.5),
    "500 nodes, a tenth of all pairs": (random_graph, 500, 0.1),
    "450 nodes around 5 hidden colors": (hidden_colors, 450, 5, 5700),
}


def graph_named(name):
    make, *arguments = GRAPHS[name]
    return make(random.Random(1), *arguments)


def checked(graph, colors):
    assert all(colors[a] != colors[b] for a, b in borders_of(graph))
    return f"{len({colors[node] for node in range(len(graph))})} colors"


def ours(clock, name):
    from fourfold.core import answer_in, solve
    from fourfold.maps.solve import search_coloring

    graph = graph_named(name)
    with clock:
        outcome = solve(search_coloring(graph, minimum=True), SECONDS)
    return checked(graph, answer_in(outcome).colors)


def with_gcol(clock, name):
    """It takes a number of moves and no time limit, so that is doubled until it has had as long."""
    import time

    import gcol
    import networkx

    graph, moves, seconds = graph_named(name), 5000, 0
    network = networkx.Graph(dict(enumerate(graph)))
    while seconds <= SECONDS + 0.05 and moves < 10**7:
        random.seed(1)
        moves, start = 2 * moves, time.perf_counter()
        colors = gcol.node_coloring(network, opt_alg=2, it_limit=moves)
        seconds = time.perf_counter() - start
    clock.record(seconds, None)
    return checked(graph, colors)


def our_proof(clock):
    from fourfold.core import solve
    from fourfold.maps.solve import search_coloring

    graph = mycielski(mycielski(mycielski(mycielski(complete(2)))))
    with clock:
        found = solve(search_coloring(graph, minimum=True)).answer
    assert found.lower_bound == 6
    return checked(graph, found.colors)


def color_count(result):
    return int(result.note.split()[0])


NO_MORE = Target("no more colors", lambda ours, peer: color_count(ours) <= color_count(peer))
BENCHMARKS = [
    *(
        Benchmark(f"Color {name}", Side(ours, name), "gcol", Side(with_gcol, name), [NO_MORE], 1)
        for name in GRAPHS
    ),
    Benchmark("Prove that myciel5 needs 6 colors", Side(our_proof), runs=1),
]
