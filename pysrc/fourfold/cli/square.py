"""`fourfold square`."""

from typing import Any

import click

from fourfold.cli.files import read_file
from fourfold.cli.output import Output, Report, solving, window_option
from fourfold.formats.points import read_points
from fourfold.formats.svg import square_svg
from fourfold.formats.text import counted
from fourfold.geometry.numbers import spelled
from fourfold.scene.square import SquareScene
from fourfold.search import Solved
from fourfold.squares.question import METHODS, Question, ask, describe, search_square


@click.command()
@click.argument("path", metavar="FILE")
@click.option("-k", metavar="K", help="The square's side.  [default: the largest that fits]")
@window_option
@click.option("--pixels", is_flag=True, help="Points are pixels: find a block of unset ones.")
@click.option(
    "--method",
    type=click.Choice(list(METHODS)),
    default="fast",
    help="flush is the classic method, which tries every pair of points.",
)
@solving
def square(output: Output, path: str, **options: Any) -> Report:
    """Find an empty square among the points of FILE."""
    return report_square(output, SquareScene(ask(read_file(path, read_points), **options)))


def report_square(output: Output, scene: SquareScene) -> Report:
    """Solve a scene of points."""
    question = scene.question
    outcome = output.solve(search_square(question))
    found = outcome.answer if isinstance(outcome, Solved) else None
    sentence = describe(question, outcome)
    given = {"points": len(question.points), "window": question.window.bounds}
    return Report(
        outcome,
        text=lambda: f"{sentence}\n{describe_field(question)}\n",
        fields=lambda: {**given, **(vars(found) if found else {})},
        scene=lambda: scene,
        formats={".svg": lambda: square_svg(question.points, question.window, found, sentence)},
    )


def describe_field(question: Question) -> str:
    """What was searched, since the window may be one that the user did not give."""
    x0, y0, x1, y1 = map(spelled, question.window.bounds)
    return f"{counted(len(question.points), 'point')}, window ({x0}, {y0}) to ({x1}, {y1})."
