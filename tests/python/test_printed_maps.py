"""A map to print: its labels, IDs, captions, fills, dots and projection."""

import re
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest

from commands import answer, refusal, run
from drawn_maps import WHEEL, geojson
from fourfold import InputError, color_map
from fourfold.core import finish
from fourfold.geometry.outlines import Outlines
from fourfold.geometry.projection import project
from fourfold.maps.draw import labels
from fourfold.maps.sources import MapFile
from fourfold.maps.workspace.edits import MapWorkspace
from test_owners import strip


@pytest.fixture
def printed(tmp_path):
    def printed(text, *options):
        result = run("color", "-", "-o", tmp_path / "map.svg", *options, stdin=text)
        assert result.exit_code == 0, result.stderr
        return ElementTree.parse(tmp_path / "map.svg").getroot(), result.stderr

    return printed


def texts(svg, kind=None):
    return [
        "".join(text.itertext()) for text in svg.findall("{*}text") if text.get("class") == kind
    ]


def regions(svg):
    return [path for path in svg.iterfind(".//{*}path") if path.get("id")]


def test_the_chosen_field_is_printed_and_names_the_proof(printed):
    svg, said = printed(strip("ab."), "--labels", "ruler", "--minimum")
    assert texts(svg) == ["Austria", "Britain"]
    assert "No label on 1 region with no name: region 2." in said
    assert (
        "Q0 and Q1"
        in answer("color", "-", "--labels=code", "--colors=1", stdin=strip("ab"))["reason"]
    )


def test_a_name_on_two_lines_is_still_one_text(printed):
    boxes = {"Upper Narrow Valley": (0, 0, 1, 9), "Papua-New Guinea": (1, 0, 13, 9)}
    svg, _ = printed(geojson(boxes), "--labels", "name")
    assert (texts(svg), len(svg.find("{*}text"))) == (list(boxes), 2)


def test_ids_are_valid_and_unique_whatever_the_names(printed):
    names = ["A b", "A_b", "A-b-2", "A b 2", "東京", "4", '"><&', "hatch", "É" * 200]
    svg, _ = printed(geojson({name: (x, 0, x + 1, 1) for x, name in enumerate(names)}))
    ids = [path.get("id") for path in regions(svg)]
    assert len(set(ids)) == len(names)
    assert all(re.fullmatch("[a-z][A-Za-z0-9_-]+", one) for one in ids)


def test_title_legend_credit_and_own_colors(printed):
    words = "--title", "Rulers <1900> & after", "--credit", "Made up", "--legend"
    pins = "--pin", "0=0", "--pin", "1=1", "--pin", "3=1"
    svg, _ = printed(strip("aba."), "--group=Ruler", "--fills", "Gold, #036", *words, *pins)
    assert texts(svg, "title") == [svg.find("{*}title").text] == ["Rulers <1900> & after"]
    assert texts(svg, "legend") == ["Austria", "Britain and 1 other region"]
    assert texts(svg, "credit") == ["Made up"]
    assert [path.get("fill") for path in regions(svg)] == ["gold", "#003366"] * 2
    assert [swatch.get("fill") for swatch in svg.findall("{*}rect[@class]")] == ["gold", "#003366"]


def test_fills_that_are_too_few_repeated_or_no_colors(printed):
    svg, said = printed(geojson(WHEEL), "--fills", "#ee9470")
    assert len({path.get("fill") for path in regions(svg)}) == 4
    assert "the palette gives the rest" in said
    assert "'url(x)' is no color" in refusal("color", "-", "--fills", "red,url(x)")
    assert "'#FF0000' comes twice" in refusal("color", "-", "--fills", "#f00,#FF0000")


def test_labels_past_the_limit_are_told_of(printed, monkeypatch):
    monkeypatch.setattr(labels, "MOST_LABELED", 5)
    boxes = WHEEL | {"East": (3, 1, 3.5, 2)}
    svg, said = printed(geojson(boxes), "--labels", "name")
    assert texts(svg) == [name for name in boxes if name != "East"]
    assert svg.find("{*}desc").text in said
    assert "no room, in or near it: East." in said


@pytest.mark.slow
def test_a_worksheet_of_300_tiles_has_all_its_numbers():
    tab = MapWorkspace()
    finish(tab.generate("300", "", "1"))
    placed, _ = finish(tab.exercise())["labels"]
    svg = ElementTree.fromstring(finish(tab.export(".svg", {}))["text"])
    assert texts(svg) == list(map(str, range(300)))
    boxes = [labels.Label(**label).box for label in placed]
    for a, b in combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


@pytest.mark.parametrize("y_up", [False, True])
def test_each_site_is_a_dot_in_its_own_cell(y_up):
    tab = MapWorkspace()
    finish(tab.generate("9", "", "1"))
    finish(tab.set({"y_up": y_up}))
    svg = ElementTree.fromstring(finish(tab.export(".svg", {}))["text"])
    dots = np.array([[dot.get("cx"), dot.get("cy")] for dot in svg.iterfind(".//{*}circle")], float)
    corners = [re.findall(r"[-\d.]+", path.get("d")) for path in regions(svg)]
    middles = [np.array(ring, float).reshape(-1, 2).mean(axis=0) for ring in corners]
    nearest = [int(np.hypot(*(dots - middle).T).argmin()) for middle in middles]
    assert [tab.loaded.tiles.tile_of[site] for site in nearest] == list(range(9))


def test_any_map_of_the_united_states_gets_insets():
    states = finish(MapFile("us-states", None).read()).outlines
    assert np.array_equal(project(states).xy, project(states, "usa").xy)
    with_cuba = Outlines.of([*states, [np.array([[-84.0, 22], [-75, 20], [-80, 23]])]])
    assert not np.array_equal(project(with_cuba).xy, project(with_cuba, "usa").xy)


def test_lands_overseas_do_not_turn_the_heartland():
    def land(x, y):
        return np.array([[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]], dtype=np.float64)

    europe = [[land(x, y)] for x in (5, 10, 15) for y in (45, 50, 55)]
    europe[0] += [land(-150, 66)[:3], land(-53, 4)[:3], land(55, -21)[:3]]
    south, north = project(Outlines.of(europe)).centers()[[3, 5]]
    assert abs(north[0] - south[0]) < 0.02 * (south[1] - north[1])


def test_the_library_saves_a_picture_or_a_table_and_never_loses_its_input(tmp_path):
    (edges := tmp_path / "exams.csv").write_text("Art,Latin\n")
    found = color_map(edges, labels="name").answer
    found.save(tmp_path / "exams.svg", title="Exams", fills=["tan", "teal"])
    svg = ElementTree.parse(tmp_path / "exams.svg").getroot()
    assert (texts(svg), texts(svg, "title")) == (["Art", "Latin"], ["Exams"])
    found.save(tmp_path / "slots.csv")
    assert f"1,Latin,Latin,{found.colors[1]}" in (tmp_path / "slots.csv").read_text("utf-8")
    with pytest.raises(InputError, match="would be lost"):
        found.save(edges)
    with pytest.warns(UserWarning, match="No label on 1 region with no name"):
        color_map({"a": ["b"]}, labels={"a": "Ada"}).answer.svg()
