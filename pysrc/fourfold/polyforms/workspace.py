"""The Polyominoes tab."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, TypedDict

from fourfold.core import InputError, Progress, Search, choose, limits
from fourfold.core.options import changed
from fourfold.core.wire import Changes, Export, Update
from fourfold.core.words import counted
from fourfold.core.workspace import Workspace, edit, only, typed
from fourfold.formats.jsontext import write_json
from fourfold.polyforms.catalog import (
    Catalog,
    census_degree,
    describe_count,
    longest_list,
    search_catalog,
    search_census,
)
from fourfold.polyforms.draw import catalog_sheet
from fourfold.polyforms.filters import NO_FILTER, Filter, unfit
from fourfold.polyforms.gallery import PackedCatalog, packed
from fourfold.polyforms.lattice import SQUARE, Cell, Lattice, Shape
from fourfold.polyforms.names import name_of
from fourfold.polyforms.scene import Growth, PolyominoScene
from fourfold.polyforms.shapes import normalize
from fourfold.polyforms.symmetries import SYMMETRIES
from fourfold.polyforms.words import JOINS, polyforms
from fourfold.polyforms.writing import catalog_fields, write_pairs, write_pictures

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
        self.counts: dict[object, int] = {}

    def load(self, scene: PolyominoScene) -> PolyominoUpdate:
        self.current, self.shown = scene, False
        if scene.is_listed:
            return {}
        most = longest_list(scene.kind, scene.lattice)
        empty = f"Too many to show. The gallery goes up to n = {most}."
        nothing = Catalog(scene.n, scene.kind, (), scene.lattice)
        return {"catalog": packed(nothing, scene.filter, empty, too_many=True)}

    def scene(self) -> PolyominoScene:
        return self.current

    def open(self, files: Mapping[str, bytes]) -> PolyominoUpdate:
        name, _ = only(files)
        raise InputError(f"{name}: this is not a saved scene, and this tab opens nothing else")

    def asked(self) -> str:
        scene = self.current
        shapes = "shapes" if scene.lattice is SQUARE else polyforms(scene.lattice)
        traits = scene.filter.describe(scene.lattice)
        asked = f"How many {shapes} of {counted(scene.n, 'cell')} are there {traits}"
        return f"{asked.rstrip()}, if {COPIES[scene.kind]}?"

    def answer(self) -> Search[PolyominoUpdate]:
        scene = self.current
        if not scene.is_listed:
            sentence = describe_count((yield from self._count()), *scene.question)
            return {"status": "solved", "sentence": sentence, **self.load(scene)}
        catalog = yield from self._catalog()
        update: PolyominoUpdate = {
            "status": "solved",
            "sentence": describe_count(len(catalog), *scene.question),
            "picked": [at for shape in scene.picked if (at := catalog.find(shape)) is not None],
        }
        if (shape := scene.selected) and (at := catalog.find(shape)) is not None:
            name = name_of(shape, scene.kind, scene.lattice)
            update["selected"] = {"index": at, "cells": shape, "name": name}
        elif shape:
            update["notes"] = ["The filter hides your shape. Clear the filter to see it."]
        if not self.shown:
            update["catalog"] = packed(catalog, scene.filter, "No shape passes the filter.")
            self.shown = True
        return update

    def export(self, ending: str, shown: object) -> Search[Export]:
        scene, catalog = self.current, (yield from self._catalog())
        writing = catalog_sheet(catalog, scene) if ending == ".svg" else _text_of(catalog, ending)
        name = f"{polyforms(scene.lattice)}-{scene.n}-{scene.kind}{ending}"
        return {"name": name, "text": (yield from writing)}

    def apply(self, name: str, arguments: Mapping[str, object]) -> Search[PolyominoUpdate]:
        self.current = replace(self.current, count_only=False)  # the user has turned to the list
        return super().apply(name, arguments)

    @edit
    def set(self, changes: Changes) -> PolyominoUpdate:
        scene = changed(self.current, changes)
        scene = replace(scene, filter=changed(scene.filter, changes))
        return self._ask(scene) if scene.grid == self.current.grid else self._move_to(scene)

    @edit
    def resize(self, n: str | int) -> PolyominoUpdate:
        return self._ask(replace(self.current, n=typed(n)))

    @edit
    def step(self, by: int) -> PolyominoUpdate:
        return self.resize(self.current.n + by)

    @edit
    def small_example(self) -> PolyominoUpdate:
        return self.load(PolyominoScene(4, picked=self.current.picked, grid=self.current.grid))

    @edit
    def clear_filter(self) -> PolyominoUpdate:
        return self.load(replace(self.current, filter=NO_FILTER))

    @edit
    def select(self, index: int | None) -> Search[PolyominoUpdate]:
        return self._change(selected=(yield from self._shape_at(index)))

    @edit
    def find(self, cells: list[Cell]) -> PolyominoUpdate:
        scene = self.current
        shape = _findable(tuple(dict.fromkeys(normalize(cells, grid=scene.grid))), scene)
        return self.resize(len(shape)) | self._change(selected=shape)

    @edit
    def turn(self, flip: bool = False, tip: bool = False) -> PolyominoUpdate:
        """Turn the selected shape clockwise, or flip it, or tip a solid over."""
        shape, lattice = self.current.selected, self.current.lattice
        motion = lattice.mirror if flip else lattice.turns[2 if tip else 1]
        return self._change(selected=shape and lattice.moved(shape, motion))

    @edit
    def pick(self, index: int) -> Search[PolyominoUpdate]:
        """Pick a shape, or put it back if it is picked."""
        if not (shape := (yield from self._shape_at(index))):
            return {}
        scene = self.current
        picked, ways = scene.picked, scene.lattice.orientations(shape, scene.kind)
        others = tuple(other for other in picked if other not in ways)
        if len(others) == limits.PIECES:
            raise InputError(f"at most {limits.PIECES:,} shapes can be picked")
        return self._change(picked=(*picked, shape) if others == picked else others)

    @edit
    def put_back(self, shapes: list[Shape]) -> PolyominoUpdate:
        unwanted = {normalize(cells, grid=self.current.grid) for cells in shapes}
        return self._change(picked=tuple(one for one in self.current.picked if one not in unwanted))

    def _change(self, **fields: Any) -> PolyominoUpdate:
        self.current = replace(self.current, **fields)
        return {}

    def _ask(self, scene: PolyominoScene) -> PolyominoUpdate:
        """Go to another list. The selection outlasts only a change of kind."""
        old, n = self.current, census_degree(*scene.question)
        if scene == old:
            return {}
        stays = (n, scene.filter) == (old.n, old.filter) and scene.is_listed
        return self.load(replace(scene, selected=old.selected if stays else None))

    def _move_to(self, scene: PolyominoScene) -> PolyominoUpdate:
        """Go to another grid, with as much of the question as makes sense there."""
        lattice, passing = scene.lattice, scene.filter
        dropped = [*unfit(lattice)] + ["symmetry"] * (passing.symmetry not in SYMMETRIES[lattice])
        passing = changed(passing, dict.fromkeys(dropped))
        n = min(scene.n, longest_list(scene.kind, lattice))
        update = self.load(replace(scene, n=n, filter=passing, selected=None, picked=()))
        if scene.picked:
            update["notes"] = ["The shapes that you picked lie on the other grid. Undo goes back."]
        return update

    def _shape_at(self, index: int | None) -> Search[Shape | None]:
        if index is None or not self.current.is_listed:
            return None
        catalog = yield from self._catalog()
        return catalog[index] if 0 <= index < len(catalog) else None

    def _catalog(self) -> Search[Catalog]:
        scene = self.current
        n, kind, _, lattice = scene.question
        whole = self.whole
        if whole is None or (whole.n, whole.kind, whole.lattice) != (n, kind, lattice):
            whole = (yield from search_catalog(n, kind, NO_FILTER, lattice)).answer
            self.whole, self.sifted = whole, {}
        if scene.filter not in self.sifted:
            self.sifted = {scene.filter: (yield from whole.filtered(scene.filter))}
        return self.sifted[scene.filter]

    def _count(self) -> Search[int]:
        question = self.current.question
        if question not in self.counts:
            self.counts[question] = (yield from search_census(*question)).answer
        return self.counts[question]


def offer(scene: PolyominoScene) -> Search[tuple[list[Shape], str, Lattice]]:
    """For another tab: the picked shapes, or all the listed if none is; their kind and grid."""
    if scene.picked:
        return list(scene.picked), scene.kind, scene.lattice
    if scene.is_listed:
        catalog = (yield from search_catalog(*scene.question)).answer
        if not catalog:
            raise InputError("no shape passes the filter, so there is none to send")
        if len(catalog) <= limits.PIECES:
            return list(catalog), scene.kind, scene.lattice
    raise InputError(
        f"a puzzle has at most {limits.PIECES:,} pieces: pick some, or filter the list"
    )


def _findable(shape: Shape, scene: PolyominoScene) -> Shape:
    """A drawing, once it is seen to be in some list."""
    kind, lattice = scene.kind, scene.lattice
    parts, most = len(lattice.islands(shape)), longest_list(kind, lattice)
    if parts == 0:
        raise InputError("draw at least one cell")
    if parts > 1:
        raise InputError(
            f"the drawing is in {parts} pieces: cells must join by {JOINS[scene.grid]}"
        )
    if len(shape) > most:
        raise InputError(f"the drawing has {len(shape)} cells, and the {kind} lists end at {most}")
    return shape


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
