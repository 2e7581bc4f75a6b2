"""The lesson of the Polyominoes tab: each grown shape, kept or shown to be a copy."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Self

import numpy as np

from fourfold.core import InputError, Outcome, Progress, Search, Solved, Step
from fourfold.core.lesson import END, START, Counters, Lesson, Script
from fourfold.core.limits import TAUGHT_DEGREE
from fourfold.polyforms.catalog import Catalog, describe_count, encodings
from fourfold.polyforms.figures import stencil_of
from fourfold.polyforms.lattice import SQUARE, Shape
from fourfold.polyforms.scene import Growth, PolyominoScene
from fourfold.polyforms.solve.bitmaps import Box
from fourfold.polyforms.solve.growing import grow_each_once, grow_every_fixed, grow_one_of_each
from fourfold.polyforms.solve.levels import shelved
from fourfold.polyforms.solve.listing import Shelf

SHOWN = 48  # kept shapes
GROW, GROW_FIXED, REDELMEIER = PolyominoScene.played
METHODS = {GROW: grow_one_of_each, GROW_FIXED: grow_every_fixed, REDELMEIER: grow_each_once}

JUDGE = ("    if it is a copy: drop it", "    else: keep it")
SCRIPTS = {
    GROW: Script(
        "Grow one of each: add a cell to every kept shape in every way, and drop the copies.",
        (
            "for each size up to n:",
            "  for each smaller shape kept:",
            "    add a cell, each way",
            *JUDGE,
        ),
        {"copy": 3, "keep": 4},
    ),
    GROW_FIXED: Script(
        "Grow every fixed shape: a turned shape counts as new until the last size.",
        (
            "for each size up to n:",
            "  for each smaller shape kept:",
            "    add a cell, each way",
            "    if size is n: turn it too",
            *JUDGE,
        ),
        {"copy": 4, "keep": 5},
    ),
    REDELMEIER: Script(
        "Redelmeier's method: never go back to a cell once tried, so no fixed shape comes twice.",
        (
            "for each untried cell beside it:",
            "  add the cell",
            "  if it is a copy: do not list it",
            "  else: keep it",
            "  if under n cells: grow it on",
            "  take the cell off, for good",
        ),
        {"copy": 2, "keep": 3},
    ),
}


class PolyominoLesson(Lesson):
    """Lists of every size up to n. The scene's filter sifts only the finished list."""

    scripts = SCRIPTS
    backtracks = ("copy",)

    def __init__(self, scene: PolyominoScene, method: str) -> None:
        self.scene, self.method = scene, method
        self.reset()

    @classmethod
    def prepare(cls, scene: PolyominoScene, method: str) -> Search[Self]:
        if scene.n > (most := TAUGHT_DEGREE[scene.grid]):
            raise InputError(f"steps are shown for up to {most} cells, not {scene.n}")
        yield from ()
        return cls(scene, method)

    def search(self) -> Search[Outcome[Catalog]]:
        n, kind, only, lattice = self.scene.question
        shapes = yield from METHODS[self.method](n, kind, lattice)
        sorting = _shelved(shapes, kind) if lattice is SQUARE else shelved(shapes, kind, lattice)
        catalog = Catalog(n, kind, tuple((yield from sorting)), lattice)
        return Solved((yield from catalog.filtered(only)))

    def reset(self) -> None:
        self.kept: dict[int, list[Shape]] = defaultdict(list)  # by size

    def do(self, step: Step) -> None:
        if step.kind == "keep":
            self.kept[len(step.data[0])].append(step.data[0])

    def undo(self, step: Step) -> None:
        if step.kind == "keep":
            self.kept[len(step.data[0])].pop()

    def tell(self, step: Step) -> str:
        shape, added, number = step.data
        if len(shape) == 1:
            return "Start with a single cell." + " It is a turned copy." * (step.kind == "copy")
        grown = f"With a cell at {added}, this shape of {len(shape)} cells is"
        if step.kind == "keep":
            return f"{grown} new: keep it as number {number:,}."
        twin = self.kept[len(shape)][number - 1]
        how = (
            "turned " if shape in self.scene.lattice.orientations(twin, "one-sided") else "flipped "
        )
        return f"{grown} a {'' if shape == twin else how}copy of number {number:,}."

    def conclude(self, outcome: Outcome[Catalog]) -> str:
        if not isinstance(outcome, Solved):
            return outcome.reason
        return describe_count(len(outcome.answer), *self.scene.question)

    def picture(self, recent: Sequence[Step]) -> Growth:
        kind, data = recent[-1]
        shape, added, number = ((), None, 0) if kind in (START, END) else data
        kept = self.kept[len(shape) or self.scene.n]
        return {
            "cells": shape,
            "added": added,
            "kept": kept[-SHOWN:],
            "count": len(kept),
            "twin": (number, kept[number - 1]) if kind == "copy" else None,
            "fresh": kind == "keep",
            "stencil": stencil_of(self.scene.lattice),
        }

    def counters(self, taken: Mapping[str, int]) -> Counters:
        grown = taken["keep"] + taken["copy"]
        return [("Grown", grown), ("Kept", taken["keep"]), ("Copies", taken["copy"])]


def _shelved(shapes: Sequence[Shape], kind: str) -> Search[list[Shelf]]:
    """Polyominoes as the fast method lists them: lying flat, and in order of box and code."""
    codes: dict[Box, list[np.uint64]] = defaultdict(list)
    for done, shape in enumerate(shapes):
        _, code, sides = min(
            (box.sides[1], code, box.sides) for box, code in encodings(shape, kind)
        )
        codes[Box(*sides)].append(code)
        if done % 32 == 0:
            yield Progress("Sorting the shapes", done / len(shapes))
    boxes = sorted(codes, key=lambda box: (min(box), max(box), box.height))
    return [Shelf(box, np.array(sorted(codes[box]), dtype=np.uint64)) for box in boxes]
