"""From a command's arguments to the puzzle that they pose."""

import os
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

import click
from click.core import ParameterSource

from fourfold.core import InputError
from fourfold.core.errors import quoted
from fourfold.core.scene import scene_of
from fourfold.core.words import at
from fourfold.formats.jsontext import is_scene, read_document
from fourfold.formats.maps.tilelist import integer
from fourfold.polyforms.grids import GRIDS
from fourfold.terminal.files import read_file, shown
from fourfold.terminal.options import flags, together
from fourfold.tiling.boards import is_board_name
from fourfold.tiling.files import puzzle_fields, puzzle_of, read_fields
from fourfold.tiling.presets import PRESETS, preset_named, read_date
from fourfold.tiling.puzzle import Piece, Puzzle, make_piece, require_ready
from fourfold.tiling.scene import TilingScene

PRESET_LIST = "\b\nPresets:\n" + "".join(
    f"  {name:22}{one.title}\n" for name, one in PRESETS.items()
)

puzzle_options = together(
    click.option("--pieces", metavar="NAMES", help="Such as pentominoes, soma, domino or L4,T4."),
    click.option("--copies", metavar="RANGE", help="Of each piece: 2, 0..3, 1.. or any."),
    click.option(
        "--grid",
        type=click.Choice(list(GRIDS), case_sensitive=False),
        help="The shape of a cell.  [default: that of the pieces]",
    ),
    flags(Puzzle),
    click.option("--date", "day", metavar="MM-DD", help="For the calendar.  [default: today]"),
)


def load_puzzle(
    source: str, day: str | None, copies: str | None, most: bool = False, **flagged: Any
) -> Puzzle:
    """The puzzle that `puzzle_options` pose. A flag that was not given leaves its field alone.

    To cover the `most`, named pieces are a bag to choose from, unless their copies are stated.
    """
    fields = _read(source, day)
    origin = click.get_current_context().get_parameter_source
    given = {name: to for name, to in flagged.items() if origin(name) != ParameterSource.DEFAULT}
    if "pieces" in given:
        fields.pop("moves", None)
    fields |= given
    is_bag = most and (isinstance(fields.get("pieces"), str) or _is_preset(source))
    with at(shown(source)):
        if copies:
            puzzle = puzzle_of(fields, partial(_with_copies, copies))
        else:
            puzzle = puzzle_of(fields, lambda piece: replace(piece, least=0) if is_bag else piece)
        if puzzle.board and not puzzle.pieces:
            raise InputError("there are no pieces: add --pieces, such as --pieces pentominoes")
        require_ready(puzzle)
    return puzzle


def _is_file(source: str) -> bool:
    return os.path.isfile(source)  # noqa: PTH113 (Path raises on a very long name)


def _is_preset(source: str) -> bool:
    return not _is_file(source) and preset_named(source) is not None


def _read(source: str, day: str | None) -> dict[str, Any]:
    if day is not None and (_is_file(source) or source.lower() != "calendar"):
        raise InputError("--date goes only with the preset calendar")
    if not _is_file(source):
        if preset := preset_named(source):
            return {**puzzle_fields(preset(read_date(day) if day else date.today()))}
        if is_board_name(source):
            return {"board": source}
    return read_file(source, _puzzle_or_scene)


def _puzzle_or_scene(text: str) -> dict[str, Any]:
    if is_scene(text):
        return {**puzzle_fields(scene_of(read_document(text), _only_tiling).position)}
    return read_fields(text)


def _only_tiling(name: object) -> type[TilingScene]:
    if name != TilingScene.type:
        raise InputError(f"this is a saved scene of the type {quoted(name)}, and no puzzle")
    return TilingScene


def _with_copies(copies: str, piece: Piece) -> Piece:
    least, dots, most = ("0.." if copies.lower() == "any" else copies).partition("..")
    greatest = (integer(most) if most else None) if dots else integer(least)
    with at(f"--copies {copies}"):
        counted = make_piece(piece.name, [(0, 0)], integer(least or "0"), greatest)
    return replace(piece, least=counted.least, most=counted.most)
