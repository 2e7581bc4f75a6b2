"""The library's calls for maps."""

import math
import time
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from numbers import Real
from typing import Any

from fourfold.core import (
    Impossible,
    InputError,
    Outcome,
    Search,
    Solved,
    Stopped,
    as_outcome,
    finish,
    solve,
)
from fourfold.core.errors import quoted
from fourfold.core.options import changed
from fourfold.core.outcomes import PicturedList
from fourfold.core.verdict import Verdict
from fourfold.formats.points import PointsFile
from fourfold.formats.points.places import as_places
from fourfold.geometry.globe import WORLD, as_degrees_window
from fourfold.geometry.graphs import borders_of
from fourfold.geometry.points import PointsLike
from fourfold.geometry.rectangle import WindowLike, as_window
from fourfold.maps.coloring import search_colors, shares_of
from fourfold.maps.draw.svg import draw_map
from fourfold.maps.grade import grade_coloring, grade_labels, label_paints
from fourfold.maps.graphs import Tile, as_graph, as_layer, tiles_of
from fourfold.maps.pins import pins_on_graph, pins_on_layer
from fourfold.maps.regions import Map
from fourfold.maps.scene import Constraints
from fourfold.maps.sites.generate import MAP_WINDOW, random_sites
from fourfold.maps.sites.sited import build_sites
from fourfold.maps.solve import BLANK, Coloring, Witness
from fourfold.maps.sources import MapFile, survey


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
    return finish(draw_map(regions, colors or [BLANK] * len(regions.neighbors)))


def generate_map(
    points: int | PointsLike,
    tiles: int | None = None,
    *,
    seed: int = 0,
    window: WindowLike | None = None,
    degrees: bool | None = None,
) -> list[Tile]:
    """The Voronoi cells of some sites, or of so many random ones, merged into so many tiles.

    >>> len(generate_map(200, 12, seed=1))
    12
    >>> [tile.neighbors for tile in generate_map([(1, 1), (2, 1), (3, 1)])]
    [[1], [0, 2], [1]]

    With `degrees`, sites are longitude and latitude, and cells are cut on the ground. That is the
    default for GeoJSON in degrees, and for a data frame whose columns are so named.

    >>> [tile.neighbors for tile in generate_map([(179, 0), (-179, 1), (178, 1)], degrees=True)]
    [[1, 2], [0], [0]]
    """
    if isinstance(points, Iterable) or hasattr(points, "__geo_interface__"):
        file = as_places(points, degrees, window)
    else:
        read, usual = (as_degrees_window, WORLD) if degrees else (as_window, MAP_WINDOW)
        window = usual if window is None else read(window)
        file = PointsFile(random_sites(points, seed, window), degrees=bool(degrees))
    loaded, _ = finish(build_sites(file, window, tiles, seed))
    return PicturedList(tiles_of(loaded.perimeters), partial(_picture, loaded.regions))


def color_map(
    source: Any,
    *,
    colors: int | None = None,
    minimum: bool = False,
    pins: Mapping[Any, int] | None = None,
    balance: str | None = None,
    adjacency: str = MapFile.adjacency,
    tolerance: float | None = None,
    layer: str | None = None,
    method: str = Constraints.method,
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
    started = time.monotonic()
    asked = {"most": colors, "minimum": bool(minimum), "balance": balance, "method": method}
    constraints = changed(Constraints(), asked)
    posing = _posed(source, {} if pins is None else pins, layer, adjacency, tolerance)
    posed = solve(as_outcome(posing), time_limit)
    if not isinstance(posed, Solved):
        return Stopped(posed.reason)
    keys, regions, pinned = posed.answer
    constraints = replace(constraints, pins=pinned)
    outcome = solve(search_colors(regions, constraints, seed), time_limit, started)

    def keyed(witness: Witness | None) -> Witness | None:
        return witness and replace(witness, regions=tuple(keys[i] for i in witness.regions))

    def public(coloring: Coloring) -> MapColoring:
        shares = shares_of(regions, coloring.colors, constraints) if balance else None
        proof = coloring.lower_bound, keyed(coloring.witness)
        return MapColoring(keys, list(coloring.colors), *proof, shares, regions.notes, regions)

    if isinstance(outcome, Impossible):
        return Impossible(outcome.reason, keyed(outcome.witness))
    if isinstance(outcome, Stopped):
        return Stopped(outcome.reason, public(outcome.best) if outcome.best else None)
    answer = public(outcome.answer)
    return Solved(answer, _picture=answer._repr_svg_)


def check_coloring(
    source: Any,
    coloring: Mapping[Any, Any] | Iterable[Any] | str | None,
    *,
    colors: int | None = None,
    minimum: bool = False,
    adjacency: str = MapFile.adjacency,
    tolerance: float | None = None,
    layer: str | None = None,
) -> Verdict:
    """Judge a coloring of anything that `color_map` takes, or with None the claim that none exists.

    It maps regions to colors, or lists them in order. A color may be a number or a name, and None
    is no color. Text is read as `fourfold check` reads it.

    >>> check_coloring({"a": ["b", "c"], "b": ["c"]}, {"a": 0, "b": 1, "c": 2}).right
    True
    >>> list(check_coloring({"a": ["b"]}, ["red", "red"]).reasons())
    ['a and b share a border, and both are red.']
    """
    constraints = changed(Constraints(), {"most": colors, "minimum": bool(minimum)})
    keys, regions, _ = finish(_posed(source, {}, layer, adjacency, tolerance))
    regions = replace(regions, names=regions.names or tuple(map(str, keys)))
    if coloring is None or isinstance(coloring, str):
        return finish(
            grade_coloring(regions, constraints, "none" if coloring is None else coloring)
        )
    labels = [_label(color) for color in _in_order(coloring, keys, regions)]
    return finish(grade_labels(regions, constraints, labels, label_paints(labels)))


def _in_order(coloring: Any, keys: list[Any], regions: Map) -> list[Any]:
    """Each region's color. A mapping may know a region by its key, or by a name that is its own."""
    if not hasattr(coloring, "items"):
        given = list(coloring) if isinstance(coloring, Iterable) else None
        if given is None or len(given) != len(keys):
            raise InputError(f"expected a color for each of {len(keys):,} regions")
        return given
    uses = Counter(regions.names)
    places = {name: place for place, name in enumerate(regions.names) if uses[name] == 1}
    places |= {key: place for place, key in enumerate(keys)}
    found = [None] * len(keys)
    for key, color in coloring.items():
        if key not in places:
            raise InputError(f"the coloring has {quoted(key)}, which is no region of the map")
        found[places[key]] = color
    return found


def _label(color: Any) -> str | None:
    """What a color is called. A table gives NaN where it has none, and 1.0 for 1."""
    if isinstance(color, Real):
        return None if math.isnan(color) or color == BLANK else str(color).removesuffix(".0")
    return None if color is None else str(color)


def _posed(
    source: Any, pins: Any, layer: str | None, adjacency: str, tolerance: float | None
) -> Search[tuple[list[Any], Map, dict[int, int]]]:
    """The regions' keys, their map, and the pins by index."""
    if not hasattr(pins, "items"):
        raise InputError(f"the pins must map regions to colors, not {quoted(pins)}")
    found = yield from as_layer(source, layer)
    if found is None:
        keys, regions = as_graph(source)
        return keys, regions, pins_on_graph(keys, dict(pins.items()))
    pinned, doubts = pins_on_layer(found, pins.items())
    regions = yield from survey(found, adjacency, tolerance)
    return list(range(found.count)), replace(regions, notes=(*regions.notes, *doubts)), pinned
