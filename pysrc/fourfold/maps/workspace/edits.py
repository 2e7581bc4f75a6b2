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
from fourfold.maps.built import Built, BuiltSites, build
from fourfold.maps.scene import MapScene, read_most
from fourfold.maps.sites.generate import MAP_WINDOW, build_map, random_sites
from fourfold.maps.sites.saved import Sites
from fourfold.maps.sites.sited import build_sites
from fourfold.maps.sites.tiles import Change
from fourfold.maps.solve import BLANK, search_coloring
from fourfold.maps.sources import MapFile, read_tolerance
from fourfold.maps.wishes import Wishes
from fourfold.maps.workspace import byhand
from fourfold.maps.workspace.export import Shown, exported
from fourfold.maps.workspace.opening import open_files
from fourfold.maps.workspace.paintwork import Paintwork
from fourfold.maps.workspace.picture import (
    all_colors,
    exercise_labels,
    places,
    shapes,
    site_dots,
    some_colors,
)
from fourfold.maps.workspace.status import evidence, judge


class MapWorkspace(Workspace[MapScene, Update]):
    """A map that stays properly colored while it is clicked, pinned and reshaped."""

    paint: Paintwork
    built: Built | None = None
    opened: OpenedPoints | None = None
    palette = "fourfold"
    links = False
    by_hand = False

    def load(self, scene: MapScene) -> Search[Update]:
        built, colors, wishes = yield from scene.load(self.built)
        if scene.by_hand:
            colors = [wishes.pins.get(region, color) for region, color in enumerate(colors)]
        self.built, self.paint = built, Paintwork(built, colors, wishes)
        self.palette, self.links, self.by_hand = scene.palette, scene.links, scene.by_hand
        return (yield from self._picture())

    def scene(self) -> MapScene:
        paint = self.paint
        colors = None if paint.blank else list(paint.colors)
        return MapScene(
            paint.built.source, colors, paint.wishes, self.palette, self.links, self.by_hand
        )

    def open(self, files: Mapping[str, bytes]) -> Search[Update]:
        opened, before = open_files(files), self.built and self.built.source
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
        return byhand.judge_by_hand(self.paint) if self.by_hand else judge(self.paint)

    def export(self, ending: str, shown: Any) -> Search[Update]:
        return exported(self.paint.built, self.scene(), ending, Shown(**shown))

    @edit
    def columns(self, columns: list[str] | None) -> Search[Update]:
        if self.opened is None:
            raise InputError("open the file again, to choose its columns")
        file, told = yield from self.opened.reading(columns)
        if file is None:
            return told
        built, notes = yield from build_sites(file)
        if isinstance(self.built, BuiltSites) and self.built.flipped:
            built = replace(built, y_up=True)
        update = yield from self._start_over(built, notes, self._settings())
        return {**update, **told, "notes": [*told["notes"], *update["notes"]]}

    @edit
    def generate(self, points: str, tiles: str, seed: str) -> Search[Update]:
        sites = random_sites(typed(points), typed(seed), MAP_WINDOW)
        built = yield from build_map(sites, MAP_WINDOW, typed(tiles.strip() or None), typed(seed))
        return (yield from self._start_over(BuiltSites(built), []))

    @edit
    def atlas(self, name: str) -> Search[Update]:
        return self._use_file(MapFile(name, None))

    @edit
    def survey(self, **changes: Any) -> Search[Update]:
        """Read the same file with another layer, adjacency or tolerance."""
        source = self.paint.built.source
        if not isinstance(source, MapFile):
            raise InputError("only a map from a file has layers and a tolerance")
        if changes.get("tolerance") is not None:
            changes["tolerance"] = read_tolerance(changes["tolerance"])
        wishes = None if "layer" in changes else self.paint.wishes
        return self._use_file(replace(source, **changes), wishes)

    @edit
    def look(self, palette: str | None = None, links: bool | None = None) -> Update:
        self.palette, self.links = palette or self.palette, self.links if links is None else links
        return self._colors()

    @edit
    def flip(self, y_up: bool) -> Update:
        self.built = self.paint.built = replace(self._sites(), y_up=y_up)
        return {"up": self._sites().flipped}

    @edit
    def wish(self, **changes: Any) -> Search[Update]:
        if changes.get("most"):
            read_most(changes["most"])
        self.paint.wish(**changes)
        return self.recolor()

    @edit
    def recolor(self) -> Search[Update]:
        notes = yield from self.paint.recolor()
        return {**self._colors(), "notes": notes}

    @edit
    def clear(self) -> Update:
        self.paint.set_colors([BLANK] * len(self.paint.colors))
        return self._colors()

    @edit
    def exercise(self) -> Search[Update]:
        byhand.start_over(self.paint)
        self.by_hand = True
        return self._colors() | (yield from exercise_labels(self.paint))

    @edit
    def leave(self) -> Update:
        """End the exercise. Its colors stay as they are."""
        self.by_hand = False
        return {**self._colors(), "labels": None}

    @edit
    def put(self, region: int, color: int) -> Update:
        existing(region, self.paint.colors, self.paint.built.noun)
        return byhand.put(self.paint, region, color) | self._colors([region])

    @edit
    def hint(self) -> Search[Update]:
        return (yield from byhand.hint(self.paint)) | self._colors()

    @edit
    def finish(self) -> Search[Update]:
        return (yield from byhand.finish_for_me(self.paint)) | self._colors()

    @edit
    def paint(self, region: int | None = None, site: int = 0) -> Search[Update]:
        """Give a region, or a site's tile, the next color that the pins allow."""
        paint = self.paint
        if region is None:
            tile_of = self._sites().tiles.tile_of
            region = tile_of[existing(site, tile_of, "site")]
        if paint.blank:
            return (yield from self.recolor())
        if region in paint.wishes.pins:
            return {"notes": [f"{paint.name(region)} is pinned. Unpin it to change its color."]}
        if not 0 <= region < len(paint.colors):
            return {}
        palette = paint.palette
        for step in range(1, palette):
            outcome = yield from paint.paint(
                region, (paint.colors[region] + step) % palette, palette
            )
            if isinstance(outcome, Solved):
                return self._colors(outcome.answer)
        return {"notes": [f"{paint.name(region)} can have no other color."]}

    @edit
    def pin(self, region: int, color: int) -> Search[Update]:
        """Pin a region to a color, or unpin it if it is pinned to that color already."""
        paint = self.paint
        pins, palette = dict(paint.wishes.pins), max(paint.palette, color + 1)
        if not 0 <= region < len(paint.colors):
            return {}
        if pins.pop(region, None) == color:
            return (yield from self._keep_pins(pins))
        if (most := paint.wishes.most) and color >= most:
            raise InputError(f"the map is limited to {counted(most, 'color')}: pin one of those")
        if paint.blank:
            yield from paint.recolor()
        if not (yield from paint.paint(region, color, palette)):
            return (
                evidence(paint, (yield from paint.why_not(region, color, palette))) | self._colors()
            )
        return (yield from self._keep_pins({**pins, region: color}))

    @edit
    def unpin_all(self) -> Search[Update]:
        return self._keep_pins({})

    @edit
    def move(self, index: int, x: float, y: float) -> Search[Update]:
        built = self._sites()
        update = yield from self._reshaped(built.move(index, x, y))
        (spot,) = built.spots(built.tiles.sites.xy[[index]]).tolist()
        return {**update, "moved": [index, *spot], "places": places(built)}

    @edit
    def add(self, x: float, y: float) -> Search[Update]:
        return (yield from self._reshaped(self._sites().add(x, y))) | site_dots(self._sites())

    @edit
    def delete(self, index: int) -> Search[Update]:
        return (yield from self._reshaped(self._sites().delete(index))) | site_dots(self._sites())

    @edit
    def relax(self) -> Search[Update]:
        self.built = self.paint.built = yield from self._sites().relaxed()
        tiles = self._sites().tiles
        moves = {new: old for new, old in enumerate(tiles.origin) if new != old}
        yield from self.paint.follow(Change(list(range(len(tiles))), dict(moves)))
        return (yield from self._picture())

    def _keep_pins(self, pins: dict[int, int]) -> Search[Update]:
        """With these pins, a limit that was out of reach may be met."""
        paint, before = self.paint, self.paint.wishes
        paint.wish(pins=pins)
        if before.most and paint.palette > before.most and not before.pins.items() <= pins.items():
            return (yield from self.recolor())
        return self._colors()

    def _settings(self) -> Wishes:
        """What is wished of any map that is opened. Pins and an exercise's limit are this map's."""
        wishes = self.paint.wishes if self.built else Wishes()
        return replace(wishes, pins={}, most=None if self.by_hand else wishes.most)

    def _use_file(self, file: MapFile, wishes: Wishes | None = None) -> Search[Update]:
        built = yield from build(file)
        notes = [] if file.plate else list(built.regions.notes)
        return (yield from self._start_over(built, notes, wishes))

    def _start_over(
        self, built: Built, notes: list[str], wishes: Wishes | None = None
    ) -> Search[Update]:
        """Unless it is given its wishes, a new map keeps only the method."""
        wishes = wishes or Wishes(method=self.paint.wishes.method if self.built else "kempe")
        if built.noun == "node" and wishes.balance == "area":
            wishes = replace(wishes, balance=None)
        self.built, self.paint, self.by_hand = built, Paintwork(built, None, wishes), False
        notes += yield from self.paint.recolor()
        return {**(yield from self._picture()), "notes": notes, "columns": {"names": []}}

    def _reshaped(self, change: Change) -> Search[Update]:
        built, pinned = self._sites(), len(self.paint.wishes.pins)
        update = self._colors((yield from self.paint.follow(change)))
        if len(self.paint.wishes.pins) < pinned:
            update["notes"] = ["A pin could not hold on the reshaped map, and was taken out."]
        reshaped = [[tile, built.rings(tile), built.graph[tile]] for tile in change.tiles]
        return {"count": len(built.graph), "reshaped": reshaped, **update}

    def _sites(self) -> BuiltSites:
        if not isinstance(self.built, BuiltSites):
            raise InputError("only a map that is made from sites can be reshaped")
        return self.built

    def _picture(self) -> Search[Update]:
        labels = (yield from exercise_labels(self.paint)) if self.by_hand else {"labels": None}
        return (yield from shapes(self.paint.built)) | labels | self._colors()

    def _colors(self, changed: list[int] | None = None) -> Update:
        if changed is None:
            return {**all_colors(self.paint, self.palette), "links": self.links}
        return some_colors(self.paint, self.palette, changed)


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
    built, _ = yield from build_sites(file, handed.window)
    coloring = answer_in((yield from search_coloring(built.graph)))
    colors = list(coloring.colors) if coloring else None
    return MapScene(replace(built.source, y_up=handed.y_up), colors)
