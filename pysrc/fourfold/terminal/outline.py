"""`--within`, for the commands that take points."""

from typing import TYPE_CHECKING

import click

from fourfold.core import InputError, Search
from fourfold.formats.points import PointsFile
from fourfold.terminal.files import protect, shown
from fourfold.terminal.options import together
from fourfold.terminal.output import note

if TYPE_CHECKING:
    from fourfold.formats.outline.placing import Placed

within_options = together(
    click.option("--within", metavar="OUTLINE", help="Stay inside the polygons of this map file."),
    click.option("--within-layer", metavar="NAME", help="The outline's layer, if it has several."),
)


def loading_outline(
    path: str | None, layer: str | None, points: PointsFile, flat: bool
) -> "Search[Placed | None]":
    """The outline that `within_options` name, if any, laid under the points."""
    if path is None:
        if layer is not None:
            raise InputError("--within-layer needs --within")
        return None
    from fourfold.formats.outline import reading_path  # a command starts sooner without these
    from fourfold.formats.outline.placing import place

    protect(path)
    file = yield from reading_path(path, shown(path), layer)
    note(*(file.notes if layer is None else ()))
    return (yield from place(file, points, flat))
