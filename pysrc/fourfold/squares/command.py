"""`fourfold square`, its `check`, and `fourfold points`."""

import random
from typing import Any

import click

from fourfold.core import Impossible, InputError, Search, Solved, answer_in
from fourfold.core.options import changed
from fourfold.core.verdict import Verdict
from fourfold.core.words import counted
from fourfold.formats.points import write_points
from fourfold.geometry.numbers import exact, spelled
from fourfold.squares.answers import Claim
from fourfold.squares.draw import Marks, outcome_svg, square_svg
from fourfold.squares.generate import PATTERNS, UNIFORM, search_points
from fourfold.squares.grade import grade_answer, grade_square
from fourfold.squares.ground import ask_anywhere
from fourfold.squares.lesson import SquareLesson
from fourfold.squares.question import POSED, Question, ask
from fourfold.squares.scene import SquareScene
from fourfold.squares.search import describe, search_square
from fourfold.terminal.checking import graded, grading
from fourfold.terminal.options import (
    columns_option,
    flags,
    flat_option,
    loading_points,
    together,
    window_option,
)
from fourfold.terminal.output import Output, Report, note, solving, trace_lesson, trace_option

question_options = together(
    click.option("-k", metavar="K", help="The square's side.  [default: the largest that fits]"),
    click.option("--size", nargs=2, metavar="W H", help="A W × H rectangle, and not a square."),
    flags(Question, *POSED),
    flags(SquareScene),
    window_option,
    columns_option,
    flat_option,
)


def loading_scene(
    path: str, k: str | None, size: tuple[str, str] | None, **options: Any
) -> Search[SquareScene]:
    """The scene that `question_options` describe."""
    if (k is not None) + bool(size) + options["rectangle"] > 1:
        raise InputError("give only one of -k, --size and --rectangle")
    width, height = size or (k, None)
    flat = options.pop("flat") or options["pixels"]
    file = yield from loading_points(path, options.pop("columns"), options["window"], flat)
    question = ask_anywhere(file.points, k=width, height=height, degrees=file.degrees, **options)
    return changed(SquareScene(question, y_up=file.y_up), options)


@click.command()
@click.argument("path", metavar="FILE")
@question_options
@flags(Question, "method")
@trace_option
@solving
def square(output: Output, path: str, trace: bool, **options: Any) -> Report:
    """Find an empty square among the points of FILE.

    With longitude and latitude, positions and the window are in degrees and sizes in meters.

    -o also writes the points as they were read, to .csv or .xy.
    """
    return report_square(output, output.prepare(loading_scene(path, **options)), trace)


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
    sentence = " ".join(describe(question, outcome))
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
            ".svg": lambda: outcome_svg(question, outcome, scene.y_up),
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
    scene = yield from loading_scene(points, **options)
    if corner and scene.question.k is None:
        raise InputError("--at needs -k or --size")
    if answer is not None:
        return (yield from graded(answer, lambda text: grade_answer(scene, text)))
    claim = Claim(exact(corner[0], "--at X"), exact(corner[1], "--at Y")) if corner else None
    return (yield from grade_square(scene.question, claim, scene.y_up))


@click.command("points")
@click.option("-n", "count", default=40, show_default=True, metavar="POINTS")
@click.option(
    "--range",
    "span",
    type=(int, int),
    default=(1, 500),
    metavar="LOW HIGH",
    help="[default: 1 500]",
)
@click.option("--seed", type=int, metavar="S", help="[default: a new one, shown on standard error]")
@click.option("--pattern", type=click.Choice(list(PATTERNS)), default=UNIFORM, show_default=True)
@solving
def make_points(
    output: Output, count: int, span: tuple[int, int], seed: int | None, pattern: str
) -> Report:
    """Write random points, as a whole x and y on each line. Some may repeat.

    -o also writes .csv and .xy.
    """
    output.offer(".svg", ".csv", ".xy")
    drawn = random.randrange(10**6) if seed is None else seed
    names = {"count": "-n", "low": "LOW", "high": "HIGH", "seed": "--seed"}
    points = output.prepare(search_points(count, *span, drawn, pattern, names))
    if seed is None:
        note(f"For these points again, give --seed {drawn}.")
    return Report(
        Solved(points),
        text=lambda: write_points(points, False),
        fields=lambda: {"seed": drawn, "points": points.xy.astype(int).tolist()},
        scene=lambda: SquareScene(ask(points)),
        formats={
            ".svg": lambda: square_svg(ask(points), Marks(), counted(count, "random point")),
            ".csv": lambda: write_points(points, True),
            ".xy": lambda: write_points(points, False),
        },
    )
