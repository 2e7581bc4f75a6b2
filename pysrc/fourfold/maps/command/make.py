"""`fourfold map`."""

import random
from dataclasses import replace
from functools import partial

import click

from fourfold.core import InputError, Solved, Stopped
from fourfold.formats.maps.tilelist import write_tile_list
from fourfold.formats.points import PointsFile
from fourfold.geometry.points import as_points
from fourfold.geometry.rectangle import as_window
from fourfold.maps.export import export, renamings
from fourfold.maps.graphs import tiles_of
from fourfold.maps.scene import MapScene
from fourfold.maps.sites.generate import MAP_WINDOW, scatter
from fourfold.maps.sites.sited import VoronoiMap, build_sites
from fourfold.maps.solve import search_coloring
from fourfold.terminal.options import (
    columns_option,
    flat_option,
    layer_option,
    loading_points,
    window_option,
)
from fourfold.terminal.outline import loading_outline, within_options
from fourfold.terminal.output import SCENE_ENDING, Output, Report, note, solving, stopped_early

DEFAULT_POINTS = 400
COLORED = ".svg", ".geojson", ".gpkg"


@click.command("map")
@click.option("-n", "points", type=int, metavar="POINTS", help=f"[default: {DEFAULT_POINTS}]")
@click.option("-m", "tiles", type=int, metavar="TILES", help="[default: one for each point]")
@click.option("--seed", type=int, metavar="S", help="[default: a new one, shown in the header]")
@click.option("--sites", "path", metavar="FILE", help="Use these points, and not random ones.")
@click.option("--relax", type=click.IntRange(0), default=0, metavar="STEPS", help="Lloyd steps.")
@within_options
@window_option
@columns_option
@layer_option
@flat_option
@solving
def make_map(
    output: Output,
    points: int | None,
    tiles: int | None,
    seed: int | None,
    path: str | None,
    relax: int,
    within: str | None,
    within_layer: str | None,
    columns: tuple[str, str] | None,
    window: tuple[str, ...] | None,
    layer: str | None,
    flat: bool,
) -> Report:
    """Make a map by merging Voronoi cells, and write it as a tile list.

    Sites in longitude and latitude get their cells on the ground. -o also writes .geojson and
    .gpkg, where each cell has its site's properties. --within clips the cells to an outline.
    """
    output.offer(*COLORED)
    if path and points is not None:
        raise InputError("give -n or --sites, not both")
    if seed is None:
        seed = 0 if path else random.randrange(10**6)
    file, outline = PointsFile(as_points([])), None
    if path:
        file = output.prepare(loading_points(path, columns, window, flat, layer))
    if placed := output.prepare(loading_outline(within, within_layer, file, flat)):
        file, outline = placed.points, placed.outline
        note(*["None of the sites is near the outline."] * placed.apart)
    if not path:
        points = DEFAULT_POINTS if points is None else points
        sites = output.prepare(scatter(points, seed, outline or as_window(window or MAP_WINDOW)))
        file = replace(file, points=sites)
    echoed = {"-n": points, "--sites": path, "--layer": layer, "-m": tiles, "--seed": seed}
    echoed["--relax"] = relax or None
    echoed["--window"] = " ".join(window) if window else None
    echoed |= {"--within": within, "--within-layer": within_layer}
    header = "fourfold map " + " ".join(f"{k} {v}" for k, v in echoed.items() if v is not None)
    frame = window or (None if path or outline else MAP_WINDOW)
    loaded, notes = output.prepare(build_sites(file, frame, tiles, seed, relax, outline))
    if placed and placed.y_up:
        loaded = replace(loaded, y_up=True)
    note(*notes)
    return _report(output, loaded, header + " --flat" * flat)


def _report(output: Output, loaded: VoronoiMap, header: str) -> Report:
    """The colors are found first, if they will be written, so that no file is left without."""
    window, colors = loaded.tiles.window, []
    ending = output.file.suffix.lower() if output.file else ""
    if output.link or ending in (*COLORED, SCENE_ENDING):
        coloring = output.solve(search_coloring(loaded.graph))
        if not isinstance(coloring, Solved):
            return stopped_early(Stopped(coloring.reason))
        colors = list(coloring.answer.colors)
    note(*renamings(loaded, ending))
    return Report(
        Solved(loaded.tiles),
        text=lambda: write_tile_list(header, window, loaded.perimeters),
        fields=lambda: {
            "window": window.bounds,
            **({"degrees": True} if loaded.tiles.degrees else {}),
            "tiles": [tile._asdict() for tile in tiles_of(loaded.perimeters)],
        },
        scene=lambda: MapScene(loaded.source, colors),
        formats={ending: partial(export, loaded, colors, ending) for ending in COLORED},
    )
