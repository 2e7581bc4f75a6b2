"""One color for each owner: in the command, the library, the page's workspace and links."""

import json
import random
from itertools import combinations, pairwise, product

import pytest

from commands import answer, refusal, run
from fourfold import check_coloring, color_map
from fourfold.core import finish
from fourfold.core.scene import document_of
from fourfold.formats.link import fragment_of, unpacked
from fourfold.maps.workspace.edits import MapWorkspace
from fourfold.problems import parse, read_link

EMPIRES = {"a": "Austria", "b": "Britain", "c": "China", "d": "Denmark", "e": "Egypt"}
EMPIRES |= {".": None, "_": " "}
FIVE = "abcdeacebda"  # Along this strip each of five owners meets every other.


def strip(owners):
    features = [
        {
            "type": "Feature",
            "properties": {"name": f"Plot {x}", "Ruler": EMPIRES[owner], "code": f"Q{x}"},
            "geometry": {
                "type": "Polygon",
                "coordinates": [[[x, 0], [x + 1, 0], [x + 1, 1], [x, 1], [x, 0]]],
            },
        }
        for x, owner in enumerate(owners)
    ]
    return json.dumps({"type": "FeatureCollection", "features": features})


def colored(owners, *options):
    return answer("color", "-", "--group", "ruler", *options, stdin=strip(owners))


def tab_of(owners, **changes):
    tab = MapWorkspace()
    finish(tab.open({"strip.geojson": strip(owners).encode()}))
    finish(tab.set({"group": "Ruler", **changes}))
    return tab


@pytest.mark.parametrize("seed", range(30))
def test_the_fewest_colors_are_those_of_brute_force(seed):
    rng = random.Random(seed)
    graph = {a: [b for b in range(a + 1, 7) if rng.random() < 0.45] for a in range(7)}
    owners = {region: rng.choice([None, None, "x", "y", 0]) for region in graph}
    keys = [f"own {r}" if owners[r] is None else owners[r] for r in graph]
    holdings = list(dict.fromkeys(keys))
    pairs = [(keys[a], keys[b]) for a in graph for b in graph[a] if keys[a] != keys[b]]

    def will_do(count):
        ways = (dict(zip(holdings, way)) for way in product(range(count), repeat=len(holdings)))
        return any(all(way[a] != way[b] for a, b in pairs) for way in ways)

    found = color_map(graph, group=owners, minimum=True).answer
    assert found.color_count == found.lower_bound == next(filter(will_do, range(1, 8)))
    for a, b in combinations(graph, 2):
        if keys[a] == keys[b] or b in graph[a]:
            assert (found.colors[a] == found.colors[b]) == (keys[a] == keys[b])


def test_a_missing_or_empty_value_is_no_owner():
    colors = colored("a..__a")["colors"]
    assert colors[0] == colors[5]
    assert all(a != b for a, b in pairwise(colors))


def test_a_fifth_color_names_the_owners_that_force_it():
    found = colored(FIVE + "..")
    assert (found["status"], found["color_count"], found["lower_bound"]) == ("solved", 5, 5)
    assert sorted(found["witness"]["regions"]) == list(range(len(FIVE)))
    assert found["witness"]["owners"] == ["Austria", "Britain", "China", "Denmark", "Egypt"]
    assert "China, Denmark and Egypt all border each other" in found["witness"]["reason"]
    assert "Austria" in colored(FIVE, "--colors", 4)["reason"]


def test_an_owner_that_forces_nothing_is_not_blamed():
    graph = {0: [1, 2, 3, 4], 1: [2, 3, 4], 2: [3, 4], 3: [5], 6: []}
    found = color_map(graph, group={4: "Spain", 5: "Spain", 0: "Peru", 6: "Peru"}).answer
    assert found.witness.owners == ("Spain",)
    assert found.witness.reason.endswith("The owner that forces this is Spain.")


def test_pins_hold_for_the_whole_owner():
    assert colored("abca", "--pin", "Austria=3")["colors"][::3] == [3, 3]
    torn = colored("abca", "--pin", "0=1", "--pin", "3=2")
    assert "Plot 0 and Plot 3: two regions of one owner, 'Austria'," in torn["reason"]
    assert colored("abca", "--pin", "3=1", "--pin", "1=1")["witness"]["regions"] == [3, 1]


def test_a_balance_counts_regions_and_not_owners():
    assert colored("aaa.........", "--balance", "count")["shares"] == [3, 3, 3, 3]


def test_the_checker_allows_an_owners_own_borders_and_finds_a_split(tmp_path):
    (file := tmp_path / "strip.geojson").write_text(strip("aaba"))
    assert run("check", "color", file, "-", "--group", "Ruler", stdin="0 0 1 0").exit_code == 0
    assert list(check_coloring(file, [0, 0, 1, 2], group="Ruler").reasons()) == [
        "Plot 0 and Plot 3 have one owner, Austria, but are color 0 and color 2."
    ]
    assert "the fields are 'name', 'Ruler', 'code'" in refusal("color", file, "--group", "king")


@pytest.mark.parametrize("method", ["kempe", "index", "left-to-right"])
def test_a_trace_colors_owners(method):
    options = "--group", "Ruler", "--trace", "--method", method
    result = run("color", "-", *options, stdin=strip("abca"))
    a, b, c, d = result.stdout.split()
    assert (a == d, len({a, b, c})) == (True, 3)
    assert "so Austria takes it" in result.stderr


def test_clicks_pins_and_exercises_move_whole_owners():
    tab = tab_of("abca.b")
    for region in [*range(6)] * 2:
        before = tab.coloring.colors[region]
        finish(tab.paint(region))
        assert tab.coloring.colors[region] != before
        assert tab.coloring.report().proper
    finish(tab.pin(0, 2))
    assert "Plot 0 is pinned" in finish(tab.paint(3))["notes"][0]
    finish(tab.exercise())
    assert tab.put(1, 0)["recolored"] == [(1, 0), (5, 0)]
    assert tab.coloring.colors == [2, 0, -1, 2, -1, 0]
    finish(tab.finish())
    assert tab.answer()["sentence"].endswith("one for each owner.")


@pytest.mark.parametrize("legend", [False, True])
def test_a_link_names_owners_only_if_its_legend_does(legend):
    tab = tab_of(FIVE + ".", labels="code", legend=legend)
    link, friend = finish(fragment_of(tab.scene())), MapWorkspace()
    assert ("Austria" in unpacked(link)) == legend
    assert not any(word in unpacked(link) for word in ("Plot", "Ruler", "code"))
    finish(friend.load(read_link(link)))
    assert friend.loaded.regions.holdings == tab.loaded.regions.holdings
    assert friend.loaded.regions.names[:2] == ("Q0", "Q1")
    assert "5 colors. That is the fewest" in finish(friend.answer())["sentence"]
    assert finish(fragment_of(friend.scene())) == link
    pictures = [finish(one.export(".svg", {}))["text"] for one in (tab, friend)]
    assert pictures[0] == pictures[1]


def test_a_scene_is_format_2_only_while_it_has_owners():
    tab = tab_of("aba")
    assert parse(document_of(tab.scene())) == tab.scene()
    assert document_of(tab.scene())["fourfold"] == 2
    finish(tab.set({"group": None}))
    assert document_of(tab.scene())["fourfold"] == 1
