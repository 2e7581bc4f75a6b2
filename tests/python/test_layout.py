from itertools import combinations

import numpy as np
import pytest

from fourfold.core import finish
from fourfold.geometry.graphs import borders_of, graph_of
from fourfold.maps.draw.layout import search_layout


def grid(side):
    across = [(i, i + 1) for i in range(side * side) if (i + 1) % side]
    return graph_of(side * side, across + [(i, i + side) for i in range(side * side - side)])


def globe(around):
    """Two poles and two staggered rings of nodes, all in triangles."""
    edges = []
    for i in range(around):
        j = (i + 1) % around
        edges += [(i, j), (around + i, around + j), (i, around + i), (i, around + j)]
        edges += [(i, 2 * around), (around + i, 2 * around + 1)]
    return graph_of(2 * around + 2, edges)


def crossings(graph, xy):
    def side(a, b, c):
        (x, y), (u, v) = xy[b] - xy[a], xy[c] - xy[a]
        return x * v - y * u

    return sum(
        side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0
        for (a, b), (c, d) in combinations(borders_of(graph), 2)
    )


GRAPHS = {
    "one": [[]],
    "isolated": [[] for _ in range(30)],
    "path": graph_of(20, [(i, i + 1) for i in range(19)]),
    "star": graph_of(300, [(0, leaf) for leaf in range(300)]),
    "clique": graph_of(9, list(combinations(range(9), 2))),
    "pieces": graph_of(40, [(i, i + 1) for i in range(30) if i % 4]),
    "grid": grid(14),
    "globe": globe(5),
}


@pytest.mark.parametrize("name", GRAPHS)
def test_nodes_are_inside_apart_and_always_in_the_same_place(name):
    graph = GRAPHS[name]
    xy = finish(search_layout(graph))
    assert xy.shape == (len(graph), 2)
    assert ((xy >= 0) & (xy <= 1000)).all()
    gaps = np.hypot(*(xy[:, None] - xy).T) + 1000 * np.eye(len(graph))
    assert gaps.min() > 100 / len(graph) ** 0.5
    assert (xy == finish(search_layout(graph))).all()


@pytest.mark.parametrize("name", ["path", "pieces", "grid", "globe"])
def test_planar_graphs_are_untangled(name):
    assert crossings(GRAPHS[name], finish(search_layout(GRAPHS[name]))) == 0


def test_no_nodes():
    assert finish(search_layout([])).shape == (0, 2)
