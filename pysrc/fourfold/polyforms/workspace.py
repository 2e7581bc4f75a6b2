"""The Polyominoes tab."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from fourfold.core import InputError, Progress, Search, choose, limits
from fourfold.core.wire import Update
from fourfold.core.workspace import Workspace, edit, only, typed
from fourfold.formats.jsontext import write_json
from fourfold.formats.palettes import fills
from fourfold.polyforms.catalog import Catalog, search_catalog
from fourfold.polyforms.census import census_degree, describe_count, is_listed, search_census
from fourfold.polyforms.draw import search_sheet
from fourfold.polyforms.filters import NO_FILTER, Filter
from fourfold.polyforms.names import name_of
from fourfold.polyforms.scene import PolyominoScene
from fourfold.polyforms.shapes import (
    FLIPS,
    TURNS,
    Cells,
    Motion,
    Shape,
    images,
    islands,
    moved,
    normalize,
)
from fourfold.polyforms.writing import catalog_fields, write_pairs, write_pictures

FILLS = {"light": fills(4), "dark": [*fills(3), "#8f9fe3"]}  # navy is lost on a dark desk
TEXT_WRITERS: dict[str, Callable[[Catalog], Iterator[str]]] = {
    ".txt": write_pairs,
    ".pictures.txt": write_pictures,
    ".json": lambda catalog: write_json({"status": "solved", **catalog_fields(catalog)}),
}


class PolyominoWorkspace(Workspace[PolyominoScene, Update]):
    """A gallery of shapes to select, turn and pick. Past the longest list it only counts."""

    current: PolyominoScene
    shown = False  # whether the page has the catalog

    def __init__(self) -> None:
        self.whole: Catalog | None = None
        self.sifted: dict[Filter, Catalog] = {}  # the latest part of `whole`
        self.counts: dict[tuple[int, str], int] = {}

    def load(self, scene: PolyominoScene) -> Update:
        self.current, self.shown = scene, False
        if is_listed(scene.n, scene.kind):
            return {}
        most = limits.LISTED_DEGREE[scene.kind]
        empty = f"Too many to show. The gallery goes up to n = {most}."
        return {"catalog": _gallery(Catalog(scene.n, scene.kind, ()), scene.filter, empty)}

    def scene(self) -> PolyominoScene:
        return self.current

    def open(self, files: Mapping[str, bytes]) -> Update:
        name, _ = only(files)
        raise InputError(f"{name}: this is not a saved scene, and this tab opens nothing else")

    def answer(self) -> Search[Update]:
        scene = self.current
        if not is_listed(scene.n, scene.kind):
            sentence = describe_count((yield from self._count()), scene.n, scene.kind)
            return {"status": "solved", "sentence": sentence, **self.load(scene)}
        catalog = yield from self._catalog()
        update: Update = {
            "status": "solved",
            "sentence": describe_count(len(catalog), scene.n, scene.kind, scene.filter),
            "picked": [at for shape in scene.picked if (at := catalog.find(shape)) is not None],
            **_selection(catalog, scene.selected),
        }
        if not self.shown:
            update["catalog"] = _gallery(catalog, scene.filter, "No shape passes the filter.")
            self.shown = True
        return update

    def export(self, ending: str, shown: Any) -> Search[Update]:
        scene, catalog = self.current, (yield from self._catalog())
        if ending == ".svg":
            caption = describe_count(len(catalog), scene.n, scene.kind, scene.filter)
            text = yield from search_sheet(catalog, caption, scene.selected, scene.picked)
        else:
            text = yield from _text_of(catalog, ending)
        return {"name": f"polyominoes-{scene.n}-{scene.kind}{ending}", "text": text}

    def apply(self, name: str, arguments: Mapping[str, object]) -> Search[Update]:
        self.current = replace(self.current, count_only=False)  # the user has turned to the list
        return super().apply(name, arguments)

    @edit
    def gallery(self, n: str | int, kind: str) -> Update:
        scene = self.current
        degree = census_degree(typed(n), kind, scene.filter)
        if (degree, kind) == (scene.n, scene.kind):
            return {}
        selected = scene.selected if degree == scene.n and is_listed(degree, kind) else None
        return self.load(replace(scene, n=degree, kind=kind, selected=selected))

    @edit
    def step(self, by: int) -> Update:
        return self.gallery(self.current.n + by, self.current.kind)

    @edit
    def filter(self, changes: Mapping[str, Any]) -> Update:
        values = {name: None if to == "" else typed(to) for name, to in changes.items()}
        scene = replace(self.current, filter=replace(self.current.filter, **values), selected=None)
        census_degree(scene.n, scene.kind, scene.filter)
        return self.load(scene)

    @edit
    def clear_filter(self) -> Update:
        return self.load(replace(self.current, filter=NO_FILTER))

    @edit
    def select(self, index: int | None) -> Search[Update]:
        self.current = replace(self.current, selected=(yield from self._shape_at(index)))
        return {}

    @edit
    def find(self, cells: Cells) -> Update:
        shape = _findable(normalize(set(normalize(cells))), self.current.kind)
        update = self.gallery(len(shape), self.current.kind)
        self.current = replace(self.current, selected=shape)
        return update

    @edit
    def turn(self) -> Update:
        return self._move(TURNS[1])

    @edit
    def flip(self) -> Update:
        return self._move(FLIPS[0])

    @edit
    def pick(self, index: int) -> Search[Update]:
        """Pick a shape, or put it back if it is picked."""
        if shape := (yield from self._shape_at(index)):
            picked, ways = self.current.picked, images(shape, self.current.kind)
            others = tuple(other for other in picked if other not in ways)
            if len(others) == limits.PIECES:
                raise InputError(f"at most {limits.PIECES:,} shapes can be picked")
            self.current = replace(
                self.current, picked=(*picked, shape) if others == picked else others
            )
        return {}

    @edit
    def put_back(self, shapes: list[Cells]) -> Update:
        unwanted = set(map(normalize, shapes))
        kept = tuple(shape for shape in self.current.picked if shape not in unwanted)
        self.current = replace(self.current, picked=kept)
        return {}

    def _move(self, motion: Motion) -> Update:
        if self.current.selected:
            self.current = replace(self.current, selected=moved(self.current.selected, motion))
        return {}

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


def chosen_shapes(scene: PolyominoScene) -> Search[list[Shape]]:
    """The shapes that the user picked, or all that are listed if none is picked."""
    if scene.picked:
        return list(scene.picked)
    if is_listed(scene.n, scene.kind):
        catalog = (yield from search_catalog(scene.n, scene.kind, scene.filter)).answer
        if not catalog:
            raise InputError("no shape passes the filter, so there is none to send")
        if len(catalog) <= limits.PIECES:
            return list(catalog)
    raise InputError(
        f"a puzzle has at most {limits.PIECES:,} pieces: pick some, or filter the list"
    )


def _findable(shape: Shape, kind: str) -> Shape:
    """A drawing, once it is seen to be in some list."""
    parts, most = len(islands(shape)), limits.LISTED_DEGREE[kind]
    if parts == 0:
        raise InputError("draw at least one cell")
    if parts > 1:
        raise InputError(f"the drawing is in {parts} pieces: cells must join by edges, not corners")
    if len(shape) > most:
        raise InputError(f"the drawing has {len(shape)} cells, and the {kind} lists end at {most}")
    return shape


def _selection(catalog: Catalog, shape: Shape | None) -> Update:
    if shape is None:
        return {}
    if (index := catalog.find(shape)) is None:
        return {"notes": ["The filter hides your shape. Clear the filter to see it."]}
    return {"selected": {"index": index, "cells": shape, "name": name_of(shape, catalog.kind)}}


def _gallery(catalog: Catalog, passing: Filter, empty: str) -> Update:
    """A catalog for the page to draw, and what to say if it has no shapes."""
    return {
        "key": f"{catalog.kind} {catalog.n} {passing.describe()}",
        "shelves": [{**box._asdict(), "codes": _halves(codes)} for box, codes in catalog.shelves],
        "names": catalog.names(),
        "fills": FILLS,
        "empty": empty,
    }


def _halves(codes: np.ndarray) -> np.ndarray:
    """Each code as its low and high 32 bits, which JavaScript's operators can handle."""
    return codes.astype("<u8").view("<u4")


def _text_of(catalog: Catalog, ending: str) -> Search[str]:
    if len(catalog) > limits.EXPORTED_SHAPES:
        raise InputError(
            f"the page exports at most {limits.EXPORTED_SHAPES:,} shapes, and this list has "
            f"{len(catalog):,}: filter it, or use the command fourfold polyominoes"
        )
    chunks = []
    for chunk in choose(TEXT_WRITERS, ending, "the ending")(catalog):
        chunks.append(chunk)
        yield Progress("Writing shapes")
    return "".join(chunks)


def offer(scene: PolyominoScene) -> Search[tuple[list[Shape], str]]:
    """The chosen shapes and their kind, for another tab."""
    return (yield from chosen_shapes(scene)), scene.kind
