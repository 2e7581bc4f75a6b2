"""Testing one program, the same way for the command and the page.

An examination is a generator. It yields a `Call` and is sent the `Reply`, or it yields `Progress`
and is sent nothing. Whoever drives it decides where the program runs, and the verdicts are made
here.
"""

import json
import time
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias, TypeVar

from fourfold.core.assignment import Assignment, Call, Case, Judgment, Language, Reply
from fourfold.core.running import Progress, Search
from fourfold.grading.results import Marks, Result

T = TypeVar("T")
Examination: TypeAlias = Generator[Call | Progress, Reply | None, T]

MISHAPS = {
    "crashed": "The program crashed.",
    "timeout": "The program was still running after {seconds:g} s.",
    "memory": "The program ran out of memory.",
    "flooded": "The program printed too much.",
    "exited": "The program ended without giving an answer.",
    "input": "The program waited for input, and nobody types during a test.",
    "missing": "The program does not define what this test calls.",
}
# The mishaps that are slow to meet, and so are met only a few times.
RUNAWAYS = {"timeout": "ran out of time", "memory": "ran out of memory", "flooded": "ran away"}
RUNAWAYS_IN_A_ROW = 2  # of one function, after which it is called no more
RUNAWAYS_IN_ALL = 4
SHRINKS_OF_A_KIND = 3  # two bugs can make the same kind of mistake, in different groups
CALLS_A_SHRINK = 500
RUNAWAYS_IN_SHRINKING = 6
SHRINKING_SECONDS = 30  # for a whole program; no mark depends on it
TEXT = 20_000  # characters kept of anything that a program says


def examine(
    assignment: Assignment[Any], cases: Sequence[Case], language: Language = "python"
) -> Examination[Marks]:
    """Put every case to a program, and shrink its wrong answers."""
    examiner, patience = _Examiner(assignment), _Patience()
    results = []
    name = None
    if language in assignment.signature:
        name = _tidied((yield assignment.signature[language])).get("value")
    for number, case in enumerate(cases):
        examiner.progress = Progress(f"Testing {case.group}", number / len(cases))
        yield examiner.progress
        if reason := patience.lost(case):
            results.append(Result(case.group, case.name, "skipped", reason))
            continue
        trial = yield from examiner.attempt(case)
        patience.note(trial)
        if trial.result == "passed":
            results.append(Result(case.group, case.name, "passed"))
        elif trial.result == "wrong":
            results.append((yield from examiner.explain(trial)))
        else:
            results.append((yield from examiner.show(trial)))
    return Marks(tuple(results), assignment.groups, " ".join(_text(name).split())[:100])


def run_case(assignment: Assignment[Any], case: Case) -> Examination[Result]:
    """Put one case to a program, and show its answer as it is, right or wrong."""
    examiner = _Examiner(assignment)
    trial = yield from examiner.attempt(case)
    return replace((yield from examiner.show(trial)), value=trial.reply.get("value"))


def conduct(examination: Examination[T], ask: Callable[[Call], Reply]) -> Search[T]:
    """An examination as an ordinary search, in which `ask` answers each call."""
    reply = None
    with closing(examination):
        while True:
            try:
                event = examination.send(reply)
            except StopIteration as end:
                result: T = end.value
                return result
            if isinstance(event, Progress):
                reply = None
                yield event
            else:
                reply = ask(event)


class _Trial(NamedTuple):
    case: Case
    reply: Reply
    result: str
    judgment: Judgment


class _Patience:
    """When to stop waiting for a program that keeps running away.

    Tests come easiest first, so one runaway ends its group. Other groups and functions still get
    their chance to earn credit.
    """

    def __init__(self) -> None:
        self.groups: dict[tuple[str, str], str] = {}
        self.functions: dict[str, str] = {}
        self.in_a_row: Counter[str] = Counter()
        self.in_all: Counter[str] = Counter()

    def note(self, trial: _Trial) -> None:
        case, function = trial.case, trial.case.call["function"]
        if trial.result not in RUNAWAYS:
            self.in_a_row[function] = 0
            return
        self.in_a_row[function] += 1
        self.in_all[function] += 1
        told = f"Not run, because the program {RUNAWAYS[trial.result]} on"
        self.groups[function, case.group] = f"{told} an earlier test of this group."
        if self.in_a_row[function] >= RUNAWAYS_IN_A_ROW or self.in_all[function] >= RUNAWAYS_IN_ALL:
            self.functions[function] = f"{told} earlier tests."

    def lost(self, case: Case) -> str | None:
        """Why a case is not worth running, if it is not."""
        function = case.call["function"]
        return self.groups.get((function, case.group)) or self.functions.get(function)


