"""The Polyominoes tab."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, TypedDict

from fourfold.core import InputError, Progress, Search, choose, limits
from fourfold.core.options import changed
from fourfold.core.wire import Changes, Export, Update, Words
from fourfold.core.words import counted
from fourfold.core.workspace import Workspace, edit, only, typed
from fourfold.formats.jsontext import write_json
from fourfold.formats.palettes import fills
from fourfold.polyforms.catalog import (
    Catalog,
    census_degree,
    describe_count,
    is_listed,
    search_catalog,
    search_census,
)
from fourfold.polyforms.draw import catalog_sheet
from fourfold.polyforms.filters import NO_FILTER, Filter
from fourfold.polyforms.lattice import MIRROR, QUARTER_TURN, SQUARE, Cell, Lattice, Shape
from fourfold.polyforms.names import name_of
from fourfold.polyforms.scene import Growth, PolyominoScene
from fourfold.polyforms.shapes import normalize
from fourfold.polyforms.writing import catalog_fields, write_pairs, write_pictures

FILLS = {"light": fills(4), "dark": [*fills(3), "#8f9fe3"]}  # navy is lost on a dark stage
COPIES = {
    "free": "turned or flipped copies count as one",
    "one-sided": "turned copies count as one",
    "fixed": "turned or flipped copies count apart",
}
TEXTS = {
    ".txt": ("Pairs", write_pairs),
    ".pictures.txt": ("Text pictures", write_pictures),
    ".json": ("JSON", lambda catalog: write_json({"status": "solved", **catalog_fields(catalog)})),
}


class PackedShelf(TypedDict):
    """Shapes with one bounding box. Each code is two words: its low and high 32 bits."""

    width: int
    height: int
    codes: Words


class PackedCatalog(TypedDict):
    """A catalog for the page to draw."""

    key: str
    shelves: list[PackedShelf]
    names: list[str]
    fills: dict[str, list[str]]
    empty: str  # what to say if it has no shapes
    too_many: bool  # they are only counted, so no filter applies


class SelectedShape(TypedDict):
    """A shape of the catalog, as the user has turned it."""

    index: int
    cells: Shape
    name: str | None


class PolyominoUpdate(Update, total=False):
    """What changed in the gallery."""

    catalog: PackedCatalog
    selected: SelectedShape
    picked: list[int]


class PolyominoWorkspace(Workspace[PolyominoScene, PolyominoUpdate]):
    """A gallery of shapes to select, turn and pick. Past the longest list it only counts."""

    menus: ClassVar = {"formats": {ending: title for ending, (title, _) in TEXTS.items()}}
    step_picture = Growth
    current: PolyominoScene
    shown = False  # whether the page has the catalog

    def __init__(self) -> None:
        self.whole: Catalog | None = None
        self.sifted: dict[Filter, Catalog] = {}  # the latest part of `whole`
        self.counts: dict[tuple[int, str], int] = {}

    def load(self, scene: PolyominoScene) -> PolyominoUpdate:
        self.current, self.shown = scene, False
        if is_listed(scene.n, scene.kind):
            return {}
        most = limits.LISTED_DEGREE[scene.kind]
        empty = f"Too many to show. The gallery goes up to n = {most}."
        return {"catalog": _packed(Catalog(scene.n, scene.kind, ()), scene.filter, empty)}

    def scene(self) -> PolyominoScene:
        return self.current

    def open(self, files: Mapping[str, bytes]) -> PolyominoUpdate:
        name, _ = only(files)
        raise InputError(f"{name}: this is not a saved scene, and this tab opens nothing else")

    def asked(self) -> str:
        scene = self.current
        asked = f"How many shapes of {counted(scene.n, 'cell')} are there {scene.filter.describe()}"
        return f"{asked.rstrip()}, if {COPIES[scene.kind]}?"

    def answer(self) -> Search[PolyominoUpdate]:
        scene = self.current
        if not is_listed(scene.n, scene.kind):
            sentence = describe_count((yield from self._count()), scene.n, scene.kind)
            return {"status": "solved", "sentence": sentence, **self.load(scene)}
        catalog = yield from self._catalog()
        update: PolyominoUpdate = {
            "status": "solved",
            "sentence": describe_count(len(catalog), scene.n, scene.kind, scene.filter),
            "picked": [at for shape in scene.picked if (at := catalog.find(shape)) is not None],
        }
        if (shape := scene.selected) and (at := catalog.find(shape)) is not None:
            update["selected"] = {"index": at, "cells": shape, "name": name_of(shape, scene.kind)}
        elif shape:
            update["notes"] = ["The filter hides your shape. Clear the filter to see it."]
        if not self.shown:
            update["catalog"] = _packed(catalog, scene.filter, "No shape passes the filter.")
            self.shown = True
        return update

    def export(self, ending: str, shown: object) -> Search[Export]:
        scene, catalog = self.current, (yield from self._catalog())
        writing = catalog_sheet(catalog, scene) if ending == ".svg" else _text_of(catalog, ending)
        return {"name": f"polyominoes-{scene.n}-{scene.kind}{ending}", "text": (yield from writing)}

    def apply(self, name: str, arguments: Mapping[str, object]) -> Search[PolyominoUpdate]:
        self.current = replace(self.current, count_only=False)  # the user has turned to the list
        return super().apply(name, arguments)

    @edit
    def set(self, changes: Changes) -> PolyominoUpdate:
        scene = changed(self.current, changes)
        return self._ask(replace(scene, filter=changed(scene.filter, changes)))

    @edit
    def resize(self, n: str | int) -> PolyominoUpdate:
        return self._ask(replace(self.current, n=typed(n)))

    @edit
    def step(self, by: int) -> PolyominoUpdate:
        return self.resize(self.current.n + by)

    @edit
    def small_example(self) -> PolyominoUpdate:
        return self.load(PolyominoScene(4, picked=self.current.picked))

    @edit
    def clear_filter(self) -> PolyominoUpdate:
        return self.load(replace(self.current, filter=NO_FILTER))

    @edit
    def select(self, index: int | None) -> Search[PolyominoUpdate]:
        return self._change(selected=(yield from self._shape_at(index)))

    @edit
    def find(self, cells: list[Cell]) -> PolyominoUpdate:
        shape = _findable(SQUARE.normalized({*normalize(cells)}), self.current.kind)
        return self.resize(len(shape)) | self._change(selected=shape)

    @edit
    def turn(self, flip: bool = False) -> PolyominoUpdate:
        shape, motion = self.current.selected, MIRROR if flip else QUARTER_TURN
        return self._change(selected=shape and SQUARE.moved(shape, motion))

    @edit
    def pick(self, index: int) -> Search[PolyominoUpdate]:
        """Pick a shape, or put it back if it is picked."""
        if not (shape := (yield from self._shape_at(index))):
            return {}
        picked, ways = self.current.picked, SQUARE.orientations(shape, self.current.kind)
        others = tuple(other for other in picked if other not in ways)
        if len(others) == limits.PIECES:
            raise InputError(f"at most {limits.PIECES:,} shapes can be picked")
        return self._change(picked=(*picked, shape) if others == picked else others)

    @edit
    def put_back(self, shapes: list[Shape]) -> PolyominoUpdate:
        unwanted = {normalize(cells) for cells in shapes}
        return self._change(picked=tuple(one for one in self.current.picked if one not in unwanted))

    def _change(self, **fields: Any) -> PolyominoUpdate:
        self.current = replace(self.current, **fields)
        return {}

    def _ask(self, scene: PolyominoScene) -> PolyominoUpdate:
        """Go to another list. The selection outlasts only a change of kind."""
        old, n = self.current, census_degree(scene.n, scene.kind, scene.filter)
        if scene == old:
            return {}
        stays = (n, scene.filter) == (old.n, old.filter) and is_listed(n, scene.kind)
        return self.load(replace(scene, selected=old.selected if stays else None))

    def _shape_at(self, index: int | None) -> Search[Shape | None]:
        if index is None or not is_listed(self.current.n, self.current.kind):
            return None
        catalog = yield from self._catalog()
        return catalog[index] if 0 <= index < len(catalog) else None

    def _catalog(self) -> Search[Catalog]:
        scene = self.current
        if self.whole is None or (self.whole.n, self.whole.kind) != (scene.n, scene.kind):
            self.whole, self.sifted = (yield from search_catalog(scene.n, scene.kind)).answer, {}
        if scene.filter not in self.sifted:
            self.sifted = {scene.filter: (yield from self.whole.filtered(scene.filter))}
        return self.sifted[scene.filter]

    def _count(self) -> Search[int]:
        question = self.current.n, self.current.kind
        if question not in self.counts:
            self.counts[question] = (yield from search_census(*question)).answer
        return self.counts[question]


def offer(scene: PolyominoScene) -> Search[tuple[list[Shape], str, Lattice]]:
    """For another tab: the picked shapes, or all that are listed if none is, and their kind."""
    if scene.picked:
        return list(scene.picked), scene.kind, SQUARE
    if is_listed(scene.n, scene.kind):
        catalog = (yield from search_catalog(scene.n, scene.kind, scene.filter)).answer
        if not catalog:
            raise InputError("no shape passes the filter, so there is none to send")
        if len(catalog) <= limits.PIECES:
            return list(catalog), scene.kind, SQUARE
    raise InputError(
        f"a puzzle has at most {limits.PIECES:,} pieces: pick some, or filter the list"
    )


def _findable(shape: Shape, kind: str) -> Shape:
    """A drawing, once it is seen to be in some list."""
    parts, most = len(SQUARE.islands(shape)), limits.LISTED_DEGREE[kind]
    if parts == 0:
        raise InputError("draw at least one cell")
    if parts > 1:
        raise InputError(f"the drawing is in {parts} pieces: cells must join by edges, not corners")
    if len(shape) > most:
        raise InputError(f"the drawing has {len(shape)} cells, and the {kind} lists end at {most}")
    return shape


def _packed(catalog: Catalog, passing: Filter, empty: str) -> PackedCatalog:
    return {
        "key": f"{catalog.kind} {catalog.n} {passing.describe()}",
        "shelves": [
            {"width": width, "height": height, "codes": codes.astype("<u8").view("<u4")}
            for (width, height), codes in catalog.shelves
        ],
        "names": catalog.names(),
        "fills": FILLS,
        "empty": empty,
        "too_many": not is_listed(catalog.n, catalog.kind),
    }


def _text_of(catalog: Catalog, ending: str) -> Search[str]:
    if len(catalog) > limits.EXPORTED_SHAPES:
        raise InputError(
            f"the page exports at most {limits.EXPORTED_SHAPES:,} shapes, and this list has "
            f"{len(catalog):,}: filter it, or use the command fourfold polyominoes"
        )
    chunks = []
    for chunk in choose(TEXTS, ending, "the ending")[1](catalog):
        chunks.append(chunk)
        yield Progress("Writing shapes")
    return "".join(chunks)
