"""`fourfold map`."""

import functools
import random

import click

from fourfold.cli.output import Output, Report, solving, stopped_early, window_option
from fourfold.formats.svg import map_svg
from fourfold.formats.text import counted
from fourfold.formats.tilelist import write_tile_list
from fourfold.geometry.points import Points
from fourfold.geometry.rectangle import Rectangle, as_window
from fourfold.library.maps import tiles_of
from fourfold.maps.coloring import BLANK, search_coloring
from fourfold.maps.generate import MAP_WINDOW, build_map, random_sites
from fourfold.maps.tiles import TileMap
from fourfold.scene.map import MapScene, Sites, as_map
from fourfold.search import Outcome, Search, Solved


@click.command("map")
@click.option("-n", "points", type=int, default=400, metavar="POINTS", help="[default: 400]")
@click.option("-m", "tiles", type=int, metavar="TILES", help="[default: one for each point]")
@click.option("--seed", type=int, metavar="S", help="[default: a new one, shown in the header]")
@window_option
@solving
def make_map(
    output: Output, points: int, tiles: int | None, seed: int | None, window: tuple[str, ...] | None
) -> Report:
    """Make a random map by merging Voronoi cells, and write it as a tile list."""
    seed = random.randrange(10**6) if seed is None else seed
    frame = as_window(window or MAP_WINDOW)
    header = f"fourfold map -n {points}{'' if tiles is None else f' -m {tiles}'} --seed {seed}"
    header += f" --window {' '.join(window)}" if window else ""
    outcome = output.solve(_build(random_sites(points, seed, frame), frame, tiles, seed))
    if not isinstance(outcome, Solved):
        return stopped_early(outcome)
    built, regions = outcome.answer, as_map(outcome.answer)

    @functools.cache
    def colors() -> list[int]:
        colored = output.solve(search_coloring(regions.neighbors))
        return list(colored.answer.colors) if isinstance(colored, Solved) else [BLANK] * len(built)

    return Report(
        outcome,
        text=lambda: write_tile_list(header, frame, regions),
        fields=lambda: {"window": frame.bounds, "tiles": [t._asdict() for t in tiles_of(regions)]},
        scene=lambda: MapScene(Sites.of(built), colors()),
        formats={".svg": lambda: map_svg(regions, colors(), counted(len(built), "tile"))},
    )


def _build(
    sites: Points, window: Rectangle, tiles: int | None, seed: int
) -> Search[Outcome[TileMap]]:
    return Solved((yield from build_map(sites, window, tiles, seed)))
