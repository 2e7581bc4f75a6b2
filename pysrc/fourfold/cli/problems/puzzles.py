"""A tiling puzzle, from a file, a preset or a size."""

import os
from dataclasses import replace
from datetime import date
from typing import Any

import click

from fourfold.cli.files import read_file, shown
from fourfold.cli.problems import together
from fourfold.formats.maps.tilelist import integer
from fourfold.formats.puzzle import SIZE, read_placed, read_puzzle, solution_fields
from fourfold.formats.text import at
from fourfold.polyominoes.shapes import MOTIONS
from fourfold.polyominoes.tiling.presets import PRESETS, piece_set, read_date
from fourfold.polyominoes.tiling.puzzle import Piece, Puzzle, make_piece, make_puzzle, require_ready
from fourfold.scene import is_scene, read_scene
from fourfold.scene.tiling import TilingScene
from fourfold.search import InputError

puzzle_options = together(
    click.option("--pieces", metavar="NAMES", help="Such as pentominoes, domino, L4,T4 or F,I,L."),
    click.option("--copies", metavar="RANGE", help="Of each piece: 2, 0..3, 1.. or any."),
    click.option(
        "--moves",
        type=click.Choice(list(MOTIONS), case_sensitive=False),
        help="May pieces turn and flip?",
    ),
    click.option("--gaps", is_flag=True, help="Cells may stay uncovered."),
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
    if not is_scene(text):
        return read_puzzle(text)
    scene = read_scene(text)
    if not isinstance(scene, TilingScene):
        raise InputError(f"this is a {scene.type} scene, not a puzzle: use fourfold run")
    return scene.position


def _adjusted(
    puzzle: Puzzle, pieces: str | None, copies: str | None, moves: str | None, gaps: bool
) -> Puzzle:
    """The puzzle as the options change it."""
    chosen, suggested = piece_set(pieces) if pieces else (list(puzzle.pieces), puzzle.moves)
    if copies:
        chosen = [_with_copies(piece, copies) for piece in chosen]
    changed = make_puzzle(puzzle.board, chosen, moves or suggested, gaps or puzzle.gaps)
    with at('with these options, field "placed"'):
        return replace(changed, givens=read_placed(changed, solution_fields(puzzle, puzzle.givens)))


def _with_copies(piece: Piece, copies: str) -> Piece:
    least, dots, most = ("0.." if copies.lower() == "any" else copies).partition("..")
    greatest = (integer(most) if most else None) if dots else integer(least)
    with at(f"--copies {copies}"):
        return make_piece(piece.name, piece.shape, integer(least or "0"), greatest)
