"""`fourfold map`."""

import functools
import random

import click

from fourfold.cli.output import Output, Report, note, solving, stopped_early
from fourfold.cli.problems.points import columns_option, load_points, window_option
from fourfold.formats.maps.tilelist import write_tile_list
from fourfold.formats.text import counted
from fourfold.geometry.points import Points, default_window
from fourfold.geometry.rectangle import Rectangle, as_window
from fourfold.library.regions import tiles_of
from fourfold.maps.coloring import BLANK, search_coloring
from fourfold.maps.generate import MAP_WINDOW, build_map, random_sites, relaxed
from fourfold.maps.partition import NO_TILE
from fourfold.maps.tiles import TileMap
from fourfold.scene.built import BuiltSites, export
from fourfold.scene.map import MapScene
from fourfold.search import InputError, Outcome, Search, Solved

DEFAULT_POINTS = 400


@click.command("map")
@click.option("-n", "points", type=int, metavar="POINTS", help=f"[default: {DEFAULT_POINTS}]")
@click.option("-m", "tiles", type=int, metavar="TILES", help="[default: one for each point]")
@click.option("--seed", type=int, metavar="S", help="[default: a new one, shown in the header]")
@click.option("--sites", "path", metavar="FILE", help="Use these points, and not random ones.")
@click.option("--relax", type=click.IntRange(0), default=0, metavar="STEPS", help="Lloyd steps.")
@window_option
@columns_option
@solving
def make_map(
    output: Output,
    points: int | None,
    tiles: int | None,
    seed: int | None,
    path: str | None,
    relax: int,
    columns: tuple[str, str] | None,
    window: tuple[str, ...] | None,
) -> Report:
    """Make a map by merging Voronoi cells, and write it as a tile list."""
    output.offer(".svg", ".geojson")
    if path and points is not None:
        raise InputError("give -n or --sites, not both")
    if seed is None:
        seed = 0 if path else random.randrange(10**6)
    if path:
        file = load_points(path, columns)
        sites, y_up = file.points, file.y_up
        frame = as_window(window) if window else default_window(sites)
    else:
        points, frame = (
            DEFAULT_POINTS if points is None else points,
            as_window(window or MAP_WINDOW),
        )
        sites, y_up = random_sites(points, seed, frame), False
    echoed = {"-n": points, "--sites": path, "-m": tiles, "--seed": seed, "--relax": relax or None}
    echoed["--window"] = " ".join(window) if window else None
    header = "fourfold map " + " ".join(f"{k} {v}" for k, v in echoed.items() if v is not None)
    outcome = output.solve(_build(sites, frame, tiles, seed, relax))
    if not isinstance(outcome, Solved):
        return stopped_early(outcome)
    if repeats := len(sites) - len(outcome.answer.sites):
        note(f"Left out {counted(repeats, 'repeated point')}.")
    if unseen := outcome.answer.tile_of.count(NO_TILE):
        note(f"No tile for {counted(unseen, 'site')} whose cell misses the window.")
    return _report(output, outcome, header, y_up)


def _build(
    sites: Points, window: Rectangle, tiles: int | None, seed: int, relax: int
) -> Search[Outcome[TileMap]]:
    for _ in range(relax):
        sites = yield from relaxed((yield from build_map(sites, window, None, seed)))
    return Solved((yield from build_map(sites, window, tiles, seed)))


def _report(output: Output, outcome: Solved[TileMap], header: str, y_up: bool) -> Report:
    built, window = BuiltSites(outcome.answer), outcome.answer.window

    @functools.cache
    def colors() -> list[int]:
        found = output.solve(search_coloring(built.graph))
        return (
            list(found.answer.colors) if isinstance(found, Solved) else [BLANK] * len(built.graph)
        )

    return Report(
        outcome,
        text=lambda: write_tile_list(header, window, built.regions),
        fields=lambda: {
            "window": window.bounds,
            "tiles": [tile._asdict() for tile in tiles_of(built.regions)],
        },
        scene=lambda: MapScene(built.source, colors()),
        formats={
            ".svg": lambda: export(BuiltSites(built.tiles, y_up), colors(), ".svg"),
            ".geojson": lambda: export(built, colors(), ".geojson"),
        },
    )
