"""From the options of a problem to those of its commands, and the options of a points file."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from typing import Any, TypeAlias

import click

from fourfold.core import Search
from fourfold.core.options import Option, options_of
from fourfold.core.words import at
from fourfold.formats.files import read_bytes, read_sidecars
from fourfold.formats.points import points_text, reading_points
from fourfold.formats.points.columns import PointsFile
from fourfold.geometry.globe import fits_globe
from fourfold.terminal.files import protect, shown
from fourfold.terminal.output import note

Command: TypeAlias = Callable[..., Any]


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Several options as one decorator, in this order."""
    return lambda command: reduce(lambda done, option: option(done), reversed(options), command)


def flags(holder: Any, *only: str) -> Callable[[Command], Command]:
    """The flags for a dataclass's options that have help, or for `only` some."""
    stated = options_of(holder)
    return together(*(_flag(name, stated[name]) for name in only or stated if stated[name].help))


def _flag(name: str, option: Option) -> Callable[[Command], Command]:
    flag = option.flag or "--" + name.replace("_", "-")
    settings: dict[str, Any] = {"default": option.default, "help": option.help}
    if option.metavar:

        def check(_: click.Context, __: click.Parameter, text: str | None) -> Any:
            with at(flag):
                return option.checked(text)

        settings |= {"metavar": option.metavar, "callback": check}
    elif option.choices and "/" not in flag:
        settings["type"] = click.Choice(list(option.choices), case_sensitive=False)
    else:
        settings["is_flag"] = True
    return click.option(flag, name, **settings)


columns_option = click.option(
    "--columns", nargs=2, metavar="X Y", help="The file's columns, by header or by number from 1."
)

layer_option = click.option(
    "--layer", metavar="NAME", help="The layer of points in a GeoPackage or zip file."
)

window_option = click.option(
    "--window", nargs=4, metavar="X0 Y0 X1 Y1", help="The low and high corners of the window."
)

flat_option = click.option(
    "--flat", is_flag=True, help="Take longitude and latitude as a plane, and not on the ground."
)


def loading_points(
    path: str,
    columns: tuple[str, str] | None,
    window: tuple[str, ...] | None,
    flat: bool,
    layer: str | None = None,
) -> Search[PointsFile]:
    """The file's points. Whatever was skipped is told.

    GeoJSON that names no system is in degrees only if its window could be too.
    """
    protect(path)
    with at(shown(path)):
        text = points_text(shown(path), read_bytes(path), read_sidecars(path))
        file = yield from reading_points(text, columns, flat, layer)
    note(*file.notes)
    if window and file.is_geojson and file.crs is None and not fits_globe(window):
        return replace(file, degrees=False)
    return file
