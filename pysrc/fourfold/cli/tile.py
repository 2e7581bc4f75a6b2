"""`fourfold tile`."""

import os
from dataclasses import replace
from datetime import date
from typing import Any

import click

from fourfold.cli.files import read_file, shown
from fourfold.cli.output import Output, Report, solving
from fourfold.cli.trace import trace_option, trace_scene
from fourfold.formats.maps.tilelist import integer
from fourfold.formats.puzzle import SIZE, read_puzzle, solution_fields, write_tiling
from fourfold.formats.text import at, in_full
from fourfold.formats.tilingsvg import tiling_svg
from fourfold.polyominoes.shapes import MOTIONS
from fourfold.polyominoes.tiling import search_count, search_tiling
from fourfold.polyominoes.tiling.presets import PRESETS, piece_set, read_date
from fourfold.polyominoes.tiling.puzzle import Piece, Puzzle, make_piece, make_puzzle, require_ready
from fourfold.scene.tiling import TilingScene, describe_tally
from fourfold.search import Impossible, InputError, Outcome, Solved


@click.command(epilog=f"\b\nPresets:\n  {(chr(10) + '  ').join(PRESETS)}")
@click.argument("source", metavar="PUZZLE")
@click.option("--count", is_flag=True, help="Count the tilings, in total and up to symmetry.")
@click.option("--pieces", metavar="NAMES", help="Such as pentominoes, domino, or L4,T4.")
@click.option("--copies", metavar="RANGE", help="Of each piece: 2, 0..3, 1.. or any.")
@click.option("--moves", type=click.Choice(list(MOTIONS)), help="May pieces turn and flip?")
@click.option("--gaps", is_flag=True, help="Cells may stay uncovered.")
@click.option("--date", "day", metavar="MM-DD", help="For the calendar.  [default: today]")
@trace_option
@solving
def tile(output: Output, source: str, count: bool, trace: bool, **options: Any) -> Report:
    """Tile a board with polyominoes.

    PUZZLE is a JSON file, a text picture with # for a cell, a size such as 6x10
    (rows by columns), or a preset. A picture or a size needs --pieces.
    """
    if trace and count:
        raise InputError("--trace does not go with --count: it shows the search for one tiling")
    puzzle = adjusted(load_puzzle(source, options.pop("day")), **options)
    with at(shown(source)):
        if puzzle.board and not puzzle.pieces:
            raise InputError("there are no pieces: add --pieces, such as --pieces pentominoes")
        require_ready(puzzle)
    return report_tiling(output, TilingScene(puzzle, counting=count), trace)


def load_puzzle(source: str, day: str | None) -> Puzzle:
    """The puzzle of a file, a preset or a size."""
    if not os.path.isfile(source):  # noqa: PTH113 (Path raises on a very long name)
        if source in PRESETS:
            return PRESETS[source](read_date(day) if day else date.today())
        if SIZE.fullmatch(source):
            return read_puzzle(source)
    return read_file(source, read_puzzle)


def adjusted(
    puzzle: Puzzle, pieces: str | None, copies: str | None, moves: str | None, gaps: bool
) -> Puzzle:
    """The puzzle as the options change it."""
    chosen, suggested = piece_set(pieces) if pieces else (list(puzzle.pieces), puzzle.moves)
    if copies:
        chosen = [_with_copies(piece, copies) for piece in chosen]
    return make_puzzle(puzzle.board, chosen, moves or suggested, gaps or puzzle.gaps)


def _with_copies(piece: Piece, copies: str) -> Piece:
    least, dots, most = ("0.." if copies == "any" else copies).partition("..")
    greatest = (integer(most) if most else None) if dots else integer(least)
    with at(f"--copies {copies}"):
        return make_piece(piece.name, piece.shape, integer(least or "0"), greatest)


def report_tiling(output: Output, scene: TilingScene, trace: bool = False) -> Report:
    """Count a scene's tilings, or find one that keeps the pieces on its board."""
    puzzle = scene.puzzle
    if scene.counting and not trace:
        output.offer()
        tally = output.solve(search_count(puzzle))
        if not isinstance(tally, Solved):
            none = {"total": "0", "distinct": "0"} if isinstance(tally, Impossible) else {}
            return _failure(tally, scene, none)
        counts = {name: in_full(value) for name, value in vars(tally.answer).items()}
        return Report(
            tally, lambda: describe_tally(tally.answer) + "\n", lambda: counts, lambda: scene
        )
    output.offer(".svg")
    if trace:
        outcome = trace_scene(output, scene)
    else:
        outcome = output.solve(search_tiling(puzzle, scene.placed))
    if not isinstance(outcome, Solved):
        return _failure(outcome, scene, {})
    tiling = outcome.answer
    return Report(
        outcome,
        text=lambda: write_tiling(puzzle, tiling),
        fields=lambda: {"solution": solution_fields(puzzle, tiling)},
        scene=lambda: replace(scene, placed=tiling),
        formats={".svg": lambda: tiling_svg(puzzle, tiling, "A tiling")},
    )


def _failure(outcome: Outcome[Any], scene: TilingScene, fields: dict[str, Any]) -> Report:
    reason = "" if isinstance(outcome, Solved) else outcome.reason
    if isinstance(outcome, Impossible):
        fields = {**fields, "obstacle": vars(outcome.witness)}
    formats = {".svg": lambda: tiling_svg(scene.puzzle, scene.placed, reason)}
    return Report(outcome, lambda: reason + "\n", lambda: fields, lambda: scene, formats)
