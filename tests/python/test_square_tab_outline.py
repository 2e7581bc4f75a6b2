"""What stays in the Empty square tab as outlines and points come and go."""

import json

import pytest

from fourfold import InputError
from fourfold.core import finish
from fourfold.core.scene import document_of
from fourfold.maps.workspace import opening as maps
from fourfold.problems import parse
from fourfold.squares.scene import accept, example, offer
from fourfold.squares.workspace.edits import SquareWorkspace


def outline(x0, y0, x1, y1, crs=None):
    ring = [[x0, y0], [x1, y0], [x1, y1], [x0, y1], [x0, y0]]
    members = {"crs": {"type": "name", "properties": {"name": crs}}} if crs else {}
    text = json.dumps({"type": "Polygon", "coordinates": [ring], **members})
    return {"plot.geojson": text.encode()}


@pytest.fixture
def tab():
    tab = SquareWorkspace()
    tab.load(example())
    return tab


def test_points_join_an_outline_in_its_system_or_replace_it(tab):
    finish(tab.open(outline(1000, 1000, 1100, 1050, "EPSG:32632")))
    assert (len(tab.question.points), tab.scene().crs) == (0, "EPSG:32632")
    finish(tab.open({"trees.csv": b"x,y\n1040,1020\n"}))
    assert finish(tab.answer())["sentence"].startswith("The largest empty square is 50 × 50")
    assert parse(document_of(tab.scene())) == tab.scene()
    assert accept(offer(tab.scene())).question == tab.question
    with pytest.raises(InputError, match="EPSG:32632, but the points are in longitude"):
        finish(tab.open({"places.csv": b"lon,lat\n10,60\n"}))
    assert finish(tab.open({"far.csv": b"x,y\n1,2\n"}))["outline"] is None
    assert document_of(tab.scene())["fourfold"] == 1


def test_the_system_goes_to_the_map_tab_and_back(tab):
    finish(tab.open(outline(1000, 1000, 1100, 1050, "EPSG:32632")))
    finish(tab.open({"trees.csv": b"x,y\n1040,1020\n1060,1030\n"}))
    cells = finish(maps.accept(offer(tab.scene())))
    assert finish(cells.source.build()).layer.crs == "EPSG:32632"
    assert accept(maps.offer(cells)).crs == "EPSG:32632"


def saved(scene):
    return parse(json.loads(json.dumps(document_of(scene), default=lambda array: array.tolist())))


def test_the_rows_and_the_system_outlast_edits_saving_and_both_tabs(tab):
    trees = b"x,y,kind\n1010,1010,ash\n1040,1020,oak\n1060,1030,elm\n1040,1020,yew\n"
    finish(tab.open({"trees.csv": trees}))
    finish(tab.open(outline(1000, 1000, 1100, 1050, "EPSG:32632")))
    tab.delete(0)
    tab.move(1, 1070, 1030)
    tab.add(1090, 1010)
    scene = tab.scene()
    assert "properties" not in finish(scene.shared(document_of(scene)))
    for _ in range(2):
        cells = saved(finish(maps.accept(offer(saved(scene)))))
        written = finish(cells.source.build()).layer.collection()
        assert written["crs"]["properties"]["name"].endswith("32632")
        tables = sorted((cell["properties"] for cell in written["features"]), key=str)
        assert tables == [
            {"kind": "elm", "rows": [2]},
            {"kind": "oak", "rows": [1, 3]},
            {"rows": []},
        ]
        tab.load(scene := saved(accept(maps.offer(cells))))
        answer = json.loads(finish(tab.export(".geojson", {}))["text"])
        assert answer["crs"] == written["crs"]
    tab.clear()
    assert "properties" not in document_of(tab.scene())


@pytest.mark.parametrize("as_features", [True, False])
def test_a_property_that_only_the_last_point_has_is_kept(tab, as_features):
    rows = [({"x": k, "y": 1000 + k}, {"kind": "yew"} if k == 299 else {}) for k in range(300)]
    features = [
        {
            "type": "Feature",
            "geometry": {"type": "Point", "coordinates": [*spot.values()]},
            "properties": more,
        }
        for spot, more in rows
    ]
    collection = {"type": "FeatureCollection", "features": features}
    listed = collection if as_features else [spot | more for spot, more in rows]
    finish(tab.open({"trees.json": json.dumps(listed).encode()}))
    assert tab.scene().records[-1].table == {"kind": "yew"}


def test_columns_that_are_too_large_to_keep_are_not_dropped_in_silence(tab, monkeypatch):
    monkeypatch.setattr("fourfold.core.limits.KEPT_VALUES", 1)
    notes = finish(tab.open({"trees.csv": b"x,y,kind\n1,1,ash\n4,2,oak\n"}))["notes"]
    assert any("too large to keep" in note for note in notes)
    assert tab.scene().records is None


def test_an_outline_follows_the_switch_between_ground_and_plane(tab):
    finish(tab.open(outline(10.5, 60, 10.51, 60.01)))
    assert " m, at" in finish(tab.answer())["sentence"]
    tab.set({"degrees": False})
    assert finish(tab.answer())["sentence"].startswith("The largest empty square is 0.01 × 0.01")
    tab.set({"degrees": True, "k": 600})
    assert finish(tab.answer())["status"] == "impossible"


@pytest.mark.parametrize("asked", [{"circle": True}, {"k": 5}, {}])
def test_a_drag_gives_what_a_fresh_search_gives(tab, asked):
    finish(tab.open(outline(0, 0, 100, 80, "EPSG:32632")))
    finish(tab.generate("30", "1", "500", "3", "uniform"))
    tab.set(asked)
    for x in range(5, 100, 15):
        tab.move(0, x, 0.7 * x)
        fresh = SquareWorkspace()
        fresh.load(parse(document_of(tab.scene())))
        assert finish(tab.answer())["sentence"] == finish(fresh.answer())["sentence"]
    assert finish(tab.export(".svg", {}))["text"].count("<path") >= 4
    assert json.loads(finish(tab.export(".geojson", {}))["text"])["crs"]


def test_a_square_too_large_for_the_ground_is_told_and_not_raised(tab):
    finish(tab.open(outline(-100.5, 30, -90, 40)))
    assert "circle has radius" in finish(tab.answer())["sentence"]
    tab.set({"circle": False})
    assert finish(tab.answer())["too_large"]
    tab.set({"k": 1000})
    assert finish(tab.answer())["status"] == "solved"
