"""A map that is made from sites, on a plane or on the ground: its edits, picture and layer."""

import json
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import count
from typing import TYPE_CHECKING, Any

import numpy as np

from fourfold.core import InputError, Search, limits
from fourfold.core.fields import (
    Document,
    Fields,
    read_flag,
    whole_numbers,
)
from fourfold.core.options import option, read_options
from fourfold.core.words import at, counted
from fourfold.formats.maps.cells import cell_layer, tile_properties
from fourfold.formats.maps.layer import Layer
from fourfold.formats.maps.verbatim import spell
from fourfold.formats.pointfields import read_outline, read_points, write_points, write_window
from fourfold.formats.points import PointsFile
from fourfold.formats.records import Records, SiteRecord, read_records, records_of, write_records
from fourfold.geometry.globe import EARTH_RADIUS
from fourfold.geometry.outlines import Floats, Outlines
from fourfold.geometry.points import Point, Points, default_window
from fourfold.geometry.rectangle import Rectangle, WindowLike, as_window, snap_places, snapped
from fourfold.maps.regions import Map
from fourfold.maps.sites.generate import build_map, relaxed
from fourfold.maps.sites.ground import Chart, ground_window
from fourfold.maps.sites.partition import NO_TILE
from fourfold.maps.sites.tiles import Change, TileMap, check_site_count, firsts_of, restore_map

if TYPE_CHECKING:
    from fourfold.geometry.outline import Outline
else:
    Outline = Any  # The wire reads these annotations, and the first answer has no outline.


@dataclass(frozen=True)
class Sites:
    """A map of merged Voronoi cells: the sites, and the tile that each belongs to.

    Sites from a file keep its `crs` member and a record each. One added later has no record.
    """

    window: Rectangle
    sites: Points
    tile_of: list[int]
    y_up: bool = option(False, "y grows upward")
    degrees: bool = False
    crs: Any = None
    records: Records | None = None
    within: "Outline | None" = None

    @classmethod
    def read(cls, fields: Fields) -> "Sites":
        """The sites of a document."""
        window, sites = fields.required("window", as_window), fields.required("sites", read_points)
        if degrees := fields.optional("degrees", read_flag, False):
            with at('field "degrees"'):
                window = ground_window(sites, window)
        return cls(
            window=window,
            sites=sites,
            tile_of=fields.required("tiles", whole_numbers(-1, limits.SITES)),
            **read_options(cls, fields),
            degrees=degrees,
            crs=fields.optional("crs", lambda crs: json.loads(spell(crs)), None),
            records=fields.optional("properties", lambda v: read_records(v, len(sites)), None),
            within=fields.optional("within", partial(read_outline, degrees=degrees), None),
        )

    def write(self) -> Document:
        """The source's fields, other than its options."""
        window, sites = write_window(self.window), write_points(self.sites)
        fields = {"window": window, "sites": sites, "tiles": self.tile_of}
        more = {"degrees": self.degrees, "crs": self.crs, "properties": write_records(self.records)}
        more["within"] = self.within and self.within.listed
        return fields | {name: value for name, value in more.items() if value}

    def build(self) -> Search["VoronoiMap"]:
        """The map that was saved."""
        with at('fields "sites" and "tiles"'):
            shape = self.sites, self.window, self.tile_of, self.degrees, self.within
            tiles = yield from restore_map(*shape)
            if max(tiles.origin) > max(self.tile_of):
                raise InputError("some cells are cut off from their tile, and from every other")
        return VoronoiMap(tiles, self.y_up, self.crs, self.records and list(self.records))


DEGREE = np.radians(EARTH_RADIUS) / 1000  # in kilometers, along a meridian


