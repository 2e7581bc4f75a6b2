"""`fourfold square`, its `check`, and `fourfold points`."""

import random
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from fourfold.core import Impossible, InputError, Outcome, Search, Solved, answer_in
from fourfold.core.options import changed
from fourfold.core.problem import on_first_use
from fourfold.core.verdict import Verdict
from fourfold.core.words import counted
from fourfold.formats.points import PointsFile, write_points
from fourfold.geometry.numbers import exact, spelled
from fourfold.geometry.points import as_points
from fourfold.squares.answers import Claim
from fourfold.squares.draw import Marks, outcome_svg, square_svg
from fourfold.squares.generate import PATTERNS, UNIFORM, search_points
from fourfold.squares.grade import grade_answer, grade_square
from fourfold.squares.ground import ask_anywhere
from fourfold.squares.lesson import SquareLesson
from fourfold.squares.question import POSED, Question, ask
from fourfold.squares.scene import SquareScene, crs_of
from fourfold.squares.search import describe, search_square, shown_of
from fourfold.terminal.checking import graded, grading
from fourfold.terminal.options import (
    columns_option,
    flags,
    flat_option,
    layer_option,
    loading_points,
    together,
    window_option,
)
from fourfold.terminal.outline import loading_outline, within_options
from fourfold.terminal.output import Output, Report, note, solving, trace_lesson, trace_option

if TYPE_CHECKING:
    from fourfold.squares import geojson
    from fourfold.squares.clearing import answers as circles
    from fourfold.squares.clearing import grade as clearing_grade
    from fourfold.squares.clearing import search as clearings
    from fourfold.squares.clearing import shapes, showing, words
else:
    [geojson] = on_first_use("fourfold.squares", "geojson")
    circles, clearing_grade, clearings, shapes, showing, words = on_first_use(
        "fourfold.squares.clearing", "answers grade search shapes showing words"
    )

question_options = together(
    click.option("-k", metavar="K", help="The square's side.  [default: the largest that fits]"),
    click.option("--size", nargs=2, metavar="W H", help="A W × H rectangle, and not a square."),
    flags(Question, *POSED),
    flags(SquareScene),
    window_option,
    within_options,
    columns_option,
    layer_option,
    flat_option,
)


def loading_scene(
    path: str | None, k: str | None, size: tuple[str, str] | None, **options: Any
) -> Search[SquareScene]:
    """The scene that `question_options` describe."""
    if (k is not None) + bool(size) + options["rectangle"] > 1:
        raise InputError("give only one of -k, --size and --rectangle")
    width, height = size or (k, None)
    flat, outline = options.pop("flat") or options["pixels"], options.pop("within")
    if path == outline == "-":
        raise InputError("only one file can be standard input")
    if path is not None:
        columns, layer = options["columns"], options["layer"]
        file = yield from loading_points(path, columns, options["window"], flat, layer)
    elif outline is not None:
        file = PointsFile(as_points([]))
    else:
        raise click.UsageError("Missing argument 'FILE'. Only with --within can it be left out.")
    y_up = file.y_up
    if placed := (yield from loading_outline(outline, options["within_layer"], file, flat)):
        options["within"], file, y_up = placed.outline, placed.points, placed.y_up
    question = ask_anywhere(file.points, k=width, height=height, degrees=file.degrees, **options)
    return changed(SquareScene(question, y_up=y_up, crs=crs_of(file)), options)


@click.command()
@click.argument("path", metavar="[FILE]", required=False)
@question_options
@flags(Question, "method")
@trace_option
@solving
def square(output: Output, path: str | None, trace: bool, **options: Any) -> Report:
    """Find an empty square or circle among the points of FILE.

    With --within it lies inside an outline, and FILE may be left out.

    With longitude and latitude, positions and the window are in degrees and sizes in meters.

    -o also writes the answer to .geojson, and the points as they were read to .csv or .xy.
    """
    return report_square(output, output.prepare(loading_scene(path, **options)), trace)


