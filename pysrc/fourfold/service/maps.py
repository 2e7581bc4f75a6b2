"""The Map tab."""

from zlib import crc32

import numpy as np

from fourfold.formats.palettes import fills
from fourfold.formats.text import at, counted, decode
from fourfold.geometry.rectangle import snap_places, snapped
from fourfold.maps.coloring import BLANK, check_coloring, repair, search_coloring
from fourfold.maps.generate import MAP_WINDOW, build_map, random_sites
from fourfold.maps.regions import Map
from fourfold.maps.tiles import Change, TileMap
from fourfold.scene.map import MapFile, MapScene, Sites, as_map
from fourfold.search import Search, Solved
from fourfold.service.workspace import Update, Workspace, typed


class MapWorkspace(Workspace[MapScene]):
    """A map that stays properly colored while it is clicked and reshaped."""

    map: TileMap | Map
    file: MapFile | None = None
    colors: list[int]
    method = "kempe"
    sound = True  # known to be properly colored, so that a drag need not check the whole map

    def load(self, scene: MapScene) -> Search[Update]:
        self.map, self.colors = yield from scene.load()
        self.file = scene.source if isinstance(scene.source, MapFile) else None
        self.method, self.sound = scene.method, False
        return self._picture()

    def scene(self) -> MapScene:
        colors = None if self._is_blank() else list(self.colors)
        return MapScene(self.file or Sites.of(self._tiles()), colors, self.method)

    def open(self, name: str, data: bytes) -> Search[Update]:
        with at(name):
            file = MapFile(name, decode(data))
        regions = yield from file.load()
        update = yield from self._start_over(regions, file)
        return {**update, "notes": [*regions.notes, *update["notes"]]}

    def answer(self) -> Update:
        regions = counted(len(self.colors), "tile")
        if self._is_blank():
            return {"status": "stopped", "sentence": f"{regions}, blank. Click to color the map."}
        if not self.sound:
            report = check_coloring(self.map.neighbors, self.colors)
            self.sound = report.proper
            if not self.sound:
                faults = counted(len(report.clashes), "clash", "clashes")
                sentence = f"{regions}, with {faults} and {len(report.blanks):,} still blank."
                return {"status": "stopped", "sentence": sentence}
        colors = counted(len(set(self.colors)), "color")
        return {"status": "solved", "sentence": f"{regions} in {colors}, no two neighbors alike."}

    def on_generate(self, points: str, tiles: str, seed: str) -> Search[Update]:
        sites = random_sites(typed(points), typed(seed), MAP_WINDOW)
        built = yield from build_map(sites, MAP_WINDOW, typed(tiles.strip() or None), typed(seed))
        return (yield from self._start_over(built, None))

    def on_recolor(self) -> Search[Update]:
        notes = yield from self._color()
        return {**self._all_colors(), "notes": notes}

    def on_method(self, method: str) -> Search[Update]:
        self.method = method
        return self.on_recolor()

    def on_clear(self) -> Update:
        self.colors = [BLANK] * len(self.colors)
        return self._all_colors()

    def on_paint(self, region: int | None = None, site: int = 0) -> Search[Update]:
        """Give a region, or a site's tile, the next color, and make its surroundings yield."""
        region = self._tiles().tile_of[site] if region is None else region
        if self._is_blank():
            return (yield from self.on_recolor())
        if not 0 <= region < len(self.colors):
            return {}
        before, palette = self.colors[region], self._palette()
        self.colors[region] = (before + 1) % palette
        graph = self.map.neighbors
        outcome = yield from repair(graph, self.colors, [region], palette=palette, locked=[region])
        if not isinstance(outcome, Solved):
            self.colors[region] = before
            return {"notes": [outcome.reason]}
        return self._some_colors([region, *outcome.answer])

    def on_move(self, index: int, x: float, y: float) -> Search[Update]:
        tiles = self._tiles()
        update = yield from self._reshaped(tiles.move(index, snapped(x, y, tiles.window)))
        return {**update, "moved": [index, *tiles.sites.xy[index].tolist()]}

    def on_add(self, x: float, y: float) -> Search[Update]:
        tiles = self._tiles()
        update = yield from self._reshaped(tiles.add(snapped(x, y, tiles.window)))
        return {**update, "points": tiles.sites.xy}

    def on_delete(self, index: int) -> Search[Update]:
        tiles = self._tiles()
        update = yield from self._reshaped(tiles.delete(index))
        return {**update, "points": tiles.sites.xy}

    def _start_over(self, built: TileMap | Map, file: MapFile | None) -> Search[Update]:
        self.map, self.file, self.colors = built, file, [BLANK] * len(built.neighbors)
        notes = yield from self._color()
        return {**self._picture(), "notes": notes}

    def _color(self) -> Search[list[str]]:
        """Color the map otherwise than it is now, and tell if the chosen method gave up."""
        graph, notes = self.map.neighbors, []
        xs = as_map(self.map).xs() if self.method == "left-to-right" else None
        seed = crc32(np.array(self.colors, dtype="<i4").tobytes())
        outcome = yield from search_coloring(graph, method=self.method, xs=xs, seed=seed)
        if not isinstance(outcome, Solved):
            notes = [f"{outcome.reason} Kempe swaps colored the map instead."]
            outcome = yield from search_coloring(graph, seed=seed)
        if isinstance(outcome, Solved):
            colors = list(outcome.answer.colors)
            if colors == self.colors:
                colors = [(color + 1) % self._palette() for color in colors]
            self.colors, self.sound = colors, True
        return notes

    def _reshaped(self, change: Change) -> Search[Update]:
        """Carry the colors over an edit of the tiles, mend them, and give the difference."""
        tiles, colors, blank = self._tiles(), self.colors, self._is_blank()
        palette = self._palette()
        carried = {new: BLANK if old is None else colors[old] for new, old in change.origin.items()}
        colors[len(tiles) :] = []
        colors += [BLANK] * (len(tiles) - len(colors))
        for tile, color in carried.items():
            colors[tile] = color
        recolored = list(carried)
        if not blank:
            outcome = yield from repair(tiles.neighbors, colors, change.tiles, palette=palette)
            recolored += outcome.answer if isinstance(outcome, Solved) else []
            self.sound &= isinstance(outcome, Solved)
        reshaped = [[tile, tiles.outline(tile)] for tile in change.tiles]
        return {"count": len(tiles), "reshaped": reshaped, **self._some_colors(recolored)}

    def _tiles(self) -> TileMap:
        if not isinstance(self.map, TileMap):
            raise TypeError("only a map made from sites can be reshaped")
        return self.map

    def _is_blank(self) -> bool:
        return all(color == BLANK for color in self.colors)

    def _palette(self) -> int:
        return max(4, max(self.colors, default=0) + 1)

    def _picture(self) -> Update:
        outlines = as_map(self.map).outlines
        picture: Update = {"outlines": vars(outlines), **self._all_colors()}
        if isinstance(self.map, Map):
            return {**picture, "bounds": outlines.bounds(), "points": np.zeros((0, 2))}
        window = self.map.window
        bounds, step = [float(bound) for bound in window.bounds], 10.0 ** -snap_places(window)
        return {**picture, "bounds": bounds, "step": step, "points": self.map.sites.xy}

    def _all_colors(self) -> Update:
        return {"colors": np.array(self.colors, dtype=np.int32), "fills": fills(self._palette())}

    def _some_colors(self, regions: list[int]) -> Update:
        return {"recolored": [[region, self.colors[region]] for region in regions]}
