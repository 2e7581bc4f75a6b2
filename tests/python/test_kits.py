"""The square and coloring assignments: their kits, suites and judgments."""

import json
import math
import subprocess
import sys
from functools import cache
from types import ModuleType
from xml.etree import ElementTree

import pytest

from commands import answer, refusal, run
from fourfold.core import InputError, finish
from fourfold.core.player import Player
from fourfold.core.scene import document_of
from fourfold.formats.jsontext import compact_json
from fourfold.grading.examine import conduct, examine, run_case
from fourfold.maps.api import check_coloring
from fourfold.maps.assignment import ColorAssignment
from fourfold.maps.assignment.effort import placements, usual_orders
from fourfold.maps.assignment.puzzles import blank_scene, from_sites
from fourfold.maps.scene import MapScene
from fourfold.maps.sources import MapFile
from fourfold.squares.api import check_square, find_empty_square, generate_points
from fourfold.squares.assignment import SquareAssignment
from fourfold.squares.question import ask
from fourfold.squares.scene import SquareScene
from student_programs import COLOR, EVERY_POSITION, RIGHT, SQUARE, WRONG, color

ASSIGNMENTS = {"square": SquareAssignment(), "color": ColorAssignment()}
SEEDS = (0, 1)


@cache
def cases(name, seed):
    return finish(ASSIGNMENTS[name].cases(seed, "python"))


def asker(name, source):
    """Answers calls in this process, through JSON."""
    adapter, program = {}, ModuleType("submission")
    exec(ASSIGNMENTS[name].adapter("python"), adapter)
    vars(program).update(adapter.get("STAND_INS", {}))
    exec(source, vars(program))

    def ask(call):
        value = adapter[call["function"]](program, *json.loads(json.dumps(call["arguments"])))
        return {"value": json.loads(json.dumps(value)), "printed": ""}

    return ask


def failed(name, source, seed):
    ask, judge = asker(name, source), ASSIGNMENTS[name].judge
    return [c for c in cases(name, seed) if not finish(judge(c, ask(c.call)["value"])).right]


def each(programs):
    return [(name, title) for name in programs for title in programs[name]]


@pytest.mark.parametrize(("name", "title"), each(RIGHT))
@pytest.mark.slow
def test_right_programs_pass(name, title):
    assert [case.name for seed in SEEDS for case in failed(name, RIGHT[name][title], seed)] == []


def test_trying_every_position_passes():
    assert failed("square", EVERY_POSITION, 0) == []


@pytest.mark.parametrize(("name", "title"), each(WRONG))
@pytest.mark.slow
def test_wrong_programs_fail_on_every_seed_and_are_shown_a_small_case(name, title):
    failures = [failed(name, WRONG[name][title], seed) for seed in SEEDS]
    assert all(failures)
    ask = asker(name, WRONG[name][title])
    ask(cases(name, 0)[0].call)  # which a program may remember
    (test,) = finish(conduct(examine(ASSIGNMENTS[name], failures[0][-1:]), ask)).tests
    if name == "square":
        assert len(test.scene.question.points) <= 3
    else:
        assert len(test.scene.colors) <= 20
    assert ElementTree.fromstring(test.svg).tag.endswith("svg")


@pytest.mark.parametrize(
    ("name", "title", "group", "key", "most"),
    [
        ("square", "closed left", "isEmpty", "points", 1),
        ("square", "swapped", "Many points", "points", 3),
        ("color", "greedy", "Larger maps", "regions", 20),
        ("color", "one piece", "Islands", "regions", 2),
    ],
)
def test_a_failing_case_can_be_run(name, title, group, key, most, tmp_path):
    chosen = [case for case in failed(name, WRONG[name][title], 0) if case.group == group]
    examining = examine(ASSIGNMENTS[name], chosen[:1])
    (test,) = finish(conduct(examining, asker(name, WRONG[name][title]))).tests
    (tmp_path / "a.fourfold").write_text("".join(compact_json(document_of(test.scene))))
    assert answer("run", tmp_path / "a.fourfold")[key] <= most


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_seeds_change_the_instances_and_not_the_tests(name):
    one, other = cases(name, 0), cases(name, 1)
    assert [case[:2] for case in one] == [case[:2] for case in other]
    assert one != other
    assert one == finish(ASSIGNMENTS[name].cases(0, "python"))
    assert {case.group for case in one} == set(ASSIGNMENTS[name].groups)
    assert sum(ASSIGNMENTS[name].groups.values()) == 100


