"""`fourfold grade`."""

import os
import shutil
import sys
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from fourfold.cli.marks import print_class, print_one
from fourfold.cli.starter import POSED_BY, assignment_of, folders, languages, problem_argument
from fourfold.core import InputError, finish
from fourfold.core.assignment import Language
from fourfold.core.words import counted, some_of
from fourfold.formats.jsontext import write_json
from fourfold.grading.gradebook import fields_of, files_of
from fourfold.grading.handins import free_name
from fourfold.grading.marking import Exam, Graded, grade_all
from fourfold.grading.report import visible
from fourfold.grading.roster import Roster
from fourfold.grading.submission import Submission, Task
from fourfold.terminal.files import require_writable, write_file
from fourfold.terminal.output import base_url_option, note


@click.command()
@problem_argument
@click.argument("path", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Give every result in JSON.")
@click.option(
    "-o",
    "--output",
    "folder",
    type=folders,
    metavar="DIR",
    help="Write grades.csv, a report for each student, and results for Gradescope.",
)
@click.option("--seed", type=click.IntRange(0), default=0, help="Of the tests.  [default: 0]")
@click.option("--language", type=languages, help="Take programs in this language only.")
@click.option("--one", is_flag=True, help="All that is at PATH is one student's.")
@click.option("--jobs", type=click.IntRange(1), help="How many at a time.  [default: one a core]")
@base_url_option
def grade(
    name: str,
    path: Path,
    as_json: bool,
    folder: Path | None,
    seed: int,
    language: Language | None,
    one: bool,
    jobs: int | None,
    base_url: str,
) -> None:
    """Test one program, or a class's folder or zip file.

    The exit code is 0 when every test is passed, and 1 when any is not.
    """
    assignment, chosen = assignment_of(name, language)
    if folder and folder.exists() and path.exists() and folder.samefile(path):
        raise InputError(f"{folder}: the submissions are here: give -o another folder")
    written = folder if folder and folder.exists() else None
    roster = Roster(Task(assignment, chosen), path, one, without=written)
    if roster.strays:
        note(visible(f"Not taken for any student's work: {some_of(roster.strays)}."))
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
        require_writable(folder / "grades.csv")
    used = {submission.language for submission in roster.submissions}
    cases = {each: finish(assignment.cases(seed, each)) for each in chosen if each in used}
    everyone = _marked(Exam(assignment, cases, base_url), roster.submissions, jobs or _cores())
    if folder:
        _write(folder, files_of(POSED_BY[name].title, seed, everyone))
    is_perfect = not any(graded.failures() for graded in everyone)
    if as_json:
        submissions = [fields_of(graded) for graded in everyone]
        sys.stdout.writelines(write_json({"seed": seed, "submissions": submissions}))
    elif len(everyone) == 1:
        print_one(everyone[0])
    else:
        print_class(everyone)
    sys.stdout.flush()
    if folder:
        note(f"Wrote grades.csv and {counted(len(everyone), 'report')} in {folder}.")
    click.get_current_context().exit(0 if is_perfect else 1)


def _write(folder: Path, files: Iterable[tuple[str, str]]) -> None:
    """A file that would change is copied first: it may have been edited, or be another class's."""
    earlier = folder / free_name("earlier", {child.name for child in folder.iterdir()})
    kept = []
    for name, text in files:
        path, data = folder / name, text.encode(errors="backslashreplace")
        if path.is_file() and path.read_bytes() != data:
            (earlier / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(path, earlier / name)
            kept.append(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, data)
    if kept:
        note(f"Kept the earlier {some_of(kept)} in {earlier}.")


def _cores() -> int:
    """Those that this process may use, which in a container can be few of the machine's."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _marked(exam: Exam, submissions: Sequence[Submission], jobs: int) -> list[Graded]:
    bar = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        auto_refresh=False,  # that takes a thread, which is not safe to fork
        transient=True,
        disable=not sys.stderr.isatty(),
    )
    done: dict[int, Graded] = {}
    with bar, closing(grade_all(exam, submissions, jobs)) as results:
        task = bar.add_task("Grading", total=len(submissions))
        for index, graded in results:
            done[index] = graded
            bar.update(task, advance=1, refresh=True)
    return [done[index] for index in sorted(done)]
