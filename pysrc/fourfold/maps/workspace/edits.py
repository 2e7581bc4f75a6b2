"""The Map tab's edits."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from fourfold.core import InputError, Search, Solved, answer_in, finish
from fourfold.core.wire import Update
from fourfold.core.words import counted
from fourfold.core.workspace import Workspace, edit, existing, typed
from fourfold.formats.pointfields import HandedPoints
from fourfold.formats.points import PointsFile
from fourfold.formats.points.opened import OpenedPoints
from fourfold.maps.scene import Constraints, MapScene, read_most
from fourfold.maps.sites.generate import MAP_WINDOW, build_map, random_sites
from fourfold.maps.sites.sited import Sites, build_sites
from fourfold.maps.sites.tiles import Change
from fourfold.maps.solve import BLANK, search_coloring
from fourfold.maps.sources import LoadedMap, MapFile, VoronoiMap, build, read_tolerance
from fourfold.maps.workspace import byhand
from fourfold.maps.workspace.live import LiveColoring, evidence, judge
from fourfold.maps.workspace.opening import open_files
from fourfold.maps.workspace.picture import (
    Shown,
    all_colors,
    exercise_labels,
    exported,
    places,
    shapes,
    site_dots,
    some_colors,
)


class MapWorkspace(Workspace[MapScene, Update]):
    """A map that stays properly colored while it is clicked, pinned and reshaped."""

    coloring: LiveColoring
    loaded: LoadedMap | None = None
    opened: OpenedPoints | None = None
    palette = "fourfold"
    links = False
    by_hand = False

    def load(self, scene: MapScene) -> Search[Update]:
        loaded, colors, constraints = yield from scene.load(self.loaded)
        if scene.by_hand:
            colors = [constraints.pins.get(region, color) for region, color in enumerate(colors)]
        self.loaded, self.coloring = loaded, LiveColoring(loaded, colors, constraints)
        self.palette, self.links, self.by_hand = scene.palette, scene.links, scene.by_hand
        return (yield from self._picture())

    def scene(self) -> MapScene:
        coloring = self.coloring
        colors = None if coloring.blank else list(coloring.colors)
        return MapScene(
            coloring.loaded.source,
            colors,
            coloring.constraints,
            self.palette,
            self.links,
            self.by_hand,
        )

    def open(self, files: Mapping[str, bytes]) -> Search[Update]:
        opened, before = open_files(files), self.loaded and self.loaded.source
        if isinstance(opened, MapFile):
            adjacency = before.adjacency if isinstance(before, MapFile) else opened.adjacency
            return self._use_file(replace(opened, adjacency=adjacency), self._settings())
        self.opened = opened
        return self.columns(None)

    def apply(self, name: str, arguments: Mapping[str, object]) -> Search[Update]:
        if self.by_hand and name not in byhand.EDITS:
            raise InputError(byhand.OFF)
        return super().apply(name, arguments)

    def answer(self) -> Update | Search[Update]:
        return byhand.judge_by_hand(self.coloring) if self.by_hand else judge(self.coloring)

    def export(self, ending: str, shown: Any) -> Search[Update]:
        return exported(self.coloring.loaded, self.scene(), ending, Shown(**shown))

    @edit
    def columns(self, columns: list[str] | None) -> Search[Update]:
        if self.opened is None:
            raise InputError("open the file again, to choose its columns")
        file, told = yield from self.opened.reading(columns)
        if file is None:
            return told
        loaded, notes = yield from build_sites(file)
        if isinstance(self.loaded, VoronoiMap) and self.loaded.flipped:
            loaded = replace(loaded, y_up=True)
        update = yield from self._start_over(loaded, notes, self._settings())
        return {**update, **told, "notes": [*told["notes"], *update["notes"]]}

    @edit
    def generate(self, points: str, tiles: str, seed: str) -> Search[Update]:
        sites = random_sites(typed(points), typed(seed), MAP_WINDOW)
        loaded = yield from build_map(sites, MAP_WINDOW, typed(tiles.strip() or None), typed(seed))
        return (yield from self._start_over(VoronoiMap(loaded), []))

    @edit
    def atlas(self, name: str) -> Search[Update]:
        return self._use_file(MapFile(name, None))

    @edit
    def survey(self, **changes: Any) -> Search[Update]:
        """Read the same file with another layer, adjacency or tolerance."""
        source = self.coloring.loaded.source
        if not isinstance(source, MapFile):
            raise InputError("only a map from a file has layers and a tolerance")
        if changes.get("tolerance") is not None:
            changes["tolerance"] = read_tolerance(changes["tolerance"])
        constraints = None if "layer" in changes else self.coloring.constraints
        return self._use_file(replace(source, **changes), constraints)

    @edit
    def look(self, palette: str | None = None, links: bool | None = None) -> Update:
        self.palette, self.links = palette or self.palette, self.links if links is None else links
        return self._colors()

    @edit
    def flip(self, y_up: bool) -> Update:
        self.loaded = self.coloring.loaded = replace(self._sites(), y_up=y_up)
        return {"up": self._sites().flipped}

    @edit
    def wish(self, **changes: Any) -> Search[Update]:
        if changes.get("most"):
            read_most(changes["most"])
        self.coloring.constrain(**changes)
        return self.recolor()

    @edit
    def recolor(self) -> Search[Update]:
        notes = yield from self.coloring.recolor()
        return {**self._colors(), "notes": notes}

    @edit
    def clear(self) -> Update:
        self.coloring.set_colors([BLANK] * len(self.coloring.colors))
        return self._colors()

    @edit
    def exercise(self) -> Search[Update]:
        byhand.start_over(self.coloring)
        self.by_hand = True
        return self._colors() | (yield from exercise_labels(self.coloring))

    @edit
    def leave(self) -> Update:
        """End the exercise. Its colors stay as they are."""
        self.by_hand = False
        return {**self._colors(), "labels": None}

    @edit
    def put(self, region: int, color: int) -> Update:
        existing(region, self.coloring.colors, self.coloring.loaded.noun)
        return byhand.put(self.coloring, region, color) | self._colors([region])

    @edit
    def hint(self) -> Search[Update]:
        return (yield from byhand.hint(self.coloring)) | self._colors()

    @edit
    def finish(self) -> Search[Update]:
        return (yield from byhand.finish_for_me(self.coloring)) | self._colors()

    @edit
    def paint(self, region: int | None = None, site: int = 0) -> Search[Update]:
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
    def pin(self, region: int, color: int) -> Search[Update]:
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
        if not (yield from coloring.paint(region, color, palette)):
            return (
                evidence(coloring, (yield from coloring.why_not(region, color, palette)))
                | self._colors()
            )
        return (yield from self._keep_pins({**pins, region: color}))

    @edit
    def unpin_all(self) -> Search[Update]:
        return self._keep_pins({})

    @edit
    def move(self, index: int, x: float, y: float) -> Search[Update]:
        loaded = self._sites()
        update = yield from self._reshaped(loaded.move(index, x, y))
        (spot,) = loaded.spots(loaded.tiles.sites.xy[[index]]).tolist()
        return {**update, "moved": [index, *spot], "places": places(loaded)}

    @edit
    def add(self, x: float, y: float) -> Search[Update]:
        return (yield from self._reshaped(self._sites().add(x, y))) | site_dots(self._sites())

    @edit
    def delete(self, index: int) -> Search[Update]:
        return (yield from self._reshaped(self._sites().delete(index))) | site_dots(self._sites())

    @edit
    def relax(self) -> Search[Update]:
        self.loaded = self.coloring.loaded = yield from self._sites().relaxed()
        tiles = self._sites().tiles
        moves = {new: old for new, old in enumerate(tiles.origin) if new != old}
        yield from self.coloring.follow(Change(list(range(len(tiles))), dict(moves)))
        return (yield from self._picture())

    def _keep_pins(self, pins: dict[int, int]) -> Search[Update]:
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
        """What is wished of any map that is opened. Pins and an exercise's limit are this map's."""
        constraints = self.coloring.constraints if self.loaded else Constraints()
        return replace(constraints, pins={}, most=None if self.by_hand else constraints.most)

    def _use_file(self, file: MapFile, constraints: Constraints | None = None) -> Search[Update]:
        loaded = yield from build(file)
        notes = [] if file.plate else list(loaded.regions.notes)
        return (yield from self._start_over(loaded, notes, constraints))

    def _start_over(
        self, loaded: LoadedMap, notes: list[str], constraints: Constraints | None = None
    ) -> Search[Update]:
        """Unless it is given its constraints, a new map keeps only the method."""
        constraints = constraints or Constraints(
            method=self.coloring.constraints.method if self.loaded else "kempe"
        )
        if loaded.noun == "node" and constraints.balance == "area":
            constraints = replace(constraints, balance=None)
        self.loaded, self.coloring, self.by_hand = (
            loaded,
            LiveColoring(loaded, None, constraints),
            False,
        )
        notes += yield from self.coloring.recolor()
        return {**(yield from self._picture()), "notes": notes, "columns": {"names": []}}

    def _reshaped(self, change: Change) -> Search[Update]:
        loaded, pinned = self._sites(), len(self.coloring.constraints.pins)
        update = self._colors((yield from self.coloring.follow(change)))
        if len(self.coloring.constraints.pins) < pinned:
            update["notes"] = ["A pin could not hold on the reshaped map, and was taken out."]
        reshaped = [[tile, loaded.rings(tile), loaded.graph[tile]] for tile in change.tiles]
        return {"count": len(loaded.graph), "reshaped": reshaped, **update}

    def _sites(self) -> VoronoiMap:
        if not isinstance(self.loaded, VoronoiMap):
            raise InputError("only a map that is made from sites can be reshaped")
        return self.loaded

    def _picture(self) -> Search[Update]:
        labels = (yield from exercise_labels(self.coloring)) if self.by_hand else {"labels": None}
        return (yield from shapes(self.coloring.loaded)) | labels | self._colors()

    def _colors(self, changed: list[int] | None = None) -> Update:
        if changed is None:
            return {**all_colors(self.coloring, self.palette), "links": self.links}
        return some_colors(self.coloring, self.palette, changed)


def example() -> MapScene:
    """The scene that the tab opens on."""
    maps = MapWorkspace()
    finish(maps.generate(points="400", tiles="40", seed="2"))
    return maps.scene()


def offer(scene: MapScene) -> HandedPoints:
    """The sites, for another tab."""
    if not isinstance(source := scene.source, Sites):
        raise InputError("this scene has nothing to pass to another tab")
    return HandedPoints(source.sites, source.window, source.degrees, source.y_up)


def accept(handed: HandedPoints) -> Search[MapScene]:
    """A map with another tab's points as its sites."""
    file = PointsFile(handed.points, degrees=handed.degrees)
    loaded, _ = yield from build_sites(file, handed.window)
    coloring = answer_in((yield from search_coloring(loaded.graph)))
    colors = list(coloring.colors) if coloring else None
    return MapScene(replace(loaded.source, y_up=handed.y_up), colors)
