"""The polyomino assignment, on Python programs that are right and wrong in the usual ways."""

import xml.etree.ElementTree as ET
from types import SimpleNamespace

import pytest

from fourfold.core import InputError, finish
from fourfold.grading.examine import conduct, examine
from fourfold.polyforms.api import check_polyominoes
from fourfold.polyforms.assignment import PolyominoAssignment
from fourfold.polyforms.catalog import every_shape
from fourfold.polyforms.scene import PolyominoScene

ASSIGNMENT = PolyominoAssignment()
RIGHT = """
STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]

def slid(cells):
    left, top = (min(values) for values in zip(*cells))
    return tuple(sorted((x - left, y - top) for x, y in cells))

def key(cells):
    ways = [cells]
    for _ in range(3): ways.append([(-y, x) for x, y in ways[-1]])
    ways += [[(y, x) for x, y in way] for way in ways]
    return min(map(slid, ways))

def polyominoes(n):
    if n == 1: return [[(0, 0)]]
    kept = {}
    for shape in polyominoes(n - 1):
        for cell in [(x + a, y + b) for x, y in shape for a, b in STEPS]:
            if cell not in shape:
                kept[key([*shape, cell])] = slid([*shape, cell])
    return list(kept.values())
"""
FLIPS = "ways += [[(y, x) for x, y in way] for way in ways]"


def marks_of(source):
    program, adapter = {"__name__": "program"}, {}
    exec(source, program)
    exec(ASSIGNMENT.adapter("python"), adapter)

    def ask(call):
        try:
            value = adapter[call["function"]](SimpleNamespace(**program), *call["arguments"])
        except RecursionError as error:
            return {"mishap": "crashed", "message": str(error), "printed": ""}
        return {"value": value, "printed": ""}

    return finish(conduct(examine(ASSIGNMENT, finish(ASSIGNMENT.cases(1, "python"))), ask))


def wrapped(body):
    return f"{RIGHT.replace('polyominoes', 'right')}\ndef polyominoes(n):\n    {body}\n"


@pytest.mark.parametrize(
    "body",
    [
        "return right(n)",
        "yield from reversed(right(n))",
        "return {frozenset(shape) for shape in right(n)}",
        "return tuple([[float(y), x] for x, y in reversed(shape)] for shape in right(n))",
        "import numpy; return numpy.array(right(n))",
    ],
)
def test_right_programs_earn_every_point(body):
    assert sum(marks_of(wrapped(body)).earned.values()) == 100


@pytest.mark.parametrize(
    ("old", "new", "n", "words", "points"),
    [
        ("(0, -1)]", "(0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)]", 2, "not eight", 50),
        (FLIPS, "", 4, "mirror image of shape", 60),
        ("min(map(slid, ways))", "slid(cells)", 2, "turned", 50),
        ("list(kept.values())", "[*kept.values(), slid([*shape, cell])]", 2, "again", 50),
        ("= slid([*shape, cell])", "= [*shape, cell]", 2, "not normalized", 50),
        ("if cell not in shape", "if True", 3, "cell twice", 55),
        ("return [[(0, 0)]]", "return [[(0, 0), (0, 1)]]", 1, "has 2 cells, not 1", 0),
        ("return [[(0, 0)]]", "return []", 1, "base case", 0),
        ("if n == 1: return [[(0, 0)]]", "", 1, "base case", 0),
        ("kept = {}", "kept = {}\n    if n > 5: return []", 6, "written out by hand", 80),
        ("list(kept.values())", "[s for s in kept.values() if key(s)[0] == (0, 0)]", 5, "X", 70),
    ],
)
@pytest.mark.slow
def test_a_mistake_is_named_at_the_least_size(old, new, n, words, points):
    assert old in RIGHT
    marks = marks_of(RIGHT.replace(old, new))
    first = next(test for test in marks.tests if test.result != "passed")
    assert words in first.reason
    assert first.scene.n == n
    assert sum(marks.earned.values()) == points


def test_a_failure_has_a_picture_and_selects_its_shape():
    last = marks_of(RIGHT.replace(FLIPS, "")).tests[-1]
    assert (last.name, last.scene.n, len(last.scene.selected)) == ("n = 7", 4, 4)
    assert [text.text for text in ET.fromstring(last.svg).iter()].count("copy") == 2


@pytest.mark.parametrize(
    "body",
    [
        "return []",
        "return None",
        "return 'done'",
        "return [[]]",
        "return [(0, 0)]",
        "return [[(0, 10**400)]]",
        "return [[(float('nan'), 0)]]",
        "return [[(False, False)]]",
        "while True: yield [(0, 0)]",
    ],
)
def test_nonsense_earns_nothing(body):
    case = finish(ASSIGNMENT.cases(1, "python"))[0]
    program, adapter = {}, {}
    exec(wrapped(body), program)
    exec(ASSIGNMENT.adapter("python"), adapter)
    value = adapter["shapes"](SimpleNamespace(**program), 1)
    assert not finish(ASSIGNMENT.judge(case, value)).right
    assert ET.fromstring(finish(ASSIGNMENT.picture(case, value))).tag.endswith("svg")


def test_a_short_list_earns_nothing_for_having_no_copies():
    marks = marks_of(wrapped("return right(n)[:1]"))
    assert marks.earned["no copies"] == marks.earned["well formed"] == 0


def test_the_kit():
    kit = ASSIGNMENT.kit(1)
    assert sum(marks_of(kit["polyominoes.py"]).earned.values()) == 0
    assert all(check_polyominoes(n, kit[f"answers-{n}.txt"]).right for n in range(1, 6))
    for group, points in ASSIGNMENT.groups.items():
        row = next(line for line in kit["TASK.md"].splitlines() if line.startswith(f"| {group}"))
        assert row.endswith(f"| {points} |")


def test_run_takes_the_size_in_view():
    assert finish(ASSIGNMENT.case_in(PolyominoScene(6), "python")).call["arguments"] == [6]
    with pytest.raises(InputError, match="at most 10 cells"):
        finish(ASSIGNMENT.case_in(PolyominoScene(11), "python"))


def test_the_library_checker_takes_any_kind_and_names_a_bad_shape():
    dominoes = [{(0, 0), (0, 1)}, [[0, 0], [1, 0]]]
    assert check_polyominoes(2, iter(dominoes), "fixed").right
    assert [mistake.kind for mistake in check_polyominoes(2, dominoes).mistakes] == ["copy"]
    with pytest.raises(InputError, match="shape 2: a cell must be a pair"):
        check_polyominoes(2, [dominoes[0], [0, 1]])


@pytest.mark.parametrize("beyond", ["TABLE[n]", "TABLE.get(n, [])", "TABLE[min(n, 7)]"])
def test_a_table_of_every_tested_size_does_not_pass(beyond):
    table = {n: every_shape(n) for n in range(1, 8)}
    *others, last = marks_of(f"TABLE = {table}\ndef polyominoes(n): return {beyond}").tests
    assert {test.result for test in others} == {"passed"}
    assert last.result == "wrong"
    assert "written out by hand" in last.reason


def test_eight_neighbors_lead_to_the_kings_list():
    case = finish(ASSIGNMENT.cases(1, "python"))[1]
    dominoes = [[[0, 0], [0, 1]], [[0, 0], [1, 1]]]
    assert "--grid king" in finish(ASSIGNMENT.judge(case, dominoes)).sentence
    scene = finish(ASSIGNMENT.scene(case, dominoes))
    assert (scene.grid, scene.selected) == ("king", ((0, 0), (1, 1)))
