"""The Map tab's edits."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar, cast

import numpy as np

from fourfold.core import Impossible, InputError, Search, Solved, finish, whole_number
from fourfold.core.options import changed, checked_options
from fourfold.core.wire import Changes, Export
from fourfold.core.words import at, counted
from fourfold.core.workspace import Workspace, edit, existing, typed
from fourfold.formats.palettes import fills, names
from fourfold.formats.points.opened import OpenedPoints
from fourfold.maps.export import FORMATS
from fourfold.maps.lesson import ColorStep
from fourfold.maps.scene import Constraints, Looks, MapScene
from fourfold.maps.sites.generate import MAP_WINDOW, build_map, random_sites
from fourfold.maps.sites.sited import Sites, VoronoiMap, build_sites
from fourfold.maps.sites.tiles import Change
from fourfold.maps.solve import BLANK
from fourfold.maps.sources import ATLAS, LoadedMap, MapFile, build
from fourfold.maps.workspace import byhand
from fourfold.maps.workspace.live import LiveColoring, evidence, in_words, judge
from fourfold.maps.workspace.opening import open_files
from fourfold.maps.workspace.picture import exercise_labels, exported, shapes, site_dots
from fourfold.maps.workspace.update import MapShown, MapUpdate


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

    def load(self, scene: MapScene) -> Search[MapUpdate]:
        loaded, colors, constraints = yield from scene.load(self.loaded)
        if scene.by_hand:
            colors = [constraints.pins.get(region, color) for region, color in enumerate(colors)]
        self.loaded, self.coloring = loaded, LiveColoring(loaded, constraints, colors)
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
            return self._use_file(replace(opened, adjacency=adjacency), self._settings())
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
        loaded, notes = yield from build_sites(file)
        if isinstance(self.loaded, VoronoiMap) and self.loaded.flipped:
            loaded = replace(loaded, y_up=True)
        update = yield from self._start_over(loaded, notes, self._settings())
        return {**update, **told, "notes": [*told["notes"], *update["notes"]]}

    @edit
    def generate(self, points: str, tiles: str, seed: str) -> Search[MapUpdate]:
        with at("Seed"):
            number = whole_number(typed(seed), "the seed")
        with at("Points"):
            sites = random_sites(typed(points), number, MAP_WINDOW)
        with at("Tiles"):
            loaded = yield from build_map(sites, MAP_WINDOW, typed(tiles.strip() or None), number)
        return (yield from self._start_over(VoronoiMap(loaded), []))

    @edit
    def small_example(self) -> Search[MapUpdate]:
        """Ten tiles, on which backtracking in index order has to retreat."""
        self.coloring.constrain(method=Constraints.method)
        return self.generate(points="10", tiles="", seed="72")

    @edit
    def atlas(self, name: str) -> Search[MapUpdate]:
        return self._use_file(MapFile(name, None))

    @edit
    def layer(self, name: str) -> Search[MapUpdate]:
        """Read another layer of the same file."""
        return self._use_file(replace(self._file(), layer=name))

    @edit
    def set(self, changes: Changes) -> Search[MapUpdate]:
        asked, rules = checked_options(Constraints, changes), checked_options(MapFile, changes)
        if self.by_hand and (asked or rules):
            raise InputError(byhand.OFF)
        self.looks, update = changed(self.looks, changes), MapUpdate()
        if axes := checked_options(Sites, changes):
            self.loaded = self.coloring.loaded = replace(self._sites(), **axes)
            update["up"] = self._sites().flipped
        if asked:
            self.coloring.constrain(**asked)
        if rules:
            file = replace(self._file(), **rules)
            return (yield from self._use_file(file, self.coloring.constraints))
        return update | ((yield from self.recolor()) if asked else self._colors())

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
        return self._colors() | (yield from exercise_labels(self.coloring))

    @edit
    def leave(self) -> MapUpdate:
        """End the exercise. Its colors stay as they are."""
        self.by_hand = False
        return {**self._colors(), "labels": None}

    @edit
    def put(self, region: int, color: int) -> MapUpdate:
        existing(region, self.coloring.colors, self.coloring.loaded.noun)
        return byhand.put(self.coloring, region, color) | self._colors([region])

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
        if region in coloring.constraints.pins:
            return {"notes": [f"{coloring.name(region)} is pinned. Unpin it to change its color."]}
        if not 0 <= region < len(coloring.colors):
            return {}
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
        pins[region] = color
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
        x, y = loaded.spots(loaded.tiles.sites.xy[[index]])[0].tolist()
        return {**update, "moved": (index, x, y), "places": loaded.places}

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

    def _use_file(self, file: MapFile, constraints: Constraints | None = None) -> Search[MapUpdate]:
        loaded = yield from build(file)
        notes = [] if file.plate else list(loaded.regions.notes)
        return (yield from self._start_over(loaded, notes, constraints))

    def _start_over(
        self, loaded: LoadedMap, notes: list[str], constraints: Constraints | None = None
    ) -> Search[MapUpdate]:
        """Unless it is given its constraints, a new map keeps only the method."""
        constraints = constraints or Constraints(method=self._settings().method)
        if loaded.noun == "node" and constraints.balance == "area":
            constraints = replace(constraints, balance=None)
        self.loaded, self.coloring = loaded, LiveColoring(loaded, constraints, [])
        self.by_hand = False
        notes += yield from self.coloring.recolor()
        return {**(yield from self._picture()), "notes": notes, "columns": {"names": []}}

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
        update = (yield from shapes(self.coloring.loaded)) | self._colors()
        update["labels"] = None
        return update | (yield from exercise_labels(self.coloring)) if self.by_hand else update

    def _colors(self, regions: list[int] | None = None) -> MapUpdate:
        """The colors of some regions or of all, with the fills and the pins."""
        coloring, count, palette = self.coloring, self.coloring.palette, self.looks.palette
        update: MapUpdate = {
            "recolored": [(region, coloring.colors[region]) for region in regions or ()],
            "fills": fills(count, palette),
            "color_names": names(count, palette),
            "pins": list(coloring.constraints.pins.items()),
        }
        if regions is None:
            update |= {"colors": np.array(coloring.colors, np.int32), "links": self.looks.links}
        return update


def example() -> MapScene:
    """The scene that the tab opens on."""
    maps = MapWorkspace()
    finish(maps.generate(points="400", tiles="40", seed="2"))
    return maps.scene()
