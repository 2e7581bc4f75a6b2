"""`fourfold tile`."""

from dataclasses import replace
from typing import Any

import click

from fourfold.cli.output import Output, Report, solving
from fourfold.cli.problems.puzzles import load_puzzle, puzzle_options
from fourfold.cli.trace import trace_option, trace_scene
from fourfold.formats.puzzle import solution_fields, write_tiling
from fourfold.formats.text import in_full
from fourfold.formats.tilingsvg import table_svg, tiling_svg
from fourfold.polyominoes.tiling import search_count, search_tiling
from fourfold.polyominoes.tiling.presets import PRESETS
from fourfold.scene.tiling import TilingScene, describe_tally
from fourfold.search import Impossible, InputError, Outcome, Solved


@click.command(epilog=f"\b\nPresets:\n  {(chr(10) + '  ').join(PRESETS)}")
@click.argument("source", metavar="PUZZLE")
@click.option("--count", is_flag=True, help="Count the tilings, in total and up to symmetry.")
@puzzle_options
@trace_option
@solving
def tile(output: Output, source: str, count: bool, trace: bool, **options: Any) -> Report:
    """Tile a board with polyominoes.

    PUZZLE is a JSON file, a saved scene, a text picture with # for a cell,
    a size such as 6x10 (rows by columns), or a preset. A picture or a size needs --pieces.
    """
    if trace and count:
        raise InputError("--trace does not go with --count: it shows the search for one tiling")
    puzzle = load_puzzle(source, **options)
    return report_tiling(output, replace(TilingScene.posing(puzzle), counting=count), trace)


def report_tiling(output: Output, scene: TilingScene, trace: bool = False) -> Report:
    """Count a scene's tilings, or find one that keeps the pieces on its board."""
    puzzle = scene.position
    if scene.counting and not trace:
        output.offer()
        tally = output.solve(search_count(puzzle))
        if not isinstance(tally, Solved):
            none = {"total": "0", "distinct": "0"} if isinstance(tally, Impossible) else {}
            return _failure(tally, scene, none)
        counts = {name: in_full(value) for name, value in vars(tally.answer).items()}
        return Report(
            tally,
            lambda: describe_tally(tally.answer, puzzle.givens) + "\n",
            lambda: counts,
            lambda: scene,
        )
    output.offer(".svg")
    if trace:
        outcome = trace_scene(output, replace(scene.showing(scene.placed), player=scene.player))
    elif scene.by_hand or scene.unsolved:
        outcome = output.solve(search_tiling(puzzle))
    else:
        outcome = Solved(scene.placed)
    if not isinstance(outcome, Solved):
        return _failure(outcome, scene, {})
    tiling = outcome.answer
    return Report(
        outcome,
        text=lambda: write_tiling(puzzle, tiling),
        fields=lambda: {"solution": solution_fields(puzzle, tiling)},
        scene=lambda: scene if tiling == scene.placed else scene.showing(tiling),
        formats={".svg": lambda: tiling_svg(puzzle, tiling, "A tiling")},
    )


def _failure(outcome: Outcome[Any], scene: TilingScene, fields: dict[str, Any]) -> Report:
    reason = "" if isinstance(outcome, Solved) else outcome.reason
    if isinstance(outcome, Impossible):
        fields = {**fields, "obstacle": vars(outcome.witness)}
    obstacle = outcome.witness if isinstance(outcome, Impossible) else None
    formats = {".svg": lambda: table_svg(scene.puzzle, scene.placed, [reason], obstacle)}
    return Report(outcome, lambda: reason + "\n", lambda: fields, lambda: scene, formats)
