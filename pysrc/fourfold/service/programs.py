"""A student's program in the page. It runs in another worker, and is judged here."""

import json
from collections.abc import Sequence
from importlib.resources import files
from pathlib import PurePath
from typing import Any

from fourfold.core import InputError, Progress, Search
from fourfold.core.assignment import Assignment, Language
from fourfold.core.lesson import Lesson
from fourfold.core.scene import Scene, document_of
from fourfold.core.words import at
from fourfold.formats.jsontext import read_json
from fourfold.formats.text import decode
from fourfold.grading.examine import Examination, examine, run_case
from fourfold.grading.results import Result
from fourfold.problems import PROBLEMS
from fourfold.service.messages import Findings, Handout, OpenedProgram, SharedProgram, Trial, Turn

SEED = 0  # as `grade` has it, unless told otherwise
SLOWER = 3  # times, that an interpreter is in the browser
PROGRAM_BYTES = 2**20
RUNNERS = {"python": "runner.py", "prolog": "prolog.pro"}
ENDINGS: dict[str, Language] = {".py": "python", ".pro": "prolog", ".pl": "prolog"}
VERDICTS = {"passed": "Your program is right here.", "wrong": "Your program is wrong here."}


def assignment_of(tab: str) -> Assignment[Any]:
    """The homework that a tab sets."""
    for make in PROBLEMS[tab].assignments.values():
        return make()
    raise InputError(f"the {PROBLEMS[tab].title} tab runs no programs")


def handouts(tab: str) -> list[Handout]:
    """What the editor starts from, and what runs beside the program, in each language."""
    assignment = assignment_of(tab)
    return [
        Handout(
            language=language,
            title=language.title(),
            file=name,
            starter=assignment.starter(language),
            adapter=assignment.adapter(language),
            runner=files("fourfold.grading").joinpath(RUNNERS[language]).read_text("utf-8"),
        )
        for language, name in assignment.handed_in.items()
    ]


def shared(tab: str, language: str, source: str) -> SharedProgram:
    """A program from a link, if it is one that the tab can take."""
    _require_size(len(source))
    for known in assignment_of(tab).handed_in:
        if known == language:
            return {"language": known, "source": _with_newlines(source)}
    raise InputError("this link holds a program in a language that its tab does not run")


def opened(tab: str, name: str, data: bytes) -> OpenedProgram:
    """A program from a file. Its ending tells its language, where it tells anything."""
    with at(name):
        _require_size(len(data))
        language = ENDINGS.get(PurePath(name).suffix.lower())
        if language and language not in assignment_of(tab).handed_in:
            raise InputError(f"this tab runs no {language.title()}")
        return {"language": language, "source": decode(data, name) if data else ""}


def replay(scene: Scene, moves: str) -> Search[Lesson]:
    """A lesson that follows what a program did to a scene."""
    lesson = yield from assignment_of(scene.type).replay(scene, json.loads(moves))
    if lesson is None:
        raise InputError("the program made no moves to watch")
    return lesson


class Sitting:
    """Run on a scene, or with none the tests. It goes as far as the next call, and waits."""

    def __init__(self, tab: str, language: Language, scene: Scene | None) -> None:
        assignment = assignment_of(tab)
        self.task = "Running"
        self.examination = (
            _run(assignment, language, scene) if scene else _test(assignment, language)
        )

    def advance(self, reply: Any = None) -> Search[Turn | Findings]:
        """Hear the reply to the last call, and give the next call or the findings."""
        while True:
            try:
                event = self.examination.send(reply)
            except StopIteration as end:
                findings: Findings = end.value
                return findings
            if not isinstance(event, Progress):
                seconds = SLOWER * event["seconds"]
                call = json.dumps(event | {"seconds": seconds})
                return Turn(call=call, seconds=seconds, task=self.task)
            reply, self.task = None, event.task
            yield event

    def hear(self, reply: str) -> Search[Turn | Findings]:
        """`advance`, with a reply as the student's worker sent it."""
        try:
            return self.advance(read_json(reply))
        except InputError:
            return self.advance({"mishap": "crashed"})


def _run(assignment: Assignment[Any], language: Language, scene: Scene) -> Examination[Findings]:
    case = yield from _quietly(assignment.case_in(scene, language))
    result = yield from run_case(assignment, case)
    findings = _findings(VERDICTS.get(result.result, "Your program gave no answer."), [result])
    if (yield from _quietly(assignment.replay(scene, result.value))):
        findings["moves"] = json.dumps(result.value)
    return findings


def _test(assignment: Assignment[Any], language: Language) -> Examination[Findings]:
    cases = yield from _quietly(assignment.cases(SEED, language))
    marks = yield from examine(assignment, cases, language)
    passed, count = sum(test.result == "passed" for test in marks.tests), len(marks.tests)
    earned, offered = round(sum(marks.earned.values()), 1), sum(marks.offered.values())
    sentence = f"{passed} of {count} tests passed, for {earned:g} of {offered} points."
    return _findings(f"All {count} tests passed." if passed == count else sentence, marks.tests)


def _quietly(search: Search[Any]) -> Examination[Any]:
    """A search as part of an examination, in which a solver's step would pass for a call."""
    while True:
        try:
            next(search)
        except StopIteration as end:
            return end.value
        yield Progress("Running")


def _findings(sentence: str, results: Sequence[Result]) -> Findings:
    trials = [
        Trial(
            group=one.group,
            name=one.name,
            result=one.result,
            reason=one.reason,
            scene=document_of(one.scene) if one.scene else None,
            svg=one.svg,
            printed=one.printed,
            traceback=one.traceback,
            line=one.line,
        )
        for one in results
    ]
    return {"sentence": sentence, "trials": trials}


def _require_size(size: int) -> None:
    if size > PROGRAM_BYTES:
        raise InputError(f"the program is larger than the limit of {PROGRAM_BYTES // 2**20} MB")


def _with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
