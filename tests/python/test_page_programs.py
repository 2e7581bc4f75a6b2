"""What the page's Python does for a student's program."""

import json

import pytest

from fourfold.core import InputError, finish
from fourfold.core.scene import document_of
from fourfold.problems import PROBLEMS, read_link
from fourfold.service.operations import Operations

SCENE = document_of(PROBLEMS["polyominoes"].example())


def link_with(source, language="python"):
    program = {"language": language, "source": source}
    return "https://example.org/#" + finish(Operations().link_program(SCENE, program))


@pytest.mark.parametrize("source", ["", "print('é & #')\n"])
@pytest.mark.parametrize("spelled", ["&", "&amp;", "%26", "\n&"])
def test_a_link_gives_back_its_program_and_its_scene(source, spelled):
    link = link_with(source).replace("&", spelled)
    assert Operations().follow(link)["program"] == {"language": "python", "source": source}
    assert document_of(read_link(link)) == SCENE


@pytest.mark.parametrize(
    ("link", "cause"),
    [(link_with("x = 1")[:-4], "cut off"), (link_with("x", "cobol"), "language")],
)
def test_a_link_with_a_bad_program_is_refused(link, cause):
    with pytest.raises(InputError, match=cause):
        Operations().follow(link)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_program_opens_however_it_was_saved(encoding):
    data = memoryview("% Zoë\r\nstudent_name(zoe).\r\n".encode(encoding))
    opened = Operations().open_program("polyominoes", "A4.PRO", data)
    assert opened == {"language": "prolog", "source": "% Zoë\nstudent_name(zoe).\n"}


@pytest.mark.parametrize(
    ("reply", "result"),
    [('{"value": []}', "wrong"), ("[" * 10**5, "crashed"), ("null", "crashed"), ("", "crashed")],
    ids=["empty list", "deep", "null", "nothing"],
)
def test_any_reply_is_judged(reply, result):
    operations = Operations()
    turn = finish(operations.examine("polyominoes", "python", SCENE))
    assert json.loads(turn["call"])["seconds"] == turn["seconds"]
    [trial] = finish(operations.hear(reply))["trials"]
    assert trial["result"] == result
