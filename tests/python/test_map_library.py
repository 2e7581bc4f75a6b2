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
