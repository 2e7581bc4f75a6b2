import json

import pytest

from commands import answer, refusal, run
from fourfold.core import finish
from fourfold.core.scene import document_of
from fourfold.formats.link import fragment_of
from fourfold.problems import PROBLEMS
from fourfold.service.operations import Operations

PLAYED = {name: problem.scene().played for name, problem in PROBLEMS.items()}


@pytest.mark.parametrize(
    "scene", [one.example() for one in PROBLEMS.values()], ids=lambda scene: scene.type
)
@pytest.mark.slow
def test_trace_prints_the_player_s_sentences(scene):
    operations, shown = Operations(), []
    finish(operations.load(document_of(scene)))
    while not shown or shown[-1]["status"] != "solved":
        finish(operations.edit(scene.type, {"type": "player", "to": len(shown)}, commit=False))
        shown.append(finish(operations.answer(scene.type)))
    told = [f"{number}. {step['sentence']}" for number, step in enumerate(shown)]
    result = run("run", "#" + finish(fragment_of(scene)), "--trace", "--json")
    assert result.stderr.splitlines()[: len(told)] == told
    if scene.type == "map":
        colors = shown[-1]["lesson"]["picture"]["colors"]
        assert json.loads(result.stdout)["colors"] == colors.tolist()


def test_each_command_traces():
    assert answer("square", "-", "-k", 9, "--trace", stdin="5 5\n")["x"] == 5
    assert run("polyominoes", 5, "--trace").stdout == run("polyominoes", 5).stdout
    assert answer("polyominoes", 5, "--trace", "--count")["count"] == "12"
    assert "1. Put " in run("tile", "2x2", "--pieces", "domino", "--trace").stderr
    assert (
        answer("tile", "pentominoes-6x10", "--trace", "--time-limit", 1e-9)["status"] == "stopped"
    )
    tiles = run("map", "-n", 12).stdout
    assert "0. Backtracking in index" in run("color", "-", "--trace", stdin=tiles).stderr
    for method in PLAYED["map"]:
        arguments = ("color", "-", "--method", method, "--seed", 3, "--pin", "2=1")
        assert answer(*arguments, "--trace", stdin=tiles) == answer(*arguments, stdin=tiles)
    assert "--balance" in refusal("color", "-", "--trace", "--balance", "count", stdin=tiles)
    assert "--count" in refusal("tile", "pentominoes-6x10", "--trace", "--count")