@dataclass(frozen=True)
class VoronoiMap:
    """A map of sites, which can be reshaped.

    Edits take a *spot*: a position in the picture. On a plane that is the site's own. On the
    ground the picture is a chart, in kilometers with north up, whatever `y_up` says.
    """

    tiles: TileMap
    y_up: bool = False
    crs: Any = None
    records: Records | None = None
    noun = "tile"
    credit = ""

    @property
    def graph(self) -> list[list[int]]:
        """Who borders whom, kept up to date by edits."""
        return self.tiles.neighbors

    @property
    def source(self) -> Sites:
        """What a scene would save of it now."""
        tiles, records = self.tiles, self.records and list(self.records)
        shape = tiles.window, tiles.sites, list(tiles.tile_of)
        return Sites(*shape, self.y_up, tiles.degrees, self.crs, records, tiles.within)

    @property
    def regions(self) -> Map:
        """The map as it stands now, in spots."""
        outlines = self.tiles.regions()
        return Map(self.graph, replace(outlines, xy=self.spots(outlines.xy)), y_up=self.flipped)

    @property
    def perimeters(self) -> Map:
        """The map in the sites' own coordinates, with one ring for each tile."""
        outlines = Outlines.simple(*self.tiles.outlines())
        return Map(self.graph, outlines, projection="auto" if self.tiles.degrees else None)

    @property
    def layer(self) -> Layer:
        """The map as if from a file."""
        tiles, records = self.tiles, self.records
        tables = tile_properties(records, tiles.tile_of) if records else [{}] * len(tiles)
        return cell_layer(tiles.regions(), tables, tiles.degrees, self.crs)

    @property
    def every_row(self) -> Layer:
        """The layer and then, with no geometry, each row that has nothing inside the outline."""
        tiles = self.tiles
        if not (self.records and tiles.within):
            return self.layer
        spare = count(len(tiles))
        features = [
            next(spare) if record and tile == NO_TILE else tile
            for record, tile in zip(self.records, tiles.tile_of, strict=True)
        ]
        tables, outlines = tile_properties(self.records, features), tiles.regions()
        ends = np.pad(outlines.region_starts, (0, len(tables) - len(tiles)), mode="edge")
        return cell_layer(replace(outlines, region_starts=ends), tables, tiles.degrees, self.crs)

    @property
    def flipped(self) -> bool:
        """Whether the y of a spot grows upward."""
        return self.y_up and not self.tiles.degrees

    @property
    def places(self) -> Floats | None:
        """The sites' longitudes and latitudes, if the map is on the ground."""
        return self.tiles.sites.xy if self.tiles.degrees else None

    @property
    def step(self) -> float:
        """How far a spot must move to reach another point of the window's lattice."""
        return float(10.0 ** -snap_places(self.tiles.window) * (DEGREE if self._chart else 1))

    def spots(self, xy: Floats) -> Floats:
        """Where these points of the sites' own coordinates are in the picture."""
        return self._chart.spots(xy) if self._chart else xy

    def spot_of(self, site: int) -> tuple[float, float]:
        """Where one site is in the picture."""
        place = np.array([self.tiles.diagram.place_of(site)], dtype=np.float64)
        x, y = self.spots(place)[0].tolist()
        return x, y

    def rings(self, tile: int) -> list[list[float]]:
        """The spots around a tile, as `[x, y, x, y, ...]` for each ring."""
        rings = (np.array(ring, dtype=np.float64) for ring in self.tiles.rings(tile))
        return [self.spots(ring).ravel().tolist() for ring in rings]

    def move(self, site: int, x: float, y: float) -> Change:
        """Move a site to a spot."""
        return self.tiles.move(site, self._point(x, y))

    def add(self, x: float, y: float) -> Change:
        """Add a site at a spot, unless one is there."""
        change = self.tiles.add(self._point(x, y))
        if self.records:
            self.records.extend([None] * (len(self.tiles.tile_of) - len(self.records)))
        return change

    def delete(self, site: int) -> Change:
        """Delete a site. The last site takes its number."""
        change = self.tiles.delete(site)
        if self.records:
            self.records[site] = self.records[-1]
            self.records.pop()
        return change

    def relaxed(self) -> Search["VoronoiMap"]:
        """The map after one step of Lloyd's method."""
        old = self.tiles
        sites = yield from relaxed(old)
        tiles = yield from restore_map(sites, old.window, old.tile_of, old.degrees, old.within)
        return replace(self, tiles=tiles, records=self.records and list(self.records))

    @cached_property
    def _chart(self) -> Chart | None:
        return Chart(self.tiles.window) if self.tiles.degrees else None

    def _point(self, x: float, y: float) -> Point:
        return snapped(*(self._chart.place(x, y) if self._chart else (x, y)), self.tiles.window)


def build_sites(
    file: PointsFile,
    window: WindowLike | None = None,
    tiles: int | None = None,
    seed: int = 0,
    relax: int = 0,
    within: "Outline | None" = None,
) -> Search[tuple[VoronoiMap, list[str]]]:
    """The map of a file's points after so many Lloyd steps, and notes on any that were left out."""
    sites, degrees = file.points, file.degrees
    check_site_count(sites)
    if within and window is None:
        from fourfold.maps.sites.within import window_round

        window = window_round(within, sites)
    if degrees:
        frame = ground_window(sites, window)
    else:
        frame = default_window(sites) if window is None else as_window(window)
    for _ in range(relax):
        sites = yield from relaxed(
            (yield from build_map(sites, frame, None, seed, degrees, within))
        )
    made = yield from build_map(sites, frame, tiles, seed, degrees, within)
    notes = []
    if repeats := len(file.points) - len(made.sites):
        notes.append(f"Left out {counted(repeats, 'repeated point')}.")
    notes += unserved(made)
    if tiles is not None and len(made) > tiles:
        notes.append(f"It takes {len(made):,} tiles, as the outline leaves some cells apart.")
    records = merged((yield from records_of(file)), file.points, degrees)
    return VoronoiMap(made, file.y_up or degrees, file.crs, records), notes


def unserved(tiles: TileMap) -> list[str]:
    """A note on the sites that have no tile, if there are any."""
    if not (unseen := tiles.tile_of.count(NO_TILE)):
        return []
    note = f"No tile for {counted(unseen, 'site')} whose cell misses the"
    if tiles.within:
        return [f"{note} outline. GeoJSON and GeoPackage keep such a row, with no geometry."]
    return [f"{note} window."]


def merged(records: Records | None, sites: Points, degrees: bool) -> Records | None:
    """A record for each different point: that of its first row, with the rows of all."""
    if not records:
        return None
    kept: dict[int, SiteRecord | None] = {}
    for record, first in zip(records, firsts_of(sites, degrees), strict=True):
        if (earlier := kept.get(first)) is None:
            kept[first] = record and SiteRecord([*record.rows], record.properties)
        elif record:
            earlier.rows.extend(record.rows)
    return list(kept.values())
