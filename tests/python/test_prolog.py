"""Prolog programs under swipl, in the sandbox."""

import shutil

import pytest

from fourfold.core import InputError, finish
from fourfold.grading.examine import conduct, examine
from fourfold.grading.prolog import prolog_launch
from fourfold.grading.sandbox import Sandbox
from fourfold.polyforms.assignment import PolyominoAssignment
from prolog_programs import NO_GUARD, RIGHT

needs_swipl = pytest.mark.skipif(not shutil.which("swipl"), reason="SWI-Prolog is not installed")
ASSIGNMENT = PolyominoAssignment()
MONOMINO = "polyomino(1, [[0, 0]]).\n"


def sandbox(source, beside=None):
    source = source.encode() if isinstance(source, str) else source
    return Sandbox(prolog_launch(source, "a4.pro", ASSIGNMENT.adapter("prolog"), beside))


def reply_of(source, function="shapes", arguments=(1,), beside=None):
    with sandbox(source, beside) as box:
        return box.ask({"function": function, "arguments": arguments, "seconds": 5})


def marks_of(source):
    cases = [case for case in finish(ASSIGNMENT.cases(1, "prolog")) if case.group != "larger sizes"]
    with sandbox(source) as box:
        return finish(conduct(examine(ASSIGNMENT, cases, "prolog"), box.ask))


def test_without_swipl_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(InputError, match="apt install swi-prolog-nox"):
        sandbox(RIGHT)


@needs_swipl
class TestUnderSwipl:
    def test_a_plain_program_passes_and_is_signed(self):
        marks = marks_of(RIGHT)
        assert {test.result for test in marks.tests} == {"passed"}
        assert marks.student == "Zoë Ng"

    def test_a_table_stops_short_of_a_far_size(self):
        assert reply_of(RIGHT, arguments=(1, 13))["value"] == [[[0, 0]]]
        assert reply_of(MONOMINO, arguments=(1, 13))["value"] == {"short": [[[0, 0]]]}

    def test_the_starter_loads_cleanly_and_earns_nothing(self):
        marks = marks_of(ASSIGNMENT.starter("prolog"))
        assert {(test.result, test.printed) for test in marks.tests} == {("wrong", "")}

    def test_a_missing_guard_is_named(self):
        bound, listed, *_ = marks_of(NO_GUARD).tests
        assert (bound.result, listed.result) == ("passed", "wrong")
        assert "needs a guard" in listed.reason

    def test_the_bound_call_must_succeed(self):
        source = "polyomino(1, Shape) :- var(Shape), Shape = [[0, 0]]."
        assert [test.result for test in marks_of(source).tests[:2]] == ["wrong", "passed"]

    @pytest.mark.parametrize(
        ("source", "mishap", "line", "words"),
        [
            (MONOMINO + "\nturn(A B).", "crashed", 3, "Syntax error"),
            ("polyomino(N, P) :-\n  N > 0,\n  P is _ + 1.", "crashed", 3, "instantiated"),
            ("polyomino(N, P) :-\n  N > 0,\n  grow(P).", "crashed", 3, "grow/1"),
            ("\npolyomino(N, P) :- polyomino(N, P), N > 0.", "memory", 2, "base case"),
            ("polyomino(_, _) :- throw(oops).", "crashed", None, "oops"),
            ("polyomino(_, _) :- halt(0).", "exited", 1, "halt"),
            ("polyomino(_, P) :- read(P).", "input", 1, "input"),
            ("polyomino([[0, 0]]).", "missing", None, "polyomino/2"),
        ],
    )
    def test_a_mishap_has_the_line(self, source, mishap, line, words):
        reply = reply_of(source)
        assert (reply["mishap"], reply.get("line")) == (mishap, line)
        assert words in reply["message"]

    def test_a_script_is_tested_like_any_program(self):
        script = """:- initialization(main).
            :- initialization(never, main).
            :- read(_).
            :- halt.
            main :- format("{\\"value\\": 7}~n"), halt.
            never :- write(never).
        """
        assert reply_of(script + MONOMINO) == {"value": [[[0, 0]]], "printed": '{"value": 7}\n'}

    def test_warnings_are_printed_and_library_names_may_be_taken(self):
        reply = reply_of("member(X, _).\nlength(_, 0).\nlimit(_, _).\n" + MONOMINO)
        assert reply["value"] == [[[0, 0]]]
        assert "line 1: Singleton" in reply["printed"]
        assert "line 2: No permission" in reply["printed"]

    def test_a_module_may_load_a_file_beside_it(self):
        source = ":- module(a4, [polyomino/2]).\n:- include('base.pl')."
        assert reply_of(source, beside={"base.pl": MONOMINO.encode()})["value"] == [[[0, 0]]]

    @pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
    def test_a_file_as_windows_saves_it(self, encoding):
        source = "% café\r\nstudent_name('Zoë').\r\n".encode(encoding)
        assert reply_of(source, "student_name", ()) == {"value": "Zoë", "printed": ""}
