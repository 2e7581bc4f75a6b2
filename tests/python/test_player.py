import gc
from dataclasses import replace
from datetime import date
from random import Random

import pytest

from fourfold.core import InputError, Step, finish
from fourfold.core.player import Player
from fourfold.core.scene import Bookmark, document_of
from fourfold.core.wire import pack
from fourfold.maps.check import check_coloring
from fourfold.maps.scene import MapScene
from fourfold.maps.sites.generate import MAP_WINDOW, build_map, random_sites
from fourfold.maps.sites.sited import VoronoiMap
from fourfold.maps.workspace.edits import MapWorkspace
from fourfold.polyforms.catalog import search_catalog
from fourfold.polyforms.filters import NO_FILTER, Filter
from fourfold.polyforms.scene import PolyominoScene
from fourfold.problems import PROBLEMS, parse
from fourfold.service.jobs import Jobs
from fourfold.service.operations import Operations
from fourfold.squares.generate import random_points
from fourfold.squares.question import ask
from fourfold.squares.scene import SquareScene
from fourfold.squares.search import search_square
from fourfold.tiling.boards import rectangle
from fourfold.tiling.check import check_tiling
from fourfold.tiling.presets import PRESETS
from fourfold.tiling.puzzle import Placement, make_puzzle
from fourfold.tiling.scene import TilingScene
from fourfold.tiling.sets import piece_set

PLAYED = {name: problem.scene().played for name, problem in PROBLEMS.items()}

END = 10**9
EXAMPLES = {scene.type: scene for scene in (one.example() for one in PROBLEMS.values())}
# Index order drowns on the page's own map, so these tests take one that it soon colors.
EXAMPLES["map"] = MapScene(
    VoronoiMap(finish(build_map(random_sites(60, 4), MAP_WINDOW, 14, 4))).source
)
EVERY_METHOD = [(tab, method) for tab in PLAYED for method in PLAYED[tab]]
every_method = pytest.mark.parametrize(("tab", "method"), EVERY_METHOD)


def loaded(scene):
    operations = Operations()
    finish(operations.load(document_of(scene)))
    return operations


def play(operations, tab, **controls):
    finish(operations.edit(tab, {"type": "player", **controls}, commit=True))
    return finish(operations.answer(tab))


def player_of(scene, method, **options):
    workspace = loaded(scene).workspaces[scene.type]
    return Player(finish(PROBLEMS[scene.type].lesson(workspace, method)), **options)


def seen(player):
    lesson = player.lesson
    words = [lesson.sentence(player.step), lesson.counters(player.taken)]
    return pack({"words": words, "picture": lesson.picture(player.recent)})


def ending(scene, method):
    """The outcome of a whole run, and the picture that its steps add up to."""
    player = player_of(scene, method)
    finish(player.seek(END))
    return player.step.data[0], player.lesson.picture(player.recent)


def generated_map(tiles, seed):
    maps = MapWorkspace()
    finish(maps.generate(points=str(tiles), tiles="", seed=str(seed)))
    return maps.scene(), maps.loaded.graph


@pytest.mark.parametrize("method", PLAYED["square"])
@pytest.mark.parametrize(
    "asked",
    [{"k": 6}, {"k": 30}, {"k": 99}, {"k": "2.5", "height": 9}, {}, {"pixels": True}],
    ids=str,
)
def test_the_steps_find_the_fast_search_s_square(method, asked):
    for seed in range(5):
        question = ask(random_points(60, 1, 40, seed=seed), window=(0, 0, 40, 40), **asked)
        outcome, picture = ending(SquareScene(question), method)
        assert outcome == finish(search_square(question))
        rim = 0.5 * question.pixels
        box = tuple(float(bound) - rim for bound in outcome.answer.bounds) if outcome else None
        assert (picture["box"], picture["empty"]) == (box, bool(outcome))


def test_the_steps_find_a_largest_rectangle():
    question = ask(random_points(60, 1, 500, seed=1), rectangle=True)
    found, best = ending(SquareScene(question), "flush")[0], finish(search_square(question))
    assert (found.answer.width, found.answer.height) == (best.answer.width, best.answer.height)


