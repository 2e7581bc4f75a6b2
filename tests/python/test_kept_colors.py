"""Earlier colors are kept from any file, and as few change as brute force can manage."""

import json
import pickle
import random
import re
from itertools import combinations, product

import numpy as np
import pytest

from commands import answer, refusal, run
from drawn_maps import WHEEL, geojson
from fourfold import check_coloring, color_map, generate_map
from fourfold.formats.files import read_asset
from fourfold.maps.solve import elimination


def fewest_changes(graph, earlier, most, pins, owners):
    """Over every coloring in at most so many of six colors, or None if there is none."""
    ways = np.array([*product(range(6), repeat=len(graph))], dtype=np.int8)
    fits = sum((ways == color).any(axis=1).astype(int) for color in range(6)) <= most
    for a, b in combinations(graph, 2):
        if owners[a] and owners[a] == owners[b]:
            fits &= ways[:, a] == ways[:, b]
        elif b in graph[a]:
            fits &= ways[:, a] != ways[:, b]
    for region, color in pins.items():
        fits &= ways[:, region] == color
    changes = sum((ways[fits, r] != c).astype(int) for r, c in enumerate(earlier) if c is not None)
    return int(changes.min()) if fits.any() else None


@pytest.mark.parametrize("seed", range(60))
def test_no_coloring_has_fewer_changes(seed):
    rng = random.Random(seed)
    graph = {a: [b for b in range(a + 1, 6) if rng.random() < 0.6] for a in range(6)}
    earlier = [0, *(rng.choice([None, 0, 0, 1, 1, 2, 3, 4]) for _ in range(5))]
    most, owners = rng.choice([3, 4]), [rng.choice(["", "", "", "a", "b"]) for _ in graph]
    pins = {rng.randrange(6): rng.randrange(most) for _ in range(rng.randrange(3))}
    outcome = color_map(graph, colors=most, pins=pins, group=owners, keep=earlier)
    least = fewest_changes(graph, earlier, most, pins, owners)
    assert bool(outcome) == (least is not None)
    if outcome:
        found = outcome.answer
        assert check_coloring(graph, found.colors, colors=most, group=owners)
        assert all(found.colors[region] == color for region, color in pins.items())
        assert found.changed == [r for r in graph if earlier[r] not in (None, found.colors[r])]
        assert (len(found.changed), found.fewest_changes) == (least, True)


def test_a_patch_too_wide_to_solve_is_polished_and_claims_no_proof(monkeypatch):
    tiles, rng = generate_map(60, seed=1), random.Random(1)
    earlier = [rng.randrange(4) for _ in tiles]
    exact = color_map(tiles, keep=earlier, pins={0: 1}).answer
    monkeypatch.setattr(elimination, "LARGEST_TABLE", 4**5)
    rough = color_map(tiles, keep=earlier, pins={0: 1}).answer
    assert (exact.fewest_changes, rough.fewest_changes, rough.colors[0]) == (True, False, 1)
    assert check_coloring(tiles, rough.colors)
    assert len(exact.changed) <= len(rough.changed) <= len(exact.changed) + 3


def test_a_balance_moves_only_new_regions():
    found = color_map({k: [] for k in range(8)}, keep={0: 0, 1: 0, 9: 1}, balance="count").answer
    assert (found.colors[:2], found.shares) == ([0, 0], [2, 2, 2, 2])


@pytest.fixture
def wheel(tmp_path):
    (tmp_path / "wheel.geojson").write_text(geojson(WHEEL))
    (tmp_path / "turned.geojson").write_text(geojson(dict(reversed(WHEEL.items()))))
    return tmp_path / "wheel.geojson"


@pytest.mark.parametrize("ending", ["geojson", "csv", "json", "svg", "fourfold", "txt"])
def test_every_file_that_we_write_can_be_kept(wheel, ending):
    earlier, colors = (
        wheel.with_name(f"1900.{ending}"),
        answer("color", wheel, "--seed", 5)["colors"],
    )
    assert run("color", wheel, "--seed", 5, "-o", earlier).exit_code == 0
    turned = ending != "txt"  # A bare list has only its order.
    kept = answer("color", wheel.with_stem("turned") if turned else wheel, "--keep", earlier)
    assert (kept["colors"], kept["changed"]) == (colors[:: -1 if turned else 1], [])


def test_row_numbers_do_not_outrank_places(wheel):
    def numbered(path):
        features = json.loads(path.read_text())["features"]
        return {"type": "FeatureCollection"} | {
            "features": [f | {"properties": {"fid": k + 1}} for k, f in enumerate(features)]
        }

    before = color_map(numbered(wheel)).answer
    after = color_map(numbered(wheel.with_stem("turned")), keep=pickle.loads(pickle.dumps(before)))
    assert after.answer.colors == before.colors[::-1]
    assert "Matched 6 by place." in after.answer.notes


