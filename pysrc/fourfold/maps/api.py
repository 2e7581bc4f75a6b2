"""The library's calls for maps."""

import math
import os
import time
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from numbers import Real
from pathlib import Path
from typing import Any, cast

from fourfold.core import (
    Impossible,
    Outcome,
    Solved,
    Stopped,
    as_outcome,
    finish,
    solve,
)
from fourfold.core.options import changed
from fourfold.core.outcomes import PicturedList
from fourfold.core.verdict import Verdict
from fourfold.formats.points import PointsFile
from fourfold.formats.points.places import as_places
from fourfold.geometry.globe import WORLD, as_degrees_window
from fourfold.geometry.points import PointsLike
from fourfold.geometry.rectangle import WindowLike, as_window
from fourfold.maps.coloring import describe_witness, search_colors, shares_of
from fourfold.maps.draw.svg import Marks, draw_map
from fourfold.maps.export import site_spots
from fourfold.maps.grade import grade_coloring, grade_labels, label_paints
from fourfold.maps.graphs import Tile, tiles_of
from fourfold.maps.keeping.changes import Preferences, is_fewest, search_kept
from fourfold.maps.posing import Field, earlier_of, in_order, pose, preferences_of
from fourfold.maps.result import MapColoring
from fourfold.maps.scene import Constraints, Looks
from fourfold.maps.sites.features import clipped_tiles, map_within
from fourfold.maps.sites.generate import MAP_WINDOW, random_sites
from fourfold.maps.sites.sited import VoronoiMap, build_sites
from fourfold.maps.solve import BLANK, Coloring, Witness
from fourfold.maps.sources import MapFile


def _blank_picture(loaded: VoronoiMap) -> str:
    blank = [BLANK] * len(loaded.graph)
    return finish(draw_map(loaded.regions, blank, Marks(sites=site_spots(loaded))))


def generate_map(
    points: int | PointsLike,
    tiles: int | None = None,
    *,
    seed: int = 0,
    window: WindowLike | None = None,
    degrees: bool | None = None,
    within: Any = None,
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

    `within` is an outline to clip the cells to: a path, shapely polygons, a GeoDataFrame, GeoJSON
    or rings. Each tile then has its `rows`, and is a feature for shapely and geopandas. A site
    that serves nothing inside comes last, with no corners.

    >>> tiles = generate_map([(1, 1), (90, 1), (7, 1)], within=[(0, 0), (8, 0), (0, 8)])
    >>> [(tile.rows, len(tile.polygon)) for tile in tiles]
    [([0], 4), ([2], 3), ([1], 0)]
    """
    is_count = not (
        isinstance(points, Iterable | os.PathLike) or hasattr(points, "__geo_interface__")
    )
    if within is not None:
        given = cast(int, points) if is_count else as_places(points, degrees, window)
        loaded = map_within(given, within, tiles, seed, window, degrees)
        return PicturedList(clipped_tiles(loaded), partial(_blank_picture, loaded))
    if not is_count:
        file = as_places(points, degrees, window)
    else:
        read, usual = (as_degrees_window, WORLD) if degrees else (as_window, MAP_WINDOW)
        window = usual if window is None else read(window)
        file = PointsFile(random_sites(cast(int, points), seed, window), degrees=bool(degrees))
    loaded, _ = finish(build_sites(file, window, tiles, seed))
    return PicturedList(tiles_of(loaded.perimeters), partial(_blank_picture, loaded))


def color_map(
    source: Any,
    *,
    colors: int | None = None,
    minimum: bool = False,
    pins: Mapping[Any, int] | None = None,
    balance: str | None = None,
    labels: Field | None = None,
    group: Field | None = None,
    keep: Any = None,
    keep_field: str | None = None,
    match: str | None = None,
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

    `labels` and `group` name a field, or give each region's value, in order or by region. `keep`
    is an earlier result: a `MapColoring`, a file's path, a map with colors, or the colors alone.

    >>> path = {"a": ["b"], "b": ["c"], "c": ["d"]}
    >>> color_map(path, group={"a": "Ada", "d": "Ada"}, minimum=True).answer.color_count
    3
    >>> color_map(path, keep={"a": 3, "b": 3, "c": 3}).answer.changed
    ['b']
    """
    started = time.monotonic()
    asked = {"most": colors, "minimum": bool(minimum), "balance": balance, "method": method}
    constraints = changed(Constraints(), asked)
    posing = pose(source, {} if pins is None else pins, layer, adjacency, tolerance, labels, group)
    posed = solve(as_outcome(posing), time_limit)
    if not isinstance(posed, Solved):
        return Stopped(posed.reason)
    keys, regions, pinned, found, _ = posed.answer
    path = Path(source).absolute() if isinstance(source, str | os.PathLike) else None
    constraints, looks = replace(constraints, pins=pinned), Looks()
    preferences = Preferences([BLANK] * len(keys), ())
    search = search_colors(regions, constraints, seed)
    if keep is not None or keep_field or match:
        if isinstance(keep, MapColoring):
            looks, keep = keep._looks, earlier_of(keep.regions, keep._map, keep.colors)
        preferring = preferences_of(posed.answer, keep, keep_field, match, looks)
        preferred = solve(as_outcome(preferring), time_limit, started)
        if not isinstance(preferred, Solved):
            return Stopped(preferred.reason)
        preferences, looks = preferred.answer
        search = search_kept(regions, constraints, preferences, seed)
    outcome = solve(search, time_limit, started)

    def keyed(witness: Witness | None) -> Any:
        if witness is None:
            return None
        reason = describe_witness(regions, witness) if regions.names else witness.reason
        return replace(witness, regions=tuple(keys[i] for i in witness.regions), reason=reason)

    def public(coloring: Coloring) -> MapColoring:
        shares = shares_of(regions, coloring.colors, constraints) if balance else None
        moved = [keys[region] for region in preferences.changed(coloring.colors)]
        return MapColoring(
            regions=keys,
            colors=list(coloring.colors),
            lower_bound=coloring.lower_bound,
            witness=keyed(coloring.witness),
            shares=shares,
            notes=(*regions.notes, preferences.source) if preferences.source else regions.notes,
            changed=moved,
            fewest_changes=is_fewest(coloring) or not moved,
            _map=regions,
            _looks=looks,
            _layer=found,
            _path=path,
        )

    if isinstance(outcome, Impossible):
        witness = keyed(outcome.witness)
        return Impossible(witness.reason, witness)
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
    labels: Field | None = None,
    group: Field | None = None,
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
    keys, regions, *_ = finish(pose(source, {}, layer, adjacency, tolerance, labels, group))
    regions = replace(regions, names=regions.names or tuple(map(str, keys)))
    if coloring is None or isinstance(coloring, str):
        return finish(
            grade_coloring(regions, constraints, "none" if coloring is None else coloring)
        )
    called = [_label(color) for color in in_order(coloring, keys, regions)]
    return finish(grade_labels(regions, constraints, called, label_paints(called)))


def _label(color: Any) -> str | None:
    """What a color is called. A table gives NaN where it has none, and 1.0 for 1."""
    if isinstance(color, Real):
        return None if math.isnan(color) or color == BLANK else str(color).removesuffix(".0")
    return None if color is None else str(color)
