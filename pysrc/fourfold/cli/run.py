"""`fourfold run`."""

import os

import click

from fourfold.core.scene import Scene
from fourfold.problems import PROBLEMS, read_link, read_scene
from fourfold.terminal.files import read_file
from fourfold.terminal.output import Output, Report, solving, trace_option


@click.command()
@click.argument("source", metavar="SCENE")
@trace_option
@solving
def run(output: Output, source: str, trace: bool) -> Report:
    """Solve a saved scene or a share link. A file may also hold a link."""
    # Unlike Path.exists, this does not raise on a name as long as a link.
    is_link = ("#" in source or "://" in source) and not os.path.exists(source)  # noqa: PTH110
    scene = read_link(source) if is_link else read_file(source, _scene_or_link)
    return PROBLEMS[scene.type].report(output, scene, trace)


def _scene_or_link(text: str) -> Scene:
    return read_link(text) if text.lstrip().startswith(("http", "#")) else read_scene(text)
