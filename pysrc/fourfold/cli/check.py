"""`fourfold check`."""

import functools
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

from fourfold.cli.files import read_file, require_writable, shown, write_file
from fourfold.cli.output import EXIT_CODES, time_limit_option
from fourfold.cli.problems.maps import load_map, map_options
from fourfold.cli.problems.points import loading_question, question_options
from fourfold.cli.problems.puzzles import load_puzzle, puzzle_options
from fourfold.cli.problems.shapes import kind_option
from fourfold.cli.progress import watch
from fourfold.formats.answers.shapes import read_shapes
from fourfold.formats.answers.square import Claim, read_claim
from fourfold.formats.jsontext import write_json
from fourfold.formats.text import at
from fourfold.geometry.numbers import exact
from fourfold.grading.coloring import grade_coloring
from fourfold.grading.shapes import grade_shapes
from fourfold.grading.square import grade_square
from fourfold.grading.tiling import grade_tiling
from fourfold.grading.verdict import Verdict
from fourfold.maps.wishes import Wishes
from fourfold.scene.map import read_most
from fourfold.search import InputError, Search, Solved, as_outcome, limited


@click.group()
def check() -> None:
    """Check an answer, and give the reason for each mistake.

    The exit code is 0 when it is right, 1 when it is wrong and 2 when it cannot be read.
    """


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


def _graded(path: str, grade: Callable[[str], Search[Verdict]]) -> Search[Verdict]:
    """Grade a file's text. Complaints name the file."""
    text = read_file(path, str)
    with at(shown(path)):
        return (yield from grade(text))


@check.command()
@click.argument("points")
@click.argument("answer", required=False)
@click.option("--at", "corner", nargs=2, metavar="X Y", help="The square's low corner.")
@click.option("--none", is_flag=True, help="The claim that there is no such square.")
@question_options
@grading
def square(
    points: str, answer: str | None, corner: tuple[str, str] | None, none: bool, **options: Any
) -> Search[Verdict]:
    """Check an empty square among POINTS: the one --at a corner, --none, or that in ANSWER."""
    if (answer is not None) + bool(corner) + none != 1:
        raise InputError("give one of --at X Y, --none and an answer file")
    question, y_up = yield from loading_question(points, **options)
    if corner and question.k is None:
        raise InputError("--at needs -k or --size")

    def grade(text: str) -> Search[Verdict]:
        return grade_square(question, read_claim(text, question.pixels), y_up)

    if answer is not None:
        return (yield from _graded(answer, grade))
    claim = Claim(exact(corner[0], "--at X"), exact(corner[1], "--at Y")) if corner else None
    return (yield from grade_square(question, claim, y_up))


@check.command()
@click.argument("path", metavar="MAP")
@click.argument("answer", metavar="COLORS")
@click.option(
    "--colors",
    "most",
    type=int,
    metavar="K",
    help="Allow at most K colors.  [default: 4, or as many as the map needs]",
)
@click.option("--minimum", is_flag=True, help="Allow only the fewest colors that will do.")
@map_options
@grading
def color(path: str, answer: str, most: int | None, **options: Any) -> Search[Verdict]:
    """Check a coloring of MAP. COLORS has a number or a name for each region, in order."""
    most = None if most is None else read_most(most)
    built, pins = yield from load_map(path, options)
    wishes = Wishes(most, options["minimum"], pins)
    return (yield from _graded(answer, functools.partial(grade_coloring, built.regions, wishes)))


@check.command(context_settings={"ignore_unknown_options": True})  # so that -1 is a bad N
@click.argument("n", type=int)
@click.argument("answer", metavar="SHAPES")
@kind_option
@grading
def polyominoes(n: int, answer: str, kind: str) -> Search[Verdict]:
    """Check that SHAPES has every polyomino of N cells once.

    SHAPES is lists of [x, y] pairs, a Prolog transcript of them, or text pictures.
    """
    return grade_shapes(n, kind, read_file(answer, read_shapes))


@check.command()
@click.argument("source", metavar="PUZZLE")
@click.argument("answer")
@puzzle_options
@grading
def tiling(source: str, answer: str, **options: Any) -> Search[Verdict]:
    """Check a tiling of PUZZLE, which is as for `tile`. ANSWER is a picture in letters, or JSON."""
    puzzle = load_puzzle(source, **options)
    return _graded(answer, functools.partial(grade_tiling, puzzle))
