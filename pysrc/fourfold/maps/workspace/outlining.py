"""An outline in the Map tab, and what becomes of the sites or the outline when the other is new."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count

from fourfold.core import InputError, Search
from fourfold.formats.maps.crs import crs_name
from fourfold.formats.outline import OutlineFile, reading_outline
from fourfold.formats.outline.placing import Placed, place
from fourfold.formats.points import PointsFile
from fourfold.geometry.outline import Outline
from fourfold.geometry.points import as_points, default_window
from fourfold.maps.sites.ground import ground_window
from fourfold.maps.sites.partition import NO_TILE
from fourfold.maps.sites.sited import VoronoiMap, build_sites, unserved
from fourfold.maps.sites.tiles import restore_map
from fourfold.maps.sites.within import sites_inside, window_round

Noted = tuple[VoronoiMap, list[str]]

SCATTERED = "The sites lay elsewhere, so these are random. Open your own, or Undo."


def with_outline(old: VoronoiMap, files: Mapping[str, bytes]) -> Search[Noted]:
    """The map inside a file's outline. Sites of no file stay only if they seem to belong there."""
    file, sites = (yield from reading_outline(files)), old.tiles.sites
    points = PointsFile(sites, degrees=old.tiles.degrees, crs=old.crs)
    placed: Placed | None = None
    with suppress(*() if old.records else (InputError,)):
        placed = yield from place(file, points)
    if placed and (old.records or 4 * placed.outline.holds(sites.xy).sum() >= len(sites)):
        made = yield from _reframed(old, placed.outline, placed.points.degrees)
        notes = ["None of the sites is near the outline."] * placed.apart + unserved(made.tiles)
    else:
        placed = yield from place(file, PointsFile(as_points([])))
        inside = yield from sites_inside(placed.outline, len(sites), seed=0)
        points = replace(placed.points, points=inside)
        made, notes = yield from build_sites(points, tiles=len(old.graph), within=placed.outline)
        notes.insert(0, SCATTERED)
    y_up = placed.y_up or old.y_up
    return replace(made, crs=placed.points.crs, y_up=y_up), [*file.notes, *notes]


def without_outline(old: VoronoiMap) -> Search[Noted]:
    """The same sites, in the window that they would have had alone."""
    return (yield from _reframed(old, None, old.tiles.degrees)), []


def with_sites(old: VoronoiMap, file: PointsFile) -> Search[Noted]:
    """The map of a file's sites. The outline stays, unless they lie somewhere else altogether."""
    within = old.tiles.within
    assert within
    system = crs_name({"crs": old.crs})
    kept = OutlineFile("With these sites", within.region, system, within.degrees, old.y_up)
    placed = yield from place(kept, file)
    if not placed.apart:
        return (yield from build_sites(placed.points, within=placed.outline))
    made, notes = yield from build_sites(file)
    return made, ["Removed the outline, as none of these sites is near it.", *notes]


def _reframed(old: VoronoiMap, within: Outline | None, degrees: bool) -> Search[VoronoiMap]:
    """The sites keep their tiles and records. One that had no tile may start its own."""
    sites, spare = old.tiles.sites, count(len(old.graph))
    asked = window_round(within, sites) if within else None
    window = ground_window(sites, asked) if degrees else asked or default_window(sites)
    tile_of = [next(spare) if tile == NO_TILE else tile for tile in old.tiles.tile_of]
    tiles = yield from restore_map(sites, window, tile_of, degrees, within)
    return replace(old, tiles=tiles, records=old.records and list(old.records))