def test_a_country_keeps_its_color_when_small_ones_break_away():
    before = color_map(json.loads(geojson({"Italy": (0, 0, 9, 1)})), pins={0: 2}).answer
    parts = {"Nice": (0, 0, 1, 1), "Italy": (1, 0, 8, 1), "Istria": (8, 0, 9, 1)}
    after = color_map(json.loads(geojson(parts)), keep=before).answer
    assert (after.colors[1], after.changed) == (2, [])


def test_a_field_of_paints_is_kept_in_the_picture(wheel):
    collection, picture = json.loads(wheel.read_text()), wheel.with_suffix(".svg")
    for feature, paint in zip(
        collection["features"], ["#F00", "gold", "gold", "tan", "gold", None]
    ):
        feature["properties"]["fill"] = paint
    wheel.write_text(json.dumps(collection))
    said = run("color", wheel, "--keep-field", "fill", "-o", picture).stderr
    assert "Changed 1 of 5 earlier colors, the fewest possible: North-" in said
    assert 'fill="#ff0000" id="region-Hub"' in picture.read_text()


def test_what_cannot_be_kept_is_refused(wheel):
    short, far = wheel.with_name("short.txt"), wheel.with_name("far.csv")
    short.write_text("0\n1\n")
    far.write_text("name,color\nAtlantis,1\n")
    assert "2 colors for 6 regions" in refusal("color", wheel, "--keep", short)
    assert "far.csv: none of its regions" in refusal("color", wheel, "--keep", far)
    assert "no field 'color': the fields are 'name'" in refusal("color", wheel, "--keep", wheel)
    far.write_text("name;color\nHub;1,0\nEast;tbd\n")
    assert "whole numbers, but for 'tbd'" in refusal("color", wheel, "--keep", far)
    assert "--match needs --keep" in refusal("color", wheel, "--match", "name")


@pytest.mark.slow
def test_states_that_merge_split_and_move_in_the_file(tmp_path):
    shapely = pytest.importorskip("shapely")
    (tmp_path / "states.json").write_bytes(read_asset("states-10m.json"))
    before = color_map(tmp_path / "states.json", layer="states").answer
    before.save(tmp_path / "1900.geojson")
    features = json.loads((tmp_path / "1900.geojson").read_text())["features"]
    was = {f["properties"]["name"]: f["properties"]["color"] for f in features}
    shapes = {f["properties"]["name"]: shapely.geometry.shape(f["geometry"]) for f in features}
    shapes["Dakota"] = shapes.pop("North Dakota") | shapes.pop("South Dakota")
    shapes["Utah"] |= shapes.pop("Nevada")
    texas, west = shapes.pop("Texas"), shapely.box(-110, 20, -101, 40)
    shapes |= {"Pecos": texas & west, "Brazos": texas - west}
    names = random.Random(1).sample(sorted(shapes), len(shapes))
    features = [
        {"type": "Feature", "properties": {"name": name}, "geometry": shapes[name]}
        for name in names
    ]
    later = {"type": "FeatureCollection", "features": features}
    found = color_map(later, keep=tmp_path / "1900.geojson").answer
    assert check_coloring(later, found.colors)
    assert "Matched 52 by name and 2 by place; 1 is new." in found.notes
    was |= {"Dakota": was["South Dakota"], "Pecos": None, "Brazos": was["Texas"]}
    assert found.changed == [
        k for k, name in enumerate(names) if was[name] not in (None, found.colors[k])
    ]
    assert found.fewest_changes
    assert len(found.changed) == fewest_by_milp(found.borders, [was[name] for name in names])


def fewest_by_milp(borders, earlier):
    optimize = pytest.importorskip("scipy.optimize")
    one, colors = np.eye(len(earlier)), np.eye(4)
    each = optimize.LinearConstraint(np.kron(one, np.ones(4)), 1, 1)
    apart = optimize.LinearConstraint(np.kron([one[a] + one[b] for a, b in borders], colors), 0, 1)
    costs = np.ravel([[was not in (None, color) for color in range(4)] for was in earlier]) * 1
    return round(optimize.milp(costs, constraints=[each, apart], integrality=1 + 0 * costs).fun)


@pytest.mark.parametrize(
    ("earlier", "fills"),
    [
        (["FF0000", "008000"], ["#ff0000", "#008000"]),
        (["f00", "teal"], ["#ff0000", "teal"]),
        (["123456", "654321"], ["#f4d67e", "#ee9470"]),  # only numbers
    ],
)
def test_hex_codes_without_their_sign_are_kept_as_paints_that_svg_knows(earlier, fills):
    picture = color_map({"a": ["b"]}, keep=earlier).answer.svg()
    assert re.findall(r'fill="([^"]*)" id="region', picture) == fills


@pytest.mark.parametrize(
    "earlier",
    [
        json.dumps({"colors": [3, 2], "names": ["a", "b"], "status": "solved"}),
        "name,color\na,３\nb,2\n",
    ],
)
def test_earlier_colors_as_other_tools_save_them(tmp_path, earlier):
    (tmp_path / "earlier").write_text(earlier, "utf-8")
    assert answer("color", "-", "--keep", tmp_path / "earlier", stdin="b a\n")["colors"] == [2, 3]
