"""`fourfold run`."""

import os
from collections.abc import Callable
from typing import Any

import click

from fourfold.cli.color import report_map
from fourfold.cli.files import read_file
from fourfold.cli.output import Output, Report, solving
from fourfold.cli.polyominoes import report_polyominoes
from fourfold.cli.square import report_square
from fourfold.cli.tile import report_tiling
from fourfold.cli.trace import trace_option
from fourfold.scene import Scene, read_link, read_scene

REPORTS: dict[str, Callable[[Output, Any, bool], Report]] = {
    "square": report_square,
    "map": report_map,
    "polyominoes": report_polyominoes,
    "tiling": report_tiling,
}


@click.command()
@click.argument("source", metavar="SCENE")
@trace_option
@solving
def run(output: Output, source: str, trace: bool) -> Report:
    """Solve a saved scene or a share link. A file may also hold a link."""
    # Unlike Path.exists, this does not raise on a name as long as a link.
    is_link = ("#" in source or "://" in source) and not os.path.exists(source)  # noqa: PTH110
    scene = read_link(source) if is_link else read_file(source, _scene_or_link)
    return REPORTS[scene.type](output, scene, trace)


def _scene_or_link(text: str) -> Scene:
    return read_link(text) if text.lstrip().startswith(("http", "#")) else read_scene(text)
