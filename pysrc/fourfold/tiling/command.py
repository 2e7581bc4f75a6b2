"""`fourfold tile`."""

import functools
import os
from dataclasses import replace
from datetime import date
from typing import Any

import click
from click.core import ParameterSource

from fourfold.core import Impossible, InputError, Outcome, Search, Solved
from fourfold.core.errors import quoted
from fourfold.core.options import write_options
from fourfold.core.scene import scene_of
from fourfold.core.verdict import Verdict
from fourfold.core.words import at, in_full
from fourfold.formats.jsontext import is_scene, read_document
from fourfold.formats.maps.tilelist import integer
from fourfold.terminal.checking import graded, grading
from fourfold.terminal.files import read_file, shown
from fourfold.terminal.options import flags, together
from fourfold.terminal.output import Output, Report, solving, trace_lesson, trace_option
from fourfold.tiling.boards import SIZE
from fourfold.tiling.draw import Marks, tiling_svg
from fourfold.tiling.files import read_placed, read_puzzle, solution_fields
from fourfold.tiling.grade import grade_tiling
from fourfold.tiling.lesson import TilingLesson
from fourfold.tiling.letters import write_tiling
from fourfold.tiling.presets import PRESETS, read_date
from fourfold.tiling.puzzle import Piece, Puzzle, make_piece, make_puzzle, require_ready
from fourfold.tiling.scene import TilingScene, about_position, describe_tally
from fourfold.tiling.sets import piece_set
from fourfold.tiling.solve import search_count, search_tiling

puzzle_options = together(
    click.option("--pieces", metavar="NAMES", help="Such as pentominoes, domino, L4,T4 or F,I,L."),
    click.option("--copies", metavar="RANGE", help="Of each piece: 2, 0..3, 1.. or any."),
    flags(Puzzle),
    click.option("--date", "day", metavar="MM-DD", help="For the calendar.  [default: today]"),
)


def load_puzzle(source: str, day: str | None, **options: Any) -> Puzzle:
    """The puzzle that `puzzle_options` pose."""
    puzzle = _adjusted(_read(source, day), **options)
    with at(shown(source)):
        if puzzle.board and not puzzle.pieces:
            raise InputError("there are no pieces: add --pieces, such as --pieces pentominoes")
        require_ready(puzzle)
    return puzzle


def _read(source: str, day: str | None) -> Puzzle:
    is_file = os.path.isfile(source)  # noqa: PTH113 (Path raises on a very long name)
    if day is not None and (is_file or source.lower() != "calendar"):
        raise InputError("--date goes only with the preset calendar")
    if not is_file:
        if source.lower() in PRESETS:
            return PRESETS[source.lower()](read_date(day) if day else date.today())
        if SIZE.fullmatch(source):
            return read_puzzle(source)
    return read_file(source, _puzzle_or_scene)


def _puzzle_or_scene(text: str) -> Puzzle:
    if is_scene(text):
        return scene_of(read_document(text), _only_tiling).position
    return read_puzzle(text)


def _adjusted(puzzle: Puzzle, pieces: str | None, copies: str | None, **flagged: Any) -> Puzzle:
    """The puzzle as the options change it. A flag that was not given leaves its rule alone."""
    chosen, suggested = piece_set(pieces) if pieces else (list(puzzle.pieces), puzzle.moves)
    if copies:
        chosen = [_with_copies(piece, copies) for piece in chosen]
    source = click.get_current_context().get_parameter_source
    given = {name: to for name, to in flagged.items() if source(name) != ParameterSource.DEFAULT}
    rules = write_options(puzzle) | {"moves": suggested} | given
    changed = make_puzzle(puzzle.board, chosen, **rules)
    with at('with these options, field "placed"'):
        return changed.keeping(read_placed(changed, solution_fields(puzzle, puzzle.givens)))


def _with_copies(piece: Piece, copies: str) -> Piece:
    least, dots, most = ("0.." if copies.lower() == "any" else copies).partition("..")
    greatest = (integer(most) if most else None) if dots else integer(least)
    with at(f"--copies {copies}"):
        return make_piece(piece.name, piece.shape, integer(least or "0"), greatest)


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
    require_ready(puzzle)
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
        outcome = trace_lesson(output, TilingLesson.prepare(puzzle, scene.watched))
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
        formats={".svg": lambda: tiling_svg(puzzle, tiling)},
    )


def _failure(outcome: Outcome[Any], scene: TilingScene, fields: dict[str, Any]) -> Report:
    outcome = about_position(outcome, scene.position.givens)
    assert not isinstance(outcome, Solved)
    reason, marks = outcome.reason, Marks([outcome.reason])
    if isinstance(outcome, Impossible):
        fields = {**fields, "obstacle": vars(outcome.witness)}
        marks = Marks([reason], outcome.witness)
    formats = {".svg": lambda: tiling_svg(scene.puzzle, scene.placed, reason, marks)}
    return Report(outcome, lambda: reason + "\n", lambda: fields, lambda: scene, formats)


@click.command()
@click.argument("source", metavar="PUZZLE")
@click.argument("answer")
@puzzle_options
@grading
def check(source: str, answer: str, **options: Any) -> Search[Verdict]:
    """Check a tiling of PUZZLE, which is as for `tile`. ANSWER is a picture in letters, or JSON."""
    puzzle = load_puzzle(source, **options)
    return graded(answer, functools.partial(grade_tiling, puzzle))


def _only_tiling(name: object) -> type[TilingScene]:
    if name != TilingScene.type:
        raise InputError(f"this is a saved scene of the type {quoted(name)}, and no puzzle")
    return TilingScene