@pytest.mark.parametrize("method", PLAYED["map"])
def test_the_steps_add_up_to_the_coloring(method):
    scene = replace(EXAMPLES["map"], constraints=replace(EXAMPLES["map"].constraints, pins={3: 1}))
    outcome, picture = ending(scene, method)
    assert tuple(picture["colors"]) == outcome.answer.colors
    assert outcome.answer.colors[3] == 1
    assert ending(replace(scene, constraints=replace(scene.constraints, most=2)), method)[
        0
    ].status == ("impossible")


def test_kempe_chains_swap_and_swap_back():
    scene, graph = generated_map(600, seed=2)
    player, history = player_of(scene, "kempe"), []
    while player.position != player.total:
        history.append(seen(player))
        finish(player.seek(player.position + 1))
        assert not check_coloring(graph, player.lesson.colors).clashes
    assert player.taken["swap"]
    assert tuple(player.lesson.colors) == player.step.data[0].answer.colors
    while history:
        finish(player.seek(player.position - 1))
        assert seen(player) == history.pop()


@pytest.mark.parametrize("method", PLAYED["polyominoes"])
@pytest.mark.parametrize("kind", ["free", "one-sided", "fixed"])
def test_the_steps_grow_the_catalog(method, kind):
    for n, only in [(1, NO_FILTER), (2, NO_FILTER), (7, NO_FILTER), (7, Filter(holes=True))]:
        outcome, picture = ending(PolyominoScene(n, kind, filter=only), method)
        assert list(outcome.answer) == list(finish(search_catalog(n, kind, only)).answer)
        assert picture["count"] == len(finish(search_catalog(n, kind, NO_FILTER)).answer)


@pytest.mark.parametrize("method", PLAYED["tiling"])
def test_the_steps_add_up_to_the_tiling(method):
    example, dominoes = EXAMPLES["tiling"], piece_set("domino")[0]
    begun = replace(example, placed=example.placed[:5], by_hand=True)
    gappy = make_puzzle(rectangle(3, 3), [replace(dominoes[0], least=4, most=4)], gaps=True)
    for scene in (begun, TilingScene(gappy), TilingScene(PRESETS["calendar"](date(2024, 5, 9)))):
        outcome, picture = ending(scene, method)
        placed = [Placement(one["piece"], one["cells"]) for one in picture["placed"]]
        assert sorted(placed) == sorted(outcome.answer)
        assert check_tiling(scene.puzzle, placed).right
        assert set(scene.placed) <= set(placed)
    tetrominoes = make_puzzle(rectangle(4, 5), piece_set("tetrominoes")[0])
    outcome, picture = ending(TilingScene(tetrominoes), method)
    assert (outcome.status, picture["placed"]) == ("impossible", [])


@every_method
def test_a_step_looks_the_same_however_it_is_reached(tab, method):
    player, rng = player_of(EXAMPLES[tab], method, window=20), Random(0)
    history = [seen(player)]
    while player.position not in (player.total, 300):
        finish(player.seek(player.position + 1))
        history.append(seen(player))
    for _ in range(150):
        goal = player.position + rng.choice([-1, -1, -9, -21, -100, 1, 30, 200])
        finish(player.seek(min(goal, len(history) - 1)))
        assert seen(player) == history[player.position]
        assert player.position == max(0, min(goal, len(history) - 1))


@every_method
def test_slices_and_cancels_change_nothing(tab, method):
    document = document_of(replace(EXAMPLES[tab], player=Bookmark(method, 150)))

    def ask_for(jobs, operation, **arguments):
        reply = jobs.handle({"job": 1, "operation": operation, "arguments": arguments})
        while "progress" in reply:
            reply = jobs.handle({"job": 1, "operation": "more"})
        return pack(reply["result"])

    whole, sliced = Jobs(slice_seconds=60), Jobs(slice_seconds=0)
    ask_for(whole, "load", scene=document)
    ask_for(sliced, "load", scene=document)
    for turns in (1, 3, 50):
        search = sliced.operations.answer(tab)
        list(zip(range(turns), search, strict=False))
        search.close()
    assert ask_for(sliced, "answer", tab=tab) == ask_for(whole, "answer", tab=tab)


