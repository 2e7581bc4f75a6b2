"""`fourfold polyominoes`."""

from dataclasses import replace
from typing import Any

import click

from fourfold.core import InputError, Search, Solved, finish, limits
from fourfold.core.verdict import Verdict
from fourfold.polyforms.answers import read_shapes
from fourfold.polyforms.catalog import longest_list, search_catalog, search_census
from fourfold.polyforms.draw import catalog_sheet
from fourfold.polyforms.filters import NO_FILTER, Filter
from fourfold.polyforms.grade import grade_shapes
from fourfold.polyforms.grids import LATTICES
from fourfold.polyforms.lesson import PolyominoLesson
from fourfold.polyforms.scene import PolyominoScene
from fourfold.polyforms.solve.listing import listed_degree
from fourfold.polyforms.words import polyforms
from fourfold.polyforms.writing import catalog_fields, write_pairs, write_pictures
from fourfold.terminal.checking import grading
from fourfold.terminal.files import read_file
from fourfold.terminal.options import flags
from fourfold.terminal.output import (
    Output,
    Report,
    solving,
    stopped_early,
    trace_lesson,
    trace_option,
)

NEGATIVE_N = {"ignore_unknown_options": True}  # so that -1 is a bad N, and not an unknown flag


@click.command(context_settings=NEGATIVE_N)
@click.argument("n", type=int)
@flags(PolyominoScene)
@click.option(
    "--pictures", is_flag=True, help="Draw each shape as text instead of listing its cells."
)
@flags(Filter)
@trace_option
@solving
def polyominoes(
    output: Output,
    n: int,
    kind: str,
    count_only: bool,
    grid: str,
    pictures: bool,
    trace: bool,
    **traits: Any,
) -> Report:
    """List every polyomino of N cells, one on each line, or count them.

    Other grids give polyhexes, polyiamonds, polycubes and polykings.
    """
    scene = PolyominoScene(n, kind, filter=Filter(**traits), grid=grid)
    scene.filter.require(scene.lattice)
    if pictures and (count_only or output.as_json):
        raise InputError(f"--pictures does not go with {'--count' if count_only else '--json'}")
    if count_only:
        return report_polyominoes(output, replace(scene, count_only=scene.is_listed), trace)
    most = longest_list(kind, scene.lattice)
    if most < n <= limits.COUNTED_DEGREE[grid][kind] and scene.filter == NO_FILTER:
        raise InputError(
            f"{kind} {polyforms(scene.lattice)} are listed for N from 1 to {most}: "
            f"add --count to count those of {n} cells"
        )
    listed_degree(n, kind, scene.lattice)
    return report_polyominoes(output, scene, trace, pictures)


def report_polyominoes(
    output: Output, scene: PolyominoScene, trace: bool = False, pictures: bool = False
) -> Report:
    """List the shapes of a scene, or count them if it says so or they are too many."""
    question, lists = scene.question, scene.is_listed and not scene.count_only
    output.offer(*[".svg"] if lists else [])
    if trace:
        outcome = trace_lesson(output, PolyominoLesson.prepare(scene, scene.watched))
    else:
        outcome = output.solve(search_catalog(*question) if lists else search_census(*question))
    if not isinstance(outcome, Solved):
        return stopped_early(outcome)
    found = outcome.answer
    if not lists:
        count = str(len(found) if trace else found)
        return Report(outcome, lambda: count + "\n", lambda: {"count": count}, lambda: scene)
    return Report(
        outcome,
        text=lambda: write_pictures(found) if pictures else write_pairs(found),
        fields=lambda: catalog_fields(found),
        scene=lambda: scene,
        formats={".svg": lambda: finish(catalog_sheet(found, scene))},
    )


@click.command(context_settings=NEGATIVE_N)
@click.argument("n", type=int)
@click.argument("answer", metavar="SHAPES")
@flags(PolyominoScene, "kind", "grid")
@grading
def check(n: int, answer: str, kind: str, grid: str) -> Search[Verdict]:
    """Check that SHAPES has every polyomino of N cells once.

    SHAPES is lists of cells such as [x, y], a Prolog transcript of them, or text pictures.
    """
    lattice = LATTICES[grid]
    entries = read_file(answer, lambda text: read_shapes(text, lattice))
    return grade_shapes(n, kind, entries, NO_FILTER, lattice)
