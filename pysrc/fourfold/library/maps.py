"""The library's calls for maps."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

from fourfold.formats.mapsvg import map_svg
from fourfold.geometry.points import PointsLike, as_points, default_window
from fourfold.geometry.rectangle import WindowLike, as_window
from fourfold.library.pictures import PicturedList
from fourfold.library.regions import Tile, as_graph, as_layer, find_region, tiles_of
from fourfold.maps.coloring import BLANK, Coloring, Witness
from fourfold.maps.drawing import drawn
from fourfold.maps.generate import MAP_WINDOW, build_map, random_sites
from fourfold.maps.regions import Map, borders_of
from fourfold.maps.wishes import Wishes, search_colors, shares_of
from fourfold.scene.built import BuiltSites
from fourfold.scene.sources import survey
from fourfold.search import Impossible, InputError, Outcome, Solved, Stopped, finish, solve
from fourfold.search.errors import quoted


@dataclass(frozen=True)
class MapColoring:
    """`colors[i]` is the color of `regions[i]`.

    Fewer than `lower_bound` colors cannot do, and `witness` shows why. `shares`
    has each color's count or area, if a balance was asked for.
    """

    regions: list[Any]
    colors: list[int]
    lower_bound: int
    witness: Witness | None
    shares: list[float] | None
    notes: tuple[str, ...]
    _map: Map = field(repr=False, compare=False)

    @property
    def color_count(self) -> int:
        """How many different colors are used."""
        return len(set(self.colors))

    @cached_property
    def borders(self) -> list[tuple[Any, Any]]:
        """Every pair of neighbors, once."""
        return [(self.regions[i], self.regions[j]) for i, j in borders_of(self._map.neighbors)]

    def as_dict(self) -> dict[Any, int]:
        """Each region's color."""
        return dict(zip(self.regions, self.colors, strict=True))

    def _repr_svg_(self) -> str:
        return _picture(self._map, self.colors)


def _picture(regions: Map, colors: list[int] | None = None) -> str:
    painted = colors or [BLANK] * len(regions.neighbors)
    return map_svg(regions, finish(drawn(regions)), painted, "fourfold", "A map")


def generate_map(
    points: int | PointsLike,
    tiles: int | None = None,
    *,
    seed: int = 0,
    window: WindowLike | None = None,
) -> list[Tile]:
    """The Voronoi cells of some sites, or of so many random ones, merged into so many tiles.

    >>> len(generate_map(200, 12, seed=1))
    12
    >>> [tile.neighbors for tile in generate_map([(1, 1), (2, 1), (3, 1)])]
    [[1], [0, 2], [1]]
    """
    if isinstance(points, Iterable):
        sites = as_points(points)
        frame = default_window(sites) if window is None else as_window(window)
    else:
        frame = MAP_WINDOW if window is None else as_window(window)
        sites = random_sites(points, seed, frame)
    regions = BuiltSites(finish(build_map(sites, frame, tiles, seed))).regions
    return PicturedList(tiles_of(regions), partial(_picture, regions))


def color_map(
    source: Any,
    *,
    colors: int | None = None,
    minimum: bool = False,
    pins: Mapping[Any, int] | None = None,
    balance: str | None = None,
    adjacency: str = "edge",
    tolerance: float | None = None,
    layer: str | None = None,
    method: str = "kempe",
    seed: int = 0,
    time_limit: float | None = None,
) -> Outcome[MapColoring]:
    """Color a map so that no two neighbors match: in four colors, unless four cannot do.

    The source is a file's path, anything with `__geo_interface__`, a networkx
    graph, a mapping from regions to their neighbors, or a list of tiles.

    >>> color_map({"a": ["b", "c"], "b": ["c"]}, pins={"a": 2, "b": 0}, colors=3).answer.as_dict()
    {'a': 2, 'b': 0, 'c': 1}
    >>> color_map({"a": ["b", "c"], "b": ["c"]}, colors=2).witness.kind
    'clique'
    """
    if found := as_layer(source, layer):
        keys, regions = list(range(found.count)), finish(survey(found, adjacency, tolerance))
        pinned = {find_region(found, key): color for key, color in (pins or {}).items()}
    else:
        keys, regions = as_graph(source)
        pinned = _by_index(pins or {}, keys)
    wishes = Wishes(colors, minimum, pinned, balance, method)
    outcome = solve(search_colors(regions, wishes, seed), time_limit)

    def keyed(witness: Witness | None) -> Witness | None:
        return witness and replace(witness, regions=tuple(keys[i] for i in witness.regions))

    def public(coloring: Coloring) -> MapColoring:
        shares = shares_of(regions, coloring.colors, wishes) if balance else None
        proof = coloring.lower_bound, keyed(coloring.witness)
        return MapColoring(keys, list(coloring.colors), *proof, shares, regions.notes, regions)

    if isinstance(outcome, Impossible):
        return Impossible(outcome.reason, keyed(outcome.witness))
    if isinstance(outcome, Stopped):
        return Stopped(outcome.reason, public(outcome.best) if outcome.best else None)
    answer = public(outcome.answer)
    return Solved(answer, _picture=answer._repr_svg_)


def _by_index(pins: Mapping[Any, int], keys: list[Any]) -> dict[int, int]:
    index = {key: number for number, key in enumerate(keys) if key in pins} if pins else {}
    for key in pins:
        if key not in index:
            raise InputError(f"a pin names {quoted(key)}, which is no region of the map")
    return {index[key]: color for key, color in pins.items()}
