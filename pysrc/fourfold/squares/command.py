"""`fourfold square`."""

from typing import Any

import click

from fourfold.core import Impossible, InputError, Search, answer_in
from fourfold.core.verdict import Verdict
from fourfold.core.words import counted
from fourfold.formats.points import write_points
from fourfold.geometry.numbers import exact, spelled
from fourfold.squares.answers import Claim, read_claim
from fourfold.squares.draw import square_svg
from fourfold.squares.grade import grade_square
from fourfold.squares.ground import ask_anywhere
from fourfold.squares.lesson import SquareLesson
from fourfold.squares.question import METHODS, Question, search_square
from fourfold.squares.scene import SquareScene, describe
from fourfold.terminal.checking import graded, grading
from fourfold.terminal.options import together
from fourfold.terminal.output import Output, Report, note, solving
from fourfold.terminal.points import columns_option, flat_option, loading_points, window_option
from fourfold.terminal.trace import trace_lesson, trace_option

question_options = together(
    click.option("-k", metavar="K", help="The square's side.  [default: the largest that fits]"),
    click.option(
        "--rectangle", is_flag=True, help="The largest rectangle, by area, and not a square."
    ),
    click.option("--size", nargs=2, metavar="W H", help="A W × H rectangle, and not a square."),
    window_option,
    columns_option,
    flat_option,
    click.option(
        "--pixels", is_flag=True, help="Points are pixels: the answer is a block of unset ones."
    ),
)


def loading_question(
    path: str, k: str | None, size: tuple[str, str] | None, **options: Any
) -> Search[tuple[Question, bool]]:
    """The question that `question_options` pose, and whether y is known to point north."""
    if (k is not None) + bool(size) + options["rectangle"] > 1:
        raise InputError("give only one of -k, --size and --rectangle")
    width, height = size or (k, None)
    flat = options.pop("flat") or options["pixels"]
    file = yield from loading_points(path, options.pop("columns"), options["window"], flat)
    return ask_anywhere(file.degrees, file.points, k=width, height=height, **options), file.y_up


@click.command()
@click.argument("path", metavar="FILE")
@question_options
@click.option(
    "--method",
    type=click.Choice(list(METHODS)),
    default="fast",
    help="flush is the classic method, which tries every pair of points.",
)
@trace_option
@solving
def square(output: Output, path: str, trace: bool, **options: Any) -> Report:
    """Find an empty square among the points of FILE.

    With longitude and latitude, positions and the window are in degrees and sizes in meters.

    -o also writes the points as they were read, to .csv or .xy.
    """
    question, y_up = output.prepare(loading_question(path, **options))
    return report_square(output, SquareScene(question, y_up=y_up), trace)


def report_square(output: Output, scene: SquareScene, trace: bool = False) -> Report:
    """Solve a scene of points."""
    output.offer(".svg", ".csv", ".xy")
    question = scene.question
    if outside := question.points.count_outside(question.window):
        note(f"{counted(outside, 'point lies', 'points lie')} outside the window.")
    outcome = (
        trace_lesson(output, SquareLesson.prepare(scene, scene.watched))
        if trace
        else output.solve(search_square(question))
    )
    sentence = describe(question, outcome)
    found = answer_in(outcome)

    def fields() -> dict[str, Any]:
        given: dict[str, Any] = {
            "points": len(question.points),
            "window": question.given_window.bounds,
        }
        given |= {"units": "m"} if question.degrees else {}
        if isinstance(outcome, Impossible):
            return {**given, "largest": outcome.witness.width if outcome.witness else 0}
        if not found:
            return given
        return {**given, **vars(question.told(found)), "stops": question.stops(found)}

    return Report(
        outcome,
        text=lambda: f"{sentence}\n{_describe_field(question)}\n",
        fields=fields,
        scene=lambda: scene,
        formats={
            ".svg": lambda: square_svg(question, outcome, sentence, scene.y_up),
            ".csv": lambda: write_points(question.given_points, True, question.degrees),
            ".xy": lambda: write_points(question.given_points, False, question.degrees),
        },
    )


def _describe_field(question: Question) -> str:
    """What was searched, since the window may be one that the user did not give."""
    x0, y0, x1, y1 = map(spelled, question.given_window.bounds)
    window = f"window ({x0}, {y0}) to ({x1}, {y1})" + " in degrees" * question.degrees
    return f"{counted(len(question.points), 'point')}, {window}."


@click.command()
@click.argument("points")
@click.argument("answer", required=False)
@click.option("--at", "corner", nargs=2, metavar="X Y", help="The square's low corner.")
@click.option("--none", is_flag=True, help="The claim that there is no such square.")
@question_options
@grading
def check(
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
        return (yield from graded(answer, grade))
    claim = Claim(exact(corner[0], "--at X"), exact(corner[1], "--at Y")) if corner else None
    return (yield from grade_square(question, claim, y_up))
