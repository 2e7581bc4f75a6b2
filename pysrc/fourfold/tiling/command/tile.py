"""`fourfold tile`, and its `check`."""

import functools
from dataclasses import replace
from typing import Any

import click

from fourfold.core import Impossible, InputError, Outcome, Search, Solved
from fourfold.core.outcomes import answer_in
from fourfold.core.verdict import Verdict
from fourfold.core.words import in_full
from fourfold.terminal.checking import graded, grading
from fourfold.terminal.output import Output, Report, note, solving, trace_lesson, trace_option
from fourfold.tiling.command.listing import list_tilings
from fourfold.tiling.command.loading import PRESET_LIST, load_puzzle, puzzle_options
from fourfold.tiling.draw import Marks, tiling_svg
from fourfold.tiling.files import solution_fields
from fourfold.tiling.grade import grade_tiling
from fourfold.tiling.lesson import TilingLesson
from fourfold.tiling.letters import write_tiling
from fourfold.tiling.puzzle import Tiling, cells_covered, require_ready
from fourfold.tiling.scene import TilingScene, about_position, describe_cover, describe_tally
from fourfold.tiling.solve import search_count, search_tiling
from fourfold.tiling.solve.packing import search_packing


@click.command(epilog=PRESET_LIST)
@click.argument("source", metavar="PUZZLE")
@click.option("--count", is_flag=True, help="Count the tilings, in total and up to symmetry.")
@click.option("--all", "every", is_flag=True, help="List every tiling.")
@click.option("--distinct", is_flag=True, help="List one of each, up to symmetry.")
@click.option("--most", is_flag=True, help="Cover as many cells as can be, and prove it.")
@puzzle_options
@trace_option
@solving
def tile(output: Output, source: str, distinct: bool, **options: Any) -> Report:
    """Tile a board with pieces made of squares, hexagons, triangles or cubes.

    PUZZLE is a JSON file, a saved scene, a preset, a text picture with # for a cell and
    letters for pieces that are given, or a board such as 6x10 (rows by columns), 3x4x5,
    hexagon-4 or triangle-7. A picture or a board needs --pieces.
    """
    count, every, most, trace = (options.pop(name) for name in ("count", "every", "most", "trace"))
    every = every or (distinct and not count)
    asked = {"--trace": trace, "--count": count, "--all": every, "--most": most}
    if len(clash := [flag for flag in asked if asked[flag]]) > 1:
        raise InputError(f"{clash[0]} does not go with {clash[1]}: each is another search")
    puzzle = load_puzzle(source, most=most, **options)
    scene = replace(TilingScene.posing(puzzle), counting=count, most=most)
    if every:
        return report_failure(list_tilings(output, puzzle, distinct), scene, {"solutions": []})
    return report_tiling(output, scene, trace)


def report_tiling(output: Output, scene: TilingScene, trace: bool = False) -> Report:
    """Count a scene's tilings, pack its board, or find a tiling that keeps the pieces on it."""
    puzzle = scene.position
    require_ready(puzzle)
    if scene.counting and not trace:
        return _report_count(output, scene)
    output.offer(".svg")
    if trace:
        outcome = trace_lesson(output, TilingLesson.prepare(puzzle, scene.watched))
    elif scene.most:
        return _report_packing(output, scene)
    elif scene.by_hand or scene.unsolved:
        outcome = output.solve(search_tiling(puzzle))
    else:
        outcome = Solved(scene.placed)
    if not isinstance(outcome, Solved):
        return report_failure(outcome, scene, {})
    if not puzzle.gaps:
        return _report(outcome, scene, outcome.answer, {})
    words, covered = describe_cover(puzzle, outcome.answer), cells_covered(outcome.answer)
    note(words + " --most finds the best." * (covered < len(puzzle.board)))
    return _report(outcome, scene, outcome.answer, {"covered": covered}, words)


def _report_count(output: Output, scene: TilingScene) -> Report:
    output.offer()
    tally = output.solve(search_count(scene.position))
    if not isinstance(tally, Solved):
        none = {"total": "0", "distinct": "0"} if isinstance(tally, Impossible) else {}
        return report_failure(tally, scene, none)
    counts = {name: in_full(value) for name, value in vars(tally.answer).items()}
    words = describe_tally(tally.answer, scene.position.givens)
    return Report(tally, lambda: words + "\n", lambda: counts, lambda: scene)


def _report_packing(output: Output, scene: TilingScene) -> Report:
    outcome = output.solve(search_packing(scene.position))
    if (best := answer_in(outcome)) is None:
        return report_failure(outcome, scene, {})
    note(words := describe_cover(scene.puzzle, best.tiling, best.upper_bound))
    bounds = {"covered": best.covered, "upper_bound": best.upper_bound}
    return _report(outcome, scene, best.tiling, bounds, words)


def _report(
    outcome: Outcome[Any], scene: TilingScene, tiling: Tiling, more: dict[str, int], words: str = ""
) -> Report:
    puzzle, marks = scene.position, Marks([words] if words else ())
    return Report(
        outcome,
        text=lambda: write_tiling(puzzle, tiling),
        fields=lambda: {"solution": solution_fields(puzzle, tiling), **more},
        scene=lambda: scene if tiling == scene.placed else scene.showing(tiling),
        formats={".svg": lambda: tiling_svg(puzzle, tiling, words or "A tiling", marks)},
    )


def report_failure(outcome: Outcome[Any], scene: TilingScene, fields: dict[str, Any]) -> Report:
    """The reason that there is no answer, and a picture of it."""
    outcome = about_position(outcome, scene.position.givens)
    assert not isinstance(outcome, Solved)
    reason, marks = outcome.reason, Marks([outcome.reason])
    if isinstance(outcome, Impossible):
        fields = {**fields, "obstacle": vars(outcome.witness)}
        marks = Marks([reason], outcome.witness)
    else:
        outcome = replace(outcome, best=None)
    formats = {".svg": lambda: tiling_svg(scene.puzzle, scene.placed, reason, marks)}
    return Report(outcome, lambda: reason + "\n", lambda: fields, lambda: scene, formats)


@click.command()
@click.argument("source", metavar="PUZZLE")
@click.argument("answer")
@click.option("--most", is_flag=True, help="It must cover as many cells as can be.")
@puzzle_options
@grading
def check(source: str, answer: str, most: bool, **options: Any) -> Search[Verdict]:
    """Check a tiling of PUZZLE, which is as for `tile`. ANSWER is a picture in letters, or JSON."""
    puzzle = load_puzzle(source, most=most, **options)
    return graded(answer, functools.partial(grade_tiling, puzzle, most=most))
