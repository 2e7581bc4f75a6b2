import json

import pytest

from drawn_maps import WHEEL, geojson
from fourfold import InputError, color_map, generate_map


class Frame:
    __geo_interface__ = json.loads(geojson(WHEEL))


def test_anything_like_geojson_is_a_map(tmp_path):
    (path := tmp_path / "wheel.geojson").write_text(geojson(WHEEL))
    for source in (Frame(), Frame.__geo_interface__, path, str(path)):
        found = color_map(source, minimum=True, pins={"Hub": 1}).answer
        assert (found.color_count, found.lower_bound, found.colors[0]) == (4, 4, 1)
        assert len(found.borders) == 10


def test_a_mapping_keeps_its_keys():
    graph = {"type": ["b"], "b": [("c", 1)], ("c", 1): ["type"]}
    assert set(color_map(graph, colors=2).witness.regions) == set(graph)
    assert len(set(color_map(graph).answer.as_dict().values())) == 3
    with pytest.raises(InputError, match="a pin names 'z'"):
        color_map(graph, pins={"z": 0})
    with pytest.raises(InputError, match="no areas"):
        color_map(graph, balance="area")


def test_a_networkx_graph_is_a_map():
    networkx = pytest.importorskip("networkx")
    assert color_map(networkx.petersen_graph(), minimum=True).answer.color_count == 3


def test_tiles_balance_to_within_one():
    shares = color_map(generate_map(300, 101, seed=2), balance="count").answer.shares
    assert sorted(shares) == [25, 25, 25, 26]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ([[0, 1, 1], [1, 0, 1], [1, 1, 0]], "adjacency matrix"),
        ([[0, 2.5], [2.5, 0]], "adjacency matrix"),
        ({"a": [0, 1], "b": [1, 0]}, "adjacency matrix"),
        ({"a": {"a": 0, "b": 1}, "b": {"a": 1, "b": 0}}, "adjacency matrix"),
        ([(0, 1), (1, 2), (2, 0)], "list of edges"),
        ([(1, 2), (2, 3), (3, 0), (0, 1)], "list of edges"),
        ([("WA", "OR")], "list of edges"),
        ([[1], [7]], "7 is no index"),
        ({"WA": "OR"}, "'WA' must have a list of neighbors"),
        ({"WA": [["OR"]]}, "'WA' must have a list of neighbors"),
    ],
)
def test_other_ways_to_write_a_graph_are_not_misread(source, cause):
    with pytest.raises(InputError, match=cause):
        color_map(source)


def test_neighbors_may_come_in_pairs_or_from_one_side():
    assert len(color_map([(1, 3), (0, 2), (1, 3), (0, 2)]).answer.borders) == 4
    assert len(color_map([[1, 2], [2], []]).answer.borders) == 3
    assert len(color_map({1: [0, 2], 2: [1, 0]}).answer.borders) == 3
    assert len(color_map({"a": ["c", "d"], "b": ["c", "d"]}).answer.borders) == 4


def test_a_graphs_edges_or_nodes_are_no_map():
    graph = pytest.importorskip("networkx").petersen_graph()
    for view in (graph.edges, graph.nodes):
        with pytest.raises(InputError, match="not a map"):
            color_map(view)


def test_the_time_limit_is_a_number_and_covers_the_borders():
    assert color_map(Frame(), time_limit=1e-9).status == "stopped"
    with pytest.raises(InputError, match="number of seconds"):
        color_map(Frame(), time_limit="3")
