"""Marking a whole class on every core."""

import multiprocessing
import signal
import sys
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection, wait
from typing import Any, cast

from fourfold.core import finish
from fourfold.core.assignment import Assignment, Case, Language
from fourfold.formats.link import link_to
from fourfold.grading.examine import conduct, examine
from fourfold.grading.prolog import prolog_launch
from fourfold.grading.results import Marks, Result
from fourfold.grading.sandbox import Launch, Sandbox, python_launch
from fourfold.grading.submission import Submission

LAUNCHERS = {"python": python_launch, "prolog": prolog_launch}
LOST = "The process that tested this program was ended. Grade it again by itself."


@dataclass(frozen=True)
class Graded:
    """A submission with its marks. `links` has one for each test, or an empty text."""

    submission: Submission
    marks: Marks
    links: tuple[str, ...]

    @property
    def earned(self) -> dict[str, float]:
        """The points for every group on offer."""
        earned = self.marks.earned
        return {group: round(earned.get(group, 0), 2) for group in self.marks.offered}

    @property
    def score(self) -> float:
        """The points in all."""
        return round(sum(self.marks.earned.values()), 2)

    @property
    def out_of(self) -> int:
        """The points on offer."""
        return sum(self.marks.offered.values())

    @property
    def passed(self) -> int:
        """How many tests were passed."""
        return sum(test.result == "passed" for test in self.marks.tests)

    def failures(self) -> list[tuple[list[Result], str]]:
        """The failed tests, those with one cause together, each lot with its first link."""
        alike: dict[tuple[str, str], tuple[list[Result], str]] = {}
        for test, link in zip(self.marks.tests, self.links, strict=True):
            if test.result != "passed":
                alike.setdefault((test.result, test.reason), ([], link))[0].append(test)
        return list(alike.values())


@dataclass(frozen=True)
class Exam:
    """What every submission is put to."""

    assignment: Assignment[Any]
    cases: Mapping[Language, Sequence[Case]]
    base_url: str

    def launch(self, submission: Submission) -> Launch | None:
        """How to run a submission's program, or an error if its language is not installed."""
        if not submission.language:
            return None
        name, files = submission.program, submission.files
        adapter = self.assignment.adapter(submission.language)
        return LAUNCHERS[submission.language](files[name], name, adapter, files)

    def grade(self, submission: Submission, launch: Launch | None) -> Graded:
        """Test one submission."""
        if not (launch and submission.language):
            return self.unmarked(submission, "missing", submission.notes[0])
        exam = examine(self.assignment, self.cases[submission.language], submission.language)
        with Sandbox(launch) as sandbox:
            marks = finish(conduct(exam, sandbox.ask))
        scenes = (test.scene for test in marks.tests)
        links = tuple((one and finish(link_to(one, self.base_url))) or "" for one in scenes)
        tests = tuple(replace(test, scene=None) for test in marks.tests)
        return Graded(submission, replace(marks, tests=tests), links)

    def unmarked(self, submission: Submission, result: str, reason: str) -> Graded:
        """No points, for one reason."""
        groups = self.assignment.groups
        tests = tuple(Result(group, group, result, reason) for group in groups)
        return Graded(submission, Marks(tests, dict(groups)), ("",) * len(tests))


def grade_all(
    exam: Exam, submissions: Sequence[Submission], jobs: int
) -> Generator[tuple[int, Graded], None, None]:
    """Each submission's index and marks, as they come. Closing this ends all that is running.

    Every submission is judged in a new process, so that losing one loses no other result.
    """
    waiting = [(index, one, exam.launch(one)) for index, one in enumerate(submissions)][::-1]
    running: dict[Connection, tuple[int, multiprocessing.Process]] = {}
    try:
        while waiting or running:
            while waiting and len(running) < jobs:
                index, *work = waiting.pop()
                reader, writer = multiprocessing.Pipe(duplex=False)
                process = multiprocessing.Process(target=_work, args=(exam, *work, writer))
                with writer:
                    process.start()
                    running[reader] = index, process
            for reader in cast(list[Connection], wait(list(running))):
                index, process = running[reader]
                try:
                    graded = reader.recv()
                except (EOFError, OSError):
                    lost = replace(submissions[index], notes=(LOST, *submissions[index].notes))
                    graded = exam.unmarked(lost, "crashed", LOST)
                process.join()
                del running[reader]
                reader.close()
                yield index, graded
    finally:
        for _, process in running.values():
            process.terminate()
        for _, process in running.values():
            process.join()


def _work(exam: Exam, submission: Submission, launch: Launch | None, writer: Connection) -> None:
    signal.signal(signal.SIGINT, lambda *_: None)  # the parent decides; SIG_IGN would be inherited
    signal.signal(signal.SIGTERM, _leave)
    writer.send(exam.grade(replace(submission, files={}), launch))


def _leave(number: int, _: object) -> None:
    signal.signal(number, signal.SIG_IGN)  # a second signal must not cut the tidying short
    sys.exit(128 + number)
