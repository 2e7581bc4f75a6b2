"""The edits that bring a map to the tab, and what the page is told of it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, cast

import numpy as np

from fourfold.core import InputError, Search, whole_number
from fourfold.core.problem import on_first_use
from fourfold.core.wire import Bytes
from fourfold.core.words import at
from fourfold.core.workspace import Workspace, edit, typed
from fourfold.formats.points import PointsFile
from fourfold.formats.points.opened import OpenedPoints
from fourfold.maps.draw.labels import Box
from fourfold.maps.scene import Constraints, Looks, MapScene
from fourfold.maps.sites.generate import MAP_WINDOW, build_map, random_sites, scatter
from fourfold.maps.sites.sited import VoronoiMap, build_sites
from fourfold.maps.sources import LayerMap, LoadedMap, MapFile, build
from fourfold.maps.workspace import byhand
from fourfold.maps.workspace.live import LiveColoring
from fourfold.maps.workspace.opening import open_files
from fourfold.maps.workspace.picture import shapes
from fourfold.maps.workspace.update import MapUpdate

if TYPE_CHECKING:
    from fourfold.maps.workspace import freezing, lettering, outlining
else:
    freezing, lettering, outlining = on_first_use(
        "fourfold.maps.workspace", "freezing lettering outlining"
    )


class MapSetup(Workspace[MapScene, MapUpdate]):
    """A map that can be opened, generated or chosen."""

    coloring: LiveColoring
    loaded: LoadedMap | None = None
    opened: OpenedPoints | None = None
    looks = Looks()
    by_hand = False
    bounds: Box = 0, 0, 1, 1  # of the map and its labels, while it has captions

    def load(self, scene: MapScene) -> Search[MapUpdate]:
        loaded, colors, constraints = yield from scene.load(self.loaded)
        self.loaded, self.coloring = loaded, LiveColoring(loaded, constraints, colors)
        if scene.by_hand:
            byhand.obey_pins(self.coloring)
        self.looks, self.by_hand = scene.looks, scene.by_hand
        return (yield from self._picture())

    def scene(self) -> MapScene:
        coloring = self.coloring
        colors = None if coloring.blank else list(coloring.colors)
        source = coloring.loaded.source
        return MapScene(source, colors, coloring.constraints, self.looks, self.by_hand)

    def open(self, files: Mapping[str, bytes]) -> Search[MapUpdate]:
        opened, before = open_files(files), self.loaded and self.loaded.source
        if isinstance(opened, MapFile):
            adjacency = before.adjacency if isinstance(before, MapFile) else opened.adjacency
            return self._use_next(replace(opened, adjacency=adjacency), self._settings())
        self.opened = opened
        return self.columns(None)

    @edit
    def columns(self, columns: list[str] | None) -> Search[MapUpdate]:
        if self.opened is None:
            raise InputError("open the file again, to choose its columns")
        file, told = yield from self.opened.reading(columns)
        if file is None:
            return cast(MapUpdate, told)
        if isinstance(self.loaded, VoronoiMap) and self.loaded.tiles.within:
            loaded, notes = yield from outlining.with_sites(self.loaded, file)
        else:
            loaded, notes = yield from build_sites(file)
        if isinstance(self.loaded, VoronoiMap) and self.loaded.flipped:
            loaded = replace(loaded, y_up=True)
        update = yield from self._start_over(loaded, notes, self._settings())
        return {**update, **told, "notes": [*told["notes"], *update["notes"]]}

    @edit
    def outline(self, files: list[tuple[str, Bytes]]) -> Search[MapUpdate]:
        """Clip the cells to the polygons of a file or, with none, to a window again."""
        old, contents = self._sites(), {name: data.tobytes() for name, data in files}
        making = outlining.with_outline(old, contents) if files else outlining.without_outline(old)
        loaded, notes = yield from making
        return (yield from self._start_over(loaded, notes, self._settings()))

    @edit
    def freeze(self) -> Search[MapUpdate]:
        """Make regions of the tiles. They keep their colors, unless a border is found anew."""
        file, notes = freezing.frozen(self._sites())
        self.loaded = loaded = yield from build(file)
        self.coloring = LiveColoring(loaded, self.coloring.constraints, self.coloring.colors)
        if not (self.coloring.proper or self.coloring.blank):
            notes += yield from self.coloring.recolor()
        return {**(yield from self._picture()), "notes": notes, "columns": {"names": []}}

    @edit
    def generate(self, points: str, tiles: str, seed: str) -> Search[MapUpdate]:
        """A random map, inside the outline if there is one."""
        old = self.loaded if isinstance(self.loaded, VoronoiMap) else None
        within = old.tiles.within if old else None
        with at("Seed"):
            number = whole_number(typed(seed), "the seed")
        with at("Points"):
            sites = yield from scatter(typed(points), number, within or MAP_WINDOW)
        file = PointsFile(sites, degrees=bool(within and within.degrees))
        with at("Tiles"):
            window, count = None if within else MAP_WINDOW, typed(tiles.strip() or None)
            loaded, notes = yield from build_sites(file, window, count, number, within=within)
        if old and within:
            loaded = replace(loaded, y_up=old.y_up, crs=old.crs)
        return (yield from self._start_over(loaded, notes))

    @edit
    def small_example(self) -> Search[MapUpdate]:
        """Ten tiles, on which backtracking in index order has to retreat."""
        self.coloring.constrain(method=Constraints.method)
        tiles = yield from build_map(random_sites(10, seed=72), MAP_WINDOW, None, seed=72)
        return (yield from self._start_over(VoronoiMap(tiles), []))

    @edit
    def atlas(self, name: str) -> Search[MapUpdate]:
        return self._use_file(MapFile(name, None))

    @edit
    def layer(self, name: str) -> Search[MapUpdate]:
        """Read another layer of the same file."""
        return self._use_next(replace(self._file(), layer=name, labels=None, group=None))

    def _settings(self) -> Constraints:
        """What is asked of any map that is opened. Pins and an exercise's limit are this map's."""
        constraints = self.coloring.constraints if self.loaded else Constraints()
        return replace(constraints, pins={}, most=None if self.by_hand else constraints.most)

    def _use_next(self, file: MapFile, constraints: Constraints | None = None) -> Search[MapUpdate]:
        """Another map of a series has the fields that were chosen, and then they stay chosen."""
        layer = yield from file.read()
        if isinstance(self.loaded, LayerMap):
            labels, group, fields = self._file().labels, self._file().group, file.fields(layer)
            file = replace(file, labels=labels if labels in fields else None)
            file = replace(file, group=group if group in fields else None)
        return (yield from self._use_file(file, constraints))

    def _use_file(self, file: MapFile, constraints: Constraints | None = None) -> Search[MapUpdate]:
        loaded = yield from build(file)
        notes = [] if file.plate else list(loaded.regions.notes)
        return (yield from self._start_over(loaded, notes, constraints))

    def _start_over(
        self, loaded: LoadedMap, notes: list[str], constraints: Constraints | None = None
    ) -> Search[MapUpdate]:
        """Unless it is given its constraints, a new map keeps only the method. Titles go."""
        if not isinstance(loaded, LayerMap):
            self.looks = replace(self.looks, title=None, credit=None, legend=False)
        elif not (isinstance(self.loaded, LayerMap) and self.loaded.layer is loaded.layer):
            self.looks = replace(self.looks, title=None, credit=None)
        constraints = constraints or Constraints(method=self._settings().method)
        if loaded.noun == "node" and constraints.balance == "area":
            constraints = replace(constraints, balance=None)
        self.loaded, self.coloring = loaded, LiveColoring(loaded, constraints, [])
        self.by_hand = False
        notes += yield from self.coloring.recolor()
        update = yield from self._picture()
        return {**update, "notes": notes + update.get("notes", []), "columns": {"names": []}}

    def _file(self) -> MapFile:
        if not isinstance(source := self.coloring.loaded.source, MapFile):
            raise InputError("only a map from a file has layers and a tolerance")
        return source

    def _sites(self) -> VoronoiMap:
        if not isinstance(self.loaded, VoronoiMap):
            raise InputError("only a map that is made from sites can be reshaped")
        return self.loaded

    def _picture(self) -> Search[MapUpdate]:
        update = yield from shapes(self.coloring.loaded)
        return update | (yield from self._labels()) | self._colors()

    @property
    def _captioned(self) -> bool:
        return self.looks.captioned and isinstance(self.loaded, LayerMap)

    def _labels(self) -> Search[MapUpdate]:
        """The labels, and no captions: those come with the colors."""
        update: MapUpdate = {"labels": None}
        if self.by_hand or self._captioned or self.coloring.bare().labeled:
            update, self.bounds = yield from lettering.labels(self.coloring, self.by_hand)
        return {**update, "captions": None}

    def _colors(self, regions: list[int] | None = None) -> MapUpdate:
        """The colors of some regions or of all, with the fills and the pins."""
        coloring, count = self.coloring, self.coloring.palette
        update: MapUpdate = {
            "recolored": [(region, coloring.colors[region]) for region in regions or ()],
            "fills": self.looks.paints(count),
            "color_names": self.looks.names(count),
            "pins": list(coloring.constraints.pins.items()),
        }
        if regions is None:
            update |= {"colors": np.array(coloring.colors, np.int32), "links": self.looks.links}
        if self._captioned:
            update |= lettering.captions(coloring, self.looks, self.bounds)
        return update
