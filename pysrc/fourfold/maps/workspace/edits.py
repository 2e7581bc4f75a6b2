"""The Map tab's edits."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar, cast

import numpy as np

from fourfold.core import Impossible, InputError, Search, Solved, finish, whole_number
from fourfold.core.options import changed, checked_options
from fourfold.core.problem import on_first_use
from fourfold.core.wire import Bytes, Changes, Export
from fourfold.core.words import at, counted
from fourfold.core.workspace import Workspace, edit, existing, typed
from fourfold.formats.points import PointsFile
from fourfold.formats.points.opened import OpenedPoints
from fourfold.maps.draw.labels import Box
from fourfold.maps.export import FORMATS
from fourfold.maps.lesson import ColorStep
from fourfold.maps.scene import Constraints, Looks, MapScene
from fourfold.maps.sites.generate import MAP_WINDOW, build_map, random_sites, scatter
from fourfold.maps.sites.sited import Sites, VoronoiMap, build_sites
from fourfold.maps.sites.tiles import Change
from fourfold.maps.solve import BLANK
from fourfold.maps.sources import ATLAS, LayerMap, LoadedMap, MapFile, build
from fourfold.maps.workspace import byhand
from fourfold.maps.workspace.live import LiveColoring, evidence, in_words, judge
from fourfold.maps.workspace.opening import open_files
from fourfold.maps.workspace.picture import about, exported, shapes, site_dots
from fourfold.maps.workspace.update import MapShown, MapUpdate

if TYPE_CHECKING:
    from fourfold.maps.workspace import keeping, lettering, outlining
else:
    keeping, lettering, outlining = on_first_use(
        "fourfold.maps.workspace", "keeping lettering outlining"
    )


class MapWorkspace(Workspace[MapScene, MapUpdate]):
    """A map that stays properly colored while it is clicked, pinned and reshaped."""

    menus: ClassVar = {
        "atlas": {name: plate.title for name, plate in ATLAS.items()},
        "formats": FORMATS,
    }
    step_picture = ColorStep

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

    def apply(self, name: str, arguments: Mapping[str, object]) -> Search[MapUpdate]:
        if self.by_hand and name not in byhand.EDITS:
            raise InputError(byhand.OFF)
        return super().apply(name, arguments)

    def asked(self) -> str:
        return in_words(self.coloring, self.by_hand)

    def answer(self) -> MapUpdate | Search[MapUpdate]:
        return byhand.judge_by_hand(self.coloring) if self.by_hand else judge(self.coloring)

    def export(self, ending: str, shown: MapShown) -> Search[Export]:
        return exported(self.coloring.loaded, self.scene(), ending, shown)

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

    @edit
    def set(self, changes: Changes) -> Search[MapUpdate]:
        asked, rules = checked_options(Constraints, changes), checked_options(MapFile, changes)
        fields = {name: rules.pop(name) for name in ("labels", "group") if name in rules}
        if self.by_hand and (asked or rules or "group" in fields):
            raise InputError(byhand.OFF)
        self.looks, update = changed(self.looks, changes), MapUpdate()
        if axes := checked_options(Sites, changes):
            self.loaded = self.coloring.loaded = replace(self._sites(), **axes)
            update["up"] = self._sites().flipped
        if asked:
            self.coloring.constrain(**asked)
        if rules:
            file = replace(self._file(), **rules, **fields)
            return (yield from self._use_file(file, self.coloring.constraints))
        if fields:
            self.loaded = yield from build(replace(self._file(), **fields), self.loaded)
            self.coloring = LiveColoring(
                self.loaded, self.coloring.constraints, self.coloring.colors
            )
            update["about"] = about(self.loaded)
        if not changes.keys().isdisjoint(("labels", "title", "legend", "credit")):
            update |= yield from self._labels()
        return update | (
            (yield from self.recolor()) if asked or "group" in fields else self._colors()
        )

    @edit
    def keep(self, files: list[tuple[str, Bytes]]) -> Search[MapUpdate]:
        """Take on the colors of an earlier result, with as few changes as can be."""
        contents = {name: data.tobytes() for name, data in files}
        update, self.looks = yield from keeping.keep_file(self.coloring, self.looks, contents)
        return self._colors() | update

    @edit
    def keep_field(self, field: str) -> Search[MapUpdate]:
        """Take on the colors in one of the map's own fields."""
        update, self.looks = yield from keeping.keep_field(self.coloring, self.looks, field)
        return self._colors() | update

    @edit
    def recolor(self) -> Search[MapUpdate]:
        notes = yield from self.coloring.recolor()
        return {**self._colors(), "notes": notes}

    @edit
    def clear(self) -> MapUpdate:
        self.coloring.set_colors([BLANK] * len(self.coloring.colors))
        return self._colors()

    @edit
    def exercise(self) -> Search[MapUpdate]:
        byhand.start_over(self.coloring)
        self.by_hand = True
        return (yield from self._labels()) | self._colors()

    @edit
    def leave(self) -> Search[MapUpdate]:
        """End the exercise. Its colors stay as they are."""
        self.by_hand = False
        return (yield from self._labels()) | self._colors()

    @edit
    def put(self, region: int, color: int) -> MapUpdate:
        existing(region, self.coloring.colors, self.coloring.loaded.noun)
        return byhand.put(self.coloring, region, color) | self._colors(
            self.coloring.fellows(region)
        )

    @edit
    def hint(self) -> Search[MapUpdate]:
        return (yield from byhand.hint(self.coloring)) | self._colors()

    @edit
    def finish(self) -> Search[MapUpdate]:
        return (yield from byhand.finish_for_me(self.coloring)) | self._colors()

    @edit
    def paint(self, region: int | None = None, site: int = 0) -> Search[MapUpdate]:
        """Give a region, or a site's tile, the next color that the pins allow."""
        coloring = self.coloring
        if region is None:
            tile_of = self._sites().tiles.tile_of
            region = tile_of[existing(site, tile_of, "site")]
        if coloring.blank:
            return (yield from self.recolor())
        if not 0 <= region < len(coloring.colors):
            return {}
        if held := [one for one in coloring.fellows(region) if one in coloring.constraints.pins]:
            name = coloring.name(region if region in held else held[0])
            return {"notes": [f"{name} is pinned. Unpin it to change its color."]}
        palette = coloring.palette
        for step in range(1, palette):
            outcome = yield from coloring.paint(
                region, (coloring.colors[region] + step) % palette, palette
            )
            if isinstance(outcome, Solved):
                return self._colors(outcome.answer)
        return {"notes": [f"{coloring.name(region)} can have no other color."]}

    @edit
    def pin(self, region: int, color: int) -> Search[MapUpdate]:
        """Pin a region to a color, or unpin it if it is pinned to that color already."""
        coloring = self.coloring
        pins, palette = dict(coloring.constraints.pins), max(coloring.palette, color + 1)
        if not 0 <= region < len(coloring.colors):
            return {}
        if pins.pop(region, None) == color:
            return (yield from self._keep_pins(pins))
        if (most := coloring.constraints.most) and color >= most:
            raise InputError(f"the map is limited to {counted(most, 'color')}: pin one of those")
        if coloring.blank:
            yield from coloring.recolor()
        pins |= {one: color for one in coloring.fellows(region) if one in pins or one == region}
        if (yield from coloring.paint(region, color, palette)):
            return (yield from self._keep_pins(pins))
        outcome = yield from coloring.search(Constraints(most=palette, pins=pins))
        blamed = outcome.witness if isinstance(outcome, Impossible) else None
        return evidence(coloring, blamed) | self._colors()

    @edit
    def unpin_all(self) -> Search[MapUpdate]:
        return self._keep_pins({})

    @edit
    def move(self, index: int, x: float, y: float) -> Search[MapUpdate]:
        loaded = self._sites()
        update = yield from self._reshaped(loaded.move(index, x, y))
        return {**update, "moved": (index, *loaded.spot_of(index)), "places": loaded.places}

    @edit
    def add(self, x: float, y: float) -> Search[MapUpdate]:
        return (yield from self._reshaped(self._sites().add(x, y))) | site_dots(self._sites())

    @edit
    def delete(self, index: int) -> Search[MapUpdate]:
        return (yield from self._reshaped(self._sites().delete(index))) | site_dots(self._sites())

    @edit
    def relax(self) -> Search[MapUpdate]:
        self.loaded = self.coloring.loaded = yield from self._sites().relaxed()
        tiles = self._sites().tiles
        moves = {new: old for new, old in enumerate(tiles.origin) if new != old}
        yield from self.coloring.follow(Change(list(range(len(tiles))), dict(moves)))
        return (yield from self._picture())

    def _keep_pins(self, pins: dict[int, int]) -> Search[MapUpdate]:
        """With these pins, a limit that was out of reach may be met."""
        coloring, before = self.coloring, self.coloring.constraints
        coloring.constrain(pins=pins)
        if (
            before.most
            and coloring.palette > before.most
            and not before.pins.items() <= pins.items()
        ):
            return (yield from self.recolor())
        return self._colors()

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

    def _reshaped(self, change: Change) -> Search[MapUpdate]:
        loaded, pinned = self._sites(), len(self.coloring.constraints.pins)
        update = self._colors((yield from self.coloring.follow(change)))
        if len(self.coloring.constraints.pins) < pinned:
            update["notes"] = ["A pin could not hold on the reshaped map, and was taken out."]
        reshaped = [(tile, loaded.rings(tile), loaded.graph[tile]) for tile in change.tiles]
        return {"count": len(loaded.graph), "reshaped": reshaped, **update}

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


def example() -> MapScene:
    """The scene that the tab opens on."""
    maps = MapWorkspace()
    finish(maps.generate(points="400", tiles="40", seed="2"))
    return maps.scene()
