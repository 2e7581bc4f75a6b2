"""`fourfold square`."""

from typing import Any

import click

from fourfold.cli.output import Output, Report, note, solving
from fourfold.cli.problems.points import load_question, question_options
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

    -o also writes the points as they were read, to .csv or .xy.
    """
    question, north_up = load_question(path, **options)
    return report_square(output, SquareScene(question), trace, north_up)


def report_square(
    output: Output, scene: SquareScene, trace: bool = False, north_up: bool = False
) -> Report:
    """Solve a scene of points. With `north_up`, y grows upward in its picture."""
    output.offer(".svg", ".csv", ".xy")
    question = scene.question
    if outside := question.points.count_outside(question.window):
        note(f"{counted(outside, 'point lies', 'points lie')} outside the window.")
    outcome = trace_scene(output, scene) if trace else output.solve(search_square(question))
    sentence = describe(question, outcome)
    found = answer_in(outcome)

    def fields() -> dict[str, Any]:
        given = {"points": len(question.points), "window": question.window.bounds}
        if isinstance(outcome, Impossible):
            return {**given, "largest": outcome.witness.width if outcome.witness else 0}
        return {**given, **vars(found), "stops": question.stops(found)} if found else given

    return Report(
        outcome,
        text=lambda: f"{sentence}\n{_describe_field(question)}\n",
        fields=fields,
        scene=lambda: scene,
        formats={
            ".svg": lambda: square_svg(question, found, sentence, scene.y_up or north_up),
            ".csv": lambda: write_points(question.points, as_csv=True),
            ".xy": lambda: write_points(question.points, as_csv=False),
        },
    )


def _describe_field(question: Question) -> str:
    """What was searched, since the window may be one that the user did not give."""
    x0, y0, x1, y1 = map(spelled, question.window.bounds)
    return f"{counted(len(question.points), 'point')}, window ({x0}, {y0}) to ({x1}, {y1})."
