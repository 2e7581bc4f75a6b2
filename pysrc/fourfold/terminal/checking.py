"""What the `check` of every problem shares."""

import functools
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

from fourfold.core import InputError, Search, Solved, as_outcome, limited
from fourfold.core.verdict import Verdict
from fourfold.core.words import at
from fourfold.formats.jsontext import write_json
from fourfold.terminal.files import read_file, require_writable, shown, write_file
from fourfold.terminal.output import EXIT_CODES, time_limit_option
from fourfold.terminal.progress import watch


def grading(command: Callable[..., Search[Verdict]]) -> Callable[..., None]:
    """Give a command the shared options, and deliver its verdict."""

    @click.option("--json", "as_json", is_flag=True, help="Give the verdict in JSON.")
    @time_limit_option
    @click.option(
        "-o",
        "--output",
        "file",
        type=click.Path(dir_okay=False, path_type=Path),
        metavar="FILE.svg",
        help="Also draw the answer, with its mistakes marked.",
    )
    @functools.wraps(command)
    def wrapper(as_json: bool, time_limit: float | None, file: Path | None, **options: Any) -> None:
        if file and file.suffix.lower() != ".svg":
            raise InputError(f"{file}: the ending must be .svg")
        if file:
            require_writable(file)
        if list(options.values()).count("-") > 1:
            raise InputError("only one file can be standard input")
        outcome = watch(limited(as_outcome(command(**options)), time_limit))
        if isinstance(outcome, Solved):
            fields, text = _fields(outcome.answer), _text(outcome.answer)
            if file:
                write_file(file, [outcome.answer.svg()])
        else:
            fields = {"status": outcome.status, "reason": outcome.reason}
            text = iter([outcome.reason + "\n"])
        sys.stdout.writelines(write_json(fields) if as_json else text)
        sys.stdout.flush()
        click.get_current_context().exit(EXIT_CODES[fields["status"]])

    return wrapper


def _text(verdict: Verdict) -> Iterator[str]:
    yield verdict.sentence + "\n"
    yield from (f"- {reason}\n" for reason in verdict.reasons())
    if verdict.sketch:
        yield f"\n{verdict.sketch}\n"


def _fields(verdict: Verdict) -> dict[str, Any]:
    head = {"status": "solved"}
    if not verdict.right:
        head = {"status": "impossible", "reason": " ".join(verdict.reasons())}
    mistakes = [{"kind": m.kind, "reason": m.sentence, **m.facts} for m in verdict.mistakes]
    return {**head, "verdict": verdict.sentence, **verdict.facts, "mistakes": mistakes}


def graded(path: str, grade: Callable[[str], Search[Verdict]]) -> Search[Verdict]:
    """Grade a file's text. Complaints name the file."""
    text = read_file(path, str)
    with at(shown(path)):
        return (yield from grade(text))
