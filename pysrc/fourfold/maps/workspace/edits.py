"""The Map tab's edits: coloring, pinning and reshaping."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from fourfold.core import Impossible, InputError, Search, Solved, finish
from fourfold.core.options import changed, checked_options
from fourfold.core.problem import on_first_use
from fourfold.core.wire import Bytes, Changes, Export
from fourfold.core.words import counted
from fourfold.core.workspace import edit, existing
from fourfold.maps.export import FORMATS
from fourfold.maps.lesson import ColorStep
from fourfold.maps.scene import Constraints, MapScene
from fourfold.maps.sites.sited import Sites
from fourfold.maps.sites.tiles import Change
from fourfold.maps.solve import BLANK
from fourfold.maps.sources import ATLAS, MapFile, build
from fourfold.maps.workspace import byhand
from fourfold.maps.workspace.live import LiveColoring, evidence, in_words, judge
from fourfold.maps.workspace.picture import about, exported, site_dots
from fourfold.maps.workspace.setup import MapSetup
from fourfold.maps.workspace.update import MapShown, MapUpdate

if TYPE_CHECKING:
    from fourfold.maps.workspace import keeping
else:
    [keeping] = on_first_use("fourfold.maps.workspace", "keeping")


class MapWorkspace(MapSetup):
    """A map that stays properly colored while it is clicked, pinned and reshaped."""

    menus: ClassVar = {
        "atlas": {name: plate.title for name, plate in ATLAS.items()},
        "formats": FORMATS,
    }
    step_picture = ColorStep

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

    def _reshaped(self, change: Change) -> Search[MapUpdate]:
        loaded, pinned = self._sites(), len(self.coloring.constraints.pins)
        update = self._colors((yield from self.coloring.follow(change)))
        if len(self.coloring.constraints.pins) < pinned:
            update["notes"] = ["A pin could not hold on the reshaped map, and was taken out."]
        reshaped = [(tile, loaded.rings(tile), loaded.graph[tile]) for tile in change.tiles]
        return {"count": len(loaded.graph), "reshaped": reshaped, **update}


def example() -> MapScene:
    """The scene that the tab opens on."""
    maps = MapWorkspace()
    finish(maps.generate(points="400", tiles="40", seed="2"))
    return maps.scene()