def test_plain_backtracking_has_little_to_do():
    graphs = [case.call["arguments"][0]["neighbors"] for s in SEEDS for case in cases("color", s)]
    assert all(placements(g, order, 2000) for g in graphs for order in usual_orders(g)[:2])


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_any_json_is_judged_wrong_and_drawn(name):
    assignment = ASSIGNMENTS[name]
    odd = [{"answer": a} for a in ([1e308, 0], [math.nan, 0], [True, 0], [[0], 0], {}, "<b>")]
    odd += [{"colors": c} for c in ([True], [[0]], [10**30], "0", [0, 0])]
    for value in (None, 3, "x", [], {}, *odd):
        for case in (cases(name, 0)[0], cases(name, 0)[-1]):
            assert not finish(assignment.judge(case, value)).right
        assert ElementTree.fromstring(finish(assignment.picture(cases(name, 0)[0], value))).tag


def ran(name, source, scene):
    assignment = ASSIGNMENTS[name]
    case = finish(assignment.case_in(scene, "python"))
    return finish(conduct(run_case(assignment, case), asker(name, source)))


def test_sentences_give_the_call_the_answer_and_the_fault():
    scene = SquareScene(ask([(5, 7)], 20))
    result = ran("square", WRONG["square"]["constant"], scene)
    assert result.reason == (
        "findSquare([[5, 7]], 20) returned [0, 0]. But that square holds 1 point: (5, 7)."
    )
    assert result.scene.probe == (0, 0)
    scene = blank_scene(finish(from_sites([(1, 1), (9, 9)])))
    assert ran("color", WRONG["color"]["skips a neighbor"], scene).reason == (
        "fourcolor was given a map of 2 tiles. It gave color 0 to tiles 0 and 1, which are "
        "neighbors."
    )


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        (ask([(1, 1)]), "side k"),
        (ask([(1, 1)], 2.5), "side k"),
        (ask([(1.5, 1)], 2), "whole x and y"),
        (ask([(501, 1)], 2), "from 0 to 500"),
        (ask([(1, 1)], 2, pixels=True), "pixels"),
    ],
)
def test_points_that_pose_no_test_say_why(question, cause):
    with pytest.raises(InputError, match=cause):
        ran("square", SQUARE, SquareScene(question))


def test_a_graph_poses_a_test_if_four_colors_will_do():
    def clique(n):
        edges = "".join(f"e {a + 1} {b + 1}\n" for a in range(n) for b in range(a))
        return MapScene(MapFile("k.col", f"p edge {n} {n * (n - 1) // 2}\n{edges}"))

    assert ran("color", COLOR, clique(4)).result == "passed"
    with pytest.raises(InputError, match="four colors cannot"):
        ran("color", COLOR, clique(5))


@pytest.mark.parametrize("title", ["index", "method"])
def test_assignments_are_replayed_with_their_backtracks(title):
    puzzle = cases("color", 0)[-1].call["arguments"][0]
    scene = blank_scene(puzzle)
    result = ran("color", RIGHT["color"][title], scene)
    player = Player(finish(ASSIGNMENTS["color"].replay(scene, result.value)))
    finish(player.seek(10**6))
    assert player.lesson.picture(player.recent)["colors"].tolist() == result.scene.colors
    graph = puzzle["neighbors"]
    assert player.taken["place"] == placements(graph, range(len(graph)), 10**6)
    assert player.taken["retreat"] > 0
    assert "no two neighbors alike" in player.lesson.sentence(player.step)
    finish(player.seek(1))
    assert player.lesson.sentence(player.step) == "Your program gives tile 0 color 0."
    assert set(player.lesson.colors[1:]) == {-1}


def test_an_endless_search_is_ended_and_its_start_replayed(monkeypatch):
    monkeypatch.setattr("fourfold.maps.assignment.RECORDED_SECONDS", 0)
    scene = blank_scene(finish(from_sites([(1, 1)])))
    result = ran("color", color("solve(m.tiles, 0)", "while True: m.tiles[0].color = 1"), scene)
    assert "still searching" in result.reason
    lesson = finish(ASSIGNMENTS["color"].replay(scene, result.value))
    assert finish(lesson.search()).reason == "Only the first 50,000 assignments are kept."


