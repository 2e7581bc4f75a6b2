import base64
import json
import zlib
from pathlib import Path

import pytest

from fourfold import InputError
from fourfold.core import finish, limits
from fourfold.core.scene import document_of
from fourfold.formats.jsontext import compact_json
from fourfold.formats.link import fragment_of
from fourfold.problems import PROBLEMS, parse, read_link, read_scene
from fourfold.service.operations import Operations
from fourfold.squares.question import ask
from fourfold.squares.scene import SquareScene

RELEASED = sorted((Path(__file__).parents[1] / "fixtures" / "links").glob("*.json"))
SQUARE = {"fourfold": 1, "type": "square", "points": [[1, 2]]}
MAP = {"fourfold": 1, "type": "map", "window": [0, 0, 9, 9], "sites": [[1, 1], [5, 5]]}


def text_of(scene):
    return "".join(compact_json(document_of(scene)))


@pytest.mark.parametrize("file", RELEASED, ids=lambda file: file.stem)
def test_released_links_open_whole(file):
    """These files are never regenerated: each holds a link as some release made it."""
    fixture = json.loads(file.read_text(encoding="utf-8"))
    document = json.loads(text_of(read_link(fixture["link"])))
    assert {name: document[name] for name in fixture["holds"]} == fixture["holds"]
    operations = Operations()
    finish(operations.load(document))
    assert finish(operations.answer(document["type"]))["sentence"] == fixture["sentence"]


def test_a_link_of_each_type_is_kept():
    kept = {read_link(json.loads(file.read_text("utf-8"))["link"]).type for file in RELEASED}
    assert kept == set(PROBLEMS)


def test_links_and_files_give_back_the_scene():
    long = SquareScene(ask([("0.10000000000000000001", -0.0), (10**20 + 1, 2.5)], "1e-30"))
    for scene in [*[one.example() for one in PROBLEMS.values()], long]:
        fragment = finish(fragment_of(scene))
        assert read_link(f"https://example.org/#{fragment}") == scene
        assert finish(fragment_of(read_scene(text_of(scene)))) == fragment


def test_every_cut_off_link_is_refused():
    fragment = finish(fragment_of(parse(SQUARE)))
    for end in range(len("square="), len(fragment)):
        with pytest.raises(InputError, match="link is cut off"):
            read_link(fragment[:end])


def test_a_link_that_inflates_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "LINK_BYTES", 2**20)
    data = base64.urlsafe_b64encode(zlib.compress(b" " * 2**21)).decode()
    with pytest.raises(InputError, match="unpacks to over 1 MB"):
        read_link(f"#map={data}")


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ([], "not a saved scene"),
        ({**SQUARE, "fourfold": 99}, "newer Fourfold"),
        ({**SQUARE, "type": "cube"}, 'field "type"'),
        ({**SQUARE, "points": None}, '"points" is missing'),
        ({**SQUARE, "points": [[1, 2], [3]]}, 'field "points": point 1'),
        ({**SQUARE, "k": -1}, "k must be above 0"),
        ({**SQUARE, "pixels": "yes"}, 'field "pixels"'),
        ({**SQUARE, "side": 3}, "'side' is not known"),
        ({**MAP, "tiles": [0]}, '"tiles"'),
        ({**MAP, "tiles": [0, 1], "colors": [0]}, 'field "colors"'),
        ({**MAP, "tiles": [0, 1], "colors": [0, 0.5]}, "entry 1"),
        ({"fourfold": 1, "type": "polyominoes", "n": 99}, 'field "n"'),
        ({"fourfold": 1, "type": "polyominoes", "n": 2, "selected": [[0, 0]]}, '"selected"'),
    ],
)
def test_a_bad_scene_names_its_field(document, cause):
    with pytest.raises(InputError, match=cause):
        finish(Operations().load(document))


@pytest.mark.parametrize(
    ("text", "cause"), [("[" * 100_000, "nested"), ('{"fourfold": 1,\n"ty', "line 2.*cut off")]
)
def test_bad_json_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        read_scene(text)
