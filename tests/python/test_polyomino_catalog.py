"""The catalog as the command and the page's workspace give it."""

import json
from xml.etree import ElementTree

import pytest

from commands import answer, refusal, run
from fourfold import InputError, generate_polyominoes
from fourfold.core import finish
from fourfold.core.scene import document_of
from fourfold.polyforms.filters import Filter
from fourfold.polyforms.scene import PolyominoScene
from fourfold.polyforms.workspace import PolyominoWorkspace, offer
from fourfold.problems import parse

DOMINO = [[0, 0], [1, 0]]


def workspace(n, kind="free", **traits):
    tab = PolyominoWorkspace()
    tab.load(PolyominoScene(n, kind, filter=Filter(**traits)))
    return tab


def edit(tab, name, **arguments):
    finish(tab.apply(name, arguments))
    return finish(tab.answer())


def test_the_command_counts():
    assert run("polyominoes", 9, "--count").stdout == "1285\n"
    assert answer("polyominoes", 9, "--count", "--no-holes")["count"] == "1248"
    assert "add --count" in refusal("polyominoes", 16)
    assert "a filter needs a list" in refusal("polyominoes", 16, "--count", "--holes")


def test_a_link_keeps_the_filter_or_the_count():
    link = run("polyominoes", 8, "--holes", "--link").stdout.strip()
    assert answer("run", link) == answer("polyominoes", 8, "--holes")
    link = run("polyominoes", 15, "--kind", "fixed", "--count", "--link").stdout.strip()
    assert answer("run", link) == {"status": "solved", "count": "27394666"}


def test_text_pictures():
    assert run("polyominoes", 7, "--holes", "--pictures").stdout == "###\n#.#\n##.\n\n"
    assert run("polyominoes", 4, "--pictures").stdout.startswith("I\n####\n\nO\n##\n##\n\n")
    assert "--json" in refusal("polyominoes", 4, "--pictures", "--json")


def test_an_empty_list_is_an_answer(tmp_path):
    assert answer("polyominoes", 5, "--holes") == {"status": "solved", "count": "0", "shapes": []}
    run("polyominoes", 5, "--holes", "-o", tmp_path / "none.svg")
    assert "no free pentominoes with a hole" in (tmp_path / "none.svg").read_text()


def test_the_sheet_has_letters_and_a_limit(tmp_path):
    sheet = ElementTree.fromstring(finish(workspace(5).export(".svg", {}))["text"])
    assert sorted(text.text for text in sheet.findall("{*}g/{*}text")) == list("FILNPTUVWXYZ")
    assert "this list has 63,600" in refusal("polyominoes", 12, "-o", tmp_path / "large.svg")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("ending", "flags"), [(".txt", []), (".pictures.txt", ["--pictures"]), (".json", ["--json"])]
)
def test_the_page_exports_what_the_command_prints(ending, flags):
    exported = finish(workspace(8, holes=True).export(ending, {}))["text"]
    assert exported == run("polyominoes", 8, "--holes", *flags).stdout


def test_the_page_leaves_huge_files_to_the_command():
    with pytest.raises(InputError, match="505,861: filter it"):
        finish(workspace(12, "fixed").export(".txt", {}))


def test_a_drawing_is_found_in_the_list_of_its_size():
    tab = workspace(6)
    found = edit(tab, "find", cells=[[4, 4], [5, 4], [6, 4], [5, 3]])
    assert (tab.scene().n, found["selected"]["name"]) == (4, "T")
    hidden = edit(workspace(7, holes=True), "find", cells=DOMINO)
    assert "selected" not in hidden
    assert "filter hides" in hidden["notes"][0]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [([], "one cell"), ([[0, 0], [1, 1]], "2 pieces"), ([[x, 0] for x in range(16)], "16 cells")],
)
def test_a_drawing_that_is_in_no_list_is_refused(cells, cause):
    with pytest.raises(InputError, match=cause):
        edit(workspace(5), "find", cells=cells)


def test_picks_outlast_the_list_and_its_kind():
    tab = workspace(2, "fixed")
    for index in (0, 1, 0, 0):
        edit(tab, "pick", index=index)
    assert finish(tab.answer())["picked"] == [1, 0]
    edit(tab, "set", changes={"kind": "free"})
    assert edit(tab, "resize", n="3")["picked"] == []
    edit(tab, "pick", index=0)
    assert [len(shape) for shape in finish(offer(tab.scene()))[0]] == [2, 2, 3]
    document = json.loads(json.dumps(tab.scene().write()))
    assert parse({"fourfold": 1, "type": "polyominoes", **document}) == tab.scene()


def test_two_picks_that_are_one_shape_need_format_2():
    dominoes = (((0, 0), (1, 0)), ((0, 0), (0, 1)))
    skews = (((0, 0), (1, 0), (1, 1), (2, 1)), ((0, 1), (1, 0), (1, 1), (2, 0)))
    for picked, versions in ((dominoes, [2, 2, 1]), (skews, [2, 1, 1])):
        scenes = [PolyominoScene(4, kind, picked=picked) for kind in ("free", "one-sided", "fixed")]
        assert [document_of(scene)["fourfold"] for scene in scenes] == versions
        assert [parse(document_of(scene)) for scene in scenes] == scenes


def test_a_selection_outlasts_a_change_of_kind_but_not_of_filter():
    tab = workspace(5)
    cells = edit(tab, "select", index=3)["selected"]["cells"]
    assert edit(tab, "set", changes={"kind": "fixed"})["selected"]["cells"] == cells
    assert "selected" not in edit(tab, "set", changes={"max_width": "4", "holes": False})
    assert tab.scene().write()["filter"] == {"holes": False, "max_width": 4}


def test_with_no_picks_the_whole_list_is_chosen():
    holed = PolyominoScene(8, filter=Filter(holes=True))
    assert finish(offer(holed))[0] == list(generate_polyominoes(8, holes=True))
    for n in (10, 18):
        with pytest.raises(InputError, match="at most 2,000"):
            finish(offer(PolyominoScene(n)))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"filter": []}, "an object"),
        ({"filter": {"color": 1}}, "not known"),
        ({"filter": {"max_height": 2.5}}, "height"),
        ({"filter": {"holes": True}, "n": 16}, "needs a list"),
        ({"picked": [DOMINO, []]}, "entry 1"),
        ({"picked": [DOMINO, DOMINO]}, "twice"),
    ],
)
def test_a_bad_scene_names_the_cause(fields, cause):
    with pytest.raises(InputError, match=cause):
        parse({"fourfold": 1, "type": "polyominoes", "n": 5, **fields})
