"""`fourfold square`."""

from typing import Any

import click

from fourfold.cli.output import Output, Report, note, solving
from fourfold.cli.problems.points import loading_question, question_options
from fourfold.cli.trace import trace_option, trace_scene
from fourfold.formats.points import write_points
from fourfold.formats.squaresvg import square_svg
from fourfold.formats.text import counted
from fourfold.geometry.numbers import spelled
from fourfold.scene.square import SquareScene, describe
from fourfold.search import Impossible, answer_in
from fourfold.squares.question import METHODS, Question, search_square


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
    outcome = trace_scene(output, scene) if trace else output.solve(search_square(question))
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
