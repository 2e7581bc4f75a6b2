"""The library's calls for maps."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from fourfold.geometry.rectangle import WindowLike, as_window
from fourfold.maps.coloring import Coloring, Graph, search_coloring
from fourfold.maps.generate import MAP_WINDOW, build_map, random_sites
from fourfold.maps.regions import Map, Outlines, graph_of
from fourfold.search import Impossible, InputError, Outcome, Solved, Stopped, finish, solve
from fourfold.search.errors import quoted


class Tile(NamedTuple):
    """A region of a generated map: its corners in order, and the tiles that it borders."""

    polygon: list[tuple[float, float]]
    neighbors: list[int]


@dataclass(frozen=True)
class MapColoring:
    """`colors[i]` is the color of `regions[i]`. Fewer than `lower_bound` colors cannot do."""

    regions: list[Any]
    colors: list[int]
    lower_bound: int

    @property
    def color_count(self) -> int:
        """How many different colors are used."""
        return len(set(self.colors))

    def as_dict(self) -> dict[Any, int]:
        """Each region's color."""
        return dict(zip(self.regions, self.colors, strict=True))


def tiles_of(regions: Map) -> list[Tile]:
    """The tiles of a map whose regions have one ring each."""
    polygons = ([(x, y) for x, y in ring.tolist()] for (ring,) in regions.outlines)
    return [Tile(*parts) for parts in zip(polygons, regions.neighbors, strict=True)]


def generate_map(
    points: int, tiles: int | None = None, *, seed: int = 0, window: WindowLike = MAP_WINDOW
) -> list[Tile]:
    """A random map: the Voronoi cells of so many points, merged into so many tiles.

    >>> len(generate_map(200, 12, seed=1))
    12
    """
    window = as_window(window)
    built = finish(build_map(random_sites(points, seed, window), window, tiles, seed))
    return tiles_of(Map(built.neighbors, Outlines.simple(*built.outlines())))


def color_map(
    regions: Sequence[Tile] | Mapping[Any, Iterable[Any]],
    *,
    colors: int | None = None,
    method: str = "kempe",
    seed: int = 0,
    time_limit: float | None = None,
) -> Outcome[MapColoring]:
    """Color a map so that no two neighbors match: in four colors, unless four cannot do.

    >>> color_map(generate_map(200, 12, seed=1)).answer.color_count <= 4
    True
    >>> color_map({"a": "bc", "b": "c"}, colors=2).status
    'impossible'
    """
    keys, graph, xs = _read(regions)
    outcome = solve(
        search_coloring(graph, colors=colors, method=method, xs=xs, seed=seed), time_limit
    )

    def named(coloring: Coloring) -> MapColoring:
        return MapColoring(keys, list(coloring.colors), coloring.lower_bound)

    if isinstance(outcome, Impossible):
        return Impossible(outcome.reason, [keys[region] for region in outcome.witness.regions])
    if isinstance(outcome, Stopped):
        return Stopped(outcome.reason, named(outcome.best) if outcome.best else None)
    return Solved(named(outcome.answer))


def _read(regions: object) -> tuple[list[Any], Graph, list[float] | None]:
    """The regions' keys, their graph and, if they have outlines, their places along x."""
    xs = None
    if isinstance(regions, Sequence) and all(isinstance(tile, Tile) for tile in regions):
        xs = [sum(x for x, _ in tile.polygon) / len(tile.polygon) for tile in regions]
        regions = {index: tile.neighbors for index, tile in enumerate(regions)}
    if not isinstance(regions, Mapping):
        raise InputError(f"a map must be tiles or a mapping to neighbors, not {quoted(regions)}")
    index = {key: number for number, key in enumerate(regions)}
    pairs = []
    for key, neighbors in regions.items():
        if not isinstance(neighbors, Iterable):
            raise InputError(f"region {quoted(key)} must have a list of neighbors")
        pairs += [(index[key], index.setdefault(other, len(index))) for other in neighbors]
    return list(index), graph_of(len(index), pairs), xs
