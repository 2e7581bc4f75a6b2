"""The Empty square tab."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from fourfold.formats.points import read_points
from fourfold.formats.text import at, counted, decode
from fourfold.geometry.points import CLASSIC_WINDOW, Point, Points, default_window
from fourfold.geometry.rectangle import Rectangle, as_window, snap_places, snapped
from fourfold.scene.square import SquareScene
from fourfold.search import InputError, Search, Solved
from fourfold.service.workspace import Update, Workspace, only, typed
from fourfold.squares.generate import random_points
from fourfold.squares.question import PIXEL_WINDOW, Question, ask, describe, search_square


class SquareWorkspace(Workspace[SquareScene]):
    """Points that can be added, moved and deleted, and the square among them."""

    question: Question

    def load(self, scene: SquareScene) -> Update:
        self.question = scene.question
        return {"points": self.question.points.xy, **self._frame()}

    def scene(self) -> SquareScene:
        return SquareScene(self.question)

    def open(self, files: Mapping[str, bytes]) -> Update:
        name, data = only(files)
        with at(name):
            points = read_points(decode(data))
            if not len(points):
                raise InputError("the file holds no points")
        update = self._start_over(points, default_window(points))
        return {**update, "notes": [f"Read {counted(len(points), 'point')} from {name}."]}

    def answer(self) -> Search[Update]:
        outcome = yield from search_square(self.question)
        found = self._drawn(outcome.answer) if isinstance(outcome, Solved) else None
        sentence = describe(self.question, outcome)
        return {"status": outcome.status, "sentence": sentence, "found": found}

    def on_move(self, index: int, x: float, y: float) -> Update:
        point = self._snapped(x, y)
        self.question = replace(self.question, points=self.question.points.with_point(index, point))
        return {"moved": [index, float(point[0]), float(point[1])]}

    def on_add(self, x: float, y: float) -> Update:
        points = self.question.points
        return self.on_set(points=points.with_point(len(points), self._snapped(x, y)))

    def on_delete(self, index: int) -> Update:
        return self.on_set(points=self.question.points.without(index))

    def on_clear(self) -> Update:
        return self.on_set(points=Points(np.zeros((0, 2))))

    def on_generate(self, count: str, low: str, high: str, seed: str) -> Update:
        points = random_points(typed(count), typed(low), typed(high), typed(seed))
        start, end = typed(low), typed(high)
        start = 0 if start == 1 else start  # as in the classic: 1 to 500, in a window from 0
        return self._start_over(points, as_window((start, start, *[max(end, start + 1)] * 2)))

    def on_set(self, **changes: Any) -> Update:
        old = self.question
        if "pixels" in changes:
            defaults = {False: CLASSIC_WINDOW, True: PIXEL_WINDOW}
            if old.window == defaults[old.pixels]:
                changes["window"] = defaults[changes["pixels"]]
        self.question = ask(**{**vars(old), **changes})
        return self.load(self.scene()) if "points" in changes else self._frame()

    def _start_over(self, points: Points, window: Rectangle) -> Update:
        """New points keep the old k, unless it makes no sense at their scale."""
        k, side = self.question.k, min(window.width, window.height)
        keeps_k = k is not None and side / 1000 <= k <= side
        question = ask(points, k if keeps_k else None, window, method=self.question.method)
        return self.load(SquareScene(question))

    def _snapped(self, x: float, y: float) -> Point:
        window = self.question.window
        return (
            snapped(round(x), round(y), window) if self.question.pixels else snapped(x, y, window)
        )

    def _frame(self) -> Update:
        window, pixels = self.question.window, self.question.pixels
        step = 1 if pixels else 10.0 ** -snap_places(window)
        rim = 0.5 * pixels
        x0, y0, x1, y1 = map(float, window.bounds)
        return {"bounds": [x0 - rim, y0 - rim, x1 + rim, y1 + rim], "step": step}

    def _drawn(self, found: Rectangle) -> list[float]:
        """A pixel is drawn around its point, so a block starts half a pixel early."""
        return [float(bound) - 0.5 * self.question.pixels for bound in found.bounds]