def by_itself(folder, source, *arguments, typed=""):
    """What a file prints on a Python with no packages and no display."""
    command = [sys.executable, "-I", "-S", "work.py", *arguments]
    (folder / "work.py").write_text(f"import sys; sys.modules['tkinter'] = None\n{source}")
    options = {"cwd": folder, "input": typed, "text": True, "timeout": 60}
    return subprocess.check_output(command, **options)


def filled(name, solution):
    mark = "# The rest is written for you."
    return ASSIGNMENTS[name].starter("python").replace(mark, f"{solution}\n{mark}")


def test_the_square_kit_runs_by_itself(tmp_path):
    kit = ASSIGNMENTS["square"].kit(0)
    assert "not written yet" in by_itself(tmp_path, kit["hw6.py"])
    (tmp_path / "p.txt").write_text(kit["points-40.txt"])
    k = answer("square", tmp_path / "p.txt")["width"]
    assert f"| `points-40.txt` | {k} |" in kit["TASK.md"]
    source = filled("square", SQUARE)
    assert "Empty square at" in by_itself(tmp_path, source, "p.txt", typed=f"x\n{k}\n")
    assert "Empty Square Not Found" in by_itself(tmp_path, source, typed=f"p.txt\n{k + 1}\n")
    assert len(ElementTree.parse(tmp_path / "hw6.svg").getroot()) == 42
    assert failed("square", source, 0) == []


def test_the_map_kit_runs_by_itself(tmp_path):
    kit = ASSIGNMENTS["color"].kit(0)
    assert "25 of 25 tiles have no color" in by_itself(tmp_path, kit["fourcolor.py"])
    (tmp_path / "m.txt").write_text(kit["map-28.txt"])
    source = filled("color", COLOR)
    assert "No two neighbors match" in by_itself(tmp_path, source, "m.txt")
    assert len(ElementTree.parse(tmp_path / "map.svg").getroot()) == 28
    assert answer("color", tmp_path / "m.txt")["regions"] == 28
    assert failed("color", source, 0) == []


def test_the_starters_random_maps_have_the_borders_of_their_polygons():
    starter = {"__name__": "starter"}
    exec(ASSIGNMENTS["color"].starter("python"), starter)
    tiles = starter["random_map"](7).tiles
    corners = {tile: {(round(x, 5), round(y, 5)) for x, y in tile.polygon} for tile in tiles}
    for tile in tiles:
        touching = {t for t in tiles if t is not tile and len(corners[t] & corners[tile]) == 2}
        assert set(tile.neighbors) == touching


def test_points_are_written_as_the_library_makes_them(tmp_path):
    asked = ("points", "-n", 9, "--range", -5, 60, "--seed", 3, "--pattern", "clustered")
    points = generate_points(9, -5, 60, seed=3, pattern="clustered")
    assert run(*asked).stdout == "".join(f"{x} {y}\n" for x, y in points)
    run(*asked, "-o", tmp_path / "p.csv")
    assert answer("square", tmp_path / "p.csv")["points"] == 9
    fresh = run("points")
    assert run("points", "--seed", fresh.stderr.split()[-1].strip(".")).stdout == fresh.stdout
    assert "HIGH" in refusal("points", "--range", 9, 1)
    assert "-n" in refusal("points", "-n", -1)


def test_the_library_checks_a_square():
    points = [(250, 250)]
    assert check_square(points, 250, find_empty_square(points, 250).answer)
    assert check_square(points, 251, None)
    kinds = [check_square(points, 250, at).mistakes[0].kind for at in (None, (1, 1), (251, 0))]
    assert kinds == ["exists", "not empty", "outside"]
    assert not check_square(points, 250, (1, 1))
    with pytest.raises(InputError, match="the corner"):
        check_square(points, 250, "ab")


def test_the_library_checks_a_coloring():
    triangle = {"a": ["b", "c"], "b": ["c"]}
    assert check_coloring(triangle, [0, 1, "red"])
    assert check_coloring(triangle, None, colors=2)
    wrong = ([1, 1.0, 2], {"a": 0, "c": 1}, [0, 1, math.nan], None)
    kinds = [check_coloring(triangle, one).mistakes[0].kind for one in wrong]
    assert kinds == ["clash", "uncolored", "uncolored", "exists"]
    assert not check_coloring(triangle, [0, 1, 2], colors=2)
    for bad in ([0, 1], {"z": 0}, 7):
        with pytest.raises(InputError, match="region"):
            check_coloring(triangle, bad)