def test_memory_does_not_grow_with_the_steps():
    question = ask([(500, y) for y in range(1, 2000, 400)], 600, window=(0, 0, 1000, 2000))
    player = player_of(SquareScene(question), "lattice", window=500)
    alive = []
    for goal in (2_000, 40_000):
        finish(player.seek(goal))
        gc.collect()
        alive.append(sum(type(thing) is Step for thing in gc.get_objects()))
    assert player.position == 40_000
    assert 500 < alive[1] <= alive[0]


@every_method
def test_the_pseudocode_fits_and_every_step_has_a_line(tab, method):
    player = player_of(EXAMPLES[tab], method)
    finish(player.seek(500))
    script = player.lesson.script
    assert max(map(len, script.code)) <= 34
    assert set(player.taken) - {"end"} <= set(script.lines)
    assert max(script.lines.values()) < len(script.code)


@pytest.mark.parametrize("tab", PLAYED)
def test_the_player_opens_moves_and_closes(tab):
    operations = loaded(EXAMPLES[tab])
    first = play(operations, tab, by=1)
    usual, total = next(iter(PLAYED[tab])), first["lesson"]["total"]
    assert (first["status"], first["lesson"]["method"]) == ("stopped", usual)
    assert operations.committed[tab]["player"] == {"method": usual, "step": 1}
    assert "answer" in finish(operations.edit(tab, {"type": "player", "by": 1}, commit=False))
    backtrack = play(operations, tab, until="backtrack")["lesson"]["step"]
    assert 2 < backtrack < play(operations, tab, until="time")["lesson"]["step"]
    last = play(operations, tab, to=END)
    assert (last["status"], last["lesson"]["step"]) == ("solved", total)
    start = play(operations, tab, by=-END)["lesson"]
    assert (start["step"], start["furthest"], start["line"]) == (0, total, None)
    assert "lesson" not in play(operations, tab, close=True)
    assert "player" not in operations.committed[tab]


def test_an_edit_closes_the_player_and_a_load_keeps_only_the_same_scene_s_run():
    operations = loaded(PolyominoScene(5))
    play(operations, "polyominoes", to=30)
    paused = PolyominoScene(5, player=Bookmark("grow", 7))
    for scene, furthest in [(paused, 30), (replace(paused, n=6), 7)]:
        finish(operations.load(document_of(scene)))
        lesson = finish(operations.answer("polyominoes"))["lesson"]
        assert (lesson["step"], lesson["furthest"]) == (7, furthest)
    reply = finish(operations.edit("polyominoes", {"type": "step", "by": 1}, commit=True))
    assert "player" not in [*reply["changed"], *reply["kept"]]


@pytest.mark.parametrize(
    ("player", "complaint"),
    [
        (3, "must be an object"),
        ({}, '"method" is missing'),
        ({"method": "flush"}, "one of grow"),
        ({"method": "grow", "step": -1}, "the step"),
        ({"method": "grow", "speed": 2}, "not known"),
    ],
)
def test_a_bad_bookmark_is_refused(player, complaint):
    with pytest.raises(InputError, match=f'field "player".*{complaint}'):
        parse({"fourfold": 1, "type": "polyominoes", "n": 4, "player": player})


@pytest.mark.parametrize(
    ("scene", "complaint"),
    [
        (PolyominoScene(11), "up to 10 cells"),
        (TilingScene(make_puzzle(rectangle(2, 2), [])), "no pieces"),
        (SquareScene(ask(random_points(100_001, 1, 500, seed=0), 1)), "up to 100,000 points"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_scene_without_a_lesson_says_why(scene, complaint):
    operations = loaded(scene)
    with pytest.raises(InputError, match=complaint):
        play(operations, scene.type, by=1)
    assert operations.playbacks[scene.type].bookmark is None


@pytest.mark.parametrize("tab", PLAYED)
def test_a_race_counts_the_player_s_steps_up_to_its_limit(tab, monkeypatch):
    monkeypatch.setattr("fourfold.core.player.RACE_STEPS", 2500)
    operations = loaded(EXAMPLES[tab])
    runners = finish(operations.race(tab, restart=True))
    while any(runner["state"] == "running" for runner in runners):
        runners = finish(operations.race(tab, restart=False))
    for runner in runners:
        there = play(operations, tab, method=runner["method"], to=2500)
        assert (runner["steps"], runner["state"]) == (there["lesson"]["step"], there["status"])
