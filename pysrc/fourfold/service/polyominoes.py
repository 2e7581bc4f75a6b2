"""The Polyominoes tab."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from fourfold.formats.palettes import fills
from fourfold.polyominoes.catalog import Catalog, describe_count, search_catalog
from fourfold.polyominoes.listing import listed_degree
from fourfold.polyominoes.shapes import FLIPS, TURNS, Motion, Shape, moved
from fourfold.scene.polyominoes import PolyominoScene
from fourfold.search import InputError, Search, limits
from fourfold.service.workspace import Update, Workspace, only, typed


class PolyominoWorkspace(Workspace[PolyominoScene]):
    """A gallery of shapes, one of which may be selected and turned."""

    current: PolyominoScene
    catalog: Catalog | None = None
    shown = False  # whether the page has the catalog

    def load(self, scene: PolyominoScene) -> Update:
        self.current, self.shown = scene, False
        return {}

    def scene(self) -> PolyominoScene:
        return self.current

    def open(self, files: Mapping[str, bytes]) -> Update:
        name, _ = only(files)
        raise InputError(f"{name}: this is not a saved scene, and this tab opens nothing else")

    def answer(self) -> Search[Update]:
        catalog = yield from self._catalog()
        selected = self.current.selected
        update: Update = {
            "status": "solved",
            "sentence": describe_count(len(catalog), catalog.n, catalog.kind),
            "selected": selected and {"index": catalog.find(selected), "cells": selected},
        }
        if not self.shown:
            shelves = [{**box._asdict(), "codes": _halves(codes)} for box, codes in catalog.shelves]
            key = f"{catalog.kind} {catalog.n}"
            update["catalog"] = {"key": key, "shelves": shelves, "fills": fills(4)}
            self.shown = True
        return update

    def on_list(self, n: str, kind: str) -> Update:
        degree = listed_degree(typed(n), kind)
        if (degree, kind) == (self.current.n, self.current.kind):
            return {}
        return self.load(PolyominoScene(degree, kind))

    def on_step(self, by: int) -> Update:
        return self.on_list(str(self.current.n + by), self.current.kind)

    def on_select(self, index: int | None) -> Search[Update]:
        catalog = yield from self._catalog()
        listed = index is not None and 0 <= index < len(catalog)
        self.current = replace(self.current, selected=catalog[index or 0] if listed else None)
        return {}

    def on_turn(self) -> Update:
        return self._move(TURNS[1])

    def on_flip(self) -> Update:
        return self._move(FLIPS[0])

    def _move(self, motion: Motion) -> Update:
        if self.current.selected:
            self.current = replace(self.current, selected=moved(self.current.selected, motion))
        return {}

    def _catalog(self) -> Search[Catalog]:
        n, kind = self.current.n, self.current.kind
        if self.catalog is None or (self.catalog.n, self.catalog.kind) != (n, kind):
            self.catalog = (yield from search_catalog(n, kind)).answer
        return self.catalog


def chosen_shapes(scene: PolyominoScene) -> Search[list[Shape]]:
    """The shapes that the user picked, or all that are listed if none is picked."""
    catalog = (yield from search_catalog(scene.n, scene.kind)).answer
    if len(catalog) > limits.PIECES:
        raise InputError(f"a puzzle has at most {limits.PIECES:,} pieces: pick some, or filter")
    return list(catalog)


def _halves(codes: np.ndarray) -> np.ndarray:
    """Each code as its low and high 32 bits, which JavaScript's operators can handle."""
    return codes.astype("<u8").view("<u4")