class _Examiner:
    def __init__(self, assignment: Assignment[Any]) -> None:
        self.assignment = assignment
        self.progress = Progress("Running")
        # For each function and kind of mistake, each group's smallest case, and its size.
        self.shrunk: dict[tuple[str, str], dict[str, tuple[int, Result]]] = {}
        self.answers: dict[str, Reply] = {}  # one answer may be judged by several tests
        self.seconds_left: float = SHRINKING_SECONDS
        self.runaways_left = RUNAWAYS_IN_SHRINKING

    def attempt(self, case: Case) -> Examination[_Trial]:
        reply = self.answers.get(_spelled(case)) or _tidied((yield case.call))
        if mishap := reply.get("mishap"):
            reason = reply.get("message") or MISHAPS[mishap].format(seconds=case.call["seconds"])
            return _Trial(case, reply, mishap, Judgment(False, reason))
        self.answers[_spelled(case)] = reply
        judgment = yield from self._work(self.assignment.judge(case, reply["value"]))
        return _Trial(case, reply, "passed" if judgment.right else "wrong", judgment)

    def show(self, trial: _Trial) -> Examination[Result]:
        """A trial's result, with a scene to open and a picture of any answer."""
        case, reply = trial.case, trial.reply
        scene = yield from self._work(self.assignment.scene(case, reply.get("value")))
        svg = ""
        if "value" in reply:
            svg = yield from self._work(self.assignment.picture(case, reply["value"]))
        said = reply["printed"], reply.get("traceback", ""), reply.get("line")
        return Result(
            case.group, case.name, trial.result, trial.judgment.sentence, scene, svg, *said
        )

    def explain(self, trial: _Trial) -> Examination[Result]:
        """A wrong answer's result, told by the smallest case known to show that mistake."""
        case = trial.case
        known = self.shrunk.setdefault((case.call["function"], trial.judgment.kind), {})
        if case.group not in known and len(known) < SHRINKS_OF_A_KIND:
            least = yield from self._shrink(trial)
            known[case.group] = len(_spelled(least.case)), (yield from self.show(least))
        _, result = known.get(case.group) or min(known.values(), key=lambda one: one[0])
        return replace(result, group=case.group, name=case.name)

    def _shrink(self, trial: _Trial) -> Examination[_Trial]:
        """Move to the first simpler case that is also answered wrongly, until there is none."""
        deadline = time.monotonic() + self.seconds_left
        tried = {_spelled(trial.case)}
        simpler = iter(self.assignment.smaller(trial.case))
        while len(tried) <= CALLS_A_SHRINK and self.runaways_left and time.monotonic() < deadline:
            if (case := next(simpler, None)) is None:
                break
            if (spelling := _spelled(case)) in tried:
                continue
            tried.add(spelling)
            yield self.progress._replace(task="Looking for a smaller case")
            hurried: Call = {**case.call, "seconds": case.call["seconds"] / 4}
            other = yield from self.attempt(case._replace(call=hurried))
            self.runaways_left -= other.result in RUNAWAYS
            if other.result == "wrong":
                trial, simpler = other._replace(case=case), iter(self.assignment.smaller(case))
        self.seconds_left = deadline - time.monotonic()
        return trial

    def _work(self, search: Search[T]) -> Examination[T]:
        """Run one of the assignment's searches, and report it as part of the whole."""
        with closing(search):
            while True:
                try:
                    next(search)
                except StopIteration as end:
                    result: T = end.value
                    return result
                yield self.progress


def _spelled(case: Case) -> str:
    return json.dumps([case.call["function"], case.call["arguments"]])


def _tidied(sent: Any) -> Reply:
    """A reply with either a value or a mishap and every field in order, whatever was sent."""
    sent = sent if isinstance(sent, dict) else {}
    reply = Reply(printed=_text(sent.get("printed")))
    if "value" in sent and "mishap" not in sent:
        reply["value"] = sent["value"]
        return reply
    mishap: Any = _text(sent.get("mishap"))
    reply["mishap"] = mishap if mishap in MISHAPS else "crashed"
    reply["message"] = " ".join(_text(sent.get("message")).split())[:400]
    reply["traceback"] = _text(sent.get("traceback"))
    if type(line := sent.get("line")) is int and 0 < line < 2**31:
        reply["line"] = line
    return reply


_CONTROLS = {code: "\ufffd" for code in [*range(32), *range(127, 160)] if code not in b"\t\n"}


def _text(said: object) -> str:
    """Text that any file can hold, and that cannot steer a terminal."""
    if not isinstance(said, str):
        return ""
    lines = said[:TEXT].replace("\r\n", "\n").replace("\r", "\n")
    return lines.encode(errors="replace").decode().translate(_CONTROLS)
