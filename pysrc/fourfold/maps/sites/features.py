"""A map inside an outline, as the library takes and gives it."""

import json
from dataclasses import replace
from typing import Any

from fourfold.core import finish
from fourfold.formats.maps.verbatim import spell
from fourfold.formats.outline import as_outline_file
from fourfold.formats.outline.placing import place
from fourfold.formats.points import PointsFile
from fourfold.geometry.points import as_points
from fourfold.geometry.rectangle import WindowLike
from fourfold.maps.graphs import GroundTile, Tile, tiles_of
from fourfold.maps.sites.sited import VoronoiMap, build_sites
from fourfold.maps.sites.within import sites_inside


class ClippedTile(Tile):
    """A tile inside an outline. Bridges of no width lead to any other part or hole.

    `rows` are the places of its sites in the input. As a GeoJSON feature it has true parts and
    holes, and the properties of its first row.
    """

    rows: list[int]
    __geo_interface__: dict[str, Any]


class ClippedGroundTile(ClippedTile, GroundTile):  # type: ignore[misc]
    """The same, in longitude and latitude."""


def map_within(
    sites: PointsFile | int,
    within: Any,
    tiles: int | None,
    seed: int,
    window: WindowLike | None,
    degrees: bool | None,
) -> VoronoiMap:
    """The map of some sites, or of so many random ones, inside anything that is an outline."""
    file = (
        sites if isinstance(sites, PointsFile) else PointsFile(as_points([]), degrees=bool(degrees))
    )
    placed = finish(place(as_outline_file(within), file, flat=degrees is False))
    file = placed.points
    if not isinstance(sites, PointsFile):
        file = replace(file, points=finish(sites_inside(placed.outline, sites, seed)))
    if not len(file.rows):
        file = replace(file, rows=range(len(file.points)))
    loaded, _ = finish(build_sites(file, window, tiles, seed, within=placed.outline))
    return replace(loaded, y_up=placed.y_up)


def clipped_tiles(loaded: VoronoiMap) -> list[Tile]:
    """The tiles, and then an empty one for each site that has nothing inside the outline."""
    kind = ClippedGroundTile if loaded.tiles.degrees else ClippedTile
    features = json.loads(spell(list(loaded.every_row.collection()["features"])))
    tiles = [kind(*tile) for tile in tiles_of(loaded.perimeters)]
    tiles += (kind([], []) for _ in features[len(tiles) :])
    for tile, feature in zip(tiles, features, strict=True):
        *_, tile.rows = feature["properties"].values()  # last, whatever name it had to take
        tile.__geo_interface__ = feature
    return [*tiles]
