"""A points file, and what is asked about it."""

from dataclasses import replace

import click

from fourfold.core import Search
from fourfold.core.words import at
from fourfold.formats.points import reading_points
from fourfold.formats.points.columns import PointsFile
from fourfold.geometry.globe import fits_globe
from fourfold.terminal.files import read_file, shown
from fourfold.terminal.output import note

columns_option = click.option(
    "--columns", nargs=2, metavar="X Y", help="The file's columns, by header or by number from 1."
)
window_option = click.option(
    "--window", nargs=4, metavar="X0 Y0 X1 Y1", help="The low and high corners of the window."
)
flat_option = click.option(
    "--flat", is_flag=True, help="Take longitude and latitude as a plane, and not on the ground."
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
