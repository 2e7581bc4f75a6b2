"""Judging, shrinking and giving up, with a toy assignment and programs that are plain functions."""

import pytest

from fourfold.core.assignment import Assignment, Case, Judgment
from fourfold.core.running import Progress, Step, finish
from fourfold.grading import examine as examining
from fourfold.grading.examine import conduct, examine, run_case


def case(numbers, group="a", function="total"):
    return Case(group, str(numbers), {"function": function, "arguments": [numbers], "seconds": 2})


class Totals(Assignment):
    groups = dict.fromkeys("abcde", 20)
    starter = kit = adapter = cases = case_in = None

    def judge(self, case, value):
        yield Step("adding")
        (numbers,) = case.call["arguments"]
        return Judgment(value == sum(numbers), f"{numbers} gave {value}", "sum")

    def smaller(self, failed):
        (numbers,) = failed.call["arguments"]
        return (case(numbers[:i] + numbers[i + 1 :], failed.group) for i in range(len(numbers)))

    def scene(self, case, value):
        yield from ()
        return case.call["arguments"][0]

    def picture(self, case, value):
        yield from ()
        return f"<svg>{value}</svg>"


TIMEOUT = {"mishap": "timeout", "printed": ""}


def marked(program, cases):
    calls = []

    def ask(call):
        calls.append(call)
        return program(*call["arguments"])

    return finish(conduct(examine(Totals(), cases), ask)), calls


def drops_negatives(numbers):
    return {"value": sum(n for n in numbers if n > 0), "printed": str(numbers)}


def test_a_wrong_answer_is_told_by_its_smallest_case():
    marks, _ = marked(drops_negatives, [case([1, 2]), case([4, -3, 5, 6])])
    right, wrong = marks.tests
    assert (right.result, wrong.result, wrong.name) == ("passed", "wrong", "[4, -3, 5, 6]")
    assert (wrong.reason, wrong.scene, wrong.printed) == ("[-3] gave 0", [-3], "[-3]")
    assert wrong.svg == "<svg>0</svg>"
    assert marks.earned == {"a": 10}


def test_one_kind_of_mistake_is_shrunk_only_a_few_times():
    cases = [case([-n, 1], group) for n, group in enumerate("aabbccddee", 1)]
    marks, _ = marked(drops_negatives, cases)
    assert [test.scene[0] for test in marks.tests] == [-1, -1, -3, -3, -5, -5, -1, -1, -1, -1]
    assert [test.group for test in marks.tests] == list("aabbccddee")


def test_shrinking_makes_a_bounded_number_of_calls(monkeypatch):
    monkeypatch.setattr(examining, "CALLS_A_SHRINK", 10)
    marks, calls = marked(lambda _: {"value": None}, [case(list(range(50)))])
    assert (len(calls), len(marks.tests[0].scene)) == (11, 40)


def test_shrinking_gives_up_on_smaller_cases_that_run_away():
    whole = list(range(50))
    marks, calls = marked(lambda ns: {"value": 0} if ns == whole else TIMEOUT, [case(whole)])
    assert (marks.tests[0].result, marks.tests[0].scene) == ("wrong", whole)
    assert sum(call["seconds"] for call in calls[1:]) == 3


def test_an_endless_loop_is_waited_for_twice_and_other_functions_still_earn():
    cases = [case([1], group) for group in "aabbcc"] + [case([2], "d", "other")]
    marks, calls = marked(lambda ns: TIMEOUT if ns == [1] else {"value": 2}, cases)
    results = " ".join(test.result for test in marks.tests)
    assert results == "timeout skipped timeout skipped skipped skipped passed"
    assert len(calls) == 3
    assert marks.tests[0].reason == "The program was still running after 2 s."
    assert all(test.reason for test in marks.tests[:-1])


def test_a_loop_in_one_group_costs_only_that_group():
    cases = [case([0]), case([1]), case([1], "b"), case([0], "c"), case([1], "d")]
    marks, _ = marked(lambda ns: TIMEOUT if ns == [0] else {"value": 1}, cases)
    assert marks.earned == {"a": 0, "b": 20, "c": 0, "d": 20}


@pytest.mark.parametrize(
    "reply",
    [None, [], {}, {"mishap": "passed"}, {"mishap": [], "value": 1, "line": "2", "printed": 3}],
)
def test_a_senseless_reply_is_a_crash(reply):
    (test,) = marked(lambda _: reply, [case([1])])[0].tests
    assert (test.result, test.reason, test.line) == ("crashed", "The program crashed.", None)


def test_what_a_program_says_is_safe_to_print():
    reply = {"mishap": "crashed", "message": "a\n\x1b[2J\ud800", "printed": "x" * 10**5}
    (test,) = marked(lambda _: reply, [case([1])])[0].tests
    assert (test.reason, len(test.printed)) == ("a \ufffd[2J?", examining.TEXT)


def test_a_call_that_tests_share_is_made_once():
    marks, calls = marked(drops_negatives, [case([1], "a"), case([1], "b")])
    assert (len(calls), marks.earned) == (1, {"a": 20, "b": 20})


@pytest.mark.parametrize(("reply", "name"), [({"value": " Ada\nL "}, "Ada L"), (TIMEOUT, "")])
def test_a_program_may_sign_its_work(reply, name, monkeypatch):
    monkeypatch.setattr(Totals, "signature", {"prolog": case([]).call})
    assert finish(conduct(examine(Totals(), [], "prolog"), lambda _: reply)).student == name


def test_one_case_is_shown_as_it_is():
    def run():
        examination = run_case(Totals(), case([4, -3]))
        return conduct(examination, lambda call: drops_negatives(*call["arguments"]))

    result = finish(run())
    assert (result.result, result.scene, result.value) == ("wrong", [4, -3], 4)
    assert {type(event) for event in run()} == {Progress}