def report_square(output: Output, scene: SquareScene, trace: bool = False) -> Report:
    """Solve a scene of points."""
    output.offer(".svg", ".geojson", ".csv", ".xy")
    question = scene.question
    if outside := question.points.count_outside(question.window):
        note(f"{counted(outside, 'point lies', 'points lie')} outside the window.")
    outcome: Outcome[Any]
    if trace:
        outcome = trace_lesson(output, SquareLesson.prepare(scene, scene.watched))
    else:
        search: Any = search_square if question.is_exact else clearings.search_clearing
        outcome = output.solve(search(question))
    found = answer_in(outcome)
    picture: Callable[..., str]
    if question.is_exact:
        sentences, margin, picture = describe(question, outcome), "", outcome_svg
        told = found and question.told(found)
    else:
        sentences, picture, told = words.describe(question, outcome), showing.outcome_svg, found
        largest = shown_of(outcome)
        margin = f" {words.nearness(largest)}" if largest and not (outcome and question.k) else ""

    def fields() -> dict[str, Any]:
        given: dict[str, Any] = {
            "points": len(question.points),
            "window": question.given_window.bounds,
        }
        given |= {"units": "m"} if question.degrees else {}
        if isinstance(outcome, Impossible):
            bound = {} if question.is_exact else {"upper_bound": outcome.witness.upper_bound}
            return {**given, "largest": outcome.witness.width if outcome.witness else 0, **bound}
        if not found:
            return given
        if question.is_exact:
            return {**given, **vars(told), "stops": question.stops(found)}
        return {**given, **shapes.facts_of(found), "stops": clearings.stops(question, found)}

    return Report(
        outcome,
        text=lambda: f"{' '.join(sentences)}\n{_describe_field(question)}{margin}\n",
        fields=fields,
        scene=lambda: scene,
        formats={
            ".svg": lambda: picture(question, outcome, scene.y_up),
            ".geojson": lambda: geojson.answer_geojson(scene, told),
            ".csv": lambda: write_points(question.given_points, True, question.degrees),
            ".xy": lambda: write_points(question.given_points, False, question.degrees),
        },
    )


def _describe_field(question: Question) -> str:
    """What was searched, since the window may be one that the user did not give."""
    x0, y0, x1, y1 = map(spelled, question.given_window.bounds)
    window = f"window ({x0}, {y0}) to ({x1}, {y1})" + " in degrees" * question.degrees
    inside = ", inside the outline" if question.within else ""
    return f"{counted(len(question.points), 'point')}, {window}{inside}."


@click.command()
@click.argument("points", required=False)
@click.argument("answer", required=False)
@click.option("--at", "spot", nargs=2, metavar="X Y", help="The low corner, or a circle's center.")
@click.option("--radius", metavar="R", help="The radius of the circle that is --at a center.")
@click.option("--none", is_flag=True, help="The claim that there is no such square.")
@question_options
@grading
def check(
    points: str | None,
    answer: str | None,
    spot: tuple[str, str] | None,
    radius: str | None,
    none: bool,
    **options: Any,
) -> Search[Verdict]:
    """Check an empty square or circle among POINTS: the one --at a spot, --none, or in ANSWER.

    With --within, POINTS may be left out.
    """
    if options["within"] and answer is None and not (spot or none):
        points, answer = None, points
    if (answer is not None) + bool(spot) + none != 1:
        raise InputError("give one of --at X Y, --none and an answer file")
    if bool(spot and options["circle"]) != (radius is not None):
        raise InputError("a circle is given by --circle, --at and --radius together")
    scene = yield from loading_scene(points, **options)
    if answer is not None:
        return (yield from graded(answer, lambda text: grade_answer(scene, text)))
    if radius is not None:
        circle = circles.as_circle(spot, radius, scene.question.degrees)
        return (yield from clearing_grade.grade_shape(scene.question, circle, scene.y_up))
    if spot and scene.question.k is None:
        raise InputError("--at needs -k or --size")
    claim = Claim(exact(spot[0], "--at X"), exact(spot[1], "--at Y")) if spot else None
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
