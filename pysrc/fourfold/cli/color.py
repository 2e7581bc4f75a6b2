"""`fourfold color`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from fourfold.cli.files import read_file, shown
from fourfold.cli.output import Output, Report, note, solving
from fourfold.cli.progress import watch
from fourfold.formats.svg import map_svg
from fourfold.formats.text import counted
from fourfold.maps.coloring import METHODS, Coloring, check_coloring, search_coloring
from fourfold.maps.regions import Map, borders_of
from fourfold.scene.map import MapFile, MapScene, as_map
from fourfold.search import Outcome, Solved


@click.command()
@click.argument("path", metavar="FILE")
@click.option("--colors", type=int, metavar="K", help="Use at most K colors.")
@click.option(
    "--method",
    type=click.Choice(list(METHODS)),
    default="kempe",
    help="The default, kempe, never stalls. The others backtrack, under a limit.",
)
@click.option("--seed", type=int, default=0, metavar="S", help="Another seed, another coloring.")
@solving
def color(output: Output, path: str, method: str, **options: Any) -> Report:
    """Color the map in FILE so that no two neighbors match, and print one color a line."""
    file = MapFile(shown(path), read_file(path, str))
    regions = watch(file.load())
    note(*regions.notes)
    search = search_coloring(regions.neighbors, method=method, xs=regions.xs(), **options)
    scene = MapScene(replace(file, name=Path(file.name).name), method=method)
    return _report(scene, regions, output.solve(search))


def report_map(output: Output, scene: MapScene) -> Report:
    """Report a scene with its saved colors, or color it if they are not a proper coloring."""
    built, saved = watch(scene.load())
    regions = as_map(built)
    outcome = output.solve(search_coloring(regions.neighbors))
    if not check_coloring(regions.neighbors, saved).proper:
        note("The scene's map is not fully and properly colored, so these colors are new.")
    elif isinstance(outcome, Solved):
        outcome = Solved(replace(outcome.answer, colors=tuple(saved)))
    return _report(scene, regions, outcome)


def _report(scene: MapScene, regions: Map, outcome: Outcome[Coloring]) -> Report:
    graph = regions.neighbors
    borders = borders_of(graph)
    given = {"regions": len(graph), "borders": borders}
    if not isinstance(outcome, Solved):
        reason = outcome.reason
        return Report(outcome, lambda: reason + "\n", lambda: given, lambda: scene)
    coloring = outcome.answer
    colors = list(coloring.colors)
    summary = (
        f"{counted(len(graph), 'region')} with {counted(len(borders), 'border')}, "
        f"in {counted(coloring.color_count, 'color')}."
    )
    note(summary)
    counts = {"color_count": coloring.color_count, "lower_bound": coloring.lower_bound}
    return Report(
        outcome,
        text=lambda: "".join(f"{color}\n" for color in colors),
        fields=lambda: {**given, "colors": colors, **counts},
        scene=lambda: replace(scene, colors=colors),
        formats={".svg": lambda: map_svg(regions, colors, summary)},
    )
