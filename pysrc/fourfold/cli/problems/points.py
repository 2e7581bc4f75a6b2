"""A points file, and what is asked about it."""

from dataclasses import replace
from typing import Any

import click

from fourfold.cli.files import read_file, shown
from fourfold.cli.output import note
from fourfold.cli.problems import together
from fourfold.formats.points import reading_points
from fourfold.formats.points.columns import PointsFile
from fourfold.formats.text import at
from fourfold.geometry.globe import fits_globe
from fourfold.search import InputError, Search
from fourfold.squares.ground import ask_anywhere
from fourfold.squares.question import Question

columns_option = click.option(
    "--columns", nargs=2, metavar="X Y", help="The file's columns, by header or by number from 1."
)
window_option = click.option(
    "--window", nargs=4, metavar="X0 Y0 X1 Y1", help="The low and high corners of the window."
)
flat_option = click.option(
    "--flat", is_flag=True, help="Take longitude and latitude as a plane, and not on the ground."
)
question_options = together(
    click.option("-k", metavar="K", help="The square's side.  [default: the largest that fits]"),
    click.option(
        "--rectangle", is_flag=True, help="The largest rectangle, by area, and not a square."
    ),
    click.option("--size", nargs=2, metavar="W H", help="A W × H rectangle, and not a square."),
    window_option,
    columns_option,
    flat_option,
    click.option(
        "--pixels", is_flag=True, help="Points are pixels: the answer is a block of unset ones."
    ),
)


def loading_points(
    path: str, columns: tuple[str, str] | None, window: tuple[str, ...] | None, flat: bool
) -> Search[PointsFile]:
    """The file's points. Whatever was skipped is told.

    GeoJSON that names no system is in degrees only if its window could be too.
    """
    text = read_file(path, str)
    with at(shown(path)):
        file = yield from reading_points(text, columns, flat)
    note(*file.notes)
    if window and file.is_geojson and file.crs is None and not fits_globe(window):
        return replace(file, degrees=False)
    return file


def loading_question(
    path: str, k: str | None, size: tuple[str, str] | None, **options: Any
) -> Search[tuple[Question, bool]]:
    """The question that `question_options` pose, and whether y is known to point north."""
    if (k is not None) + bool(size) + options["rectangle"] > 1:
        raise InputError("give only one of -k, --size and --rectangle")
    width, height = size or (k, None)
    flat = options.pop("flat") or options["pixels"]
    file = yield from loading_points(path, options.pop("columns"), options["window"], flat)
    return ask_anywhere(file.degrees, file.points, k=width, height=height, **options), file.y_up
