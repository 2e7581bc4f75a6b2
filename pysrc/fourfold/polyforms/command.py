"""`fourfold polyominoes`."""

from dataclasses import replace
from typing import Any

import click

from fourfold.core import InputError, Search, Solved, finish, limits
from fourfold.core.verdict import Verdict
from fourfold.polyforms.answers import read_shapes
from fourfold.polyforms.catalog import search_catalog
from fourfold.polyforms.census import describe_count, is_listed, search_census
from fourfold.polyforms.draw import search_sheet
from fourfold.polyforms.filters import NO_FILTER, SYMMETRIES, Filter
from fourfold.polyforms.grade import grade_shapes
from fourfold.polyforms.lesson import PolyominoLesson
from fourfold.polyforms.scene import PolyominoScene
from fourfold.polyforms.shapes import MOTIONS
from fourfold.polyforms.writing import catalog_fields, write_pairs, write_pictures
from fourfold.terminal.checking import grading
from fourfold.terminal.files import read_file
from fourfold.terminal.output import Output, Report, solving, stopped_early
from fourfold.terminal.trace import trace_lesson, trace_option

kind_option = click.option(
    "--kind",
    type=click.Choice(list(MOTIONS), case_sensitive=False),
    default="free",
    help="Free shapes may turn and flip, one-sided ones only turn, and fixed ones neither.",
)


@click.command(context_settings={"ignore_unknown_options": True})  # so that -1 is a bad N
@click.argument("n", type=int)
@kind_option
@click.option("--count", is_flag=True, help="Print only how many there are.")
@click.option("--pictures", is_flag=True, help="Draw each shape in # and . instead of pairs.")
@click.option("--holes/--no-holes", default=None, help="Keep only shapes with a hole, or without.")
@click.option(
    "--symmetry",
    type=click.Choice(list(SYMMETRIES), case_sensitive=False),
    help="Keep only shapes of this class.",
)
@click.option("--max-width", type=int, metavar="W", help="Keep only shapes that fit this width.")
@click.option("--max-height", type=int, metavar="H", help="Keep only shapes that fit this height.")
@trace_option
@solving
def polyominoes(
    output: Output, n: int, kind: str, count: bool, pictures: bool, trace: bool, **traits: Any
) -> Report:
    """List every polyomino of N cells, one on each line, or count them."""
    scene = PolyominoScene(n, kind, filter=Filter(**traits))
    if pictures and (count or output.as_json):
        raise InputError(f"--pictures does not go with {'--count' if count else '--json'}")
    if count:
        return _report_count(output, replace(scene, count_only=is_listed(n, kind)), trace)
    if limits.LISTED_DEGREE[kind] < n <= limits.COUNTED_DEGREE[kind] and scene.filter == NO_FILTER:
        raise InputError(
            f"{kind} polyominoes are listed for N from 1 to {limits.LISTED_DEGREE[kind]}: "
            f"add --count to count those of {n} cells"
        )
    return _report_list(output, scene, trace, pictures)


def report_polyominoes(output: Output, scene: PolyominoScene, trace: bool = False) -> Report:
    """List the shapes of a scene, or count them if it says so or they are too many."""
    if is_listed(scene.n, scene.kind) and not scene.count_only:
        return _report_list(output, scene, trace)
    return _report_count(output, scene, trace)


def _report_list(
    output: Output, scene: PolyominoScene, trace: bool, pictures: bool = False
) -> Report:
    output.offer(".svg")
    if trace:
        outcome = trace_lesson(output, PolyominoLesson.prepare(scene, scene.watched))
    else:
        outcome = output.solve(search_catalog(scene.n, scene.kind, scene.filter))
    if not isinstance(outcome, Solved):
        return stopped_early(outcome)
    catalog = outcome.answer
    caption = describe_count(len(catalog), scene.n, scene.kind, scene.filter)
    return Report(
        outcome,
        text=lambda: write_pictures(catalog) if pictures else write_pairs(catalog),
        fields=lambda: catalog_fields(catalog),
        scene=lambda: scene,
        formats={
            ".svg": lambda: finish(search_sheet(catalog, caption, scene.selected, scene.picked))
        },
    )


def _report_count(output: Output, scene: PolyominoScene, trace: bool) -> Report:
    output.offer()
    if trace:
        outcome = trace_lesson(output, PolyominoLesson.prepare(scene, scene.watched))
    else:
        outcome = output.solve(search_census(scene.n, scene.kind, scene.filter))
    if not isinstance(outcome, Solved):
        return stopped_early(outcome)
    count = str(len(outcome.answer) if trace else outcome.answer)
    return Report(outcome, lambda: count + "\n", lambda: {"count": count}, lambda: scene)


@click.command(context_settings={"ignore_unknown_options": True})  # so that -1 is a bad N
@click.argument("n", type=int)
@click.argument("answer", metavar="SHAPES")
@kind_option
@grading
def check(n: int, answer: str, kind: str) -> Search[Verdict]:
    """Check that SHAPES has every polyomino of N cells once.

    SHAPES is lists of [x, y] pairs, a Prolog transcript of them, or text pictures.
    """
    return grade_shapes(n, kind, read_file(answer, read_shapes))
